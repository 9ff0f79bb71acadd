//! The resolved tree: names are slots, line numbers are positions, and every expression has one type.

use std::cell::OnceCell;

use crate::language::syntax::Want;
use crate::language::value::{Double, Kind, Single};
use crate::runtime::Machine;
use crate::runtime::positions::Position;
use crate::runtime::signal::{Flow, Raised};
use crate::runtime::variables::{Bytes, Slot};

/// A statement. It does its work and gives the position of the next. A LET goes on by itself, with the
/// steps after it.
pub type Step = Box<dyn Fn(&mut Machine, &[LazyStep]) -> Flow<Position>>;

/// Empty until the statement is first reached.
#[derive(Default)]
pub struct LazyStep(pub OnceCell<Step>);

type Evaluate<T> = dyn Fn(&mut Machine) -> Flow<T>;

pub type Handler<T> = fn(&mut Machine, &[Operand]) -> Flow<T>;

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

/// A plain variable, or with indices an element of the array in `slot`.
pub struct Place {
    pub kind: Kind,
    pub slot: Slot,
    pub indices: Box<[Index]>,
}

impl Place {
    /// Unless it is an element of an array.
    pub fn plain(&self) -> Option<(Kind, Slot)> {
        self.indices.is_empty().then_some((self.kind, self.slot))
    }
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
    /// `None` for a dot.
    Line(Option<u16>),
    Word(usize),
    Flag(bool),
    NeedsGraphics,
}

/// An expression of any type.
pub enum Node {
    Integer(IntExpr),
    Single(SingleExpr),
    Double(DoubleExpr),
    String(StringExpr),
}

pub enum Numeric<T> {
    Constant(T),
    Variable(Slot),
    Branch(Box<dyn Branch<T>>),
}

/// Evaluated in 32 bits. Where the original lets a sum of integers grow into a single, it stays
/// here with the same value; whoever needs 16 bits checks the range.
pub type IntExpr = Numeric<i32>;
pub type SingleExpr = Numeric<Single>;
pub type DoubleExpr = Numeric<Double>;

/// Between branches, a signal waits in the machine. That lets a result come back in registers.
pub type Walked<T> = Result<T, Parked>;

pub struct Parked(pub(super) ());

/// The root of a tree can take in the statement that uses it, which saves a call for each statement.
pub trait Branch<T> {
    fn walk(&self, machine: &mut Machine) -> Walked<T>;

    fn into_assignment(self: Box<Self>, slot: Slot) -> Step;

    fn into_test(self: Box<Self>, then: Position, otherwise: Position) -> Step;
}

pub enum StringExpr {
    Constant(Box<[u8]>),
    Variable(Box<Place>),
    Join(Box<[StringExpr; 2]>),
    Chr(Box<IntExpr>),
    /// MID$, which LEFT$ is a case of: the string, the first character's number and the length.
    Mid(Box<(StringExpr, IntExpr, IntExpr)>),
    Right(Box<(StringExpr, IntExpr)>),
    Branch(Box<Evaluate<Bytes>>),
}
