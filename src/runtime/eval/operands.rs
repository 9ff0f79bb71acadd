//! The Rust type of each kind of operand, and how its value is got. Nothing here allocates.

use std::slice::Iter;

use super::tree::{Node, Operand, Place, StringExpr};
use crate::language::error::Code;
use crate::language::syntax::Want;
use crate::language::syntax::choices::{Choice, Right};
use crate::language::value::{Number, Single};
use crate::runtime::Machine;
use crate::runtime::ranges::{address, byte, characters_before, narrow};
use crate::runtime::signal::Flow;
use crate::runtime::variables::{Bytes, Slot, Value};

/// The type that a handler gets for each [`Want`].
#[rustfmt::skip]
pub mod kinds {
    pub use super::{Fields, Lines as Range, Pair, Point, Source, Variables};
    pub use crate::language::syntax::choices::*;
    pub use crate::language::value::{Number, Single};
    pub use crate::runtime::variables::{Bytes as String, Slot as Array, Value as Any};
    pub use {Any as Tile, Array as DeclaredArray, String as Prompt, String as Question};
    pub use {i32 as Integer, u8 as Byte, u8 as Position, u8 as File, u8 as OpenFile, u16 as Address};
    pub use {u16 as Line, u16 as Target, u16 as Handler, u16 as DataLine};
    pub use {Variable as StringVariable, Variable as Declared, Variable as Existing, Variable as Routine};
    pub type Variable<'a> = &'a super::Place;
    pub type Corner = (i32, i32);
    pub type Rights = (super::Right, bool);
}

pub struct Source<'a> {
    pub text: Bytes,
    /// If the string is no more than that.
    pub variable: Option<&'a Place>,
}

pub type Pair = (Single, Single);
/// Whether it is relative to the last point, and the coordinates.
pub type Point = (bool, Pair);
/// Whether there is a dash, and the lines before and after it.
pub type Lines = (bool, (Option<u16>, Option<u16>));

#[derive(Clone, Copy)]
pub struct Variables<'a>(&'a [Operand]);

impl<'a> Variables<'a> {
    pub fn iter(self) -> impl Iterator<Item = &'a Place> + Clone {
        self.0.iter().filter_map(|operand| match operand {
            Operand::Place(place) => Some(place),
            _ => None,
        })
    }
}

/// Each width is worked out only when its turn comes.
pub struct Fields<'a>(Iter<'a, Operand>);

impl<'a> Fields<'a> {
    pub fn next(&mut self, machine: &mut Machine) -> Flow<Option<(u8, &'a Place)>> {
        Take::take(machine, &mut self.0)
    }
}

/// The operands were read by the same row that names the types, so each is of the kind expected.
pub trait Take<'a>: Sized {
    fn take(machine: &mut Machine, operands: &mut Iter<'a, Operand>) -> Flow<Self>;
}

macro_rules! take {
    ($machine:ident; $($type:ty { $($operand:pat => $value:expr,)+ })*) => {$(
        impl<'a> Take<'a> for $type {
            #[inline(always)]
            #[allow(unused_variables)]
            fn take($machine: &mut Machine, operands: &mut Iter<'a, Operand>) -> Flow<Self> {
                match operands.next() {
                    $(Some($operand) => Ok($value),)+
                    _ => Err(Code::INTERNAL.into()),
                }
            }
        }
    )*};
}

take! { machine;
    u8 { Operand::Value(want, node) => machine.whole(*want, node)? as u8, }
    i32 { Operand::Value(want, node) => machine.whole(*want, node)?, }
    u16 {
        Operand::Value(want, node) => machine.whole(*want, node)? as u16,
        Operand::Line(number) => number.unwrap_or(machine.current_line),
    }
    Single { Operand::Value(_, Node::Single(single)) => machine.number(single)?, }
    Number { Operand::Value(_, node) => machine.value(node)?.number()?, }
    Bytes { Operand::Value(_, Node::String(string)) => machine.bytes(string)?, }
    Source<'a> {
        Operand::Value(_, Node::String(string)) => Source {
            text: machine.bytes(string)?,
            variable: if let StringExpr::Variable(place) = string { Some(place) } else { None },
        },
    }
    Value { Operand::Value(want, node) => machine.checked(*want, node)?, }
    bool { Operand::Flag(is_there) => *is_there, Operand::Omitted => false, }
    &'a Place { Operand::Place(place) => place, }
    Slot { Operand::Array(slot) => *slot, }
}

impl<'a, T: Choice> Take<'a> for T {
    fn take(_: &mut Machine, operands: &mut Iter<'a, Operand>) -> Flow<T> {
        match operands.next() {
            Some(&Operand::Word(index)) => Ok(T::ALL[index]),
            _ => Err(Code::INTERNAL.into()),
        }
    }
}

impl<'a, T: Take<'a>> Take<'a> for Option<T> {
    #[inline(always)]
    fn take(machine: &mut Machine, operands: &mut Iter<'a, Operand>) -> Flow<Option<T>> {
        match operands.as_slice() {
            [] | [Operand::Omitted, ..] => Ok(operands.next().and(None)),
            _ => T::take(machine, operands).map(Some),
        }
    }
}

impl<'a, A: Take<'a>, B: Take<'a>> Take<'a> for (A, B) {
    fn take(machine: &mut Machine, operands: &mut Iter<'a, Operand>) -> Flow<(A, B)> {
        Ok((A::take(machine, operands)?, B::take(machine, operands)?))
    }
}

impl<'a> Take<'a> for Variables<'a> {
    fn take(_: &mut Machine, operands: &mut Iter<'a, Operand>) -> Flow<Self> {
        Ok(Variables(operands.as_slice()))
    }
}

impl<'a> Take<'a> for Fields<'a> {
    fn take(_: &mut Machine, operands: &mut Iter<'a, Operand>) -> Flow<Self> {
        Ok(Fields(operands.clone()))
    }
}

impl Machine {
    pub(in crate::runtime) fn value(&mut self, node: &Node) -> Flow<Value> {
        Ok(match node {
            Node::Integer(int) => self.number(int)?.into(),
            Node::Single(single) => Value::Number(Number::Single(self.number(single)?)),
            Node::Double(double) => Value::Number(Number::Double(self.number(double)?)),
            Node::String(string) => Value::String(self.bytes(string)?),
        })
    }

    /// A whole number, held to the range of its kind.
    #[inline(always)]
    pub(in crate::runtime) fn whole(&mut self, want: Want, node: &Node) -> Flow<i32> {
        let Node::Integer(int) = node else {
            return Err(Code::INTERNAL.into());
        };
        match self.number(int)? {
            whole @ 1..=255 if want != Want::OpenFile => Ok(whole),
            whole => self.held_to(want, whole),
        }
    }

    fn held_to(&mut self, want: Want, whole: i32) -> Flow<i32> {
        Ok(match want {
            Want::Integer => narrow(whole)?.into(),
            Want::Address => address(whole)?.into(),
            Want::Position => characters_before(byte(whole)?).map(|_| whole)?,
            Want::OpenFile => self.files.get(byte(whole)?).map(|_| whole)?,
            _ => byte(whole)?.into(),
        })
    }

    /// The value of any operand, with the errors that taking it would raise.
    pub(in crate::runtime::eval) fn checked(&mut self, want: Want, node: &Node) -> Flow<Value> {
        match (want, node) {
            (Want::Any | Want::Number, _) | (_, Node::Single(_) | Node::String(_)) => {
                self.value(node)
            }
            _ => self.whole(want, node).map(Value::from),
        }
    }
}
