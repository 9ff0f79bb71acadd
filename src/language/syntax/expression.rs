//! Expressions, by precedence climbing.

use std::cmp::Ordering;

use super::keyword::Keyword;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Comparison, Expr, ExprKind, Operator, Variable, Want};
use super::verb::Function;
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
            left = Expr {
                kind: ExprKind::Binary(operator, Box::new([left, right])),
                span,
            };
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
            Some(Token::Keyword(keyword)) => self.call(keyword)?,
            _ => return Err(self.expected("a value")),
        };
        Ok(Expr {
            kind,
            span: self.span_from(start),
        })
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
            indices = self.expression_list()?;
            if !self.eat("]") {
                self.expect(")")?;
            }
        }
        Ok(Variable { name, indices })
    }

    fn expression_list(&mut self) -> Parsed<Vec<Expr>> {
        let mut list = vec![self.expression()?];
        while self.eat(",") {
            list.push(self.expression()?);
        }
        Ok(list)
    }

    fn user_call(&mut self) -> Parsed<ExprKind> {
        let name = Box::new(self.name()?);
        let mut arguments = Vec::new();
        if self.eat("(") {
            arguments = self.expression_list()?;
            self.expect(")")?;
        }
        Ok(ExprKind::UserCall(name, arguments))
    }

    /// Unless POINT closes after one value, it needs a graphics mode before anything else.
    fn point_operands(&mut self, args: &mut Vec<Arg>) -> Parsed<()> {
        self.follow("( number", args)?;
        if self.eat(")") {
            return Ok(());
        }
        args.insert(0, Arg::NeedsGraphics);
        self.follow(", number )", args)
    }

    fn call(&mut self, keyword: Keyword) -> Parsed<ExprKind> {
        let dollar = self.peek_ahead(1) == Some(Token::Symbol(b'$'));
        let Some((function, pattern)) = Function::spelt(keyword, dollar) else {
            let cause = format!(
                "expected a value, but {} is a reserved word",
                keyword.name()
            );
            return Err(self.fault(Code::SYNTAX, cause));
        };
        self.advance();
        if function == Function::Instr {
            return Ok(ExprKind::Call(
                function,
                self.collect(Self::instr_operands)?,
            ));
        }
        if function == Function::Point {
            return Ok(ExprKind::Call(
                function,
                self.collect(Self::point_operands)?,
            ));
        }
        let args = self.operands(pattern).map_err(|mut broken| {
            if let [Arg::Value(want, _)] = &mut broken.before[..]
                && function.looks_at_first_value_late()
            {
                *want = Want::Any;
            }
            broken
        })?;
        Ok(ExprKind::Call(function, args))
    }

    /// INSTR alone has its optional operand first.
    fn instr_operands(&mut self, args: &mut Vec<Arg>) -> Parsed<()> {
        self.expect("(")?;
        let first = self.expression()?;
        let string = |expr: Expr| Arg::Value(Want::String, expr);
        match first.is_string() {
            Some(true) => args.extend([Arg::Omitted, string(first)]),
            Some(false) => {
                args.push(Arg::Value(Want::Position, first));
                self.follow(", string", args)?;
            }
            // DEFSTR decides, so here only the number of operands can tell.
            None => {
                self.expect(",")?;
                let second = string(self.expression()?);
                if self.eat(")") {
                    args.extend([Arg::Omitted, string(first), second]);
                    return Ok(());
                }
                args.extend([Arg::Value(Want::Position, first), second]);
            }
        }
        self.follow(", string )", args)
    }
}

impl Expr {
    /// `None` if that depends on DEFSTR.
    fn is_string(&self) -> Option<bool> {
        match &self.kind {
            ExprKind::String(_) => Some(true),
            ExprKind::Variable(variable) => Some(variable.name.sigil? == Kind::String),
            ExprKind::UserCall(name, _) => Some(name.sigil? == Kind::String),
            ExprKind::Call(function, _) => Some(function.gives_string()),
            ExprKind::Binary(Operator::Plus, terms) => terms.iter().find_map(Expr::is_string),
            _ => Some(false),
        }
    }
}
