//! One line of a program.

use std::cell::OnceCell;

use super::tokenised::crunch;
use crate::language::error::{Error, Result, error};
use crate::language::limits;
use crate::language::syntax::{Lexeme, ParsedLine, Token, lex, parse, parse_for_pc};

#[derive(Debug)]
pub struct Line {
    text: Box<[u8]>,
    parsed: OnceCell<ParsedLine>,
}

impl Line {
    pub fn new(text: &[u8]) -> Line {
        Line {
            text: text.into(),
            parsed: OnceCell::new(),
        }
    }

    /// What follows the line number and its one space. Spans count from here.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn parsed(&self) -> &ParsedLine {
        self.parsed.get_or_init(|| parse(&self.text))
    }

    /// The same text, as a machine reads it that lacks the Tandy's forms.
    pub fn for_pc(&self) -> Line {
        Line {
            text: self.text.clone(),
            parsed: parse_for_pc(&self.text).into(),
        }
    }

    /// Whether the two differ at most in spacing, case and the spelling of numbers.
    pub fn means_the_same(&self, other: &Line) -> bool {
        self == other || self.meaning().eq(other.meaning())
    }

    fn meaning(&self) -> impl Iterator<Item = (Token, Vec<u8>)> {
        lex(&self.text).into_iter().map(|Lexeme { token, span }| {
            let spelling = &self.text[span.range()];
            let essence = match token {
                Token::Name | Token::Number => crunch(spelling),
                Token::String => spelling.to_vec(),
                Token::Verbatim => spelling.trim_ascii().to_vec(),
                _ => Vec::new(),
            };
            (token, essence)
        })
    }

    /// The whole line, as it is listed.
    pub fn numbered(&self, number: u16) -> Vec<u8> {
        let gap = if self.text.starts_with(b"\t") {
            ""
        } else {
            " "
        };
        [format!("{number}{gap}").as_bytes(), &self.text].concat()
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Line) -> bool {
        self.text == other.text
    }
}

impl Eq for Line {}

/// Parts a typed line into its number, if it has one, and its text, and holds both to their limits.
pub fn split_number(typed: &[u8]) -> Result<(Option<u16>, &[u8])> {
    let typed = typed.trim_ascii_start();
    let (digits, text) = typed.split_at(typed.iter().take_while(|b| b.is_ascii_digit()).count());
    let text = text.strip_prefix(b" ").unwrap_or(text);
    if text.len() > limits::LINE_LENGTH {
        return Err(line_too_long());
    }
    match String::from_utf8_lossy(digits).parse() {
        _ if digits.is_empty() => Ok((None, text)),
        Ok(number) if number <= limits::LAST_LINE_NUMBER => Ok((Some(number), text)),
        _ => Err(number_too_high(typed)),
    }
}

pub fn line_too_long() -> Error {
    let limit = limits::LINE_LENGTH;
    error!(
        LINE_TOO_LONG,
        "the line is past the limit of {limit} characters"
    )
}

pub fn number_too_high(line: &[u8]) -> Error {
    let digits = line
        .iter()
        .take(20)
        .take_while(|byte| byte.is_ascii_digit());
    let digits: String = digits.map(|&digit| char::from(digit)).collect();
    let last = limits::LAST_LINE_NUMBER;
    error!(SYNTAX, "line number {digits} is past the limit of {last}")
}
