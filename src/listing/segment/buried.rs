//! Evidence about a number inside a row, where a scanner or a web page may have run two lines together.
//!
//! Tokens are no help: numbers swallow blanks, so `A=1 130 PRINT` holds 1130, and one lost quote
//! turns code into a string.

use super::number::{Number, is_numbered};
use super::wording::{breaks_off, faults};
use crate::language::syntax::{StatementKind, parse};
use crate::listing::zones::{Zone, has_odd_quotes, last_statement, zone_after};

/// How far to read on for the end of a line.
const LINE_REACH: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// The statement that holds the number is faulty, and the number ends it well.
    Sure,
    /// The code is sound as it stands, or a lost quote hides what is code.
    Doubtful,
    /// The number lies in a remark, a string or DATA, and so does what follows it.
    InText,
}

/// Whether a line starts at a number that is in order, and has code after it.
/// `line` is what would stand before it, and `text` is the whole file.
pub fn weigh(line: &[u8], number: &Number<'_>, text: &[u8]) -> Option<Verdict> {
    let statement = last_statement(line);
    let rest = rest_of_line(&text[number.digits.start..]);
    let lacks_quote = rest.len() < LINE_REACH && has_odd_quotes(rest);
    let whole = [statement, b" ", rest].concat();
    let is_open = !statement.trim_ascii_end().ends_with(b"\"");
    match zone_after(statement) {
        // A string that is closed in due course is no place for a line.
        Zone::String if is_open && has_odd_quotes(rest) => None,
        Zone::String if faults(&whole) == 0 && zone_after(&whole) != Zone::String => None,
        Zone::Code if breaks_off(statement) || line.trim_ascii().is_empty() => None,
        Zone::Code if is_ignored(statement) => Some(Verdict::InText),
        Zone::Code if lacks_quote || faults(&whole) == 0 => Some(Verdict::Doubtful),
        Zone::Code if faults(statement) == 0 || number.has_statement() => Some(Verdict::Sure),
        Zone::Code => None,
        Zone::String | Zone::Data | Zone::Remark => Some(Verdict::InText),
    }
}

/// Up to the next row that starts with a number.
fn rest_of_line(text: &[u8]) -> &[u8] {
    let text = &text[..text.len().min(LINE_REACH)];
    let ends_line = |&at: &usize| text[at] == b'\n' && is_numbered(&text[at..]);
    &text[..(0..text.len()).find(ends_line).unwrap_or(text.len())]
}

/// `GOSUB 100 DRAW BOX` is an old way to write a remark.
fn is_ignored(statement: &[u8]) -> bool {
    let statements = parse(statement).statements;
    statements.array_windows().any(|[jump, stray]| {
        matches!(jump.kind, StatementKind::Goto(_) | StatementKind::Gosub(_))
            && matches!(stray.kind, StatementKind::Broken(_))
    })
}
