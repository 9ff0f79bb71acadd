//! Going one statement at a time, for TRON, the step limit and period speed; and keeping a long
//! statement within reach of Break and that limit.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use super::Machine;
use super::ending::Ending;
use super::signal::Flow;
use crate::pc::host::Wait;

/// Shorter sleeps cost more than they give.
const SHORTEST_SLEEP: Duration = Duration::from_millis(4);
/// Time spent waiting, as for INPUT, is not made up for with a rush.
const LONGEST_LAG: Duration = Duration::from_millis(20);
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// Bytes, keys or calls between two looks at the outside world.
const STRETCH: usize = 2048;
/// What the step limit counts for each stretch of a long statement.
const STEPS_IN_STRETCH: u64 = 256;

#[derive(Default)]
pub struct Pace {
    steps: u64,
    /// The bytes, keys and calls of this burst.
    pub work: usize,
    /// When the next statement should start. This is the wall's time, never the program's.
    due: Option<Instant>,
}

impl Machine {
    pub(super) fn count_step(&mut self) -> Flow<()> {
        let position = self.position;
        // What stands between two colons counts as one statement.
        if self.layout.statement(position).is_none() || self.layout.head(position) != position {
            return Ok(());
        }
        self.spend_steps(1)?;
        let line = self.layout.line(position);
        if self.tracing
            && line.start == position
            && let Some(number) = line.number
        {
            self.screen.write(format!("[{number}]").as_bytes());
        }
        self.settings
            .speed
            .map_or(Ok(()), |speed| self.keep_pace(speed))
    }

    /// Every loop within a statement that may go on for long counts its work here.
    #[inline]
    pub(super) fn toil(&mut self, work: usize) -> Flow<()> {
        self.pace.work += work;
        if self.pace.work < STRETCH {
            Ok(())
        } else {
            self.toil_on()
        }
    }

    /// The first stretch only ends the burst. So the second is all one statement's, and an ordinary
    /// one is never cut in half, which CONT could not mend.
    #[cold]
    fn toil_on(&mut self) -> Flow<()> {
        self.end_burst();
        if self.pace.work < 2 * STRETCH {
            return Ok(());
        }
        self.pace.work = STRETCH;
        self.spend_steps(STEPS_IN_STRETCH)?;
        self.stay_responsive()
    }

    /// X in DRAW or PLAY. Strings that call strings can go on for years, so each call is a step.
    pub(super) fn enter_string(&mut self) -> Flow<()> {
        self.spend_steps(1)?;
        self.stay_responsive()
    }

    /// Within a long statement: shows the screen, and lets Break through.
    pub(super) fn stay_responsive(&mut self) -> Flow<()> {
        self.host.console.show(&mut self.screen, false)?;
        Ok(self.receive_keys(Wait::No)?)
    }

    fn spend_steps(&mut self, count: u64) -> Flow<()> {
        if self
            .settings
            .max_steps
            .is_some_and(|limit| self.pace.steps >= limit)
        {
            let ending = Ending::StepLimit(self.line_number());
            self.pause_at(self.position);
            return Err(ending.into());
        }
        self.pace.steps += count;
        Ok(())
    }

    fn keep_pace(&mut self, speed: NonZeroU32) -> Flow<()> {
        let now = Instant::now();
        let due = self
            .pace
            .due
            .filter(|&due| due + LONGEST_LAG > now)
            .unwrap_or(now);
        self.pace.due = Some(due + Duration::from_secs(1) / speed.get());
        while let Some(early) = due.checked_duration_since(Instant::now())
            && early >= SHORTEST_SLEEP
        {
            self.stay_responsive()?;
            std::thread::sleep(early.min(LONGEST_SLEEP));
        }
        Ok(())
    }
}
