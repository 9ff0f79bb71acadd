//! KEY: the texts of the function keys, and the keys that ON KEY can trap.

use super::prelude::*;
use crate::pc::host::{Key, scan};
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
        std::array::from_fn(|key| self.texts[key].as_deref().unwrap_or(LABELS[key]).to_vec())
    }

    /// The number under which ON KEY knows a key.
    pub fn trap_number(&self, key: Key) -> Option<u8> {
        const CTRL: u8 = 4;
        let cap = |byte: u8| Some(KEY_CAPS.iter().position(|&cap| cap == byte)? as u8 + 1);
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
        let fits = |&[flags, chosen]: &[u8; 2]| chosen == code && flags & CTRL == ctrl;
        Some(self.chosen.iter().position(fits)? as u8 + 15)
    }
}

impl Machine {
    pub(super) fn define_key(&mut self, key: u8, text: Bytes) -> Flow<()> {
        let keys = &mut self.keyboard.function_keys;
        match (usize::from(key), &text[..]) {
            (key @ 1..=10, text) => keys.texts[key - 1] = Some(text[..text.len().min(15)].to_vec()),
            (key @ 15..=20, &[flags, code]) => keys.chosen[key - 15] = [flags, code],
            // The original lets two bytes pass under any number.
            (21.., [_, _]) => {}
            _ => return illegal("keys 1 to 10 take a text, and keys 15 to 20 take two bytes"),
        }
        if self.screen.has_key_line() {
            self.screen.set_key_line(Some(keys.labels()));
        }
        Ok(())
    }

    pub(super) fn key_line(&mut self, wish: KeyLine) -> Flow<()> {
        let labels = self.keyboard.function_keys.labels();
        if wish != KeyLine::List {
            self.screen
                .set_key_line((wish == KeyLine::On).then_some(labels));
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
