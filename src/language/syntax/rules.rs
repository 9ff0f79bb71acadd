//! The quirks of the original that a pattern names, as in `{end}` and `{if sees_line}`.

use super::keyword::TANDY_WORDS;
use super::lexer::Token;
use super::parser::{Parsed, Parser, ends_statement};
use super::tree::Expr;
use crate::language::error::Code;

/// Each is a rule: what must hold here, and else the fault.
macro_rules! demands {
    ($parser:ident; $($name:ident: $holds:expr, else $code:ident $cause:literal;)*) => {
        impl Parser<'_> {$(
            pub fn $name(&$parser) -> Parsed<()> {
                if $holds { Ok(()) } else { Err($parser.fault(Code::$code, $cause)) }
            }
        )*}
    };
}

demands! { self;
    end: self.at_statement_end(),
        else SYNTAX "expected a colon or the end of the line";
    no_more_operands: !self.sees(","),
        else SYNTAX "expected a colon or the end of the line";
    line_or_end: self.sees_line() || self.at_statement_end(),
        else UNDEFINED_LINE "expected a line number";
    auto_step: self.sees_line(),
        else ILLEGAL_CALL "expected the step between line numbers";
    one_number: self.ends_operand_at(0),
        else ILLEGAL_CALL "CLS takes one number";
    // After digits, WIDTH takes no operator.
    plain_width: self.peek() != Some(Token::Number) || self.ends_operand_at(1),
        else ILLEGAL_CALL "put a width that is worked out in brackets";
}

impl Parser<'_> {
    pub fn ignore_rest(&mut self) -> Parsed<()> {
        while !self.at_statement_end() {
            self.advance();
        }
        Ok(())
    }

    /// The number of a USR routine, if it has one.
    pub fn digit(&mut self) -> Parsed<()> {
        self.at += usize::from(self.peek() == Some(Token::Number));
        Ok(())
    }

    pub fn comma_or_end(&self) -> Parsed<()> {
        if self.sees(",") { Ok(()) } else { self.end() }
    }

    pub fn sees_line(&self) -> bool {
        matches!(self.peek(), Some(Token::LineNumber(_)))
    }

    pub fn sees_string(&self) -> bool {
        self.peek() == Some(Token::String)
    }

    pub fn sees_file_in_brackets(&mut self) -> bool {
        self.eat("(") && self.sees("#")
    }

    pub fn comma_follows_value(&mut self) -> bool {
        self.next_value_is(|parser, _| parser.sees(","))
    }

    pub fn has_two_operands(&self) -> bool {
        self.commas_ahead() >= 1
    }

    pub fn has_three_operands(&self) -> bool {
        self.commas_ahead() >= 2
    }

    pub fn has_four_operands(&self) -> bool {
        self.commas_ahead() >= 3
    }

    /// NOISE and TERM are not reserved, since listings for the PC use them as names.
    pub fn sees_tandy_word(&self) -> bool {
        let is_next =
            |(word, _): &(&str, u16)| word.as_bytes().eq_ignore_ascii_case(self.spelling());
        TANDY_WORDS.iter().any(is_next) && self.outer_tokens().nth(1) != Some(Token::Symbol(b'='))
    }

    pub fn has_second_value(&mut self) -> bool {
        self.eat("(") && self.next_value_is(|parser, _| !parser.sees(")"))
    }

    /// INSTR alone has its optional operand first. Where DEFSTR decides, only their number can tell.
    pub fn has_no_start(&mut self) -> bool {
        let is_text = |parser: &Self, first: &Expr| {
            first
                .is_string()
                .unwrap_or_else(|| parser.commas_ahead() == 1)
        };
        self.eat("(") && self.next_value_is(is_text)
    }

    /// The value is kept for its turn: reading it twice would double the time with each nested call.
    fn next_value_is(&mut self, test: impl FnOnce(&Self, &Expr) -> bool) -> bool {
        let (start, value) = (self.at, self.expression());
        let holds = value.as_ref().is_ok_and(|value| test(self, value));
        self.read_ahead = Some((start..self.at, value));
        holds
    }

    fn commas_ahead(&self) -> usize {
        let is_comma = |token: &Token| *token == Token::Symbol(b',');
        self.outer_tokens().filter(is_comma).count()
    }

    /// The tokens outside brackets, until the statement ends or the bracket that is open here closes.
    fn outer_tokens(&self) -> impl Iterator<Item = Token> {
        let mut depth = 0;
        let tokens = (0..).map_while(|distance| self.peek_ahead(distance));
        let outer = tokens.map_while(move |token| {
            match token {
                Token::Symbol(b'(' | b'[') => depth += 1,
                Token::Symbol(b')' | b']') if depth > 0 => depth -= 1,
                Token::Symbol(b')' | b']') => return None,
                _ if depth > 0 => {}
                _ => return (!ends_statement(Some(token))).then_some(Some(token)),
            }
            Some(None)
        });
        outer.flatten()
    }
}
