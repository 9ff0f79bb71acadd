//! Evidence about a number that may start a line: what follows it, and whether it is in order.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::Range;

use super::wording::{PROSE, score, starts_like_code, starts_midway, starts_with_statement};
use crate::listing::lookalikes::as_digits;

/// How far to read on for a line's first statement.
const STATEMENT_REACH: usize = 255;
/// How many later numbers have a say in the order, and within how many bytes.
const WITNESSES: (usize, usize) = (4, 1024);

#[derive(Clone)]
pub struct Number<'a> {
    text: &'a [u8],
    pub value: u32,
    pub digits: Range<usize>,
    pub position: Position,
    /// It is spelt with letters, as in `l0` and `2O`.
    pub is_misread: bool,
    order: OnceCell<bool>,
}

/// The numbers of the lines so far. The last may be a misprint.
#[derive(Clone, Copy, Default)]
pub struct Above {
    pub last: Option<u32>,
    last_in_order: Option<u32>,
}

impl Above {
    pub fn after(self, line: &Number<'_>) -> Above {
        let last = Some(line.value);
        let last_in_order = if line.is_in_order(self) {
            last
        } else {
            self.last_in_order.or(last)
        };
        Above {
            last,
            last_in_order,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    HeadsRow,
    /// After nothing but bullets or marks of quotation.
    InMargin,
    Buried,
}

/// How much the text after a number looks like a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Prose,
    Garbled,
    /// It starts like a statement, which may be a faulty one.
    Code,
}

pub fn is_numbered(row: &[u8]) -> bool {
    row.trim_ascii_start()
        .first()
        .is_some_and(u8::is_ascii_digit)
}

fn first_row(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == b'\n').next().unwrap_or(text)
}

/// The numbers in a stretch of the text that stand apart from what is before them.
pub fn numbers(text: &[u8], range: Range<usize>) -> impl Iterator<Item = Number<'_>> {
    range.filter_map(|at| Number::at(text, at))
}

impl<'a> Number<'a> {
    fn at(text: &'a [u8], at: usize) -> Option<Number<'a>> {
        let (before, rest) = text.split_at(at);
        if !rest[0].is_ascii_alphanumeric()
            || !before
                .last()
                .is_none_or(|last| b" \t\n\":;)".contains(last))
        {
            return None;
        }
        let follows_only = |signs: &[u8]| {
            before
                .iter()
                .rfind(|byte| !signs.contains(byte))
                .is_none_or(|&last| last == b'\n')
        };
        let position = match follows_only(b" \t") {
            true => Position::HeadsRow,
            false if !rest[0].is_ascii_digit() => return None,
            false if follows_only(b" \t>|*-") => Position::InMargin,
            false => Position::Buried,
        };
        let word = &rest[..rest
            .iter()
            .take(6)
            .take_while(|b| b.is_ascii_alphanumeric())
            .count()];
        let may_be_misread =
            position == Position::HeadsRow && word.len() > 1 && rest[word.len()] == b' ';
        let mended = may_be_misread.then(|| as_digits(word)).flatten();
        let mended = mended.filter(|_| starts_like_code(rest[word.len()..].trim_ascii_start()));
        let digits = mended.as_ref().map_or(rest, String::as_bytes).iter();
        let digits = digits.map_while(|&byte| char::from(byte).to_digit(10));
        Some(Number {
            text,
            value: digits
                .clone()
                .reduce(|value, digit| value.saturating_mul(10).saturating_add(digit))?,
            digits: at..at + digits.count(),
            position,
            is_misread: mended.is_some(),
            order: OnceCell::new(),
        })
    }

    fn following(&self) -> &'a [u8] {
        let after = &self.text[self.digits.end..];
        &after[..after.len().min(STATEMENT_REACH)]
    }

    /// The start of what would be its line, with a line feed at each row's end.
    /// A page header, which stands between blank rows, may come first.
    pub fn after(&self) -> &'a [u8] {
        let after = self.following().trim_ascii_start();
        let (row, rest) = after.split_at(first_row(after).len());
        match self.row_ends() > 1
            && rest.starts_with(b"\n\n")
            && score(row) <= 0
            && !starts_like_code(row)
        {
            true => rest.trim_ascii_start(),
            false => after,
        }
    }

    /// The line feeds between it and the next text.
    pub fn row_ends(&self) -> usize {
        let blanks = self
            .following()
            .iter()
            .take_while(|b| b.is_ascii_whitespace());
        blanks.filter(|&&byte| byte == b'\n').count()
    }

    /// Whether a sign follows without a blank, as in the rest of a list or a sum.
    pub fn has_sign(&self) -> bool {
        let next = self.text[self.digits.end];
        !next.is_ascii_alphabetic() && !b" \t\n:?'".contains(&next)
    }

    pub fn is_glued(&self) -> bool {
        !self.text[self.digits.end].is_ascii_whitespace()
    }

    fn follows_sign(&self) -> bool {
        let before = self.text[..self.digits.start].trim_ascii_end();
        self.position != Position::InMargin
            && before
                .last()
                .is_some_and(|last| b",=<>+-/^(".contains(last))
    }

    /// Whether prose names it, as in "line 20".
    pub fn is_mentioned(&self) -> bool {
        let before = self.text[..self.digits.start].trim_ascii_end();
        let ends = [&b"ine"[..], b"ines", b"age"];
        self.position == Position::Buried && ends.iter().any(|end| before.ends_with(end))
    }

    pub fn look(&self) -> Look {
        let after = self.after();
        let row = first_row(after);
        let in_capitals = row.iter().take(2).all(|byte| !byte.is_ascii_lowercase());
        match starts_like_code(after) {
            true if in_capitals || score(row) > PROSE => Look::Code,
            _ if score(row) <= PROSE || after.is_empty() => Look::Prose,
            _ if starts_midway(after) && score(row) < 0 => Look::Prose,
            _ => Look::Garbled,
        }
    }

    /// Whether the rest of its row is words rather than code, however few.
    pub fn has_words(&self) -> bool {
        self.look() < Look::Code && score(first_row(self.after())) < 0
    }

    /// How the number that heads the next row stands to this one, if there is one.
    pub fn next_row(&self) -> Option<Ordering> {
        let next = self.digits.end + first_row(&self.text[self.digits.end..]).len() + 1;
        let row = self
            .text
            .get(next..)
            .map_or(0, |rest| first_row(rest).len());
        let first = numbers(self.text, next..next + row).next()?;
        (first.position == Position::HeadsRow).then(|| first.value.cmp(&self.value))
    }

    pub fn has_statement(&self) -> bool {
        self.look() == Look::Code && starts_with_statement(self.after())
    }

    /// Whether it comes after the lines above, and before those below.
    /// One later number that heads a row is enough to speak against it, or two others.
    pub fn is_in_order(&self, above: Above) -> bool {
        *self.order.get_or_init(|| self.fits_after(above))
    }

    fn fits_after(&self, above: Above) -> bool {
        let floor = [above.last, above.last_in_order]
            .into_iter()
            .find(|&floor| floor < Some(self.value));
        let Some(floor) = floor.filter(|_| above.last != Some(self.value)) else {
            return false;
        };
        let heads_code = self.position == Position::HeadsRow
            && self.row_ends() == 0
            && starts_like_code(self.after());
        if heads_code && self.next_row() == Some(Ordering::Greater) {
            return true;
        }
        let end = self.text.len().min(self.digits.end + WITNESSES.1);
        let later = numbers(self.text, self.digits.end..end).filter(|later| {
            Some(later.value) > floor && !later.follows_sign() && starts_like_code(later.after())
        });
        let against = later
            .take(WITNESSES.0)
            .filter(|later| later.value <= self.value);
        let weight =
            |later: Number<'_>| match later.position == Position::Buried || later.row_ends() > 0 {
                true => 1,
                false => 2,
            };
        against.map(weight).sum::<u32>() < 2
    }
}
