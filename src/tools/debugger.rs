//! Breakpoints, watches, steps and the trace: what decides when a run halts.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::language::codepage::Codepage;
use crate::language::error::{Code, Error, Result};
use crate::language::syntax::{Expr, StatementKind as S, parse_expression, parse_variable};
use crate::runtime::{Machine, Spot, Value, Watcher};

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

pub struct Watch {
    /// With its indices as numbers.
    pub name: String,
    variable: Expr,
    /// `None` for an element that no array has.
    value: Option<Value>,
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
    Change {
        name: String,
        values: Box<[Option<Value>; 2]>,
        by: Spot,
    },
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

fn number(machine: &mut Machine, expr: &Expr) -> Result<f64> {
    match machine.evaluate(expr)? {
        Value::Number(number) => Ok(number.to_f64()),
        Value::String(_) => Err(Code::TYPE_MISMATCH.into()),
    }
}

impl Watch {
    /// The indices are worked out once, so that it stays with one element.
    pub fn new(text: &[u8], machine: &mut Machine) -> Result<Watch> {
        let variable = parse_variable(text)?;
        let mut name = variable.name.text.to_string();
        name.extend(variable.name.sigil.map(|kind| kind.sigil()));
        let indices = variable.indices.iter();
        let indices = indices.map(|index| Ok(number(machine, index)?.round().to_string()));
        match indices.collect::<Result<Vec<_>>>()?.join(",") {
            none if none.is_empty() => {}
            indices => name += &format!("({indices})"),
        }
        let variable = parse_expression(name.as_bytes())?;
        let value = machine.evaluate(&variable).ok();
        Ok(Watch {
            name,
            variable,
            value,
        })
    }
}

/// DIM and DEFSTR change nothing that is worth a halt: all that is unset is the same.
fn is_same(one: &Option<Value>, other: &Option<Value>) -> bool {
    let is_unset = |value: &Option<Value>| match value {
        Some(Value::Number(number)) => number.to_f64() == 0.0,
        Some(Value::String(text)) => text.is_empty(),
        None => true,
    };
    match (one, other) {
        (Some(Value::Number(one)), Some(Value::Number(other))) => one.to_f64() == other.to_f64(),
        (Some(Value::String(one)), Some(Value::String(other))) => one == other,
        _ => is_unset(one) && is_unset(other),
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
        let is_idle = self.breakpoints.is_empty() && self.watches.is_empty();
        (!is_idle || stride.is_some() || self.trace.is_some()).then_some(self)
    }

    pub fn take_causes(&mut self) -> Vec<Cause> {
        std::mem::take(&mut self.causes)
    }

    /// Gives a note, once, if the trace has failed.
    pub fn flush_trace(&mut self) -> Option<String> {
        let trace = self.trace.as_mut()?;
        trace.attempt(|file| file.flush());
        let error = trace.failure.take()?;
        Some(format!("the trace is cut short: {error}"))
    }

    pub fn renumber(&mut self, numbers: &BTreeMap<u16, u16>) {
        let old = std::mem::take(&mut self.breakpoints).into_iter();
        let moved = old.filter_map(|(line, condition)| Some((*numbers.get(&line)?, condition)));
        self.breakpoints = moved.collect();
    }

    fn check_watches(&mut self, machine: &mut Machine) {
        for watch in &mut self.watches {
            let new = machine.evaluate(&watch.variable).ok();
            let old = std::mem::replace(&mut watch.value, new);
            if let Some(by) = self.last.as_ref().filter(|_| !is_same(&old, &watch.value)) {
                self.causes.push(Cause::Change {
                    name: watch.name.clone(),
                    values: Box::new([old, watch.value.clone()]),
                    by: by.clone(),
                });
            }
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

/// Each line as it begins to run.
pub struct Trace {
    file: Box<dyn Write>,
    /// The first one ends the trace, but not the run.
    failure: Option<io::Error>,
    is_over: bool,
}

impl Trace {
    pub fn new(file: impl Write + 'static) -> Trace {
        Trace {
            file: Box::new(io::BufWriter::new(file)),
            failure: None,
            is_over: false,
        }
    }

    fn add(&mut self, spot: &Spot, codepage: &Codepage) {
        let line = codepage.decode(&spot.line.numbered(spot.number));
        self.attempt(|file| writeln!(file, "{}", line.replace('\n', " ")));
    }

    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if !self.is_over {
            self.failure = write(&mut self.file).err();
            self.is_over = self.failure.is_some();
        }
    }
}
