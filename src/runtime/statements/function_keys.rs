//! KEY: the texts of the function keys, and the keys that ON KEY can trap.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::pc::keyboard::{Key, Stroke, scan, shifts};
use crate::pc::screen::label_glyph;
use crate::runtime::eval::control::Event;

/// ON KEY numbers the function keys, then these, and then up to the last trap the keys that KEY has chosen.
const ARROWS: [u8; 4] = [scan::UP, scan::LEFT, scan::RIGHT, scan::DOWN];
pub const LAST_TRAP: u8 = 20;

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
    /// What KEY has set for F1 to F12.
    texts: [Option<Vec<u8>>; 12],
    /// The shift flags and the scan code that KEY has set for a trap.
    chosen: BTreeMap<u8, [u8; 2]>,
}

/// From 1, for a function key without a shift key.
fn function_number(stroke: Stroke) -> Option<u8> {
    match (stroke.shifts, stroke.scan) {
        (0, code @ scan::F1..=scan::F10) => Some(code - scan::F1 + 1),
        (0, code @ (scan::F11 | scan::F12)) => Some(code - scan::F11 + 11),
        _ => None,
    }
}

/// The locks cannot be seen from here, so a trap for a key with Caps Lock takes either case.
fn fits([flags, code]: [u8; 2], stroke: Stroke) -> bool {
    let agree = |bits: u8| (flags & bits == 0) == (stroke.shifts & bits == 0);
    let is_case_right = agree(shifts::SHIFT) || flags & shifts::CAPS_LOCK != 0;
    code == stroke.scan && code != 0 && is_case_right && agree(shifts::CTRL) && agree(shifts::ALT)
}

impl FunctionKeys {
    /// What a key types, if KEY has said so.
    pub fn text(&self, key: Key) -> Option<&[u8]> {
        self.texts[usize::from(function_number(key.into())? - 1)].as_deref()
    }

    fn labels(&self) -> [Vec<u8>; 10] {
        std::array::from_fn(|key| self.texts[key].as_deref().unwrap_or(LABELS[key]).to_vec())
    }
}

impl Machine {
    /// What F1 to F10 type at the prompt.
    pub fn key_labels(&self) -> [Vec<u8>; 10] {
        self.keyboard.function_keys.labels()
    }

    /// Tells whether ON KEY took the stroke.
    pub(super) fn trap_key(&mut self, stroke: Stroke) -> bool {
        let count = self.settings.model.function_keys;
        let function = function_number(stroke).filter(|&number| number <= count);
        let arrows = (count + 1..).zip(ARROWS.map(|arrow| [0, arrow]));
        let chosen = self.keyboard.function_keys.chosen.iter();
        let others = arrows.chain(chosen.map(|(&number, &key)| (number, key)));
        let fitting = others.filter_map(|(number, key)| fits(key, stroke).then_some(number));
        let mut numbers = function.into_iter().chain(fitting);
        stroke.is_down && numbers.any(|number| self.events.raise(Event::Key(number)))
    }

    /// Whether traps wait for keys that move things, and not just for a command or a way out.
    pub fn is_steered_by_traps(&self) -> bool {
        let is_command = |&[flags, code]: &[u8; 2]| {
            flags & (shifts::CTRL | shifts::ALT) != 0 || code == scan::ESCAPE
        };
        self.events.watched().any(|event| match event {
            Event::Key(number) => {
                let chosen = self.keyboard.function_keys.chosen.get(&number);
                number > self.settings.model.function_keys && !chosen.is_some_and(is_command)
            }
            event => matches!(event, Event::Strig(_)),
        })
    }

    pub(super) fn define_key(&mut self, key: u8, text: Bytes) -> Flow<()> {
        let keys = &mut self.keyboard.function_keys;
        let count = self.settings.model.function_keys;
        let first_chosen = count + ARROWS.len() as u8 + 1;
        match (key, &text[..]) {
            (1.., text) if key <= count => {
                keys.texts[usize::from(key - 1)] = Some(text[..text.len().min(15)].to_vec())
            }
            // The original lets two bytes pass under any higher number too.
            (_, &[flags, code]) if key >= first_chosen => {
                keys.chosen.insert(key, [flags, code]);
            }
            _ => {
                return illegal(format!(
                    "keys 1 to {count} take a text, and keys {first_chosen} to {LAST_TRAP} take two bytes"
                ));
            }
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
