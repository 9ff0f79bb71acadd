//! Tells keys from the terminal's replies in the bytes that it sends.
//!
//! crossterm's reader is not used on Unix: it spins after a hang-up, stalls in the middle of a long
//! paste, and takes replies about graphics for keys.

use crossterm::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode as Modifier,
};

use super::keys::key_for;

const ESCAPE: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyEvent),
    Reply(Reply),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Kitty,
    /// It has the kitty keyboard protocol.
    Releases,
    /// Width and height in pixels.
    CellSize(usize, usize),
    /// Every terminal gives this one.
    Attributes {
        sixel: bool,
    },
}

/// The first input in `bytes` and its length, or `None` if the rest of it has yet to come.
pub fn decode(bytes: &[u8]) -> Option<(Option<Input>, usize)> {
    match *bytes {
        [] | [ESCAPE] | [ESCAPE, b'O' | b'_'] | [ESCAPE, b'[', b'['] => None,
        // The Linux console's F1 to F5.
        [ESCAPE, b'[', b'[', letter @ b'A'..=b'E', ..] => {
            Some((Some(Input::Key(KeyCode::F(letter - b'@').into())), 4))
        }
        // rxvt's arrows with Ctrl.
        [ESCAPE, b'O', letter @ b'a'..=b'd', ..] => Some((sequence(b"1;5", letter - b' '), 3)),
        [ESCAPE, opener @ (b'[' | b'O'), ref rest @ ..] => {
            // By the standard a `$` is followed by more, but rxvt ends a key with it.
            let end = rest
                .iter()
                .position(|&byte| !(b' '..=b'?').contains(&byte) || byte == b'$')?;
            let parameters = match &rest[..end] {
                // Konsole gives the modifiers alone.
                held @ [_] if opener == b'O' => &[b"1;", held].concat(),
                parameters => parameters,
            };
            Some((sequence(parameters, rest[end]), end + 3))
        }
        [ESCAPE, b'_', b'G', ref rest @ ..] => {
            let end = rest.windows(2).position(|pair| pair == b"\x1b\\")?;
            let accepted = rest[..end].ends_with(b";OK");
            Some((accepted.then_some(Input::Reply(Reply::Kitty)), end + 5))
        }
        [ESCAPE, letter @ b'!'..=b'~', ..] => {
            let key = KeyEvent::new(KeyCode::Char(letter.into()), KeyModifiers::ALT);
            Some((Some(Input::Key(key)), 2))
        }
        [b'\r', b'\n', ..] => Some((Some(Input::Key(KeyCode::Enter.into())), 2)),
        [first, ..] => {
            let length = (first.leading_ones() as usize).clamp(1, 4);
            Some(match str::from_utf8(&bytes[..length.min(bytes.len())]) {
                Ok(text) => (text.chars().next().map(key_for).map(Input::Key), length),
                Err(error) => (None, error.error_len()?),
            })
        }
    }
}

fn sequence(parameters: &[u8], last: u8) -> Option<Input> {
    let parameters = String::from_utf8_lossy(parameters);
    let fields: Vec<&str> = parameters.trim_start_matches('?').split(';').collect();
    let number = |field: usize, part: usize| fields.get(field)?.split(':').nth(part)?.parse().ok();
    let numbers: Vec<u32> = (0..fields.len())
        .map(|field| number(field, 0).unwrap_or(0))
        .collect();
    // rxvt tells Shift and Ctrl by the last character.
    let (last, held) = match last {
        b'$' => (b'~', 1),
        b'^' => (b'~', 4),
        b'@' => (b'~', 5),
        b'a'..=b'd' if parameters.is_empty() => (last - b' ', 1),
        _ => (
            last,
            numbers.get(1).map_or(0, |code| code.saturating_sub(1)),
        ),
    };
    let code = match (last, &numbers[..]) {
        (b'u', _) if parameters.starts_with('?') => return Some(Input::Reply(Reply::Releases)),
        // The kitty protocol gives the key, and then the text that it types, if any.
        (b'u', &[_, _, code, ..] | &[code, ..]) => kitty_key(code)?,
        (b'c', [_, features @ ..]) => {
            let sixel = features.contains(&4);
            return Some(Input::Reply(Reply::Attributes { sixel }));
        }
        (b't', &[6, height @ 1..=255, width @ 1..=255]) => {
            return Some(Input::Reply(Reply::CellSize(
                width as usize,
                height as usize,
            )));
        }
        (b'A', _) => KeyCode::Up,
        (b'B', _) => KeyCode::Down,
        (b'C', _) => KeyCode::Right,
        (b'D', _) => KeyCode::Left,
        (b'H', _) | (b'~', [1 | 7, ..]) => KeyCode::Home,
        (b'F', _) | (b'~', [4 | 8, ..]) => KeyCode::End,
        (b'Z', _) => KeyCode::BackTab,
        (b'P'..=b'S', _) => KeyCode::F(last - b'O'),
        (b'~', [2, ..]) => KeyCode::Insert,
        (b'~', [3, ..]) => KeyCode::Delete,
        (b'~', [5, ..]) => KeyCode::PageUp,
        (b'~', [6, ..]) => KeyCode::PageDown,
        (b'~', &[number @ 11..=15, ..]) => KeyCode::F(number as u8 - 10),
        (b'~', &[number @ 17..=21, ..]) => KeyCode::F(number as u8 - 11),
        (b'~', &[number @ 23..=24, ..]) => KeyCode::F(number as u8 - 12),
        _ => return None,
    };
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, held & 1 != 0);
    modifiers.set(KeyModifiers::ALT, held & 2 != 0);
    modifiers.set(KeyModifiers::CONTROL, held & 4 != 0);
    let kind = if number(1, 1) == Some(3) {
        KeyEventKind::Release
    } else {
        KeyEventKind::Press
    };
    Some(Input::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
}

/// The protocol numbers the keys that have no character in Unicode's private area.
fn kitty_key(code: u32) -> Option<KeyCode> {
    use KeyCode as K;
    const KEYPAD: [KeyCode; 10] = [
        K::Left,
        K::Right,
        K::Up,
        K::Down,
        K::PageUp,
        K::PageDown,
        K::Home,
        K::End,
        K::Insert,
        K::Delete,
    ];
    Some(match code {
        57399..=57408 => K::Char(char::from_digit(code - 57399, 10)?),
        57414 => K::Enter,
        57417..=57426 => KEYPAD[code as usize - 57417],
        57441 => K::Modifier(Modifier::LeftShift),
        57442 | 57448 => K::Modifier(Modifier::LeftControl),
        57443 | 57449 => K::Modifier(Modifier::LeftAlt),
        57447 => K::Modifier(Modifier::RightShift),
        0 | 57344..=63743 => return None,
        _ => key_for(char::from_u32(code)?).code,
    })
}

#[cfg(test)]
mod tests {
    use super::super::keys::translate;
    use super::*;
    use crate::language::codepage::Codepage;
    use crate::pc::keyboard::Key;

    #[test]
    fn sequences_become_the_codes_of_the_pc() {
        for (sent, key) in [
            ("é", Key::Char(130)),
            ("\n", Key::Char(13)),
            ("\x7f", Key::Char(8)),
            ("\x01", Key::Char(1)),
            ("\x1b[A", Key::Extended(72)),
            ("\x1bOD", Key::Extended(75)),
            ("\x1b[1;5C", Key::Extended(116)),
            ("\x1bOP", Key::Extended(59)),
            ("\x1b[[E", Key::Extended(63)),
            ("\x1b[21;2~", Key::Extended(93)),
            ("\x1bx", Key::Extended(45)),
            ("\x1b[7$", Key::Extended(71)),
            ("\x1b[8^", Key::Extended(117)),
            ("\x1b[a", Key::Extended(72)),
            ("\x1bOd", Key::Extended(115)),
            ("\x1bO2P", Key::Extended(84)),
            ("\x1b[97:65;2;65u", Key::Char(b'A')),
            ("\x1b[120;3u", Key::Extended(45)),
            ("\x1b[13u", Key::Char(13)),
            ("\x1b[57419;1:2u", Key::Extended(72)),
        ] {
            let Some((Some(Input::Key(event)), length)) = decode(sent.as_bytes()) else {
                panic!("{sent:?} is not a key");
            };
            let stroke = translate(event, &Codepage::default()).unwrap();
            assert_eq!(stroke.key, Some(key), "{sent:?}");
            assert_eq!(length, sent.len());
        }
    }

    #[test]
    fn a_reply_ends_before_the_next_key() {
        let reply = |reply, length| Some((Some(Input::Reply(reply)), length));
        assert_eq!(decode(b"\x1b_Gi=9;OK\x1b\\x"), reply(Reply::Kitty, 11));
        assert_eq!(
            decode(b"\x1b[?62;4cx"),
            reply(Reply::Attributes { sixel: true }, 8)
        );
        assert_eq!(
            decode(b"\x1b[6;20;10tx"),
            reply(Reply::CellSize(10, 20), 10)
        );
    }

    #[test]
    fn half_a_key_waits_and_junk_is_skipped() {
        assert_eq!(decode(b"\x1b[1;"), None);
        assert_eq!(decode(b"\xc3"), None);
        assert_eq!(decode(b"\xc3x"), Some((None, 1)));
        assert_eq!(decode(b"\x1b[200~x"), Some((None, 6)));
    }
}
