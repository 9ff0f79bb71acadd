//! The parser's state, and its steps over single tokens.

use std::borrow::Cow;
use std::ops::Range;

use super::keyword::Keyword;
use super::lexer::{Lexeme, Token, lex};
use super::span::Span;
use super::tree::{Arg, Broken, Expr, Fault, LineRef, Name, ParsedLine, Variable};
use crate::language::error::{Code, Error};
use crate::language::limits;
use crate::language::value::Kind;

/// Parses the text that follows a line number, or a direct statement.
pub fn parse(text: &[u8]) -> ParsedLine {
    Parser::new(text, true).whole_line()
}

/// The same without the Tandy's forms, each of which fails just where it does on a PC.
pub fn parse_for_pc(text: &[u8]) -> ParsedLine {
    Parser::new(text, false).whole_line()
}

/// Parses the name of a variable within a string for DRAW or PLAY.
pub fn parse_variable(text: &[u8]) -> Result<Variable, Error> {
    parse_alone(text, Parser::variable)
}

pub fn parse_expression(text: &[u8]) -> Result<Expr, Error> {
    parse_alone(text, Parser::expression)
}

fn parse_alone<'a, T>(text: &'a [u8], rule: fn(&mut Parser<'a>) -> Parsed<T>) -> Result<T, Error> {
    let mut parser = Parser::new(text, true);
    let whole = rule(&mut parser).and_then(|parsed| parser.end().map(|()| parsed));
    whole.map_err(|broken| broken.fault.error())
}

pub fn ends_statement(token: Option<Token>) -> bool {
    matches!(
        token,
        None | Some(Token::Symbol(b':') | Token::Keyword(Keyword::Else | Keyword::Apostrophe))
    )
}

pub type Parsed<T> = Result<T, Box<Broken>>;

pub struct Parser<'a> {
    text: &'a [u8],
    lexemes: Vec<Lexeme>,
    /// The index of the next token.
    pub at: usize,
    /// A value that was read before its turn, and its tokens.
    pub read_ahead: Option<(Range<usize>, Parsed<Expr>)>,
    pub depth: usize,
    /// The `head` of the statements that are being read.
    pub head: usize,
    pub knows_tandy: bool,
    /// The statement that is being read would be sound on a Tandy.
    pub misses_tandy: bool,
    pub line: ParsedLine,
}

impl<'a> Parser<'a> {
    fn new(text: &'a [u8], knows_tandy: bool) -> Self {
        Parser {
            text,
            lexemes: lex(text),
            at: 0,
            read_ahead: None,
            depth: 0,
            head: 0,
            knows_tandy,
            misses_tandy: false,
            line: ParsedLine::default(),
        }
    }

    fn whole_line(mut self) -> ParsedLine {
        self.statements();
        self.line.statements.shrink_to_fit();
        self.line
    }

    pub fn peek(&self) -> Option<Token> {
        self.peek_ahead(0)
    }

    pub fn peek_ahead(&self, distance: usize) -> Option<Token> {
        self.lexemes
            .get(self.at + distance)
            .map(|lexeme| lexeme.token)
    }

    /// The span of the next token, or an empty one at the end of the line.
    pub fn span(&self) -> Span {
        let end = self.text.trim_ascii_end().len();
        self.lexemes
            .get(self.at)
            .map_or(Span::from(end..end), |lexeme| lexeme.span)
    }

    /// From `start` to the last token taken.
    pub fn span_from(&self, start: Span) -> Span {
        start.to(self.lexemes[..self.at]
            .last()
            .map_or(start, |lexeme| lexeme.span))
    }

    pub fn spelling(&self) -> &'a [u8] {
        &self.text[self.span().range()]
    }

    /// Takes the next token and gives its spelling.
    pub fn advance(&mut self) -> &'a [u8] {
        let spelling = self.spelling();
        self.at = self.lexemes.len().min(self.at + 1);
        spelling
    }

    pub fn at_statement_end(&self) -> bool {
        ends_statement(self.peek())
    }

    pub fn ends_operand_at(&self, distance: usize) -> bool {
        let token = self.peek_ahead(distance);
        ends_statement(token) || token == Some(Token::Symbol(b','))
    }

    /// Whether a keyword, a symbol, or a word such as AS or BASE comes next.
    pub fn sees(&self, word: &str) -> bool {
        match self.peek() {
            Some(Token::Keyword(keyword)) => keyword.name() == word,
            Some(Token::Symbol(symbol)) => word.as_bytes() == [symbol],
            Some(Token::Number) => word.as_bytes() == self.spelling(),
            // The original reads unreserved words letter by letter, so they need no break after them.
            Some(Token::Name) => {
                let start = self.spelling().get(..word.len());
                start.is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
                    && Keyword::from_name(word).is_none()
            }
            _ => false,
        }
    }

    pub fn eat(&mut self, word: &str) -> bool {
        if !self.sees(word) {
            return false;
        }
        let spelling = self.span().range();
        if self.peek() == Some(Token::Name) && spelling.len() > word.len() {
            self.lex_again_from(spelling.start + word.len());
        }
        self.advance();
        true
    }

    /// Ends the next token at `start`, and makes new tokens of all that follows.
    fn lex_again_from(&mut self, start: usize) {
        self.lexemes[self.at].span = Span::from(self.span().range().start..start);
        self.lexemes.truncate(self.at + 1);
        for Lexeme { token, span } in lex(&self.text[start..]) {
            let span = Span::from(start + span.range().start..start + span.range().end);
            self.lexemes.push(Lexeme { token, span });
        }
    }

    pub fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{word}`")))
        }
    }

    /// One or more, with commas between.
    pub fn several<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn name(&mut self) -> Parsed<Name> {
        match self.peek() {
            Some(Token::Name) => {}
            Some(Token::Keyword(keyword)) if !self.at_statement_end() => {
                let word = keyword.name();
                return Err(self.expected(&format!("a variable, but {word} is a reserved word")));
            }
            _ => return Err(self.expected("a variable")),
        }
        let span = self.span();
        let spelling = self.advance();
        let sigil = spelling.last().and_then(|&last| Kind::from_sigil(last));
        let letters =
            &spelling[..(spelling.len() - usize::from(sigil.is_some())).min(limits::NAME_LENGTH)];
        let text = String::from_utf8_lossy(letters).to_ascii_uppercase().into();
        Ok(Name { text, sigil, span })
    }

    pub fn line_ref(&mut self) -> Parsed<LineRef> {
        let Some(Token::LineNumber(number)) = self.peek() else {
            return Err(self.expected("a line number"));
        };
        let span = self.span();
        self.advance();
        Ok(LineRef { number, span })
    }

    pub fn expected(&self, what: &str) -> Box<Broken> {
        self.fault(Code::SYNTAX, format!("expected {what}"))
    }

    pub fn fault(&self, code: Code, cause: impl Into<Cow<'static, str>>) -> Box<Broken> {
        let (span, cause, before) = (self.span(), cause.into(), Vec::new());
        let fault = Fault { code, span, cause };
        Box::new(Broken { before, fault })
    }

    /// Notes the fault, and skips to where the next statement can start.
    pub fn recover(&mut self, broken: &Broken) {
        self.line.faults.push(broken.fault.clone());
        while !self.at_statement_end() && !self.sees("THEN") {
            self.advance();
        }
    }
}

impl Broken {
    /// Records operands that were complete before the fault.
    pub(super) fn after(mut self: Box<Self>, operands: impl IntoIterator<Item = Arg>) -> Box<Self> {
        self.before.splice(0..0, operands);
        self
    }
}
