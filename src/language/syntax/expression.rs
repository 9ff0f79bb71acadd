//! Expressions, by precedence climbing.

use std::cmp::Ordering;

use super::keyword::Keyword;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Comparison, Expr, ExprKind, Operator, Variable, Want};
use crate::language::error::Code;
use crate::language::limits;
use crate::language::value::{Kind, parse_number};

const NEGATION: u8 = 12;
const NOT: u8 = 6;

/// Higher binds tighter. Every operator groups to the left, `^` too.
fn binary_operator(token: Token) -> Option<(Operator, u8)> {
    Some(match token {
        Token::Symbol(b'^') => (Operator::Power, 13),
        Token::Symbol(b'*') => (Operator::Times, 11),
        Token::Symbol(b'/') => (Operator::Over, 11),
        Token::Symbol(b'\\') => (Operator::Quotient, 10),
        Token::Keyword(Keyword::Mod) => (Operator::Modulo, 9),
        Token::Symbol(b'+') => (Operator::Plus, 8),
        Token::Symbol(b'-') => (Operator::Minus, 8),
        Token::Symbol(b'<' | b'=' | b'>') => (Operator::Compare(Comparison::default()), 7),
        Token::Keyword(Keyword::And) => (Operator::And, 5),
        Token::Keyword(Keyword::Or) => (Operator::Or, 4),
        Token::Keyword(Keyword::Xor) => (Operator::Xor, 3),
        Token::Keyword(Keyword::Eqv) => (Operator::Eqv, 2),
        Token::Keyword(Keyword::Imp) => (Operator::Imp, 1),
        _ => return None,
    })
}

fn any(expr: Expr) -> Arg {
    Arg::Value(Want::Any, expr)
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        if let Some((tokens, value)) = self.read_ahead.take_if(|it| it.0.start == self.at) {
            self.at = tokens.end;
            return value;
        }
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, floor: u8) -> Parsed<Expr> {
        let depth = self.depth;
        let expr = self.operator_chain(floor);
        self.depth = depth;
        expr
    }

    fn operator_chain(&mut self, floor: u8) -> Parsed<Expr> {
        self.deepen()?;
        let mut left = self.operand()?;
        while let Some((operator, precedence)) = self.peek().and_then(binary_operator)
            && precedence > floor
        {
            // A long chain is as deep for the evaluator as nested parentheses are.
            self.deepen()?;
            let operator = self.take_operator(operator)?;
            let right = match self.tighter_than(precedence) {
                Ok(right) => right,
                Err(broken) => return Err(broken.after([any(left)])),
            };
            let span = left.span.to(right.span);
            let kind = ExprKind::Binary(operator, Box::new([left, right]));
            left = Expr { kind, span };
        }
        Ok(left)
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= limits::EXPRESSION_DEPTH {
            return Ok(());
        }
        let limit = limits::EXPRESSION_DEPTH;
        let cause = format!("the expression is nested past the limit of {limit} levels");
        Err(self.fault(Code::OUT_OF_MEMORY, cause))
    }

    /// A comparison is spelt with up to three signs, in any order.
    fn take_operator(&mut self, operator: Operator) -> Parsed<Operator> {
        let Operator::Compare(mut comparison) = operator else {
            self.advance();
            return Ok(operator);
        };
        while let Some(Token::Symbol(sign @ b'<'..=b'>')) = self.peek() {
            let ordering: Ordering = sign.cmp(&b'=');
            if comparison.holds(ordering) {
                return Err(self.fault(Code::SYNTAX, "this sign is doubled"));
            }
            comparison = comparison.or(ordering);
            self.advance();
        }
        Ok(Operator::Compare(comparison))
    }

    fn operand(&mut self) -> Parsed<Expr> {
        while self.eat("+") {}
        if self.at_statement_end() {
            return Err(self.fault(Code::MISSING_OPERAND, "expected a value"));
        }
        let start = self.span();
        let kind = match self.peek() {
            Some(Token::Number | Token::LineNumber(_)) => {
                ExprKind::Number(parse_number(self.advance()).0)
            }
            Some(Token::String) => ExprKind::String(self.string()),
            Some(Token::Name) => ExprKind::Variable(Box::new(self.variable()?)),
            _ if self.eat("-") => ExprKind::Negate(Box::new(self.tighter_than(NEGATION)?)),
            _ if self.eat("NOT") => ExprKind::Not(Box::new(self.tighter_than(NOT)?)),
            _ if self.eat("(") => self.closed_expression()?.kind,
            _ if self.eat("FN") => self.user_call()?,
            Some(Token::Keyword(keyword)) => self.call().unwrap_or_else(|| {
                let word = keyword.name();
                Err(self.expected(&format!("a value, but {word} is a reserved word")))
            })?,
            _ => return Err(self.expected("a value")),
        };
        let span = self.span_from(start);
        Ok(Expr { kind, span })
    }

    /// An expression and the `)` after it.
    pub fn closed_expression(&mut self) -> Parsed<Expr> {
        let inner = self.expression()?;
        match self.expect(")") {
            Ok(()) => Ok(inner),
            Err(broken) => Err(broken.after([any(inner)])),
        }
    }

    /// Takes a string token.
    pub fn string(&mut self) -> Box<[u8]> {
        let text = &self.advance()[1..];
        text.strip_suffix(b"\"").unwrap_or(text).into()
    }

    pub fn variable(&mut self) -> Parsed<Variable> {
        let name = self.name()?;
        let mut indices = Vec::new();
        // Square brackets do as well as round ones, even mixed.
        if self.eat("(") || self.eat("[") {
            indices = self.several(Self::expression)?;
            if !self.eat("]") {
                self.expect(")")?;
            }
        }
        Ok(Variable { name, indices })
    }

    fn user_call(&mut self) -> Parsed<ExprKind> {
        let name = Box::new(self.name()?);
        let mut arguments = Vec::new();
        if self.eat("(") {
            arguments = self.several(Self::expression)?;
            self.expect(")")?;
        }
        Ok(ExprKind::UserCall(name, arguments))
    }
}

impl Expr {
    /// `None` if that depends on DEFSTR.
    pub(super) fn is_string(&self) -> Option<bool> {
        match &self.kind {
            ExprKind::String(_) => Some(true),
            ExprKind::Variable(variable) => Some(variable.name.sigil? == Kind::String),
            ExprKind::UserCall(name, _) => Some(name.sigil? == Kind::String),
            ExprKind::Call(function, _) => Some(function.result() == Some(Kind::String)),
            ExprKind::Binary(Operator::Plus, terms) => terms.iter().find_map(Expr::is_string),
            _ => Some(false),
        }
    }
}
