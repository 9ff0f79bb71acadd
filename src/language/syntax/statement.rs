//! One statement: which rule reads it, and the rules for LET, ON and FOR.

use super::data::split_data;
use super::keyword::Keyword as K;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::span::Span;
use super::tree::{Arg, ForLoop, StatementKind, Want};
use crate::language::error::Code;
use crate::language::value::Kind;

impl Parser<'_> {
    pub fn statement(&mut self) {
        let start = self.span();
        let keyword = match self.peek() {
            Some(Token::Keyword(keyword)) if keyword != K::Then => keyword,
            Some(Token::Name) => {
                if self.sees_tandy_word() && self.command(None) {
                    return;
                }
                let assignment = self.assignment();
                return self.push(assignment, start, None);
            }
            _ => return self.push(Err(self.expected("a statement")), start, None),
        };
        if keyword == K::Apostrophe {
            self.head = self.line.statements.len();
        }
        // The commonest statements have nodes of their own, and are spared the search for a row.
        let is_common = matches!(
            keyword,
            K::Print | K::For | K::Next | K::Goto | K::Gosub | K::Rem
        );
        if !is_common && self.command(Some(keyword)) {
            return;
        }
        self.advance();
        let parsed = match keyword {
            K::Next if self.at_statement_end() => Ok(StatementKind::Next(None)),
            K::Next | K::Defint | K::Defsng | K::Defdbl | K::Defstr => {
                return self.list(start, keyword);
            }
            K::Rem | K::Apostrophe => {
                self.advance();
                Ok(StatementKind::Remark)
            }
            K::Data => Ok(StatementKind::Data(split_data(self.advance()).into())),
            K::Let => self.assignment(),
            K::Print | K::Lprint | K::Write => self.print(keyword),
            K::Goto => self.line_ref().map(StatementKind::Goto),
            K::Gosub => self.line_ref().map(StatementKind::Gosub),
            K::On => self.computed_jump(),
            K::For => self.for_loop(),
            // A missing WEND is noticed before a fault in the condition.
            K::While => Ok(StatementKind::While(
                self.expression()
                    .unwrap_or_else(|broken| self.broken_expr(broken)),
            )),
            K::Wend => self.end().map(|()| StatementKind::Wend),
            K::Def if self.eat("FN") => self.definition(),
            K::Common => Ok(self.common()),
            _ => {
                let cause = format!("{} cannot start this statement", keyword.name());
                let mut broken = self.fault(Code::SYNTAX, cause);
                broken.fault.span = start;
                Err(broken)
            }
        };
        self.push(parsed, start, Some(keyword));
    }

    /// Each item of the list becomes a statement, since it takes effect before the next is read.
    fn list(&mut self, mut start: Span, keyword: K) {
        loop {
            let item = match keyword {
                K::Defint => self.letter_range(Kind::Integer),
                K::Defsng => self.letter_range(Kind::Single),
                K::Defdbl => self.letter_range(Kind::Double),
                K::Defstr => self.letter_range(Kind::String),
                _ => self.name().map(|name| StatementKind::Next(Some(name))),
            };
            self.push(item, start, Some(keyword));
            if !self.eat(",") {
                return;
            }
            start = self.span();
        }
    }

    fn assignment(&mut self) -> Parsed<StatementKind> {
        let variable = self.variable()?;
        if !self.eat("=") {
            let mut broken = self.expected("`=`, or a statement before it");
            if variable.indices.is_empty() {
                broken.fault.span = variable.name.span;
                let name = &variable.name.text;
                broken.fault.cause =
                    format!("{name} is not a statement, and no `=` follows it").into();
            }
            return Err(broken);
        }
        Ok(StatementKind::Let(variable, self.expression()?))
    }

    fn computed_jump(&mut self) -> Parsed<StatementKind> {
        let selector = self.expression()?;
        let gosub = self.eat("GOSUB");
        if !gosub && !self.eat("GOTO") {
            return Err(self
                .expected("GOTO or GOSUB")
                .after([Arg::Value(Want::Byte, selector)]));
        }
        let targets = self.several(|parser| Ok(parser.line_ref().ok()))?;
        Ok(StatementKind::On {
            selector,
            gosub,
            targets,
        })
    }

    fn for_loop(&mut self) -> Parsed<StatementKind> {
        let counter = self.name()?;
        self.expect("=")?;
        let start = self.expression()?;
        if let Err(broken) = self.expect("TO") {
            return Err(broken.after([Arg::Value(Want::Number, start)]));
        }
        let limit = self.expression()?;
        let step = self.eat("STEP").then(|| self.expression()).transpose()?;
        self.end()?;
        Ok(StatementKind::For(Box::new(ForLoop {
            counter,
            start,
            limit,
            step,
        })))
    }
}
