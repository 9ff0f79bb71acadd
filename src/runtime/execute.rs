//! The main loop: one statement after another, with a look at the outside world between bursts.

use std::cell::OnceCell;
use std::hint::cold_path;
use std::rc::Rc;

use super::Machine;
use super::ending::Ending;

use super::pace::Pace;
use super::signal::{Flow, Signal};
use super::tree::Step;
use crate::pc::host::Wait;

/// Plain statements in one burst: some tens of microseconds.
const BURST: u32 = 8192;
/// What a statement costs that may be slow, such as PRINT or PAINT.
const SLOW: u32 = BURST / 32;

impl Machine {
    pub(super) fn begin(&mut self) -> Ending {
        self.pace = Pace::default();
        self.run_on()
    }

    /// Goes on with the statement after a [`Request`](super::Request).
    pub fn proceed(&mut self) -> Ending {
        self.position = self.next;
        self.run_on()
    }

    fn run_on(&mut self) -> Ending {
        let ending = loop {
            let Err(signal) = self.burst() else { continue };
            self.scratch.clear();
            self.indices.clear();
            match *signal {
                Signal::Error(raised) => {
                    if let Some(failure) = self.trap(raised) {
                        break Ending::Failed(failure);
                    }
                }
                Signal::Interruption(interruption) => {
                    self.silence();
                    self.pause_at(self.position);
                    break Ending::Interrupted(interruption, self.line_number());
                }
                Signal::End(ending) => {
                    if matches!(ending, Ending::StepLimit(_)) && self.host.audio.is_heard() {
                        self.silence();
                    }
                    break ending;
                }
            }
        };
        self.screen.accept_draft();
        let flushed = self.files.flush();
        let shown = self.host.console.show(&mut self.screen, true);
        match (ending, flushed, shown) {
            (ending @ Ending::Failed(_), ..) => ending,
            (_, Err(error), _) => Ending::Failed(self.failure(error, self.position, None)),
            (Ending::Finished | Ending::System, _, Err(interruption)) => {
                Ending::Interrupted(interruption, None)
            }
            (ending, ..) => ending,
        }
    }

    pub(super) fn line_number(&self) -> Option<u16> {
        self.layout.line(self.position).number
    }

    /// Makes the statement in progress the last of its burst.
    pub(super) fn end_burst(&mut self) {
        self.fuel = 1;
    }

    fn burst(&mut self) -> Flow<()> {
        self.host.console.show(&mut self.screen, false)?;
        self.receive_keys(Wait::No)?;
        self.serve_events()?;
        (self.fuel, self.pace.work) = (BURST, 0);
        if self.tracing || self.settings.max_steps.is_some() || self.settings.speed.is_some() {
            self.end_burst();
            self.count_step()?;
        }
        // Whatever replaces `self.resolved` also ends the burst.
        self.use_up_fuel(&Rc::clone(&self.resolved).steps)
    }

    #[inline(never)]
    fn use_up_fuel(&mut self, steps: &[OnceCell<Step>]) -> Flow<()> {
        let mut position = self.position;
        loop {
            let Some(step) = steps[position].get() else {
                self.resolve(position, &steps[position]);
                continue;
            };
            position = step(self).inspect_err(|_| cold_path())?;
            self.position = position;
            self.fuel -= 1;
            if self.fuel == 0 {
                return Ok(());
            }
        }
    }
}

/// The step of a statement that may be slow, or may jump by setting `next`.
pub fn command_step(work: impl Fn(&mut Machine) -> Flow<()> + 'static) -> Step {
    Box::new(move |machine| {
        machine.next = machine.position + 1;
        machine.fuel = machine.fuel.saturating_sub(SLOW).max(1);
        work(machine)?;
        Ok(machine.next)
    })
}
