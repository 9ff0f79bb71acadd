//! The codes that a PC's keyboard gives for each key.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::language::codepage::Codepage;
use crate::pc::host::Key;

/// The key that sends a character.
pub fn key_for(character: char) -> KeyEvent {
    match character {
        // An Enter typed before raw mode began arrives as a line feed.
        '\r' | '\n' => KeyCode::Enter.into(),
        '\x08' | '\x7f' => KeyCode::Backspace.into(),
        '\t' => KeyCode::Tab.into(),
        '\x1b' => KeyCode::Esc.into(),
        '\x01'..='\x1a' => control(char::from(character as u8 + b'`')),
        _ => KeyCode::Char(character).into(),
    }
}

pub fn control(letter: char) -> KeyEvent {
    KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)
}

/// Nothing comes of a key that the PC lacks, or of a character that the code page lacks.
pub fn translate(event: KeyEvent, codepage: &Codepage) -> Option<Key> {
    let held = |modifier| event.modifiers.contains(modifier);
    let (control, alt) = (held(KeyModifiers::CONTROL), held(KeyModifiers::ALT));
    let either = |plain, with_control| Key::Extended(if control { with_control } else { plain });
    Some(match event.code {
        // Windows reports AltGr as both.
        KeyCode::Char(character) if control == alt => Key::Char(codepage.encode(character)?),
        KeyCode::Char(character) if alt => Key::Extended(with_alt(character)?),
        KeyCode::Char(character) => Key::Char(u8::try_from(character).ok()? & 31),
        KeyCode::Enter => Key::Char(13),
        KeyCode::Backspace => Key::Char(8),
        KeyCode::Tab => Key::Char(9),
        KeyCode::Esc => Key::Char(27),
        KeyCode::BackTab => Key::Extended(15),
        KeyCode::Up => Key::Extended(72),
        KeyCode::Down => Key::Extended(80),
        KeyCode::Insert => Key::Extended(82),
        KeyCode::Delete => Key::Extended(83),
        KeyCode::Left => either(75, 115),
        KeyCode::Right => either(77, 116),
        KeyCode::Home => either(71, 119),
        KeyCode::End => either(79, 117),
        KeyCode::PageUp => either(73, 132),
        KeyCode::PageDown => either(81, 118),
        KeyCode::F(number @ 1..=10) if alt => Key::Extended(103 + number),
        KeyCode::F(number @ 1..=10) if held(KeyModifiers::SHIFT) => Key::Extended(83 + number),
        KeyCode::F(number @ 1..=10) => either(58 + number, 93 + number),
        KeyCode::F(number @ 11..=12) => Key::Extended(122 + number),
        _ => return None,
    })
}

/// Scan codes run along the rows of the keyboard.
fn with_alt(character: char) -> Option<u8> {
    let rows = [
        (120, "1234567890-="),
        (16, "qwertyuiop"),
        (30, "asdfghjkl"),
        (44, "zxcvbnm"),
    ];
    let character = character.to_ascii_lowercase();
    rows.into_iter()
        .find_map(|(first, row)| Some(first + row.find(character)? as u8))
}

/// The character that a key sends, if it sends just one.
pub fn character(event: KeyEvent) -> Option<char> {
    match (event.code, translate(event, &Codepage::default())) {
        (_, Some(Key::Char(byte @ ..128))) => Some(byte.into()),
        (KeyCode::Char(character), _) if !character.is_ascii() => Some(character),
        _ => None,
    }
}
