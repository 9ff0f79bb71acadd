//! The codes that a PC's keyboard gives for each key.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, ModifierKeyCode as Modifier};

use crate::language::codepage::Codepage;
use crate::pc::keyboard::{Cap, Key, Stroke, scan, shifts};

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

pub fn translate(event: KeyEvent, codepage: &Codepage) -> Option<Stroke> {
    let bit = |modifier, bit| bit * u8::from(event.modifiers.contains(modifier));
    let held = bit(KeyModifiers::CONTROL, shifts::CTRL)
        | bit(KeyModifiers::ALT, shifts::ALT)
        | bit(KeyModifiers::SHIFT, shifts::LEFT_SHIFT)
        | (shifts::LEFT_SHIFT * u8::from(event.code == KeyCode::BackTab));
    let cap = match event.code {
        KeyCode::Char(character) => Cap::Character(character),
        KeyCode::Enter => Cap::Control(13),
        KeyCode::Backspace => Cap::Control(8),
        KeyCode::Tab | KeyCode::BackTab => Cap::Control(9),
        KeyCode::Esc => Cap::Control(27),
        KeyCode::F(number) => Cap::Function(number),
        code => Cap::Scan(SCAN_CODES.iter().find(|known| known.0 == code)?.1),
    };
    let press = Stroke::press(cap, held, codepage)?;
    Some(match event.is_release() {
        true => Stroke::release(press.scan, press.shifts),
        false => press,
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
