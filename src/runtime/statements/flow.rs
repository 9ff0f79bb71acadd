//! END, STOP, SYSTEM, CONT, RETURN to a line, and TRON.

use super::prelude::*;
use crate::runtime::ending::Ending;

impl Machine {
    pub(super) fn stop(&mut self) -> Flow<()> {
        self.stop_at(self.next);
        Err(Ending::Stopped(self.line_number()).into())
    }

    pub(super) fn end(&mut self) -> Flow<()> {
        self.files.close_all()?;
        self.stop_at(self.next);
        self.errors.leave_handler();
        Err(Ending::Finished.into())
    }

    pub(super) fn system(&mut self) -> Flow<()> {
        self.files.close_all()?;
        Err(Ending::System.into())
    }

    pub(super) fn cont(&mut self) -> Flow<()> {
        self.next = self.stop.position()?;
        if self.is_halted() {
            // Time at the prompt must not count, or a trap would come before every step.
            self.events.restart_timer(self.host.clock.elapsed());
            self.pace.leaves_halt = true;
        }
        self.forget_stop();
        Ok(())
    }

    pub(super) fn return_to(&mut self, line: u16) -> Flow<()> {
        self.return_from_gosub()?;
        self.next = self.positions.find(line)?;
        Ok(())
    }

    pub(super) fn trace(&mut self, state: Tracing) -> Flow<()> {
        self.tracing = state == Tracing::On;
        self.end_burst();
        Ok(())
    }
}
