//! Resolves an expression to a node of the one type that it has.

use super::Resolver;
use super::operators::{binary, negation};
use crate::language::syntax::{Expr, ExprKind, Name, Operator};
use crate::language::value::{Kind, Number};
use crate::runtime::numeric::Numeric;
use crate::runtime::tree::{General, Node, Place, StringExpr};

impl Resolver<'_> {
    pub fn node(&mut self, expr: &Expr) -> Node {
        match &expr.kind {
            &ExprKind::Number(literal) => match literal {
                Ok(Number::Integer(whole)) => Node::Int(Numeric::Constant(whole.into())),
                Ok(Number::Single(single)) => Node::Single(Numeric::Constant(single)),
                Ok(Number::Double(double)) => Node::Double(Numeric::Constant(double)),
                Err(soft) => Node::general(soft.value.kind(), General::TooLarge(soft.value)),
            },
            ExprKind::String(text) => Node::String(StringExpr::Constant(text.clone())),
            ExprKind::Variable(variable) => reading(self.place(variable)),
            ExprKind::Negate(operand) => negation(self.node(operand)),
            ExprKind::Not(operand) => binary(
                Operator::Xor,
                [self.node(operand), Node::Int(Numeric::Constant(-1))],
                operand.span,
            ),
            ExprKind::Binary(operator, operands) => binary(
                *operator,
                operands.each_ref().map(|operand| self.node(operand)),
                expr.span,
            ),
            ExprKind::Call(function, args) => self.call(*function, args),
            ExprKind::UserCall(name, arguments) => self.user_call(name, arguments),
            ExprKind::Broken(broken) => {
                Node::general(Kind::Integer, General::Fail(self.broken(broken)))
            }
        }
    }

    fn user_call(&mut self, name: &Name, arguments: &[Expr]) -> Node {
        let kind = self.kinds.of(name);
        let slot = self.functions.slot(&name.text, kind);
        let arguments: Box<[Node]> = arguments
            .iter()
            .map(|argument| self.node(argument))
            .collect();
        match kind {
            Kind::Single => Node::Single(Numeric::branch(move |machine| {
                machine.single_user_call(slot, &arguments)
            })),
            _ => Node::general(kind, General::UserCall(slot, arguments)),
        }
    }
}

fn reading(place: Place) -> Node {
    match place.kind {
        Kind::Integer => Node::Int(Numeric::reading(place)),
        Kind::Single => Node::Single(Numeric::reading(place)),
        Kind::Double => Node::Double(Numeric::reading(place)),
        Kind::String => Node::String(StringExpr::Variable(Box::new(place))),
    }
}
