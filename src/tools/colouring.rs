//! What each part of a line is, for whatever shows it in colour.

use std::ops::Range;

use crate::language::syntax::{Keyword, Token, lex};

#[derive(Clone, Copy)]
pub enum Role {
    Keyword,
    LineNumber,
    Number,
    String,
    Remark,
}

/// The parts of a whole line, with its number if it has one, in order. Names and signs are left out.
/// The ranges count whatever units the line is given in.
pub fn roles(line: impl IntoIterator<Item = u32>) -> Vec<(Range<usize>, Role)> {
    // Only ASCII means anything to the lexer, so one byte can stand for each unit.
    let byte = |unit| u8::try_from(unit).unwrap_or(u8::MAX);
    let bytes: Vec<u8> = line.into_iter().map(byte).collect();
    let is_in_number = |byte: &&u8| byte.is_ascii_digit() || **byte == b' ';
    let start = bytes.iter().take_while(is_in_number).count();
    let mut roles = vec![(0..start, Role::LineNumber)];
    let mut in_remark = false;
    for lexeme in lex(&bytes[start..]) {
        in_remark |= matches!(
            lexeme.token,
            Token::Keyword(Keyword::Rem | Keyword::Apostrophe)
        );
        let role = match lexeme.token {
            _ if in_remark => Role::Remark,
            Token::Keyword(_) => Role::Keyword,
            Token::LineNumber(_) => Role::LineNumber,
            Token::Number => Role::Number,
            Token::String | Token::Verbatim => Role::String,
            Token::Name | Token::Symbol(_) => continue,
        };
        let span = lexeme.span.range();
        roles.push((start + span.start..start + span.end, role));
    }
    roles.retain(|(range, _)| !range.is_empty());
    roles
}
