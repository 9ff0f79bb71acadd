//! The keyboard buffer and INKEY$, and telling when a program is waiting for a key.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::Machine;
use super::events::Event;
use super::function_keys::FunctionKeys;
use super::signal::Flow;
use crate::language::codepage::CTRL_Z;
use crate::pc::host::{Interruption, Key, Wait};

pub mod scan {
    pub const F1: u8 = 59;
    pub const F10: u8 = 68;
    pub const HOME: u8 = 71;
    pub const UP: u8 = 72;
    pub const LEFT: u8 = 75;
    pub const RIGHT: u8 = 77;
    pub const END: u8 = 79;
    pub const DOWN: u8 = 80;
    pub const DELETE: u8 = 83;
}

/// A program that gets nothing from INKEY$ this often in a row is waiting, not emptying the buffer.
const KEEPS_ASKING: u32 = 100;
/// So is one that asks this often from one place, with nothing changing in between.
const IDLES: u32 = 3;
/// After the end of a script, a busy program may ask this often: more than once for each pixel.
const GIVES_UP: u32 = 250_000;

#[derive(Default)]
pub struct Keyboard {
    pub buffer: VecDeque<Key>,
    /// The rest of the text of the function key that was read last.
    pub expansion: VecDeque<u8>,
    pub function_keys: FunctionKeys,
    empty_polls: u32,
    idle_polls: u32,
    trap_polls: u64,
    last_state: u64,
}

impl Keyboard {
    fn take(&mut self) -> Option<Key> {
        if let Some(byte) = self.expansion.pop_front() {
            return Some(Key::Char(byte));
        }
        let key = self.buffer.pop_front()?;
        if let Some([first, rest @ ..]) = self.function_keys.text(key) {
            self.expansion.extend(rest);
            return Some(Key::Char(*first));
        }
        Some(key)
    }
}

impl Machine {
    /// Takes what the console has, waiting for the first key only.
    pub(super) fn receive_keys(&mut self, mut wait: Wait) -> Result<(), Interruption> {
        while let Some(key) = self.host.console.key(wait)? {
            (wait, self.keyboard.empty_polls, self.keyboard.idle_polls) = (Wait::No, 0, 0);
            if self
                .keyboard
                .function_keys
                .trap_number(key)
                .is_some_and(|number| self.events.raise(Event::Key(number)))
            {
                self.end_burst();
            } else {
                self.keyboard
                    .buffer
                    .push_back(self.memory.with_caps_lock(key));
            }
        }
        Ok(())
    }

    /// Before waiting, the user must see the question, and written data must be safe.
    fn receive_after_showing(&mut self, wait: Wait) -> Flow<()> {
        self.host.console.show(&mut self.screen, true)?;
        self.files.flush()?;
        Ok(self.receive_keys(wait)?)
    }

    pub(super) fn wait_for_key(&mut self) -> Flow<Key> {
        self.keyboard.empty_polls = 0;
        self.toil(1)?;
        self.receive_keys(Wait::No)?;
        loop {
            match self.keyboard.take() {
                Some(key) => return Ok(key),
                None => self.receive_after_showing(Wait::Patiently)?,
            }
        }
    }

    /// A key with a two-byte code counts as a zero.
    pub(super) fn wait_for_byte(&mut self) -> Flow<u8> {
        Ok(match self.wait_for_key()? {
            Key::Char(byte) => byte,
            Key::Extended(_) => 0,
        })
    }

    /// EOF(0): whether the redirected input has been used up.
    pub(super) fn is_input_over(&mut self) -> Flow<bool> {
        if !self.host.console.is_redirected() || !self.keyboard.expansion.is_empty() {
            return Ok(false);
        }
        while self.keyboard.buffer.is_empty() {
            match self.receive_after_showing(Wait::Patiently) {
                Err(signal) if signal.is_end_of_input() => return Ok(true),
                received => received?,
            }
        }
        Ok(self.keyboard.buffer[0] == Key::Char(CTRL_Z))
    }

    /// The program wants a key, if there is one.
    pub(super) fn look_for_keys(&mut self) -> Flow<()> {
        self.receive_keys(Wait::No)?;
        if self.keyboard.buffer.is_empty() && self.keyboard.expansion.is_empty() {
            self.keyboard.empty_polls = self.keyboard.empty_polls.wrapping_add(1);
            self.end_burst();
            if self.host.console.is_live() {
                self.rest_if_waiting()?
            } else {
                self.ask_script()?
            }
        }
        Ok(())
    }

    pub(super) fn inkey(&mut self) -> Flow<Vec<u8>> {
        self.look_for_keys()?;
        Ok(match self.keyboard.take() {
            None => Vec::new(),
            Some(Key::Char(byte)) => vec![byte],
            Some(Key::Extended(code)) => vec![0, code],
        })
    }

    /// A loop that only waits for a key should not keep a core busy.
    fn rest_if_waiting(&mut self) -> Flow<()> {
        if std::mem::replace(&mut self.keyboard.last_state, self.screen.revision())
            != self.screen.revision()
        {
            self.keyboard.empty_polls = 0;
        } else if self.keyboard.empty_polls.is_multiple_of(KEEPS_ASKING)
            && self.settings.speed.is_none()
        {
            self.receive_after_showing(Wait::Briefly)?;
        }
        Ok(())
    }

    /// A script has all its keys ready, so it must hold them back until the program wants one.
    fn ask_script(&mut self) -> Flow<()> {
        let state = self.state();
        let unchanged = std::mem::replace(&mut self.keyboard.last_state, state) == state;
        let clock_matters = [Event::Timer, Event::Play]
            .iter()
            .any(|&event| self.events.is_watched(event));
        self.keyboard.idle_polls = if unchanged && !clock_matters {
            self.keyboard.idle_polls + 1
        } else {
            0
        };
        if self.keyboard.idle_polls >= IDLES {
            return self.receive_after_showing(Wait::Patiently);
        }
        self.host.clock.pass(Duration::from_millis(1));
        if self.keyboard.empty_polls < KEEPS_ASKING {
            return Ok(());
        }
        match self.receive_keys(Wait::Briefly) {
            Err(Interruption::EndOfInput) if self.keyboard.empty_polls < GIVES_UP => Ok(()),
            received => Ok(received?),
        }
    }

    /// A digest of what a loop that is getting anywhere would change.
    fn state(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (
            self.position,
            self.stack.len(),
            self.screen.revision(),
            self.calendar.readings,
        )
            .hash(&mut hasher);
        let scalars = &self.variables.scalars;
        let singles = scalars.singles.iter().map(|single| single.to_f64());
        let numbers = singles.chain(scalars.doubles.iter().map(|double| double.to_f64()));
        let digest = numbers.fold(0_u64, |digest, number| {
            digest.rotate_left(7) ^ number.to_bits()
        });
        (
            digest,
            &scalars.integers,
            self.rnd.clone().draw().to_bytes(),
        )
            .hash(&mut hasher);
        hasher.finish()
    }

    /// A program that waits for ON KEY never asks for a key, so a script offers one now and then.
    pub(super) fn feed_key_traps(&mut self) -> Flow<()> {
        if self.host.console.is_live()
            || !self.keyboard.buffer.is_empty()
            || self.events.is_any_pending()
        {
            return Ok(());
        }
        self.keyboard.trap_polls += 1;
        if !self.keyboard.trap_polls.is_multiple_of(KEEPS_ASKING.into()) {
            return Ok(());
        }
        match self.receive_keys(Wait::Briefly) {
            Err(Interruption::EndOfInput) => Ok(()),
            received => Ok(received?),
        }
    }
}
