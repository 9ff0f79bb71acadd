//! Breakpoints, watches, steps and the trace: what decides when a run halts.

mod trace;
mod watch;

use std::collections::BTreeMap;

pub use trace::Trace;
pub use watch::{Change, Watch, element, indices_at};

use crate::language::error::{Error, Result};
use crate::language::syntax::{Expr, StatementKind as S, parse_expression};
use crate::runtime::{Machine, Spot, Watcher};
use watch::number;

#[derive(Default)]
pub struct Debugger {
    pub breakpoints: BTreeMap<u16, Option<Condition>>,
    pub watches: Vec<Watch>,
    pub trace: Option<Trace>,
    stride: Option<Stride>,
    /// The statement that ran last, if it was one of the program's.
    last: Option<Spot>,
    causes: Vec<Cause>,
}

pub struct Condition {
    pub text: Vec<u8>,
    test: Expr,
}

/// How far a run goes before it halts by itself.
#[derive(Clone, Copy)]
pub enum Stride {
    /// Up to the first statement.
    Nothing,
    Statement,
    /// One statement, with any subroutine that it calls from this depth.
    Over(usize),
}

/// Why a run has halted, if not just after a step.
pub enum Cause {
    Breakpoint,
    BadCondition(u16, Error),
    Change(Box<Change>, Spot),
}

impl Condition {
    pub fn new(text: &[u8]) -> Result<Condition> {
        let (test, text) = (parse_expression(text)?, text.to_vec());
        Ok(Condition { text, test })
    }

    fn holds(&self, machine: &mut Machine) -> Result<bool> {
        Ok(number(machine, &self.test)? != 0.0)
    }
}

/// Whether a step stops here: not at what does nothing, nor inside `READ A,B` or `THEN 100`.
fn is_step(spot: &Spot) -> bool {
    let statement = spot.statement();
    let before = &spot.line.parsed().statements[..spot.index];
    let is_branch = |kind: &S| matches!(kind, S::If { .. } | S::Else);
    match statement.kind {
        S::Remark | S::Data(_) | S::Else => false,
        S::Goto(_) if statement.keyword.is_none() => false,
        _ => statement.head == spot.index || before.last().is_some_and(|it| is_branch(&it.kind)),
    }
}

impl Debugger {
    /// Gets ready for a run. With nothing set there is no watcher, and the run has its full speed.
    pub fn watcher(&mut self, stride: Option<Stride>) -> Option<&mut dyn Watcher> {
        (self.stride, self.last, self.causes) = (stride, None, Vec::new());
        (self.may_halt() || self.trace.is_some()).then_some(self)
    }

    /// Whether anything is set that could halt the last run.
    pub fn may_halt(&self) -> bool {
        !self.breakpoints.is_empty() || !self.watches.is_empty() || self.stride.is_some()
    }

    pub fn take_causes(&mut self) -> Vec<Cause> {
        std::mem::take(&mut self.causes)
    }

    /// Gives a note, once, if the trace has failed.
    pub fn flush_trace(&mut self) -> Option<String> {
        let error = self.trace.as_mut()?.flush()?;
        Some(format!("the trace is cut short: {error}"))
    }

    pub fn renumber(&mut self, numbers: &BTreeMap<u16, u16>) {
        let old = std::mem::take(&mut self.breakpoints).into_iter();
        let moved = old.filter_map(|(line, condition)| Some((*numbers.get(&line)?, condition)));
        self.breakpoints = moved.collect();
    }

    fn check_watches(&mut self, machine: &mut Machine) {
        for change in self.watches.iter_mut().flat_map(|it| it.changes(machine)) {
            let by = self.last.clone();
            self.causes
                .extend(by.map(|by| Cause::Change(Box::new(change), by)));
        }
    }

    fn check_breakpoint(&mut self, line: u16, machine: &mut Machine) {
        let holds = match self.breakpoints.get(&line) {
            Some(Some(condition)) => condition.holds(machine),
            found => Ok(found.is_some()),
        };
        match holds {
            Ok(false) => {}
            Ok(true) => self.causes.push(Cause::Breakpoint),
            Err(error) => self.causes.push(Cause::BadCondition(line, error)),
        }
    }
}

impl Watcher for Debugger {
    fn halts(&mut self, machine: &mut Machine, leaves_halt: bool) -> bool {
        self.check_watches(machine);
        let Some(spot) = machine.upcoming() else {
            self.last = None;
            return !self.causes.is_empty();
        };
        if spot.index == 0 && !leaves_halt {
            self.check_breakpoint(spot.number, machine);
        }
        let is_far_enough = match self.stride {
            None => false,
            Some(Stride::Nothing) => true,
            Some(Stride::Statement) => self.last.is_some(),
            Some(Stride::Over(depth)) => self.last.is_some() && machine.depth() <= depth,
        };
        if is_far_enough && is_step(&spot) || !self.causes.is_empty() {
            return true;
        }
        if let Some(trace) = self.trace.as_mut().filter(|_| spot.index == 0) {
            trace.add(&spot, &machine.settings.codepage);
        }
        self.last = Some(spot);
        false
    }
}
