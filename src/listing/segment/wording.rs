//! Evidence from a stretch of text alone: whether it reads as BASIC or as prose.

use crate::language::limits;
use crate::language::syntax::{Keyword as K, StatementKind, parse};
use crate::listing::unglue::unglued;
use crate::listing::zones::{Zone, zone_after};

/// The [`score`] from which text reads as code. One `=` or one string reaches it.
pub const CODE: i32 = 3;
/// The [`score`] from which text reads as prose. Two plain words reach it.
pub const PROSE: i32 = -4;

/// Above 0 for code and below 0 for prose. The insides of strings and remarks say nothing.
pub fn score(row: &[u8]) -> i32 {
    let quotes = row.contains(&b'"');
    let outside = row.split(|&byte| byte == b'"').step_by(2);
    let mut total = if quotes { CODE } else { 0 };
    for word in outside.flat_map(|part| part.split(u8::is_ascii_whitespace)) {
        if starts_remark(word) {
            return total + CODE;
        }
        total += word_score(word);
    }
    let ends_sentence = matches!(row.trim_ascii_end(), [.., last, b'.'] if *last != b'.');
    total - if ends_sentence && !quotes { CODE } else { 0 }
}

pub fn is_prose(row: &[u8]) -> bool {
    score(row) <= PROSE
}

/// An apostrophe after a letter is more likely part of a word.
fn starts_remark(word: &[u8]) -> bool {
    let mut statements = word.split(|&byte| byte == b':');
    let apostrophe = word.iter().position(|&byte| byte == b'\'');
    statements.any(|part| first_word(part).eq_ignore_ascii_case(b"REM"))
        || apostrophe.is_some_and(|at| !word[..at].last().is_some_and(u8::is_ascii_alphabetic))
}

fn word_score(word: &[u8]) -> i32 {
    let word = word.strip_prefix(b"(").unwrap_or(word);
    let closing = word
        .iter()
        .rev()
        .take_while(|byte| b".,;:!?)".contains(byte));
    let word = &word[..word.len() - closing.count()];
    let in_word = |byte: &u8| byte.is_ascii_alphabetic() || *byte > 127 || b"'-".contains(byte);
    let lower_case = has_lower_case(word);
    match word {
        [b'=' | b'<' | b'>' | b'+', ..] if word.len() <= 2 => CODE,
        [b'*' | b'/'] => 2,
        [] | [_] => 0,
        _ if !word.iter().any(u8::is_ascii_alphanumeric) => 0,
        _ if K::from_word(word).is_some() => i32::from(!lower_case),
        _ if word.iter().all(in_word) => -2 - i32::from(lower_case && word[0].is_ascii_uppercase()),
        _ if word.iter().any(|byte| b"=$(<>+*;:,".contains(byte)) => CODE,
        _ => 0,
    }
}

pub fn has_lower_case(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_lowercase)
}

fn first_word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|b| b.is_ascii_alphabetic()).count()]
}

/// Whether the text starts with a sign or a word that only the middle of a statement can have.
pub fn starts_midway(text: &[u8]) -> bool {
    let word = K::from_word(first_word(text));
    text.first()
        .is_some_and(|byte| b":;,=+-*/\\^<>()$".contains(byte))
        || matches!(word, Some(K::Then | K::Else | K::To | K::Step))
        || matches!(word, Some(K::And | K::Or | K::Xor | K::Mod))
}

/// Whether the text starts with what may follow a number within a statement, and also start one.
pub fn starts_with_jump(text: &[u8]) -> bool {
    let word = first_word(text).to_ascii_uppercase();
    matches!(&word[..], b"GOTO" | b"GOSUB" | b"GO") || text.starts_with(b"'")
}

/// Whether the text starts as a statement does: with a keyword, even one in capitals that is glued
/// on or slightly misspelt, or with a variable that is being set. This is quick, as it parses nothing.
pub fn starts_like_code(text: &[u8]) -> bool {
    let word = first_word(text);
    let name = text
        .iter()
        .take_while(|byte| byte.is_ascii_alphanumeric() || b".$%!#".contains(byte));
    let after_name = &text[name.count()..];
    let is_set = after_name.starts_with(b"(") || after_name.trim_ascii_start().starts_with(b"=");
    match text.first() {
        Some(b'?' | b'\'') => true,
        _ if word.is_empty() || starts_midway(text) => false,
        _ => is_set || K::from_word(word).is_some() || is_nearly_keyword(text),
    }
}

fn is_nearly_keyword(text: &[u8]) -> bool {
    let word = String::from_utf8_lossy(first_word(text));
    let is_glued = text
        .get(word.len())
        .is_some_and(|next| !next.is_ascii_whitespace());
    let is_near = |name: &str| {
        is_glued && word.starts_with(name)
            || name.len() > 3
                && word.len().abs_diff(name.len()) < 2
                && strsim::osa_distance(&word, name) == 1
    };
    word.len() > 1
        && !has_lower_case(word.as_bytes())
        && (word.starts_with("REM") || K::ALL.iter().any(|keyword| is_near(keyword.name())))
}

/// Whether the text starts with a whole statement. It may go on over wraps, and into further lines.
pub fn starts_with_statement(text: &[u8]) -> bool {
    /// Each end that is tried costs a parse.
    const ENDS: usize = 16;
    let may_end_at = |&at: &usize| {
        at > 0
            && matches!(
                text[at..],
                [] | [b'\n' | b':', ..] | [b' ', b'0'..=b'9', ..]
            )
    };
    let mut ends = (0..=text.len()).filter(may_end_at).take(ENDS);
    ends.any(|end| faults(&text[..end]) == 0)
}

/// The faults that would be left after loading.
pub fn faults(text: &[u8]) -> usize {
    match parse(text).faults.len() {
        0 => 0,
        _ if unglued(text).is_some() => 0,
        count => count,
    }
}

/// How many characters other than blanks stand before the first fault, and one more if there is none.
pub fn reach(text: &[u8]) -> usize {
    let fault = parse(text)
        .faults
        .first()
        .map(|fault| fault.span.range().start);
    let sound = &text[..fault.unwrap_or(text.len())];
    sound.iter().filter(|&&byte| byte != b' ').count() + usize::from(fault.is_none())
}

/// Whether the text has no fault, but perhaps for breaking off at its end.
pub fn is_sound_so_far(text: &[u8]) -> bool {
    reach(text) >= text.iter().filter(|&&byte| byte != b' ').count() || faults(text) == 0
}

/// Whether a statement stops where an operand or a line number must follow.
pub fn breaks_off(statement: &[u8]) -> bool {
    let text = statement.trim_ascii_end();
    if zone_after(text) != Zone::Code {
        return false;
    }
    let last_word = text.rsplit(|byte| !byte.is_ascii_alphabetic()).next();
    let last_word = last_word.unwrap_or_default().to_ascii_uppercase();
    let ends_in = |words: &[&str]| {
        words
            .iter()
            .any(|word| last_word.ends_with(word.as_bytes()))
    };
    let line = parse(text);
    let is_list = matches!(
        line.statements.last().map(|last| &last.kind),
        Some(StatementKind::On { .. })
    );
    line.faults
        .last()
        .is_some_and(|fault| fault.span.range().start == text.len())
        || text
            .last()
            .is_some_and(|last| b"=+-*/\\^<>(".contains(last) || is_list && *last == b',')
        || ends_in(&["THEN", "ELSE", "GOTO", "GOSUB"])
        || ends_in(&["TO", "STEP"]) && !line.faults.is_empty()
}

/// Whether the row would do something as a line of its own.
pub fn is_statement(row: &[u8]) -> bool {
    if row.len() > limits::LINE_LENGTH || !starts_like_code(row) || is_screen_word(row) {
        return false;
    }
    let line = parse(row);
    line.faults.is_empty() && !matches!(line.statements[0].kind, StatementKind::Remark)
}

/// Whether the row opens or closes one of QBasic's blocks.
pub fn is_block_word(row: &[u8]) -> bool {
    let words = ["CASE", "DECLARE", "DO", "ELSEIF", "LOOP", "SELECT", "SUB"];
    words.iter().any(|word| first_word(row) == word.as_bytes())
}

/// What a capture of the screen shows around a listing.
pub fn is_screen_word(row: &[u8]) -> bool {
    let words = ["RUN", "LIST", "NEW", "OK", "READY", "READY."];
    words
        .iter()
        .any(|word| row.eq_ignore_ascii_case(word.as_bytes()))
}

/// A rule, a Markdown fence, a page number between dashes, or a remark in the style of a script.
pub fn is_ornament(row: &[u8]) -> bool {
    let is_ruled = |sign: &u8| b"-=*_#~`".contains(sign);
    match row {
        [b'#'] | [b'#', b' ', ..] | [b'`', b'`', b'`', ..] => true,
        _ if row.contains(&b'"') => false,
        [first, second, third, ..] if first == second && first == third => is_ruled(first),
        [first, b' ', .., b' ', last] => first == last && is_ruled(first),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_and_prose_score_apart() {
        for code in [
            "A=1",
            r#"PRINT "it is a fine day""#,
            "x = y + bonus",
            "12,15,APPLE",
        ] {
            assert!(score(code.as_bytes()) >= CODE, "{code}");
        }
        for prose in [
            "The FOR loop on line 20 uses RND(1) to set X.",
            r#"Press the "j" key to go on"#,
            "IF YOU WANT TO PLAY",
            "(continued on page 42)",
        ] {
            assert!(score(prose.as_bytes()) < 0, "{prose}");
        }
    }

    #[test]
    fn a_keyword_alone_makes_no_statement() {
        for code in [
            "FOR I=1 TO\n10: X",
            "CLS 120 PRINT",
            "a=1\nThe end",
            "IF A THEN 20",
        ] {
            assert!(starts_with_statement(code.as_bytes()), "{code}");
        }
        for prose in [
            "FOR EACH PLAYER",
            "if you like",
            "end of the game",
            "POINTS",
            "",
        ] {
            assert!(!starts_with_statement(prose.as_bytes()), "{prose}");
        }
    }
}
