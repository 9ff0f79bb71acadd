//! Brings an expression to the type that its place asks for.

use super::Resolver;
use crate::language::error::Code;
use crate::language::syntax::{Expr, Span, Want};
use crate::language::value::{Double, Kind, Single};
use crate::runtime::evaluate::widen;
use crate::runtime::numeric::{DoubleExpr, IntExpr, Numeric, SingleExpr};
use crate::runtime::signal::Raised;
use crate::runtime::tree::{Failing, General, Index, Node, Operand, StringExpr};

impl Resolver<'_> {
    pub fn int(&mut self, expr: &Expr) -> IntExpr {
        self.node(expr).into_int(expr.span)
    }

    pub fn single(&mut self, expr: &Expr) -> SingleExpr {
        self.node(expr).into_single(expr.span)
    }

    pub fn double(&mut self, expr: &Expr) -> DoubleExpr {
        self.node(expr).into_double(expr.span)
    }

    pub fn string(&mut self, expr: &Expr) -> StringExpr {
        self.node(expr).into_string(expr.span)
    }

    pub fn of_kind(&mut self, kind: Kind, expr: &Expr) -> Node {
        self.node(expr).into_kind(kind, expr.span)
    }

    pub fn wanted(&mut self, want: Want, expr: &Expr) -> Node {
        let node = self.node(expr);
        let kind = match want {
            Want::Any => node.kind(),
            Want::Number => node.kind().min(Kind::Double),
            Want::String => Kind::String,
            Want::Tile if node.kind() == Kind::String => Kind::String,
            Want::Integer
            | Want::Byte
            | Want::Position
            | Want::OpenFile
            | Want::Address
            | Want::Tile => Kind::Integer,
        };
        node.into_kind(kind, expr.span)
    }

    /// An integer with the same sign as the value.
    pub fn condition(&mut self, expr: &Expr) -> IntExpr {
        match self.node(expr) {
            Node::Single(single) => single.map(Single::sign),
            Node::Double(double) => double.map(Double::sign),
            other => other.into_int(expr.span),
        }
    }

    pub fn index(&mut self, expr: &Expr) -> Index {
        match self.node(expr) {
            Node::Single(single) => Index::Single(single),
            other => Index::Int(other.into_int(expr.span)),
        }
    }
}

impl Node {
    pub fn kind(&self) -> Kind {
        match self {
            Node::Int(_) => Kind::Integer,
            Node::Single(_) => Kind::Single,
            Node::Double(_) => Kind::Double,
            Node::String(_) => Kind::String,
        }
    }

    pub(super) fn general(kind: Kind, general: General) -> Node {
        match kind {
            Kind::Integer => Node::Int(Numeric::general(general)),
            Kind::Single => Node::Single(Numeric::general(general)),
            Kind::Double => Node::Double(Numeric::general(general)),
            Kind::String => Node::String(StringExpr::General(Box::new(general))),
        }
    }

    pub(super) fn into_kind(self, kind: Kind, span: Span) -> Node {
        match kind {
            Kind::Integer => Node::Int(self.into_int(span)),
            Kind::Single => Node::Single(self.into_single(span)),
            Kind::Double => Node::Double(self.into_double(span)),
            Kind::String => Node::String(self.into_string(span)),
        }
    }

    pub(super) fn into_int(self, span: Span) -> IntExpr {
        match self {
            Node::Int(int) => int,
            Node::Single(single) => single.map(Single::round),
            other => Numeric::general(other.into_number(span)),
        }
    }

    pub(super) fn into_single(self, span: Span) -> SingleExpr {
        match self {
            Node::Single(single) => single,
            Node::Int(int) => int.map(widen),
            other => Numeric::general(other.into_number(span)),
        }
    }

    pub(super) fn into_double(self, span: Span) -> DoubleExpr {
        match self {
            Node::Double(double) => double,
            other => other.into_single(span).map(Double::from),
        }
    }

    pub(super) fn into_string(self, span: Span) -> StringExpr {
        match self {
            Node::String(string) => string,
            other => StringExpr::General(Box::new(
                other.mismatch(span, "this is a number, where a string belongs"),
            )),
        }
    }

    fn into_number(self, span: Span) -> General {
        match self {
            Node::String(_) => self.mismatch(span, "this is a string, where a number belongs"),
            number => General::Convert(number),
        }
    }

    /// The value is still worked out, since an error in it comes first.
    fn mismatch(self, span: Span, cause: &'static str) -> General {
        let before = Box::new([Operand::Value(Want::Any, self)]);
        let raised = Raised::at(span, Code::TYPE_MISMATCH.because(cause));
        General::Fail(Failing { before, raised })
    }
}
