//! Resolves calls of built-in functions. Those that inner loops use get nodes of their own.

use super::Resolver;
use crate::language::syntax::{Arg, Expr, Function as F, Want};
use crate::language::value::{Arith, Double, Kind, Single};
use crate::runtime::evaluate::narrow;
use crate::runtime::numeric::{IntExpr, Numeric};
use crate::runtime::tree::{General, Node, Operand, StringExpr};

impl Resolver<'_> {
    pub fn call(&mut self, function: F, args: &[Arg]) -> Node {
        let values: Vec<&Expr> = args
            .iter()
            .filter_map(|arg| {
                if let Arg::Value(_, value) = arg {
                    Some(value)
                } else {
                    None
                }
            })
            .collect();
        if let (Some(math), [x]) = (math_function(function), &values[..]) {
            return Node::Single(
                self.single(x)
                    .unary(move |machine, x| machine.settle(math(x))),
            );
        }
        // Unlike the other operands that are variables, this one is not created by being named.
        if let (F::Varptr | F::VarptrString, Some(Arg::Variable(variable))) =
            (function, args.last())
        {
            let operands = Box::new([Operand::Place(self.place(variable))]);
            return Node::general(result_kind(function), General::Call(function, operands));
        }
        match (function, &values[..]) {
            (F::Abs | F::Int, [x]) => same_kind(function, self.node(x)),
            (F::Fix, [x]) => same_kind(function, self.wanted(Want::Number, x)),
            (F::Csng, [x]) => Node::Single(self.single(x)),
            (F::Cdbl, [x]) => Node::Double(self.double(x)),
            (F::Cint, [x]) => Node::Int(self.int(x).unary(|_, whole| narrow(whole).map(i32::from))),
            (F::Sgn, [x]) => Node::Int(self.condition(x).map(i32::signum)),
            (F::Rnd, []) => Node::Single(Numeric::branch(|machine| Ok(machine.rnd.draw()))),
            (F::Rnd, [x]) => {
                Node::Single(self.single(x).unary(|machine, x| Ok(machine.rnd.apply(x))))
            }
            (F::Len, [text]) => {
                let text = self.string(text);
                Node::Int(Numeric::branch(move |machine| machine.length(&text)))
            }
            (F::Asc, [text]) => {
                let text = self.string(text);
                Node::Int(Numeric::branch(move |machine| machine.asc(&text)))
            }
            (F::Chr, [code]) => Node::String(StringExpr::Chr(Box::new(self.int(code)))),
            (F::Right, [text, length]) => Node::String(StringExpr::Right(Box::new((
                self.string(text),
                self.int(length),
            )))),
            (F::Left, [text, length]) => {
                mid(self.string(text), IntExpr::Constant(1), self.int(length))
            }
            (F::Mid, [text, first]) => {
                mid(self.string(text), self.int(first), IntExpr::Constant(255))
            }
            (F::Mid, [text, first, length]) => {
                mid(self.string(text), self.int(first), self.int(length))
            }
            _ => Node::general(
                result_kind(function),
                General::Call(function, self.operands(args)),
            ),
        }
    }
}

fn mid(text: StringExpr, first: IntExpr, length: IntExpr) -> Node {
    Node::String(StringExpr::Mid(Box::new((text, first, length))))
}

/// These work in single precision, whatever they are given.
fn math_function(function: F) -> Option<fn(Single) -> Arith<Single>> {
    Some(match function {
        F::Atn => Single::atn,
        F::Cos => Single::cos,
        F::Exp => Single::exp,
        F::Log => Single::log,
        F::Sin => Single::sin,
        F::Sqr => Single::sqr,
        F::Tan => Single::tan,
        _ => return None,
    })
}

/// ABS, FIX and INT.
fn same_kind(function: F, node: Node) -> Node {
    match (function, node) {
        (F::Abs, Node::Int(x)) => Node::Int(x.map(i32::saturating_abs)),
        (F::Abs, Node::Single(x)) => Node::Single(x.map(Single::abs)),
        (F::Int, Node::Single(x)) => Node::Single(x.map(Single::floor)),
        (_, Node::Single(x)) => Node::Single(x.map(Single::trunc)),
        (F::Abs, Node::Double(x)) => Node::Double(x.map(Double::abs)),
        (F::Int, Node::Double(x)) => Node::Double(x.map(Double::floor)),
        (_, Node::Double(x)) => Node::Double(x.map(Double::trunc)),
        // A whole number stays as it is. So does a string, which the original does not look for.
        (_, unchanged) => unchanged,
    }
}

fn result_kind(function: F) -> Kind {
    match function {
        _ if function.gives_string() => Kind::String,
        F::Cvd | F::Val => Kind::Double,
        F::Cvs | F::Loc | F::Lof | F::Pmap | F::Point | F::Rnd | F::Timer => Kind::Single,
        _ => Kind::Integer,
    }
}
