//! One statement: which rule reads it, and the rules for LET, ON and FOR.

use super::data::split_data;
use super::keyword::Keyword as K;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::span::Span;
use super::tree::{Arg, ForLoop, LineRef, StatementKind, Want};
use super::verb::Verb;
use crate::language::error::Code;
use crate::language::value::Kind;

impl Parser<'_> {
    pub fn statement(&mut self) {
        let start = self.span();
        let keyword = match self.peek() {
            Some(Token::Keyword(keyword)) if keyword != K::Then => keyword,
            Some(Token::Name) => {
                let assignment = self.assignment();
                return self.push(assignment, start, None);
            }
            _ => return self.push(Err(self.expected("a statement")), start, None),
        };
        if keyword == K::Apostrophe {
            self.head = self.line.statements.len();
        }
        self.advance();
        let parsed = match keyword {
            K::Next if self.at_statement_end() => Ok(StatementKind::Next(None)),
            K::Close if self.at_statement_end() => {
                Ok(StatementKind::Command(Verb::Close, Vec::new()))
            }
            K::Next | K::Close | K::Read | K::Dim | K::Erase => return self.list(start, keyword),
            K::Defint | K::Defsng | K::Defdbl | K::Defstr => return self.list(start, keyword),
            K::Rem | K::Apostrophe => {
                self.advance();
                Ok(StatementKind::Remark)
            }
            K::Data => Ok(StatementKind::Data(split_data(self.advance()))),
            K::Let => self.assignment(),
            K::Print | K::Lprint | K::Write => self.print(keyword),
            K::Goto => self.line_ref().map(StatementKind::Goto),
            K::Gosub => self.line_ref().map(StatementKind::Gosub),
            K::On => self.on(),
            K::For => self.for_loop(),
            // A missing WEND is noticed before a fault in the condition.
            K::While => Ok(StatementKind::While(
                self.expression()
                    .unwrap_or_else(|broken| self.broken_expr(broken)),
            )),
            K::Wend => self.expect_statement_end().map(|()| StatementKind::Wend),
            K::Def if self.eat("FN") => self.definition(),
            K::Common => Ok(self.common()),
            _ => self.command(keyword).unwrap_or_else(|| {
                let mut broken = self.fault(
                    Code::SYNTAX,
                    format!("{} cannot start this statement", keyword.name()),
                );
                broken.fault.span = start;
                Err(broken)
            }),
        };
        self.push(parsed, start, Some(keyword));
    }

    /// Each item of the list becomes a statement, since it takes effect before the next is read.
    fn list(&mut self, mut start: Span, keyword: K) {
        loop {
            let mut command = |verb: Verb, pattern: &'static str| {
                self.operands(pattern)
                    .map(|args| StatementKind::Command(verb, args))
            };
            let item = match keyword {
                K::Close => command(Verb::Close, "file"),
                K::Read => command(Verb::Read, "variable"),
                K::Dim => command(Verb::Dim, "variable"),
                K::Erase => command(Verb::Erase, "array"),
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

    fn on(&mut self) -> Parsed<StatementKind> {
        if self.eat("ERROR") {
            self.expect("GOTO")?;
            if self.at_statement_end() {
                // The original reads no digits as 0.
                let (number, span) = (0, self.span());
                let none = Arg::Line(LineRef { number, span });
                return Ok(StatementKind::Command(Verb::OnError, vec![none]));
            }
            return Ok(StatementKind::Command(
                Verb::OnError,
                vec![Arg::Line(self.line_ref()?)],
            ));
        }
        let event = match self.peek() {
            Some(Token::Keyword(K::Pen)) => "PEN [( number )] GOSUB line",
            Some(Token::Keyword(K::Com | K::Key | K::Play | K::Strig | K::Timer)) => {
                "COM|KEY|PLAY|STRIG|TIMER ( number ) GOSUB line"
            }
            _ => return self.computed_jump(),
        };
        Ok(StatementKind::Command(Verb::OnEvent, self.operands(event)?))
    }

    fn computed_jump(&mut self) -> Parsed<StatementKind> {
        let selector = self.expression()?;
        let gosub = self.eat("GOSUB");
        if !gosub && !self.eat("GOTO") {
            return Err(self
                .expected("GOTO or GOSUB")
                .after([Arg::Value(Want::Byte, selector)]));
        }
        let mut targets = vec![self.line_ref().ok()];
        while self.eat(",") {
            targets.push(self.line_ref().ok());
        }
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
        let step = if self.eat("STEP") {
            Some(self.expression()?)
        } else {
            None
        };
        self.expect_statement_end()?;
        Ok(StatementKind::For(Box::new(ForLoop {
            counter,
            start,
            limit,
            step,
        })))
    }
}
