//! Resolves an expression to a node of the one type that it has.

use super::Resolver;
use super::operators::{binary, double_power, negation};
use crate::language::error::{Code, fail};
use crate::language::syntax::{Expr, ExprKind, Name, Operator};
use crate::language::value::{Kind, Number};
use crate::runtime::eval::tree::{Node, Numeric, Place, StringExpr};
use crate::runtime::variables::Value;

impl Resolver<'_> {
    pub fn node(&mut self, expr: &Expr) -> Node {
        match &expr.kind {
            &ExprKind::Number(literal) => match literal {
                Ok(Number::Integer(whole)) => Node::Integer(Numeric::Constant(whole.into())),
                Ok(Number::Single(single)) => Node::Single(Numeric::Constant(single)),
                Ok(Number::Double(double)) => Node::Double(Numeric::Constant(double)),
                Err(soft) => too_large(soft.value),
            },
            ExprKind::String(text) => Node::String(StringExpr::Constant(text.clone())),
            ExprKind::Variable(variable) => reading(self.place(variable)),
            ExprKind::Negate(operand) => negation(self.node(operand)),
            ExprKind::Not(operand) => {
                let all_ones = Node::Integer(Numeric::Constant(-1));
                binary(Operator::Xor, [self.node(operand), all_ones], operand.span)
            }
            ExprKind::Binary(operator, operands) => {
                let operands = operands.each_ref().map(|operand| self.node(operand));
                let has_double = operands.iter().any(|node| node.kind() == Kind::Double);
                if *operator == Operator::Power && has_double && self.settings.has_double_maths {
                    return double_power(operands, expr.span);
                }
                binary(*operator, operands, expr.span)
            }
            ExprKind::Call(function, args) => self.call(*function, args),
            ExprKind::UserCall(name, arguments) => self.user_call(name, arguments),
            ExprKind::Broken(broken) => Node::Integer(Numeric::branch(self.broken(broken))),
        }
    }

    fn user_call(&mut self, name: &Name, arguments: &[Expr]) -> Node {
        let kind = self.kinds.of(name);
        let slot = self.functions.slot(&name.text, kind);
        let arguments: Vec<Node> = arguments.iter().map(|each| self.node(each)).collect();
        match kind {
            Kind::Single => Node::Single(Numeric::branch(move |machine| {
                machine.single_user_call(slot, &arguments)
            })),
            _ => Node::general(kind, move |machine| machine.user_call(slot, &arguments)),
        }
    }
}

/// A literal that is out of range counts as the largest number of its kind.
fn too_large(largest: Number) -> Node {
    Node::general(largest.kind(), move |machine| match largest {
        Number::Integer(_) => fail!(OVERFLOW, "&H and &O take 16 bits"),
        // The original met this overflow as the line was entered, so no handler sees it.
        _ if machine.errors.has_handler() => Ok(Value::Number(largest)),
        _ => machine
            .soft_error(Code::OVERFLOW)
            .map(|()| Value::Number(largest)),
    })
}

fn reading(place: Place) -> Node {
    match place.kind {
        Kind::Integer => Node::Integer(Numeric::reading(place)),
        Kind::Single => Node::Single(Numeric::reading(place)),
        Kind::Double => Node::Double(Numeric::reading(place)),
        Kind::String => Node::String(StringExpr::Variable(Box::new(place))),
    }
}
