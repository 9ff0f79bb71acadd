//! The operands of a command or function, evaluated and held to their ranges.
//!
//! The patterns in `syntax` fix what stands at each index. Asking for a plain value where one
//! was left out gives zero or the empty string.

use super::Machine;
use super::evaluate::{address, byte, characters_before, narrow};
use super::signal::Flow;
use super::tree::{Node, Operand, Place, Slot, StringExpr, Value};
use crate::language::error::Code;
use crate::language::syntax::Want;
use crate::language::value::{Number, Single};

pub struct Args<'a> {
    operands: &'a [Operand],
    /// One for each operand, or none at all if no operand is a value.
    values: Vec<Option<Value>>,
}

impl Machine {
    pub(super) fn args<'a>(&mut self, operands: &'a [Operand]) -> Flow<Args<'a>> {
        let mut values = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            if let Operand::Value(want, node) = operand {
                if values.is_empty() {
                    values = operands.iter().map(|_| None).collect();
                }
                values[index] = Some(self.checked_value(*want, node)?);
            } else if let Operand::NeedsGraphics = operand {
                self.screen.drawing()?;
            }
        }
        Ok(Args { operands, values })
    }

    #[inline]
    pub(super) fn checked_value(&mut self, want: Want, node: &Node) -> Flow<Value> {
        let whole: i32 = match (want, node) {
            (Want::Integer, Node::Int(int)) => narrow(self.number(int)?)?.into(),
            (Want::Byte | Want::Tile, Node::Int(int)) => byte(self.number(int)?)?.into(),
            (Want::Position, Node::Int(int)) => {
                let position = byte(self.number(int)?)?;
                characters_before(position).map(|_| position.into())?
            }
            (Want::OpenFile, Node::Int(int)) => {
                let number = byte(self.number(int)?)?;
                self.files.get(number).map(|_| number.into())?
            }
            (Want::Address, Node::Int(int)) => address(self.number(int)?)?.into(),
            _ => return self.value(node),
        };
        Ok(whole.into())
    }
}

impl<'a> Args<'a> {
    pub fn len(&self) -> usize {
        self.operands.len()
    }

    pub fn has(&self, index: usize) -> bool {
        !matches!(self.operands.get(index), None | Some(Operand::Omitted))
    }

    pub fn value(&self, index: usize) -> Option<&Value> {
        self.values.get(index)?.as_ref()
    }

    pub fn optional_number(&self, index: usize) -> Option<Number> {
        match self.value(index)? {
            Value::Number(number) => Some(*number),
            Value::String(_) => None,
        }
    }

    pub fn number(&self, index: usize) -> Number {
        self.optional_number(index).unwrap_or(Number::Integer(0))
    }

    /// A double that is too large becomes the largest single.
    pub fn single(&self, index: usize) -> Single {
        self.number(index)
            .to_single()
            .unwrap_or_else(|soft| soft.value)
    }

    pub fn optional_integer(&self, index: usize) -> Option<i32> {
        self.optional_number(index).map(Number::round)
    }

    /// An `integer`, or an `address` from 0 to 65535.
    pub fn integer(&self, index: usize) -> i32 {
        self.number(index).round()
    }

    pub fn optional_byte(&self, index: usize) -> Option<u8> {
        self.optional_integer(index).map(|whole| whole as u8)
    }

    pub fn byte(&self, index: usize) -> u8 {
        self.integer(index) as u8
    }

    pub fn optional_string(&self, index: usize) -> Option<&[u8]> {
        match self.value(index)? {
            Value::String(text) => Some(text),
            Value::Number(_) => None,
        }
    }

    pub fn string(&self, index: usize) -> &[u8] {
        self.optional_string(index).unwrap_or_default()
    }

    pub fn word(&self, index: usize) -> Option<&'static str> {
        match self.operands.get(index)? {
            Operand::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn line(&self, index: usize) -> Option<u16> {
        match self.operands.get(index)? {
            Operand::Line(number) => Some(*number),
            _ => None,
        }
    }

    pub fn place(&self, index: usize) -> Flow<&'a Place> {
        match self.operands.get(index) {
            Some(Operand::Place(place)) => Ok(place),
            _ => Err(Code::SYNTAX.because("expected a variable").into()),
        }
    }

    /// The variable that a string operand consists of, if it is no more than that.
    pub fn string_variable(&self, index: usize) -> Option<&'a Place> {
        match self.operands.get(index)? {
            Operand::Value(_, Node::String(StringExpr::Variable(place))) => Some(place),
            _ => None,
        }
    }

    pub fn places_from(&self, first: usize) -> Flow<Vec<&'a Place>> {
        (first..self.len()).map(|index| self.place(index)).collect()
    }

    pub fn array(&self, index: usize) -> Flow<Slot> {
        match self.operands.get(index) {
            Some(Operand::Array(slot)) => Ok(*slot),
            _ => Err(Code::SYNTAX.because("expected an array").into()),
        }
    }
}
