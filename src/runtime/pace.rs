//! Bursts and steps: counting statements for TRON and the step limit, and keeping a long statement
//! within reach of Break and that limit.

use super::Machine;
use super::ending::Ending;
use super::signal::Flow;
use crate::pc::host::Interruption;

/// Plain statements in one burst: some tens of microseconds.
pub const BURST: u32 = 8192;
/// What a statement costs that may be slow, such as PRINT or PAINT.
pub const SLOW: u32 = BURST / 32;
/// Bytes, keys or calls between two looks at the outside world.
const STRETCH: usize = 2048;
/// What the step limit counts for each stretch of a long statement.
const STEPS_IN_STRETCH: u64 = 256;

#[derive(Default)]
pub struct Pace {
    steps: u64,
    /// The bytes, keys and calls of this burst.
    pub work: usize,
    /// The whole statements so far, if they are being counted.
    pub statements: u64,
}

impl Machine {
    /// Makes the statement in progress the last of its burst.
    pub(super) fn end_burst(&mut self) {
        self.fuel = 1;
    }

    pub(super) fn count_step(&mut self) -> Flow<()> {
        let position = self.position;
        // What stands between two colons counts as one statement.
        if self.positions.statement(position).is_none() || !self.positions.is_head(position) {
            return Ok(());
        }
        self.spend_steps(1)?;
        let line = self.positions.line(position);
        if self.tracing
            && line.start == position
            && let Some(number) = line.number
        {
            self.screen.write(format!("[{number}]").as_bytes());
        }
        self.pace.statements += 1;
        Ok(())
    }

    /// Every loop within a statement that may go on for long counts its work here.
    #[inline]
    pub(super) fn count_work(&mut self, work: usize) -> Flow<()> {
        self.pace.work += work;
        if self.pace.work < STRETCH {
            Ok(())
        } else {
            self.look_around()
        }
    }

    /// The first stretch only ends the burst. So the second is all one statement's, and an ordinary
    /// one is never cut in half, which CONT could not mend.
    #[cold]
    fn look_around(&mut self) -> Flow<()> {
        self.end_burst();
        if self.pace.work < 2 * STRETCH {
            return Ok(());
        }
        self.pace.work = STRETCH;
        self.spend_steps(STEPS_IN_STRETCH)?;
        Ok(self.attend()?)
    }

    /// X in DRAW or PLAY. Strings that call strings can go on for years, so each call is a step.
    pub(super) fn enter_string(&mut self) -> Flow<()> {
        self.spend_steps(1)?;
        Ok(self.attend()?)
    }

    /// Shows the screen, takes the keys that have been typed, and lets Break through.
    pub fn attend(&mut self) -> Result<(), Interruption> {
        self.host.console.show(&mut self.screen, false)?;
        self.receive_keys()
    }

    fn spend_steps(&mut self, count: u64) -> Flow<()> {
        if self.pace.steps >= self.settings.max_steps.unwrap_or(u64::MAX) {
            let ending = Ending::StepLimit(self.line_number());
            self.stop_at(self.position);
            return Err(ending.into());
        }
        self.pace.steps += count;
        Ok(())
    }
}
