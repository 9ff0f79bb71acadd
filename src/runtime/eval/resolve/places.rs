//! Resolves variables, and the operand lists of commands and functions.

use super::Resolver;
use crate::language::syntax::{Arg, Broken, Name, Variable, Want};
use crate::runtime::Machine;
use crate::runtime::eval::tree::{Operand, Place};
use crate::runtime::signal::{Flow, Raised};

impl Resolver<'_> {
    pub fn same_variable(&self, one: &Name, other: &Name) -> bool {
        one.text == other.text && self.kinds.of(one) == self.kinds.of(other)
    }

    /// An error that is certain, unless an operand before it has one of its own.
    pub fn broken<T>(&mut self, broken: &Broken) -> impl Fn(&mut Machine) -> Flow<T> + use<T> {
        let raised = Raised::at(broken.fault.span, broken.fault.error());
        let before = self.operands(&broken.before);
        move |machine| {
            for operand in &before {
                match operand {
                    Operand::Value(want, node) => _ = machine.checked(*want, node)?,
                    Operand::NeedsGraphics => _ = machine.screen.drawing()?,
                    _ => {}
                }
            }
            Err(raised.clone().into())
        }
    }

    pub fn operands(&mut self, args: &[Arg]) -> Box<[Operand]> {
        let operands = args.iter().map(|arg| match arg {
            Arg::Omitted => Operand::Omitted,
            Arg::Value(want, value) => Operand::Value(*want, self.wanted(*want, value)),
            Arg::Variable(Want::Existing, variable) => Operand::Place(self.place(variable)),
            Arg::Variable(_, variable) => Operand::Place(self.target_place(variable)),
            Arg::Array(_, name) => {
                Operand::Array(self.variables.array_slot(&name.text, self.kinds.of(name)))
            }
            Arg::Line(_, line) => Operand::Line(Some(line.number)),
            Arg::CurrentLine => Operand::Line(None),
            Arg::Word(index) => Operand::Word(*index),
            Arg::Flag(_, is_there) => Operand::Flag(*is_there),
            Arg::NeedsGraphics => Operand::NeedsGraphics,
        });
        operands.collect()
    }

    /// A parameter is a variable of its own, under a name that no program can spell.
    pub fn scalar(&mut self, name: &Name) -> Place {
        let kind = self.kinds.of(name);
        let is_same = |parameter: &Name| self.same_variable(parameter, name);
        let slot = match self.scope {
            Some(function) if function.parameters.iter().any(is_same) => {
                let (owner, sigil) = (&function.name.text, self.kinds.of(&function.name).sigil());
                self.variables
                    .slot(&format!("{owner}{sigil} {}", name.text), kind)
            }
            _ => self.variables.slot(&name.text, kind),
        };
        Place {
            kind,
            slot,
            indices: Box::new([]),
        }
    }

    pub fn place(&mut self, Variable { name, indices }: &Variable) -> Place {
        if indices.is_empty() {
            return self.scalar(name);
        }
        let kind = self.kinds.of(name);
        let indices = indices.iter().map(|index| self.index(index)).collect();
        Place {
            kind,
            slot: self.variables.array_slot(&name.text, kind),
            indices,
        }
    }

    pub fn target_place(&mut self, variable: &Variable) -> Place {
        let place = self.place(variable);
        self.variables.created.extend(place.plain());
        place
    }
}
