//! Resolves calls of built-in functions. Those that inner loops use get nodes of their own.

use super::Resolver;
use crate::language::syntax::choices::{Choice, Maths};
use crate::language::syntax::{Arg, Expr, Function as F, Want};
use crate::language::value::{Arith, Double, Single};
use crate::runtime::Machine;
use crate::runtime::eval::tree::{IntExpr, Node, Numeric, StringExpr};
use crate::runtime::ranges::narrow;

impl Resolver<'_> {
    pub fn call(&mut self, function: F, args: &[Arg]) -> Node {
        let values: Vec<&Expr> = args.iter().filter_map(Arg::value).collect();
        match (function, &values[..]) {
            (F::Maths, [x]) if let Arg::Word(index) = args[0] => {
                let (single, double) = maths(Maths::ALL[index]);
                match self.wanted(Want::Number, x) {
                    Node::Double(x) if self.settings.has_double_maths => {
                        Node::Double(x.unary(move |machine, x| machine.settle(x.apply(double))))
                    }
                    node => {
                        let x = node.into_single(x.span);
                        Node::Single(x.unary(move |machine, x| machine.settle(single(x))))
                    }
                }
            }
            (F::Abs | F::Int, [x]) => same_kind(function, self.node(x)),
            (F::Fix, [x]) => same_kind(function, self.wanted(Want::Number, x)),
            (F::Csng, [x]) => Node::Single(self.single(x)),
            (F::Cdbl, [x]) => Node::Double(self.double(x)),
            (F::Cint, [x]) => {
                Node::Integer(self.int(x).unary(|_, whole| narrow(whole).map(i32::from)))
            }
            (F::Sgn, [x]) => Node::Integer(self.condition(x).map(i32::signum)),
            (F::Rnd, []) => Node::Single(Numeric::branch(|machine| Ok(machine.rnd.draw()))),
            (F::Rnd, [x]) => {
                Node::Single(self.single(x).unary(|machine, x| Ok(machine.rnd.apply(x))))
            }
            (F::Len, [text]) => {
                let text = self.string(text);
                Node::Integer(Numeric::branch(move |machine| machine.length(&text)))
            }
            (F::Asc, [text]) => {
                let text = self.string(text);
                Node::Integer(Numeric::branch(move |machine| machine.asc(&text)))
            }
            (F::Chr, [code]) => Node::String(StringExpr::Chr(Box::new(self.int(code)))),
            (F::Right, [text, length]) => {
                let parts = (self.string(text), self.int(length));
                Node::String(StringExpr::Right(Box::new(parts)))
            }
            (F::Left, [text, length]) => {
                mid(self.string(text), IntExpr::Constant(1), self.int(length))
            }
            (F::Mid, [text, first]) => {
                mid(self.string(text), self.int(first), IntExpr::Constant(255))
            }
            (F::Mid, [text, first, length]) => {
                mid(self.string(text), self.int(first), self.int(length))
            }
            _ => Machine::function_node(function, self.operands(args)),
        }
    }
}

fn mid(text: StringExpr, first: IntExpr, length: IntExpr) -> Node {
    Node::String(StringExpr::Mid(Box::new((text, first, length))))
}

type InSingles = fn(Single) -> Arith<Single>;

/// Without `--double` the first is used, whatever the function is given.
fn maths(function: Maths) -> (InSingles, fn(f64) -> f64) {
    match function {
        Maths::Atn => (Single::atn, f64::atan),
        Maths::Cos => (Single::cos, f64::cos),
        Maths::Exp => (Single::exp, f64::exp),
        Maths::Log => (Single::log, f64::ln),
        Maths::Sin => (Single::sin, f64::sin),
        Maths::Sqr => (Single::sqr, f64::sqrt),
        Maths::Tan => (Single::tan, f64::tan),
    }
}

/// ABS, FIX and INT.
fn same_kind(function: F, node: Node) -> Node {
    match (function, node) {
        (F::Abs, Node::Integer(x)) => Node::Integer(x.map(i32::saturating_abs)),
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
