//! Tells keys from the terminal's replies in the bytes that it sends.
//!
//! crossterm's reader is not used on Unix: it spins after a hang-up, stalls in the middle of a long
//! paste, and takes replies about graphics for keys.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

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
        [ESCAPE, b'[', ref rest @ ..] => {
            let end = rest.iter().position(|byte| !(b' '..=b'?').contains(byte))?;
            Some((sequence(&rest[..end], rest[end]), end + 3))
        }
        [ESCAPE, b'O', letter, ..] => Some((sequence(b"", letter), 3)),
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
    let numbers = parameters.trim_start_matches('?').split(';');
    let numbers: Vec<u16> = numbers.map(|number| number.parse().unwrap_or(0)).collect();
    let code = match (last, &numbers[..]) {
        (b'c', [_, features @ ..]) => {
            let sixel = features.contains(&4);
            return Some(Input::Reply(Reply::Attributes { sixel }));
        }
        (b't', &[6, height @ 1..=255, width @ 1..=255]) => {
            return Some(Input::Reply(Reply::CellSize(width.into(), height.into())));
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
    let held = numbers.get(1).map_or(0, |code| code.saturating_sub(1));
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, held & 1 != 0);
    modifiers.set(KeyModifiers::ALT, held & 2 != 0);
    modifiers.set(KeyModifiers::CONTROL, held & 4 != 0);
    Some(Input::Key(KeyEvent::new(code, modifiers)))
}

#[cfg(test)]
mod tests {
    use super::super::keys::translate;
    use super::*;
    use crate::language::codepage::Codepage;
    use crate::pc::host::Key;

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
        ] {
            let Some((Some(Input::Key(event)), length)) = decode(sent.as_bytes()) else {
                panic!("{sent:?} is not a key");
            };
            assert_eq!(translate(event, &Codepage::default()), Some(key));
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
