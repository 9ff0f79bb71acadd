//! The syntax tree. Statements lie flat in their line; only expressions nest.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::rc::Rc;

use super::data::Datum;
use super::keyword::Keyword;
use super::span::Span;
use super::vocabulary::{Function, Verb};
use crate::language::error::{Code, Error};
use crate::language::value::{Arith, Kind, Number};

#[derive(Debug, Default)]
pub struct ParsedLine {
    /// Never empty: a blank line is one remark.
    pub statements: Vec<Statement>,
    /// A copy of every fault that is somewhere in the statements.
    pub faults: Vec<Fault>,
    /// It calls a function that may wait for a key.
    pub reads_keys: bool,
    pub has_tandy_form: bool,
}

/// `READ A,B` and `NEXT J,I` are two statements each, and so is `IF A THEN B`.
#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
    /// The word that it starts with, which counts in finding a loop's end even if the rest is broken.
    pub keyword: Option<Keyword>,
    /// The index in its line of the statement that RESUME would go back to:
    /// its own, if it stands after a colon.
    pub head: usize,
}

#[derive(Debug)]
pub enum StatementKind {
    Remark,
    Data(Rc<[Datum]>),
    Let(Variable, Expr),
    Print(Sink, Vec<PrintItem>),
    /// `otherwise` is the index in the line to go on at; past the last statement means the next line.
    If {
        condition: Expr,
        otherwise: usize,
    },
    /// Reached only from the THEN branch, so it skips the rest of the line.
    Else,
    Goto(LineRef),
    Gosub(LineRef),
    On {
        selector: Expr,
        gosub: bool,
        targets: Vec<Option<LineRef>>,
    },
    For(Box<ForLoop>),
    Next(Option<Name>),
    While(Expr),
    Wend,
    DefFn(Rc<Definition>),
    /// One range of DEFINT or its kin, in capitals.
    DefType {
        kind: Kind,
        first: u8,
        last: u8,
    },
    /// Only CHAIN reads it, and only CHAIN raises its fault.
    Common(Vec<Arg>, Option<Fault>),
    Command(Verb, Vec<Arg>),
    Broken(Box<Broken>),
}

#[derive(Debug)]
pub struct ForLoop {
    pub counter: Name,
    pub start: Expr,
    pub limit: Expr,
    pub step: Option<Expr>,
}

#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Expr,
}

/// Where PRINT, LPRINT or WRITE sends its text.
#[derive(Debug)]
pub enum Sink<E = Expr> {
    Screen,
    Printer,
    File(E),
}

#[derive(Debug)]
pub enum PrintItem<E = Expr> {
    Value(E),
    /// A value of WRITE, and whether a comma follows it.
    Written(E, bool),
    Using(E, Vec<E>),
    Tab(E),
    Spaces(E),
    NextZone,
    NewLine,
}

/// An operand of a command or a function, in the order of its pattern.
#[derive(Debug)]
pub enum Arg {
    Omitted,
    Value(Want, Expr),
    Variable(Want, Variable),
    /// An array as a whole.
    Array(Want, Name),
    Line(Want, LineRef),
    /// A dot in place of a line number.
    CurrentLine,
    /// The index of a word among its choices.
    Word(usize),
    /// A word that may be left out, and whether it is there.
    Flag(&'static str, bool),
    /// Before a fault: the original has tested for a graphics mode by then.
    NeedsGraphics,
}

impl Arg {
    pub fn value(&self) -> Option<&Expr> {
        match self {
            Arg::Value(_, value) => Some(value),
            _ => None,
        }
    }
}

/// What an operand must be. `runtime/eval/operands.rs` gives each kind its Rust type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Any,
    String,
    /// A string, which may be the very variable that is being changed.
    Source,
    /// A string constant with `;` or `,` after it, or nothing. A question may get `? ` added.
    Prompt,
    Question,
    Number,
    Single,
    /// -32768 to 32767.
    Integer,
    /// 0 to 255.
    Byte,
    /// 1 to 255: the number of a character in a string.
    Position,
    /// A byte, with or without `#`.
    File,
    /// The same, under which a file is open.
    OpenFile,
    /// -32768 to 65535, taken modulo 65536.
    Address,
    /// A string, or else a byte.
    Tile,

    /// One that the statement sets.
    Variable,
    StringVariable,
    /// An array with its bounds.
    Declared,
    /// A variable that is not created by being named.
    Existing,
    /// A name without indices.
    Routine,
    Array,
    /// An array whose elements are not touched.
    DeclaredArray,

    /// A line number or a dot, as in editing. The line need not exist.
    Line,
    /// A line that is jumped to.
    Target,
    /// The same, but 0 means none.
    Handler,
    /// A line that must exist, but is not jumped to.
    DataLine,

    Word(&'static [&'static str]),
    /// `[STEP] (x, y)`.
    Point,
    /// `(x, y)` in singles.
    Pair,
    /// `(x, y)` in integers.
    Corner,
    /// READ, WRITE or both.
    Rights,
    /// `first - last`, either or both left out.
    Range,
    /// The rest of the operands: variables, or each a width, AS and a variable.
    Variables,
    Fields,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Number(Arith<Number>),
    String(Box<[u8]>),
    Variable(Box<Variable>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Call(Function, Vec<Arg>),
    UserCall(Box<Name>, Vec<Expr>),
    Broken(Box<Broken>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Power,
    Times,
    Over,
    Quotient,
    Modulo,
    Plus,
    Minus,
    Compare(Comparison),
    And,
    Or,
    Xor,
    Eqv,
    Imp,
}

/// The orderings that make a comparison true: any mix of `<`, `=` and `>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Comparison(u8);

impl Comparison {
    pub fn or(self, ordering: Ordering) -> Comparison {
        Comparison(self.0 | 1 << (ordering as i8 + 1))
    }

    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 != 0
    }
}

/// A plain variable, or with indices an array element.
#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub indices: Vec<Expr>,
}

impl Variable {
    pub fn plain(name: Name) -> Variable {
        let indices = Vec::new();
        Variable { name, indices }
    }
}

#[derive(Clone, Debug)]
pub struct Name {
    /// In capitals, without the type sign, and cut to the 40 characters that count.
    pub text: Box<str>,
    pub sigil: Option<Kind>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct LineRef {
    pub number: u16,
    pub span: Span,
}

/// The place where parsing stopped. The original would have evaluated `before` by then,
/// so an error in there comes first.
#[derive(Debug)]
pub struct Broken {
    pub before: Vec<Arg>,
    pub fault: Fault,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub code: Code,
    pub span: Span,
    pub cause: Cow<'static, str>,
}

impl Fault {
    pub fn error(&self) -> Error {
        self.code.because(self.cause.clone())
    }
}
