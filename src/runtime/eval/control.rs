//! Loops and subroutines. FOR, WHILE and GOSUB share one stack, as in the original.

use std::cmp::Ordering;

use super::tree::{IntExpr, Loop, LoopRange, Switch};
use crate::language::error::Code;
use crate::language::limits;
use crate::language::value::{Kind, Number, Single};
use crate::runtime::Machine;
use crate::runtime::ending::Ending;
use crate::runtime::positions::Position;
use crate::runtime::ranges::{byte, narrow};
use crate::runtime::signal::{Flow, Signal};
use crate::runtime::variables::Slot;

/// What may call a subroutine between two statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Key(u8),
    Timer,
    Play,
    Strig(u8),
    /// These two can be trapped, but never happen: the PC has no such devices.
    Pen,
    Com(u8),
}

/// A loop is known by the position of its NEXT or WEND, not by its variable.
#[derive(Clone, Copy)]
pub enum Frame {
    For {
        end: Position,
        body: Position,
        counter: Counter,
    },
    While {
        end: Position,
        start: Position,
    },
    Gosub {
        back: Position,
        event: Option<Event>,
    },
}

/// The loop ends when the counter lies on the side `past` of the limit.
#[derive(Clone, Copy)]
pub struct Counter {
    pub slot: Slot,
    past: Ordering,
    range: CounterRange,
}

#[derive(Clone, Copy)]
enum CounterRange {
    Integer { limit: i16, step: i16 },
    Single { limit: Single, step: Single },
}

#[inline(always)]
fn is_past<T: PartialOrd>(value: T, side: Ordering, limit: T) -> bool {
    if side == Ordering::Greater {
        return value > limit;
    }
    std::hint::cold_path();
    value.partial_cmp(&limit) == Some(side)
}

impl Counter {
    pub fn limit_and_step(&self) -> [Number; 2] {
        match self.range {
            CounterRange::Integer { limit, step } => [limit, step].map(Number::Integer),
            CounterRange::Single { limit, step } => [limit, step].map(Number::Single),
        }
    }
}

impl Frame {
    pub fn position(&self) -> Position {
        match *self {
            Frame::For { end, .. } | Frame::While { end, .. } => end,
            Frame::Gosub { back, .. } => back,
        }
    }
}

impl Machine {
    #[inline]
    fn push_frame(&mut self, frame: Frame) -> Flow<()> {
        if self.stack.len() == limits::STACK_DEPTH {
            return Err(stack_full());
        }
        self.stack.push(frame);
        Ok(())
    }

    /// The FOR loops that are running.
    pub fn open_loops(&self) -> usize {
        self.stack
            .iter()
            .filter(|frame| matches!(frame, Frame::For { .. }))
            .count()
    }

    /// Finds the running loop that ends at `end`, drops any that were left inside it, and takes it off.
    /// A subroutine cannot see the loops of its caller.
    fn take_loop(&mut self, end: Position) -> Option<Frame> {
        let frames = self.stack.iter().enumerate().rev();
        let mut loops = frames.take_while(|(_, frame)| !matches!(frame, Frame::Gosub { .. }));
        let (index, &frame) = loops.find(|(_, frame)| frame.position() == end)?;
        self.stack.truncate(index);
        Some(frame)
    }

    pub(super) fn for_loop(&mut self, for_loop: &Loop, position: Position) -> Flow<Position> {
        let slot = for_loop.counter;
        let end = || for_loop.next.clone();
        // The counter is set last, so the limit and the step still see its old value.
        let (end, range, past, done) = match &for_loop.range {
            LoopRange::Integer([start, limit, step]) => {
                let mut value = |expr| narrow(self.number(expr)?);
                let (start, limit, step, end) =
                    (value(start)?, value(limit)?, value(step)?, end()?);
                self.variables.scalars.integers[slot] = start;
                let (range, past) = (CounterRange::Integer { limit, step }, step.cmp(&0));
                (end, range, past, is_past(start, past, limit))
            }
            LoopRange::Single([start, limit, step]) => {
                let mut value = |expr| self.number(expr);
                let (start, limit, step, end) =
                    (value(start)?, value(limit)?, value(step)?, end()?);
                self.variables.scalars.singles[slot] = start;
                let (range, past) = (CounterRange::Single { limit, step }, step.sign().cmp(&0));
                (end, range, past, is_past(start, past, limit))
            }
        };
        self.take_loop(end);
        if done {
            return Ok(end + 1);
        }
        self.push_frame(Frame::For {
            end,
            body: position + 1,
            counter: Counter { slot, past, range },
        })?;
        Ok(position + 1)
    }

    #[inline(always)]
    pub(super) fn next_round(
        &mut self,
        named: Option<(Kind, Slot)>,
        position: Position,
    ) -> Flow<Position> {
        match self.usual_round(named, position) {
            Some(body) => Ok(body),
            None => self.any_round(named, position),
        }
    }

    /// The innermost loop goes round again, with a count that needs no rounding. Otherwise nothing changes.
    #[inline(always)]
    fn usual_round(&mut self, named: Option<(Kind, Slot)>, position: Position) -> Option<Position> {
        let Frame::For { end, body, counter } = self.stack.last()? else {
            return None;
        };
        let (slot, scalars) = (counter.slot, &mut self.variables.scalars);
        let counts =
            |kind: Kind| *end == position && named.is_none_or(|named| named == (kind, slot));
        match counter.range {
            CounterRange::Single { limit, step } if counts(Kind::Single) => {
                let count = scalars.singles.get_mut(slot)?;
                *count = count
                    .usual_sum(step)
                    .filter(|&new| !is_past(new, counter.past, limit))?;
            }
            CounterRange::Integer { limit, step } if counts(Kind::Integer) => {
                let count = scalars.integers.get_mut(slot)?;
                *count = count
                    .checked_add(step)
                    .filter(|&new| !is_past(new, counter.past, limit))?;
            }
            _ => return None,
        }
        Some(*body)
    }

    #[inline(never)]
    fn any_round(&mut self, named: Option<(Kind, Slot)>, position: Position) -> Flow<Position> {
        let (body, Counter { slot, past, range }) = loop {
            match self.stack.last() {
                Some(&Frame::For { end, body, counter }) if end == position => {
                    break (body, counter);
                }
                _ => self.leave_inner_loops(position)?,
            }
        };
        let counts = |kind: Kind| named.is_none_or(|named| named == (kind, slot));
        let done = match range {
            CounterRange::Integer { limit, step } if counts(Kind::Integer) => {
                let counter = &mut self.variables.scalars.integers[slot];
                *counter = narrow(i32::from(*counter) + i32::from(step))?;
                is_past(*counter, past, limit)
            }
            CounterRange::Single { limit, step } if counts(Kind::Single) => {
                let value = self.settle(self.variables.scalars.singles[slot].plus(step))?;
                self.variables.scalars.singles[slot] = value;
                is_past(value, past, limit)
            }
            _ => return Err(Code::NEXT_WITHOUT_FOR.into()),
        };
        if !done {
            return Ok(body);
        }
        self.stack.pop();
        Ok(position + 1)
    }

    /// Brings the loop of this NEXT to the top of the stack.
    #[cold]
    fn leave_inner_loops(&mut self, position: Position) -> Flow<()> {
        let frame = self.take_loop(position).ok_or(Code::NEXT_WITHOUT_FOR)?;
        self.stack.push(frame);
        Ok(())
    }

    pub(super) fn while_loop(
        &mut self,
        condition: &IntExpr,
        start: Position,
        end: Position,
    ) -> Flow<Position> {
        self.take_loop(end);
        if self.number(condition)? == 0 {
            return Ok(end + 1);
        }
        self.push_frame(Frame::While { end, start })?;
        Ok(start + 1)
    }

    #[inline]
    pub(super) fn wend(&mut self, position: Position) -> Flow<Position> {
        match self.take_loop(position) {
            Some(Frame::While { start, .. }) => Ok(start),
            _ => Err(Code::WEND_WITHOUT_WHILE.into()),
        }
    }

    #[inline]
    pub(in crate::runtime) fn gosub(
        &mut self,
        target: Position,
        back: Position,
        event: Option<Event>,
    ) -> Flow<Position> {
        self.push_frame(Frame::Gosub { back, event })?;
        Ok(target)
    }

    #[inline]
    pub(in crate::runtime) fn return_from_gosub(&mut self) -> Flow<Position> {
        while let Some(frame) = self.stack.pop() {
            if let Frame::Gosub { back, event } = frame {
                if let Some(event) = event {
                    self.events.handled(event);
                }
                return Ok(back);
            }
        }
        Err(Code::RETURN_WITHOUT_GOSUB.into())
    }

    pub(super) fn on(&mut self, switch: &Switch, position: Position) -> Flow<Position> {
        let choice = usize::from(byte(self.number(&switch.selector)?)?);
        match (switch.targets.get(choice.wrapping_sub(1)), switch.back) {
            (None, _) => Ok(position + 1),
            (Some(Err(raised)), _) => Err(raised.clone().into()),
            (Some(&Ok(target)), None) => Ok(target),
            (Some(&Ok(target)), Some(back)) => self.gosub(target, back, None),
        }
    }

    /// There are no more statements.
    pub(super) fn run_out(&mut self) -> Box<Signal> {
        if self.position == self.positions.program_end() {
            self.forget_stop();
            if self.errors.is_handling() {
                return Code::NO_RESUME.into();
            }
            if let Err(error) = self.files.close_all() {
                return error.into();
            }
        }
        Ending::Finished.into()
    }
}

#[cold]
fn stack_full() -> Box<Signal> {
    let limit = limits::STACK_DEPTH;
    let cause = format!(
        "GOSUBs are nested past the limit of {limit}; does a subroutine leave by GOTO, not RETURN?"
    );
    Code::OUT_OF_MEMORY.because(cause).into()
}
