//! From a browser's key events to a PC's strokes.

use std::collections::{HashMap, VecDeque};
use std::mem;
use std::time::Duration;

use serde::Deserialize;
use tsify::Tsify;

use crate::hosts::lever::Lever;
use crate::hosts::script::Script;
use crate::language::codepage::Codepage;
use crate::pc::host::Interruption;
use crate::pc::keyboard::{Cap, Stroke, scan, shifts};

/// The fields are those of the DOM's `KeyboardEvent`.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct KeyEvent {
    key: String,
    code: String,
    is_down: bool,
    shift_key: bool,
    ctrl_key: bool,
    alt_key: bool,
}

pub struct Keyboard {
    pub lever: Lever,
    codepage: Codepage,
    strokes: VecDeque<Stroke>,
    /// The scan code that each key went down with. Shift may have changed its character since.
    held: HashMap<String, u8>,
    wants_break: bool,
}

impl Keyboard {
    pub fn new(codepage: Codepage) -> Keyboard {
        Keyboard {
            lever: Lever::default(),
            codepage,
            strokes: VecDeque::new(),
            held: HashMap::new(),
            wants_break: false,
        }
    }

    pub fn accept(&mut self, event: KeyEvent) {
        let cap = cap(&event);
        // A Mac's Option key makes other characters.
        let is_composed = matches!(cap, Some(Cap::Character(character)) if !character.is_ascii());
        let held = (shifts::LEFT_SHIFT * u8::from(event.shift_key))
            | (shifts::CTRL * u8::from(event.ctrl_key && !is_composed))
            | (shifts::ALT * u8::from(event.alt_key && !is_composed));
        if !event.is_down {
            let scan = self.held.remove(&event.code);
            return self
                .strokes
                .extend(scan.map(|scan| Stroke::release(scan, held)));
        }
        let with_alt = event.key.parse().ok().filter(|_| held == shifts::ALT);
        let is_shift_key = matches!(&*event.key, "Shift" | "Control" | "Alt");
        if (is_shift_key || !self.lever.follow(with_alt))
            && let Some(stroke) = cap.and_then(|cap| Stroke::press(cap, held, &self.codepage))
        {
            self.held.insert(event.code, stroke.scan);
            self.strokes.push_back(stroke);
        }
    }

    pub fn paste(&mut self, text: &str) {
        let mut script = Script::from_bytes(text);
        while let Ok(Some(key)) = script.key(&self.codepage, Duration::ZERO) {
            let stroke = Stroke::from(key);
            self.strokes
                .extend([stroke, Stroke::release(stroke.scan, 0)]);
        }
    }

    /// The page will not hear of the releases, since it has lost the focus.
    pub fn release_all(&mut self) {
        let releases = self.held.drain().map(|(_, scan)| Stroke::release(scan, 0));
        self.strokes.extend(releases);
    }

    pub fn press_break(&mut self) {
        self.strokes.retain(|stroke| !stroke.is_down);
        (self.wants_break, self.lever.throttle.is_paused) = (true, false);
    }

    pub(super) fn take(&mut self) -> Result<Option<Stroke>, Interruption> {
        match mem::take(&mut self.wants_break) {
            true => Err(Interruption::Break),
            false => Ok(self.strokes.pop_front()),
        }
    }
}

fn cap(event: &KeyEvent) -> Option<Cap> {
    Some(match &*event.key {
        "Enter" => Cap::Control(13),
        "Backspace" => Cap::Control(8),
        "Tab" => Cap::Control(9),
        "Escape" => Cap::Control(27),
        "ArrowUp" => Cap::Scan(scan::UP),
        "ArrowDown" => Cap::Scan(scan::DOWN),
        "ArrowLeft" => Cap::Scan(scan::LEFT),
        "ArrowRight" => Cap::Scan(scan::RIGHT),
        "Insert" => Cap::Scan(scan::INSERT),
        "Delete" => Cap::Scan(scan::DELETE),
        "Home" => Cap::Scan(scan::HOME),
        "End" => Cap::Scan(scan::END),
        "PageUp" => Cap::Scan(scan::PAGE_UP),
        "PageDown" => Cap::Scan(scan::PAGE_DOWN),
        "Shift" if event.code == "ShiftRight" => Cap::Scan(scan::RIGHT_SHIFT),
        "Shift" => Cap::Scan(scan::LEFT_SHIFT),
        "Control" => Cap::Scan(scan::CTRL),
        "Alt" => Cap::Scan(scan::ALT),
        key if let Ok(character) = key.parse() => Cap::Character(character),
        key => Cap::Function(key.strip_prefix('F')?.parse().ok()?),
    })
}
