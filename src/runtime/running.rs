//! The main loop: a burst of statements, and then back to the host with the reason.

use std::hint::cold_path;
use std::mem;
use std::rc::Rc;

use super::Machine;
use super::ending::{Ending, Pause};
use super::eval::tree::LazyStep;
use super::inspection::Watcher;
use super::pace::BURST;
use super::positions::Position;
use super::progress::Awaited;
use super::signal::{Flow, Signal};
use crate::pc::host::Interruption;

impl Machine {
    /// Runs for a while, and never waits. A host calls it again and again until the run is over.
    pub fn advance(&mut self, watcher: Option<&mut (dyn Watcher + '_)>) -> Pause {
        let burst = self.burst(watcher);
        let rest = self.rest.take();
        match burst {
            Ok(()) => rest.unwrap_or(Pause::Running),
            Err(signal) => self.answer(*signal),
        }
    }

    /// Ends the run for a reason that the host met while it was waiting.
    pub fn interrupt(&mut self, interruption: Interruption) -> Pause {
        self.answer(Signal::Interruption(interruption))
    }

    fn burst(&mut self, watcher: Option<&mut (dyn Watcher + '_)>) -> Flow<()> {
        let is_watched = watcher.is_some();
        let awaited = self.progress.waits_for.take();
        (self.pace.only, self.pace.cue) = (None, None);
        self.attend()?;
        if awaited.is_none() {
            self.progress.clear();
            let leaves_halt = is_watched && mem::take(&mut self.pace.leaves_halt);
            if !leaves_halt {
                self.serve_events()?;
            }
            if watcher.is_some_and(|watcher| watcher.halts(self, leaves_halt)) {
                return Err(self.halt().into());
            }
        }
        (self.fuel, self.pace.work) = (BURST, 0);
        match awaited {
            None if is_watched || self.is_counting() => {
                self.end_burst();
                self.count_step()?;
            }
            None => {}
            Some(Awaited::Key) => {
                // The statement itself decides what the end of the input means.
                self.await_key_or_end()?;
                self.progress.rewind();
                self.end_burst();
            }
            Some(Awaited::Time(time)) => {
                self.sleep_until(time).and_then(|()| self.play_on())?;
                self.position = self.next;
                return Ok(());
            }
        }
        // Whatever replaces `self.resolved` also ends the burst.
        self.use_up_fuel(&Rc::clone(&self.resolved).steps)
    }

    #[inline(never)]
    fn use_up_fuel(&mut self, steps: &[LazyStep]) -> Flow<()> {
        let mut position = self.position;
        loop {
            let Some(step) = steps[position].0.get() else {
                self.resolve(position, &steps[position]);
                continue;
            };
            position = step(self, &steps[position + 1..]).inspect_err(|_| cold_path())?;
            self.position = position;
            self.fuel -= 1;
            if self.fuel == 0 {
                return Ok(());
            }
        }
    }

    /// A round of that loop, from the end of a step. It saves the return, and the look-up by position.
    #[inline(always)]
    pub(super) fn fall_through(&mut self, following: &[LazyStep]) -> Flow<Position> {
        if let [LazyStep(first), rest @ ..] = following
            && let Some(step) = first.get()
            && self.fuel > 1
        {
            self.fuel -= 1;
            self.position += 1;
            return step(self, rest);
        }
        cold_path();
        Ok(self.position + 1)
    }

    fn answer(&mut self, signal: Signal) -> Pause {
        self.scratch.clear();
        self.indices.clear();
        let ending = match signal {
            Signal::Wait(pause) => return pause,
            Signal::Error(raised) => match self.trap(raised) {
                Some(failure) => Ending::Failed(failure),
                None => return Pause::Running,
            },
            Signal::Interruption(interruption) => {
                self.silence();
                self.stop_at(self.position);
                Ending::Interrupted(interruption, self.line_number())
            }
            Signal::End(ending) => {
                if matches!(ending, Ending::StepLimit(_)) && self.host.audio.is_heard() {
                    self.silence();
                }
                ending
            }
        };
        self.progress.clear();
        self.screen.accept_draft();
        let flushed = self.files.flush();
        let shown = self.host.console.show(&mut self.screen, true);
        Pause::from(match (ending, flushed, shown) {
            (ending @ Ending::Failed(_), ..) => ending,
            (_, Err(error), _) => Ending::Failed(self.failure(error, self.position, None)),
            (Ending::Finished | Ending::System, _, Err(interruption)) => {
                Ending::Interrupted(interruption, None)
            }
            (ending, ..) => ending,
        })
    }
}
