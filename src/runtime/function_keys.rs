//! KEY: the texts of the function keys, and the keys that ON KEY can trap.

use super::Machine;
use super::args::Args;
use super::keyboard::scan;
use super::signal::{Flow, illegal};
use crate::pc::host::Key;
use crate::pc::screen::label_glyph;

/// The main keys in the order of their scan codes, from 1. A zero is a shift key.
const KEY_CAPS: &[u8] = b"\x1b1234567890-=\x08\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 ";

const LABELS: [&[u8]; 10] = [
    b"LIST ",
    b"RUN\r",
    b"LOAD\"",
    b"SAVE\"",
    b"CONT\r",
    b",\"LPT1:\"\r",
    b"TRON\r",
    b"TROFF\r",
    b"KEY ",
    b"SCREEN 0,0,0\r",
];

#[derive(Default)]
pub struct FunctionKeys {
    /// What KEY has set for F1 to F10.
    texts: [Option<Vec<u8>>; 10],
    /// The shift flags and scan codes that KEY has set for traps 15 to 20.
    chosen: [[u8; 2]; 6],
}

impl FunctionKeys {
    /// What a key types, if KEY has said so.
    pub fn text(&self, key: Key) -> Option<&[u8]> {
        match key {
            Key::Extended(code @ scan::F1..=scan::F10) => {
                self.texts[usize::from(code - scan::F1)].as_deref()
            }
            _ => None,
        }
    }

    fn labels(&self) -> [Vec<u8>; 10] {
        std::array::from_fn(|key| {
            self.texts[key]
                .clone()
                .unwrap_or_else(|| LABELS[key].to_vec())
        })
    }

    /// The number under which ON KEY knows a key.
    pub fn trap_number(&self, key: Key) -> Option<u8> {
        const CTRL: u8 = 4;
        let cap = |byte: u8| {
            KEY_CAPS
                .iter()
                .position(|&cap| cap == byte)
                .map(|index| index as u8 + 1)
        };
        let (ctrl, code) = match key {
            Key::Extended(code @ scan::F1..=scan::F10) => return Some(code - scan::F1 + 1),
            Key::Extended(scan::UP) => return Some(11),
            Key::Extended(scan::LEFT) => return Some(12),
            Key::Extended(scan::RIGHT) => return Some(13),
            Key::Extended(scan::DOWN) => return Some(14),
            Key::Extended(code) => (0, code),
            Key::Char(byte @ 1..=26) if cap(byte).is_none() => (CTRL, cap(byte + b'a' - 1)?),
            Key::Char(byte) => (0, cap(byte.to_ascii_lowercase())?),
        };
        let found = self
            .chosen
            .iter()
            .position(|&[flags, chosen]| chosen == code && flags & CTRL == ctrl);
        found.map(|index| index as u8 + 15)
    }
}

impl Machine {
    pub(super) fn define_key(&mut self, args: &Args) -> Flow<()> {
        match (usize::from(args.byte(0)), args.string(1)) {
            (key @ 1..=10, text) => {
                self.keyboard.function_keys.texts[key - 1] =
                    Some(text[..text.len().min(15)].to_vec())
            }
            (key @ 15..=20, &[flags, code]) => {
                self.keyboard.function_keys.chosen[key - 15] = [flags, code]
            }
            // The original lets two bytes pass under any number.
            (21.., [_, _]) => {}
            _ => return illegal("keys 1 to 10 take a text, and keys 15 to 20 take two bytes"),
        }
        if self.screen.has_key_line() {
            self.screen
                .set_key_line(Some(self.keyboard.function_keys.labels()));
        }
        Ok(())
    }

    pub(super) fn key_line(&mut self, args: &Args) -> Flow<()> {
        let labels = self.keyboard.function_keys.labels();
        if args.word(0) != Some("LIST") {
            self.screen
                .set_key_line((args.word(0) == Some("ON")).then_some(labels));
            return Ok(());
        }
        for (number, label) in (1..).zip(labels) {
            self.screen.write(format!("F{number} ").as_bytes());
            label
                .into_iter()
                .for_each(|byte| self.screen.put(label_glyph(byte)));
            self.screen.new_line();
        }
        Ok(())
    }
}
