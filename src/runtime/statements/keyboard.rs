//! The keyboard buffer and INKEY$, and telling the console how much the program wants a key.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::function_keys::FunctionKeys;
use super::prelude::*;
use crate::language::codepage::CTRL_Z;
use crate::pc::host::{Asking, Interruption, Key, Poll, Wait};
use crate::runtime::ending::Pause;
use crate::runtime::eval::control::Event;
use crate::runtime::progress::Awaited;
use crate::runtime::signal::Signal;

#[derive(Default)]
pub struct Keyboard {
    pub buffer: VecDeque<Key>,
    /// The rest of the text of the function key that was read last.
    pub expansion: VecDeque<u8>,
    pub function_keys: FunctionKeys,
}

impl Keyboard {
    fn is_empty(&self) -> bool {
        self.buffer.is_empty() && self.expansion.is_empty()
    }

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
    pub(in crate::runtime) fn receive_keys(&mut self) -> std::result::Result<(), Interruption> {
        while let Some(key) = self.host.console.key()? {
            let trap = self.keyboard.function_keys.trap_number(key);
            if trap.is_some_and(|number| self.events.raise(Event::Key(number))) {
                self.end_burst();
            } else {
                let key = self.memory.with_caps_lock(key);
                self.keyboard.buffer.push_back(key);
            }
        }
        Ok(())
    }

    pub(super) fn ask_console(&mut self, asking: Asking) -> Flow<()> {
        self.host.console.ask(asking)?;
        Ok(self.receive_keys()?)
    }

    /// Before a wait, the user must see the question, and written data must be safe.
    fn wanting_key(&mut self, wait: Wait) -> Flow<Pause> {
        self.host.console.show(&mut self.screen, true)?;
        self.files.flush()?;
        Ok(Pause::WantsKey(wait))
    }

    /// Leaves the statement, unless a key is at hand.
    fn await_key(&mut self) -> Flow<()> {
        self.progress.is_replaying = false;
        self.count_work(1)?;
        if self.keyboard.is_empty() {
            self.ask_console(Asking::Needs)?;
        }
        if self.keyboard.is_empty() {
            let pause = self.wanting_key(Wait::Patiently)?;
            self.progress.waits_for = Some(Awaited::Key);
            return Err(Box::new(Signal::Wait(pause)));
        }
        Ok(())
    }

    /// The key that has come, which is left in the buffer, or `None` at the end of the input.
    pub(in crate::runtime) fn await_key_or_end(&mut self) -> Flow<Option<Key>> {
        match self.await_key() {
            Err(signal) if signal.is_end_of_input() => Ok(None),
            awaited => awaited.map(|()| self.keyboard.buffer.front().copied()),
        }
    }

    pub(super) fn next_key(&mut self) -> Flow<Option<Key>> {
        self.await_key().map(|()| self.keyboard.take())
    }

    /// EOF(0): whether the redirected input has been used up.
    pub(super) fn is_input_over(&mut self) -> Flow<bool> {
        if !self.host.console.is_redirected() || !self.keyboard.expansion.is_empty() {
            return Ok(false);
        }
        let next = self.read_once(Machine::await_key_or_end);
        Ok(next?.is_none_or(|key| key == Key::Char(CTRL_Z)))
    }

    /// The program wants a key, if there is one.
    pub(super) fn look_for_keys(&mut self) -> Flow<()> {
        self.receive_keys()?;
        if !self.keyboard.is_empty() {
            return Ok(());
        }
        self.end_burst();
        let digest = || {
            let (scalars, mut hasher) = (&self.variables.scalars, DefaultHasher::new());
            let singles = scalars.singles.iter().map(|single| single.to_f64());
            let numbers = singles.chain(scalars.doubles.iter().map(|double| double.to_f64()));
            let numbers = numbers.fold(0_u64, |sum, number| sum.rotate_left(7) ^ number.to_bits());
            let random = self.rnd.clone().draw().to_bytes();
            (numbers, &scalars.integers, random).hash(&mut hasher);
            (self.position, self.stack.len(), self.calendar.readings).hash(&mut hasher);
            hasher.finish()
        };
        let poll = Poll {
            screen: self.screen.revision(),
            state: &digest,
            has_timer: self.events.is_watched(Event::Timer) || self.events.is_watched(Event::Play),
            is_paced: self.settings.speed.is_some(),
        };
        let wait = self.host.console.poll(&poll, &mut *self.host.clock)?;
        self.receive_keys()?;
        if let Some(wait) = wait.filter(|_| self.keyboard.is_empty()) {
            self.rest = Some(self.wanting_key(wait)?);
        }
        Ok(())
    }

    pub(super) fn inkey(&mut self) -> Flow<Bytes> {
        let key =
            self.read_once(|machine| machine.look_for_keys().map(|()| machine.keyboard.take()));
        Ok(match key? {
            None => Bytes::new(),
            Some(Key::Char(byte)) => Bytes::from_iter([byte]),
            Some(Key::Extended(code)) => Bytes::from_iter([0, code]),
        })
    }
}
