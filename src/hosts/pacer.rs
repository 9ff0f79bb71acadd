//! How long each burst should have taken. Under `--speed auto` that is no time at all, unless the
//! program is in a delay or a game. docs/performance.md gives the rules.
//!
//! Time is counted in ticks: what a round of an empty loop took.

use std::time::Duration;

use crate::language::syntax::{ExprKind, Operator, StatementKind as S, Verb};
use crate::runtime::{Cue, LastStep, Machine, Oversight, Speed};

/// Rounds of a loop, from a poll to the same poll again, that show what kind of loop it is.
const PROOF: u32 = 3;
/// Ticks after its last poll for which a game stays slow: about a second.
const LONGEST_FRAME: u32 = 650;
/// Ticks without a poll, or without a move, after which it is no game.
const FORGOTTEN: u32 = 1500;
/// The original reads each statement anew, so a long one takes long.
const CHARACTERS_IN_TICK: usize = 10;
const DRAWING_TICKS: u32 = 3;
/// A longer delay was written for a much faster machine.
const LONGEST_DELAY_SECONDS: u32 = 10;

/// What a statement is good for, from least to most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    #[default]
    Idles,
    Counts,
    Works,
    Moves,
}

#[derive(Default)]
pub struct Pacer {
    revision: u64,
    /// Rounds of empty loops since the screen last changed.
    delayed: u32,
    /// From a poll on, for as long as more follow.
    watch: Option<Watch>,
}

#[derive(Default)]
struct Watch {
    since_poll: u32,
    since_move: u32,
    /// The most that this round has done.
    round: Deed,
    /// Where this round has polled.
    polls: Vec<usize>,
    moving_rounds: u32,
    /// The latest rounds that did nothing, and those that did nothing but count.
    idle_rounds: u32,
    counting_rounds: u32,
}

impl Pacer {
    /// Call it after every burst.
    pub fn time_taken(&mut self, machine: &mut Machine) -> Duration {
        let (count, rate) = match machine.settings.speed {
            Speed::Max => return Duration::ZERO,
            Speed::Fixed(rate) => (
                machine.last_step().is_some_and(|step| step.counts).into(),
                rate.get(),
            ),
            Speed::Auto => (self.slow_ticks(machine), machine.settings.model.pace),
        };
        let rate = f64::from(rate) * machine.host.console.throttle().factor();
        Duration::from_secs_f64(f64::from(count) / rate)
    }

    /// The program has stopped to wait for a key, so whatever game there was is over.
    pub fn forget(&mut self) {
        *self = Pacer {
            revision: self.revision,
            ..Pacer::default()
        };
    }

    fn slow_ticks(&mut self, machine: &mut Machine) -> u32 {
        let revision = machine.screen.revision();
        let has_drawn = std::mem::replace(&mut self.revision, revision) != revision;
        self.delayed *= u32::from(!has_drawn);
        if machine.cue() == Some(Cue::Delay) {
            self.delayed = self.delayed.saturating_add(1);
            return (self.delayed <= LONGEST_DELAY_SECONDS * machine.settings.model.pace).into();
        }
        // A program that is steered by traps never polls, so each turn of a loop stands for a poll.
        let is_steered = machine.is_steered_by_traps();
        let is_jump = |step: LastStep| {
            matches!(
                step.statement.kind,
                S::Goto(_) | S::If { .. } | S::On { .. } | S::Wend
            )
        };
        let step = machine.last_step();
        let polls = matches!(machine.cue(), Some(Cue::EmptyPoll | Cue::Redraw))
            || is_steered && step.is_some_and(|step| step.led_back && is_jump(step));
        if polls {
            self.delayed = 0;
            self.watch.get_or_insert_default();
        }
        let cost = step.map_or(0, ticks) + DRAWING_TICKS * u32::from(has_drawn);
        let (mut is_game, mut is_timed) = (false, false);
        if let Some(watch) = &mut self.watch {
            watch.follow(deed(machine, has_drawn), cost);
            if polls || machine.cue() == Some(Cue::KeyFound) {
                watch.since_poll = 0;
            }
            if let Some(step) = step.filter(|_| polls) {
                watch.poll(step.position);
            }
            is_game = watch.moving_rounds >= PROOF && watch.since_poll <= LONGEST_FRAME;
            is_timed = watch.counting_rounds >= PROOF && watch.round <= Deed::Counts;
        }
        self.watch.take_if(|watch| watch.since_poll > FORGOTTEN);
        machine.oversight = Oversight {
            single_steps: self.watch.is_some() || is_steered,
            drops_repeats: is_game,
        };
        cost * u32::from(is_game || is_timed)
    }
}

impl Watch {
    fn follow(&mut self, deed: Deed, cost: u32) {
        self.round = self.round.max(deed);
        self.since_poll += cost;
        self.since_move = if deed == Deed::Moves {
            0
        } else {
            self.since_move.saturating_add(cost)
        };
        self.moving_rounds *= u32::from(self.since_move <= FORGOTTEN);
    }

    fn poll(&mut self, position: usize) {
        if self.polls.contains(&position) {
            self.end_round();
        }
        self.polls.push(position);
    }

    fn end_round(&mut self) {
        let round = std::mem::take(&mut self.round);
        let run = |rounds: u32, deed| {
            if round == deed {
                rounds.saturating_add(1)
            } else {
                0
            }
        };
        self.idle_rounds = run(self.idle_rounds, Deed::Idles);
        self.counting_rounds = run(self.counting_rounds, Deed::Counts);
        self.moving_rounds = self
            .moving_rounds
            .saturating_add((round == Deed::Moves).into());
        // What draws only in answer to a key is a menu or an editor.
        self.moving_rounds *= u32::from(self.idle_rounds < PROOF);
        self.polls.clear();
    }
}

fn ticks(step: LastStep) -> u32 {
    let length = match step.statement.kind {
        S::Remark | S::Data(_) => 0,
        _ => step.statement.span.range().len(),
    };
    u32::from(step.counts) + (length / CHARACTERS_IN_TICK) as u32
}

fn deed(machine: &Machine, has_drawn: bool) -> Deed {
    let Some(step) = machine.last_step() else {
        return Deed::Works;
    };
    match &step.statement.kind {
        // Dot by dot in two loops is how a picture is computed.
        S::Command(Verb::Plot, _) if machine.open_loops() >= 2 => Deed::Works,
        _ if has_drawn => Deed::Moves,
        _ if machine.cue().is_some() => Deed::Idles,
        S::Next(_) => Deed::Counts,
        S::Let(_, value) => match &value.kind {
            ExprKind::Binary(Operator::Plus | Operator::Minus, operands)
                if let [ExprKind::Variable(_), ExprKind::Number(_)] =
                    operands.each_ref().map(|it| &it.kind) =>
            {
                Deed::Counts
            }
            _ => Deed::Works,
        },
        S::Command(Verb::Return | Verb::DefSeg | Verb::Locate, _) => Deed::Idles,
        S::Command(..) | S::Print(..) | S::For(_) => Deed::Works,
        _ => Deed::Idles,
    }
}
