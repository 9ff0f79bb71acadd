//! Bursts and steps: counting statements for TRON, the step limit and a host that keeps the pace,
//! and keeping a long statement within reach of Break and that limit.

use super::Machine;
use super::ending::Ending;
use super::positions::Position;
use super::settings::Speed;
use super::signal::Flow;
use crate::language::syntax::Statement;
use crate::pc::graphics::Point;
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
    /// The statement that this burst consists of, if they are being counted.
    pub only: Option<Position>,
    pub cue: Option<Cue>,
    /// The next statement is the one that a watcher halted at.
    pub leaves_halt: bool,
    pub last_put: Option<Point>,
}

/// What a burst tells of the pace that the program was written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    /// A round of an empty loop, under [`Speed::Auto`].
    Delay,
    /// A look at the keys or the joystick, after which the program goes on by itself.
    EmptyPoll,
    KeyFound,
    /// A PUT where the last one was, which only an animation does.
    Redraw,
}

/// What the host asks of the next bursts.
#[derive(Clone, Copy, Default)]
pub struct Oversight {
    pub single_steps: bool,
    /// A held key repeats faster than a slow game takes it, and must not act on after its release.
    pub drops_repeats: bool,
}

#[derive(Clone, Copy)]
pub struct LastStep<'a> {
    pub position: Position,
    pub statement: &'a Statement,
    /// `IF A THEN B` is two steps, and counts as one statement.
    pub counts: bool,
    pub led_back: bool,
}

impl Machine {
    pub fn cue(&self) -> Option<Cue> {
        self.pace.cue
    }

    /// The statement that the last burst ran, if it ran only one.
    pub fn last_step(&self) -> Option<LastStep<'_>> {
        let position = self.pace.only?;
        Some(LastStep {
            position,
            statement: self.positions.statement(position)?,
            counts: self.positions.is_head(position),
            led_back: self.position <= position,
        })
    }

    pub(super) fn is_counting(&self) -> bool {
        let is_fixed = matches!(self.settings.speed, Speed::Fixed(_));
        self.tracing || self.oversight.single_steps || is_fixed || self.settings.max_steps.is_some()
    }

    pub(super) fn give_cue(&mut self, cue: Cue) {
        self.pace.cue = Some(cue);
        self.end_burst();
    }

    /// Makes the statement in progress the last of its burst.
    pub(super) fn end_burst(&mut self) {
        self.fuel = 1;
    }

    pub(super) fn count_step(&mut self) -> Flow<()> {
        let position = self.position;
        self.pace.only = Some(position);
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
