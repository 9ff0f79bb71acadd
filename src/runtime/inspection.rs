//! What a debugger may see of a run. Nothing here changes what the program does next.

use std::iter;
use std::rc::Rc;

use super::Machine;
use super::eval::control::{Event, Frame};
use super::positions::Position;
use super::signal::Signal;
use super::variables::{Location, Slot, Value};
use crate::language::error::{Code, Result};
use crate::language::program::Line;
use crate::language::syntax::{Expr, Name, Statement};
use crate::language::value::Number;

/// Sees a run between its statements. With one, each burst is a single statement.
pub trait Watcher {
    /// Whether to stop before [`Machine::upcoming`]. `leaves_halt` says that it has just stopped there.
    fn halts(&mut self, machine: &mut Machine, leaves_halt: bool) -> bool;
}

/// A statement of the program.
#[derive(Clone)]
pub struct Spot {
    pub number: u16,
    pub line: Rc<Line>,
    pub index: usize,
}

impl Spot {
    pub fn statement(&self) -> &Statement {
        &self.line.parsed().statements[self.index]
    }
}

/// What has been begun and not ended.
pub enum Open {
    For {
        counter: Box<Value>,
        limit_and_step: [Number; 2],
    },
    While,
    Gosub,
    Trap(Event),
    Error(Code),
}

/// A variable, or with `bounds` an array: the lowest and the highest index of each dimension.
pub struct Shape<'a> {
    /// With its type sign, unless it is a single.
    pub name: String,
    pub bounds: Vec<(i32, i32)>,
    /// The first index runs fastest.
    pub values: Box<dyn Iterator<Item = Value> + 'a>,
}

impl Machine {
    fn spot(&self, position: Position) -> Option<Spot> {
        let placed = self.positions.line(position);
        self.positions.statement(position)?;
        Some(Spot {
            number: placed.number?,
            line: Rc::clone(&placed.line),
            index: position - placed.start,
        })
    }

    /// The statement that runs next, if it is one of the program's.
    pub fn upcoming(&self) -> Option<Spot> {
        self.spot(self.position)
    }

    /// Where CONT goes on, which is `None` at the program's end, or why it cannot.
    pub fn continuation(&mut self) -> Result<Option<Spot>> {
        self.catch_up();
        Ok(self.spot(self.stop.position()?))
    }

    /// Does something, and then takes back the random numbers that it drew and the arrays that it made.
    pub fn glance<T>(&mut self, look: impl FnOnce(&mut Machine) -> T) -> T {
        let arrays = self.variables.arrays.iter();
        let existed: Vec<bool> = arrays.map(|array| !array.lengths.is_empty()).collect();
        let rnd = self.rnd.clone();
        let seen = look(self);
        self.rnd = rnd;
        for slot in 0..self.variables.arrays.len() {
            if existed.get(slot) != Some(&true) {
                self.variables.erase(slot);
            }
        }
        seen
    }

    pub fn evaluate(&mut self, expr: &Expr) -> Result<Value> {
        self.is_looking = true;
        let value = self.glance(|machine| {
            let node = machine.resolve_expression(expr);
            machine.value(&node)
        });
        self.is_looking = false;
        self.scratch.clear();
        self.indices.clear();
        value.map_err(|signal| match *signal {
            Signal::Error(raised) => raised.error,
            _ => Code::ILLEGAL_CALL.because("the look was cut short"),
        })
    }

    /// Every variable that has been set and every array that exists, in no order.
    pub fn shapes(&self) -> impl Iterator<Item = Shape<'_>> {
        let plain = self.variables.created_names().map(|(name, kind, index)| {
            let (array, name) = (None, kind.spelt(name));
            let values = Box::new(iter::once(self.variables.get(Location {
                kind,
                array,
                index,
            })));
            Shape {
                name,
                bounds: Vec::new(),
                values,
            }
        });
        let arrays = (0..self.variables.arrays.len()).map(|slot| self.array_in(slot));
        plain.chain(arrays.filter(|shape| !shape.bounds.is_empty()))
    }

    /// One that does not exist has no bounds and no values.
    pub fn array(&mut self, name: &Name) -> Shape<'_> {
        let kind = self.resolved.kinds.of(name);
        let slot = self.variables.array_slot(&name.text, kind);
        self.array_in(slot)
    }

    fn array_in(&self, slot: Slot) -> Shape<'_> {
        let (all, array) = (&self.variables, &self.variables.arrays[slot]);
        let bounds = |&length: &usize| (all.base, all.base + length as i32 - 1);
        let value = move |index| {
            all.get(Location {
                kind: array.kind,
                array: Some(slot),
                index,
            })
        };
        Shape {
            name: array.name.to_string(),
            bounds: array.lengths.iter().map(bounds).collect(),
            values: Box::new((0..array.elements.len(array.kind)).map(value)),
        }
    }

    /// The subroutines and trap handlers that have not returned.
    pub fn depth(&self) -> usize {
        let is_call = |frame: &&Frame| matches!(frame, Frame::Gosub { .. });
        self.stack.iter().filter(is_call).count()
    }

    /// Innermost first, each with the statement that began it or that it cut short.
    pub fn opened(&self) -> impl Iterator<Item = (Open, Option<Spot>)> {
        let handling = self.errors.handling.iter();
        let error = handling.map(|(raised, position)| (Open::Error(raised.error.code), *position));
        let frames = self.stack.iter().rev().map(|&frame| match frame {
            Frame::For { body, counter, .. } => {
                let limit_and_step = counter.limit_and_step();
                let (kind, array, index) = (limit_and_step[0].kind(), None, counter.slot);
                let counter = Box::new(self.variables.get(Location { kind, array, index }));
                let open = Open::For {
                    counter,
                    limit_and_step,
                };
                (open, body - 1)
            }
            Frame::While { start, .. } => (Open::While, start),
            Frame::Gosub { back, event } => match event {
                Some(event) => (Open::Trap(event), back),
                None => (Open::Gosub, back - 1),
            },
        });
        let all = error.chain(frames);
        all.map(|(open, position)| (open, self.spot(position)))
    }

    /// The traps that are set: the event or else errors, the handler's line, and the state in a word.
    pub fn traps(&self) -> impl Iterator<Item = (Option<Event>, u16, &'static str)> {
        let events = self.events.handlers();
        let error = self.errors.handler.map(|line| (None, line, "on"));
        let events = events.map(|(event, line, state)| (Some(event), line, state));
        error.into_iter().chain(events)
    }
}
