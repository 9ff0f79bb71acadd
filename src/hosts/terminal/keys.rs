//! The codes that a PC's keyboard gives for each key.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, ModifierKeyCode as Modifier};

use crate::language::codepage::Codepage;
use crate::pc::keyboard::{Key, Stroke, scan, shifts};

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
pub fn translate(event: KeyEvent, codepage: &Codepage) -> Option<Stroke> {
    let bit = |modifier, bit| bit * u8::from(event.modifiers.contains(modifier));
    let (control, alt) = (
        bit(KeyModifiers::CONTROL, shifts::CTRL),
        bit(KeyModifiers::ALT, shifts::ALT),
    );
    let mut held = control | alt | bit(KeyModifiers::SHIFT, shifts::LEFT_SHIFT);
    let typing = |byte| Stroke::from(Key::Char(byte));
    let extended = |scan| Stroke {
        key: Key::extended(scan, held),
        scan,
        shifts: 0,
        is_down: true,
    };
    let stroke = match event.code {
        // Windows reports AltGr as both.
        KeyCode::Char(character) if (control == 0) == (alt == 0) => {
            held = 0;
            typing(codepage.encode(character)?)
        }
        KeyCode::Char(character) if alt != 0 => extended(typing(character.try_into().ok()?).scan),
        KeyCode::Char(character) => {
            let byte = character.try_into().ok()?;
            Stroke {
                key: Some(Key::Char(byte & 31)),
                shifts: 0,
                ..typing(byte)
            }
        }
        KeyCode::Enter => typing(13),
        KeyCode::Backspace => typing(8),
        KeyCode::Tab if held & shifts::SHIFT == 0 => typing(9),
        KeyCode::Esc => typing(27),
        KeyCode::Tab | KeyCode::BackTab => Key::Extended(scan::TAB).into(),
        KeyCode::F(number @ 1..=10) => extended(scan::F1 + number - 1),
        KeyCode::F(number @ 11..=12) => extended(scan::F11 + number - 11),
        code => extended(SCAN_CODES.iter().find(|known| known.0 == code)?.1),
    };
    let is_down = !event.is_release();
    Some(Stroke {
        key: stroke.key.filter(|_| is_down),
        shifts: stroke.shifts | held,
        is_down,
        ..stroke
    })
}

const SCAN_CODES: [(KeyCode, u8); 16] = [
    (KeyCode::Up, scan::UP),
    (KeyCode::Down, scan::DOWN),
    (KeyCode::Left, scan::LEFT),
    (KeyCode::Right, scan::RIGHT),
    (KeyCode::Insert, scan::INSERT),
    (KeyCode::Delete, scan::DELETE),
    (KeyCode::Home, scan::HOME),
    (KeyCode::End, scan::END),
    (KeyCode::PageUp, scan::PAGE_UP),
    (KeyCode::PageDown, scan::PAGE_DOWN),
    (KeyCode::Modifier(Modifier::LeftShift), scan::LEFT_SHIFT),
    (KeyCode::Modifier(Modifier::RightShift), scan::RIGHT_SHIFT),
    (KeyCode::Modifier(Modifier::LeftControl), scan::CTRL),
    (KeyCode::Modifier(Modifier::RightControl), scan::CTRL),
    (KeyCode::Modifier(Modifier::LeftAlt), scan::ALT),
    (KeyCode::Modifier(Modifier::RightAlt), scan::ALT),
];

/// The character that a key sends, if it sends just one.
pub fn character(event: KeyEvent) -> Option<char> {
    let key = translate(event, &Codepage::default()).and_then(|stroke| stroke.key);
    match (event.code, key) {
        _ if event.is_release() => None,
        (_, Some(Key::Char(byte @ ..128))) => Some(byte.into()),
        (KeyCode::Char(character), _) if !character.is_ascii() => Some(character),
        _ => None,
    }
}
