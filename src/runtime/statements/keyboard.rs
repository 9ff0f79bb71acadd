//! The keyboard buffer and INKEY$, and telling the console how much the program wants a key.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::function_keys::FunctionKeys;
use super::prelude::*;
use crate::language::codepage::CTRL_Z;
use crate::listing::wants_capitals;
use crate::pc::host::{Asking, Interruption, Poll, Wait};
use crate::pc::joystick::Joystick;
use crate::pc::keyboard::{Key, Stroke};
use crate::runtime::ending::Pause;
use crate::runtime::eval::control::Event;
use crate::runtime::progress::Awaited;
use crate::runtime::signal::Signal;
use crate::runtime::{Caps, Cue, Speed};

#[derive(Default)]
pub struct Keyboard {
    pub buffer: VecDeque<Key>,
    /// Whether the program has poked keys into the buffer.
    pub is_stuffed: bool,
    /// The rest of the text of the function key that was read last.
    pub expansion: VecDeque<u8>,
    pub function_keys: FunctionKeys,
    pub joystick: Joystick,
    pub last_stroke: Option<Stroke>,
    /// Found out when the first key is taken.
    pub wants_capitals: Option<bool>,
}

impl Keyboard {
    fn is_empty(&self) -> bool {
        self.buffer.is_empty() && self.expansion.is_empty()
    }

    /// A listing may offer the prompt a command, but only the user enters it.
    pub fn take_typed_ahead(&mut self) -> Vec<Key> {
        let is_stuffed = std::mem::take(&mut self.is_stuffed);
        let may_pass = |key: &Key| !is_stuffed || key.byte() >= b' ';
        self.buffer.drain(..).take_while(may_pass).collect()
    }
}

impl Machine {
    pub(in crate::runtime) fn receive_keys(&mut self) -> std::result::Result<(), Interruption> {
        // Keys that come together are a paste, so only those that waited before can be repeats.
        let waiting = self.keyboard.buffer.len();
        while let Some(stroke) = self.host.console.key()? {
            self.keyboard.last_stroke = Some(stroke);
            let is_joystick = self.keyboard.joystick.follow(stroke);
            if self.trap_key(stroke) || self.trap_button(stroke) {
                self.end_burst();
            } else if let Some(key) = stroke.key.filter(|_| !is_joystick) {
                let buffer = &mut self.keyboard.buffer;
                let is_repeat = waiting >= 2 && buffer.range(waiting - 2..).all(|&it| it == key);
                if !(is_repeat && self.oversight.drops_repeats) {
                    buffer.push_back(key);
                }
            }
        }
        Ok(())
    }

    fn take_key(&mut self) -> Option<Key> {
        let keyboard = &mut self.keyboard;
        if let Some(byte) = keyboard.expansion.pop_front() {
            return Some(Key::Char(byte));
        }
        let key = keyboard.buffer.pop_front()?;
        if let Some([first, rest @ ..]) = keyboard.function_keys.text(key) {
            keyboard.expansion.extend(rest);
            return Some(Key::Char(*first));
        }
        Some(match key {
            Key::Char(byte) if self.types_capitals() => Key::Char(byte.to_ascii_uppercase()),
            key => key,
        })
    }

    fn types_capitals(&mut self) -> bool {
        let wish = || wants_capitals(&self.program);
        self.memory.has_caps_lock()
            || match self.settings.caps {
                Caps::Auto => *self.keyboard.wants_capitals.get_or_insert_with(wish),
                caps => caps == Caps::On,
            }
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
        self.keyboard.joystick.put_down();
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
        self.await_key().map(|()| self.take_key())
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
            self.pace.cue = Some(Cue::KeyFound);
            return Ok(());
        }
        self.keyboard.joystick.neglect();
        self.poll_console()
    }

    /// The program looks past the buffer, at the keys themselves.
    pub(super) fn look_at_held_keys(&mut self) -> Flow<()> {
        self.host.console.want_releases();
        self.poll_console()
    }

    fn poll_console(&mut self) -> Flow<()> {
        self.give_cue(Cue::EmptyPoll);
        let waiting = self.keyboard.buffer.len();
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
            is_paced: matches!(self.settings.speed, Speed::Fixed(_)),
        };
        let wait = self.host.console.poll(&poll, &mut *self.host.clock)?;
        self.receive_keys()?;
        if let Some(wait) = wait.filter(|_| self.keyboard.buffer.len() == waiting) {
            self.rest = Some(self.wanting_key(wait)?);
        }
        Ok(())
    }

    pub(super) fn inkey(&mut self) -> Flow<Bytes> {
        let key = self.read_once(|machine| machine.look_for_keys().map(|()| machine.take_key()));
        Ok(match key? {
            None => Bytes::new(),
            Some(Key::Char(byte)) => Bytes::from_iter([byte]),
            Some(Key::Extended(code)) => Bytes::from_iter([0, code]),
        })
    }
}
