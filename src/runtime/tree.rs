//! The resolved tree: names are slots, line numbers are positions, and every expression has one type.

use super::Machine;
use super::layout::Position;
use super::numeric::{DoubleExpr, IntExpr, SingleExpr};
use super::signal::{Flow, Raised};
use crate::language::syntax::{Function, Want};
use crate::language::value::{Kind, Number, Single};

/// An index among the plain variables of one kind, among the arrays, or among the user functions.
pub type Slot = usize;

pub type Pair<E> = Box<[E; 2]>;

/// A statement. It does its work and gives the position of the next.
pub type Step = Box<dyn Fn(&mut Machine) -> Flow<Position>>;

pub struct Switch {
    pub selector: IntExpr,
    pub targets: Vec<Result<Position, Raised>>,
    /// Where RETURN comes back to, for ON … GOSUB.
    pub back: Option<Position>,
}

pub struct Loop {
    pub counter: Slot,
    pub range: LoopRange,
    pub next: Result<Position, Raised>,
}

/// Start, limit and step.
pub enum LoopRange {
    Integer([IntExpr; 3]),
    Single([SingleExpr; 3]),
}

/// An error that is certain, and the operands to evaluate first.
pub struct Failing {
    pub before: Box<[Operand]>,
    pub raised: Raised,
}

/// A plain variable, or with indices an element of the array in `slot`.
pub struct Place {
    pub kind: Kind,
    pub slot: Slot,
    pub indices: Box<[Index]>,
}

/// Most indices are singles. Rounding one in place spares it a branch of its own.
pub enum Index {
    Int(IntExpr),
    Single(SingleExpr),
}

pub enum Operand {
    Omitted,
    Value(Want, Node),
    Place(Place),
    Array(Slot),
    Line(u16),
    Word(&'static str),
    NeedsGraphics,
}

/// An expression of any type.
pub enum Node {
    Int(IntExpr),
    Single(SingleExpr),
    Double(DoubleExpr),
    String(StringExpr),
}

pub enum StringExpr {
    Constant(Box<[u8]>),
    Variable(Box<Place>),
    Join(Pair<StringExpr>),
    Chr(Box<IntExpr>),
    /// MID$, which LEFT$ is a case of: the string, the first character's number and the length.
    Mid(Box<(StringExpr, IntExpr, IntExpr)>),
    Right(Box<(StringExpr, IntExpr)>),
    General(Box<General>),
}

/// What is too rare to be worth a branch of its own type. It yields a [`Value`].
pub enum General {
    Call(Function, Box<[Operand]>),
    UserCall(Slot, Box<[Node]>),
    /// A conversion to the type of the node above.
    Convert(Node),
    /// A literal that is out of range, as the largest number of its kind.
    TooLarge(Number),
    Fail(Failing),
}

#[derive(Clone, Debug)]
pub enum Value {
    Number(Number),
    String(Vec<u8>),
}

impl From<i32> for Value {
    fn from(whole: i32) -> Value {
        Value::Number(match i16::try_from(whole) {
            Ok(small) => Number::Integer(small),
            Err(_) => Number::Single(Single::from_i32(whole)),
        })
    }
}

impl From<Single> for Value {
    fn from(single: Single) -> Value {
        Value::Number(Number::Single(single))
    }
}

impl From<String> for Value {
    fn from(ascii: String) -> Value {
        Value::String(ascii.into_bytes())
    }
}
