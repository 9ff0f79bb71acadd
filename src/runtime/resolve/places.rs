//! Resolves variables, and the operand lists of commands and functions.

use super::Resolver;
use crate::language::syntax::{Arg, Broken, Name, Variable};
use crate::runtime::signal::Raised;
use crate::runtime::tree::{Failing, Operand, Place};

impl Resolver<'_> {
    pub fn same_variable(&self, one: &Name, other: &Name) -> bool {
        one.text == other.text && self.kinds.of(one) == self.kinds.of(other)
    }

    pub fn broken(&mut self, broken: &Broken) -> Failing {
        let raised = Raised::at(broken.fault.span, broken.fault.error());
        Failing {
            before: self.operands(&broken.before),
            raised,
        }
    }

    pub fn operands(&mut self, args: &[Arg]) -> Box<[Operand]> {
        let operands = args.iter().map(|arg| match arg {
            Arg::Omitted => Operand::Omitted,
            Arg::Value(want, value) => Operand::Value(*want, self.wanted(*want, value)),
            Arg::Variable(variable) => Operand::Place(self.target_place(variable)),
            Arg::Array(name) => {
                Operand::Array(self.variables.array_slot(&name.text, self.kinds.of(name)))
            }
            Arg::Line(line) => Operand::Line(line.number),
            Arg::Word(word) => Operand::Word(word),
            Arg::NeedsGraphics => Operand::NeedsGraphics,
        });
        operands.collect()
    }

    /// A parameter is a variable of its own, under a name that no program can spell.
    pub fn scalar(&mut self, name: &Name) -> Place {
        let kind = self.kinds.of(name);
        let slot = match self.scope {
            Some(function)
                if function
                    .parameters
                    .iter()
                    .any(|one| self.same_variable(one, name)) =>
            {
                let (owner, owner_kind) = (&function.name.text, self.kinds.of(&function.name));
                self.variables.slot(
                    &format!("{owner}{} {}", owner_kind.sigil(), name.text),
                    kind,
                )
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
        self.variables.create(&place);
        place
    }
}
