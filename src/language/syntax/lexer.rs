//! Splits a line into tokens, the way GW-BASIC does when the line is entered.

use logos::{Lexer, Logos};

use super::keyword::Keyword;
use super::span::Span;
use crate::language::limits;
use crate::language::value::{Kind, parse_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword(Keyword),
    /// With its type sign, if it has one.
    Name,
    Number,
    /// A number after GOTO, THEN, ERL and their kin.
    LineNumber(u16),
    /// With its quotes; the closing one may be missing.
    String,
    /// What follows REM, ' or DATA.
    Verbatim,
    /// Any other byte.
    Symbol(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
}

/// What can be told from spelling alone. The rest depends on the token before.
#[derive(Logos)]
#[logos(utf8 = false)]
#[logos(skip br"[ \t\n\r]+")]
enum Shape {
    #[regex(br"[A-Za-z][A-Za-z0-9.]*")]
    Word,
    #[regex(br"[0-9.&]")]
    NumberStart,
    #[regex(br#""[^"]*"?"#)]
    String,
    #[token(b"?")]
    QuestionMark,
    #[token(b"'")]
    Apostrophe,
    #[regex(br#"[^ \t\n\rA-Za-z0-9.&"?']"#)]
    Symbol,
}

pub fn lex(text: &[u8]) -> Vec<Lexeme> {
    let mut lexer = Shape::lexer(text);
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let mut line_numbers = false;
    while let Some(shape) = lexer.next() {
        let mut start = lexer.span().start;
        let token = match shape.unwrap_or(Shape::Symbol) {
            Shape::Word => match glued_prefix(lexer.slice()) {
                Some(prefix) => {
                    let span = Span::from(start..start + prefix.name().len());
                    lexemes.push(Lexeme {
                        token: Token::Keyword(prefix),
                        span,
                    });
                    start = span.range().end;
                    if text[start].is_ascii_alphabetic() {
                        name(&mut lexer)
                    } else {
                        Token::Number
                    }
                }
                None => word(&mut lexer),
            },
            Shape::NumberStart => {
                let after_name = lexemes.last().is_some_and(|last| last.is_bare_name(text));
                number(&mut lexer, line_numbers, after_name)
            }
            Shape::String => Token::String,
            Shape::QuestionMark => Token::Keyword(Keyword::Print),
            Shape::Apostrophe => Token::Keyword(Keyword::Apostrophe),
            Shape::Symbol => Token::Symbol(text[start]),
        };
        let end = lexer.span().end;
        lexemes.push(Lexeme {
            token,
            span: Span::from(start..end),
        });
        match token {
            Token::Keyword(keyword) => line_numbers = keyword.takes_line_numbers(),
            Token::Name | Token::Symbol(b':') => line_numbers = false,
            _ => {}
        }
        if let Some(length) = verbatim_length(token, lexer.remainder()) {
            lexer.bump(length);
            lexemes.push(Lexeme {
                token: Token::Verbatim,
                span: Span::from(end..end + length),
            });
        }
    }
    lexemes
}

/// The line as LIST shows it: capitals outside strings and remarks, and PRINT for `?`.
pub fn upper_case(text: &[u8]) -> Vec<u8> {
    let mut listed = Vec::with_capacity(text.len());
    let mut copied = 0;
    for Lexeme { token, span } in lex(text) {
        let range = span.range();
        listed.extend(&text[copied..range.start]);
        copied = range.end;
        match (token, &text[range]) {
            (Token::String | Token::Verbatim, typed) => listed.extend(typed),
            (_, b"?") => {
                if listed.last().is_some_and(u8::is_ascii_alphanumeric) {
                    listed.push(b' ');
                }
                listed.extend(b"PRINT");
                if text.get(copied).is_some_and(continues_name) {
                    listed.push(b' ');
                }
            }
            (_, typed) => listed.extend(typed.to_ascii_uppercase()),
        }
    }
    listed.extend(&text[copied..]);
    listed
}

fn continues_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'.'
}

impl Lexeme {
    /// Whether this is a name without a type sign. The original does not convert a number after one.
    pub fn is_bare_name(&self, text: &[u8]) -> bool {
        self.token == Token::Name && continues_name(&text[self.span.range().end - 1])
    }
}

/// FN and USR are the only keywords that need no break after them.
fn glued_prefix(word: &[u8]) -> Option<Keyword> {
    [Keyword::Fn, Keyword::Usr].into_iter().find(|prefix| {
        let length = prefix.name().len();
        word.len() > length && word[..length].eq_ignore_ascii_case(prefix.name().as_bytes())
    })
}

fn word(lexer: &mut Lexer<'_, Shape>) -> Token {
    let mut spelling = String::from_utf8_lossy(lexer.slice()).to_ascii_uppercase();
    if spelling == "GO"
        && let Some((keyword, length)) = rest_of_go(lexer.remainder())
    {
        lexer.bump(length);
        return Token::Keyword(keyword);
    }
    if let Some(keyword) = Keyword::from_name(&spelling) {
        return Token::Keyword(keyword);
    }
    if let Some(&last @ (b'$' | b'(')) = lexer.remainder().first() {
        spelling.push(char::from(last));
        if let Some(keyword) = Keyword::from_name(&spelling) {
            lexer.bump(1);
            return Token::Keyword(keyword);
        }
    }
    name(lexer)
}

fn name(lexer: &mut Lexer<'_, Shape>) -> Token {
    if lexer
        .remainder()
        .first()
        .is_some_and(|&sigil| Kind::from_sigil(sigil).is_some())
    {
        lexer.bump(1);
    }
    Token::Name
}

/// GO TO takes any number of spaces and GO SUB just one. Only the plain GO TO needs a break after it.
fn rest_of_go(rest: &[u8]) -> Option<(Keyword, usize)> {
    let spaces = rest.iter().take_while(|&&byte| byte == b' ').count();
    let follows = |word: &[u8]| {
        let found = rest.get(spaces..spaces + word.len());
        found.is_some_and(|found| found.eq_ignore_ascii_case(word))
    };
    match spaces {
        1 if follows(b"SUB") => Some((Keyword::Gosub, 4)),
        1 if rest.get(3).is_some_and(continues_name) => None,
        1.. if follows(b"TO") => Some((Keyword::Goto, spaces + 2)),
        _ => None,
    }
}

fn number(lexer: &mut Lexer<'_, Shape>, line_numbers: bool, after_name: bool) -> Token {
    let text = &lexer.source()[lexer.span().start..];
    let (token, length) = match text[0] {
        b'.' if line_numbers || after_name => (Token::Symbol(b'.'), 1),
        b'0'..=b'9' if line_numbers => line_number(text),
        _ => (Token::Number, parse_number(text).1.max(1)),
    };
    lexer.bump(length - 1);
    token
}

/// Like every number, it may hold spaces. It stops short of a digit that would take it past 65529.
fn line_number(text: &[u8]) -> (Token, usize) {
    let (mut number, mut length) = (0, 0);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b' ' => {}
            b'0'..=b'9' if number <= limits::LAST_LINE_NUMBER / 10 => {
                number = number * 10 + u16::from(byte - b'0');
                length = at + 1;
            }
            _ => break,
        }
    }
    (Token::LineNumber(number), length)
}

fn verbatim_length(token: Token, rest: &[u8]) -> Option<usize> {
    let mut quoted = false;
    let in_data = |&&byte: &&u8| {
        quoted ^= byte == b'"';
        quoted || byte != b':'
    };
    match token {
        Token::Keyword(Keyword::Rem | Keyword::Apostrophe) => Some(rest.len()),
        Token::Keyword(Keyword::Data) => Some(rest.iter().take_while(in_data).count()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str) -> Vec<&str> {
        lex(text.as_bytes())
            .iter()
            .map(|lexeme| &text[lexeme.span.range()])
            .collect()
    }

    #[test]
    fn words_end_where_the_original_ends_them() {
        assert_eq!(pieces("print#1,a#"), ["print", "#", "1", ",", "a#"]);
        assert_eq!(pieces("X=1ELSE IFLAG"), ["X", "=", "1", "ELSE", "IFLAG"]);
        assert_eq!(
            pieces("FNA$(MID$(TAB("),
            ["FN", "A$", "(", "MID$", "(", "TAB("]
        );
        assert_eq!(
            pieces("go to 10:GO TOTAL"),
            ["go to", "10", ":", "GO", "TOTAL"]
        );
    }

    #[test]
    fn remarks_and_data_are_not_split() {
        assert_eq!(
            pieces(r#"DATA a,":":REM x:y"#),
            ["DATA", r#" a,":""#, ":", "REM", " x:y"]
        );
    }

    #[test]
    fn line_numbers_follow_their_keywords() {
        let tokens: Vec<Token> = lex(b"ERL=10 THEN A=20").iter().map(|l| l.token).collect();
        assert_eq!(
            (tokens[2], tokens[6]),
            (Token::LineNumber(10), Token::Number)
        );
    }

    #[test]
    fn listing_raises_code_only() {
        assert_eq!(upper_case(br#"?a;"b":rem c"#), br#"PRINT A;"b":REM c"#);
    }
}
