//! Syntax colouring, for the line being typed and for LIST.

use crate::language::syntax::{Keyword, Token, lex};

const KEYWORD: &str = "1;36";
const LINE_NUMBER: &str = "33";
const NUMBER: &str = "35";
const STRING: &str = "32";
const REMARK: &str = "2";

/// A whole line, with its number if it has one, in the colours of the user's theme.
pub fn coloured(line: &str) -> String {
    // Only ASCII means anything to the lexer, so one byte can stand for each character.
    let characters: Vec<char> = line.chars().collect();
    let byte = |&character: &char| u8::try_from(character).unwrap_or(u8::MAX);
    let bytes: Vec<u8> = characters.iter().map(byte).collect();
    let start = bytes
        .iter()
        .take_while(|byte| byte.is_ascii_digit() || **byte == b' ')
        .count();

    let mut out = String::new();
    let mut done = 0;
    let mut paint = |from: usize, to: usize, colour: &str| {
        out.extend(&characters[done..from]);
        if from < to {
            let text: String = characters[from..to].iter().collect();
            out.push_str(&format!("\x1b[{colour}m{text}\x1b[0m"));
        }
        done = to;
    };
    paint(0, start, LINE_NUMBER);
    let mut in_remark = false;
    for lexeme in lex(&bytes[start..]) {
        in_remark |= matches!(
            lexeme.token,
            Token::Keyword(Keyword::Rem | Keyword::Apostrophe)
        );
        let colour = match lexeme.token {
            _ if in_remark => REMARK,
            Token::Keyword(_) => KEYWORD,
            Token::LineNumber(_) => LINE_NUMBER,
            Token::Number => NUMBER,
            Token::String | Token::Verbatim => STRING,
            Token::Name | Token::Symbol(_) => continue,
        };
        let span = lexeme.span.range();
        paint(start + span.start, start + span.end, colour);
    }
    paint(bytes.len(), bytes.len(), "");
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_fall_on_their_tokens_after_wide_characters() {
        let shown = coloured("10 A$=\"é€\":goto 10 'x").replace("\x1b[0m", "}");
        assert_eq!(
            shown.replace("\x1b[", "{"),
            "{33m10 }A$={32m\"é€\"}:{1;36mgoto} {33m10} {2m'}{2mx}"
        );
    }
}
