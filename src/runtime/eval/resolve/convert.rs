//! Brings an expression to the type that its place asks for.

use super::Resolver;
use crate::language::error::{Code, error};
use crate::language::syntax::{Expr, Span, Want};
use crate::language::value::{Double, Kind, Single};
use crate::runtime::Machine;
use crate::runtime::eval::scalar::Scalar;
use crate::runtime::eval::tree::*;
use crate::runtime::ranges::widen;
use crate::runtime::signal::{Flow, Raised};
use crate::runtime::variables::Value;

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
            Want::Single => Kind::Single,
            Want::String | Want::Source => Kind::String,
            Want::Tile if node.kind() == Kind::String => Kind::String,
            _ => Kind::Integer,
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
            Node::Integer(_) => Kind::Integer,
            Node::Single(_) => Kind::Single,
            Node::Double(_) => Kind::Double,
            Node::String(_) => Kind::String,
        }
    }

    /// For what is too rare to be worth a branch of its own type. A number is converted to `kind`.
    pub(super) fn general(
        kind: Kind,
        evaluate: impl Fn(&mut Machine) -> Flow<Value> + 'static,
    ) -> Node {
        match kind {
            Kind::Integer => Node::Integer(converted(evaluate)),
            Kind::Single => Node::Single(converted(evaluate)),
            Kind::Double => Node::Double(converted(evaluate)),
            Kind::String => Node::String(StringExpr::branch(move |machine| {
                match evaluate(machine)? {
                    Value::String(text) => Ok(text),
                    Value::Number(_) => Err(Code::TYPE_MISMATCH.into()),
                }
            })),
        }
    }

    pub(super) fn into_kind(self, kind: Kind, span: Span) -> Node {
        match kind {
            Kind::Integer => Node::Integer(self.into_int(span)),
            Kind::Single => Node::Single(self.into_single(span)),
            Kind::Double => Node::Double(self.into_double(span)),
            Kind::String => Node::String(self.into_string(span)),
        }
    }

    pub(super) fn into_int(self, span: Span) -> IntExpr {
        match self {
            Node::Integer(int) => int,
            Node::Single(single) => single.map(Single::round),
            Node::Double(double) => double.map(Double::round),
            text @ Node::String(_) => text.not_a_number(span),
        }
    }

    pub(super) fn into_single(self, span: Span) -> SingleExpr {
        match self {
            Node::Single(single) => single,
            Node::Integer(int) => int.map(widen),
            Node::Double(double) => double.unary(|machine, it| machine.settle(it.to_single())),
            text @ Node::String(_) => text.not_a_number(span),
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
            other => StringExpr::branch(other.mismatch(span, "a number, where a string")),
        }
    }

    fn not_a_number<T: Scalar>(self, span: Span) -> Numeric<T> {
        Numeric::branch(self.mismatch(span, "a string, where a number"))
    }

    /// The value is still worked out, since an error in it comes first.
    fn mismatch<T>(self, span: Span, what: &'static str) -> impl Fn(&mut Machine) -> Flow<T> {
        move |machine| {
            machine.value(&self)?;
            Err(Raised::at(span, error!(TYPE_MISMATCH, "this is {what} belongs")).into())
        }
    }
}

fn converted<T: Scalar>(evaluate: impl Fn(&mut Machine) -> Flow<Value> + 'static) -> Numeric<T> {
    Numeric::branch(move |machine| {
        let number = evaluate(machine)?.number()?;
        machine.settle(T::from_number(number))
    })
}
