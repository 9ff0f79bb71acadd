//! When a script types its next key. It has them all ready, so it must hold them back until the
//! program wants one, and not feed a loop that empties the keyboard buffer.

use std::time::Duration;

use super::script::Script;
use crate::language::codepage::Codepage;
use crate::pc::host::{Asking, Clock, Interruption, Poll, Wait};
use crate::pc::keyboard::Key;

/// A program that gets nothing from INKEY$ this often in a row is waiting, not emptying the buffer.
pub const KEEPS_ASKING: u32 = 100;
/// So is one that asks this often from one place, with nothing changing in between.
const IDLES: u32 = 3;
/// After the end of a script, a busy program may ask this often: more than once for each pixel.
const GIVES_UP: u32 = 250_000;
/// What a busy program's clock gains each time that it finds no key.
const MOMENT: Duration = Duration::from_millis(1);

pub struct ScriptedKeys {
    pub script: Script,
    pub codepage: Codepage,
    /// The key that has been typed, and not yet taken.
    pub typed: Option<Key>,
    empty_polls: u32,
    idle_polls: u32,
    trap_polls: u64,
    last_state: (u64, u64),
}

impl ScriptedKeys {
    pub fn new(script: Script, codepage: Codepage) -> ScriptedKeys {
        ScriptedKeys {
            script,
            codepage,
            typed: None,
            empty_polls: 0,
            idle_polls: 0,
            trap_polls: 0,
            last_state: (0, 0),
        }
    }

    pub fn ask(&mut self, asking: Asking) -> Result<(), Interruption> {
        if asking == Asking::Needs {
            self.empty_polls = 0;
            return self.type_key(Duration::ZERO);
        }
        // A program that waits for ON KEY never asks for a key, so it is offered one now and then.
        self.trap_polls += 1;
        match self
            .trap_polls
            .is_multiple_of(KEEPS_ASKING.into())
            .then(|| self.type_key(MOMENT))
        {
            None | Some(Err(Interruption::EndOfInput)) => Ok(()),
            Some(typed) => typed,
        }
    }

    pub fn poll(
        &mut self,
        poll: &Poll<'_>,
        clock: &mut dyn Clock,
    ) -> Result<Option<Wait>, Interruption> {
        let state = (poll.screen, (poll.state)());
        let is_idle = std::mem::replace(&mut self.last_state, state) == state && !poll.has_timer;
        self.empty_polls = self.empty_polls.wrapping_add(1);
        self.idle_polls = if is_idle { self.idle_polls + 1 } else { 0 };
        if self.idle_polls >= IDLES {
            return self.type_key(MOMENT).map(|()| Some(Wait::Patiently));
        }
        clock.pass(MOMENT);
        match (self.empty_polls >= KEEPS_ASKING).then(|| self.type_key(MOMENT)) {
            Some(Err(Interruption::EndOfInput)) if self.empty_polls < GIVES_UP => Ok(None),
            typed => typed.transpose().map(|_| None),
        }
    }

    fn type_key(&mut self, patience: Duration) -> Result<(), Interruption> {
        self.typed = self.script.key(&self.codepage, patience)?;
        if self.typed.is_some() {
            (self.empty_polls, self.idle_polls) = (0, 0);
        }
        Ok(())
    }
}
