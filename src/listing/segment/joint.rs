//! Evidence about a row that may be the rest of the line above.

use super::wording::{
    CODE, breaks_off, faults, has_lower_case, is_ornament, is_screen_word, is_sound_so_far,
    is_statement, reach, score, starts_like_code, starts_midway,
};
use crate::language::syntax::{Keyword, Token, lex};
use crate::listing::zones::{Zone, colons, last_statement, zone_after};

/// The longest joined statement that is weighed by parsing it. A bound keeps loading linear.
const WEIGHED_LENGTH: usize = 512;

/// What lies between the line so far and the row, from the closest tie to the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    /// The row above was cut at the edge of the screen or the paper.
    Cut,
    /// The row's first word had no room on the row above, or the row hangs as wrapped ones do.
    Wrap,
    Plain,
    BlankRow,
    /// Rows that are no part of the listing, such as a page header.
    Text,
}

/// What goes between the line and the row when they are joined.
#[derive(Clone, Copy)]
pub enum Gap {
    Blanks(u16),
    /// The row is a whole statement that lacks a number.
    Colon,
    /// The original's own breaks inside a line.
    Feeds(u16),
}

impl Gap {
    /// Adds the row to the line, and tells where the part that was kept starts in each of them.
    pub fn join(self, line: &mut Vec<u8>, row: &[u8]) -> (usize, usize) {
        let (filler, count, kept) = match self {
            Gap::Feeds(count) => (b'\n', count, row),
            Gap::Blanks(count) => (b' ', count, row.trim_ascii_start()),
            Gap::Colon => (b':', 1, row.trim_ascii_start()),
        };
        if filler != b'\n' {
            line.truncate(line.trim_ascii_end().len());
        }
        line.resize(line.len() + usize::from(count), filler);
        line.extend(kept);
        (line.len() - kept.len(), row.len() - kept.len())
    }
}

pub struct Joint<'a> {
    /// The last statement so far. A fault before that says nothing about the row.
    pub statement: &'a [u8],
    /// Without the blanks around it.
    pub row: &'a [u8],
    /// The zone that the statement ends in.
    pub zone: Zone,
    pub between: Break,
    /// Whether the statement is short enough, in bytes and in rows, to be parsed again.
    is_weighed: bool,
}

impl<'a> Joint<'a> {
    pub fn new(line: &'a [u8], row: &'a [u8], between: Break, is_weighed: bool) -> Joint<'a> {
        let statement = last_statement(line).trim_ascii_end();
        Joint {
            statement,
            row: row.trim_ascii(),
            zone: zone_after(statement),
            between,
            is_weighed: is_weighed && statement.len() + row.len() <= WEIGHED_LENGTH,
        }
    }

    fn joined(&self, gap: &[u8]) -> Vec<u8> {
        [self.statement, gap, self.row].concat()
    }

    pub fn adjoins(&self) -> bool {
        self.between <= Break::Plain
    }

    pub fn score(&self) -> i32 {
        score(self.row)
    }

    /// A rule, a page number, or the RUN before a sample of the output.
    pub fn is_furniture(&self) -> bool {
        is_ornament(self.row) || is_screen_word(self.row) || self.is_number()
    }

    pub fn is_number(&self) -> bool {
        self.row.iter().all(u8::is_ascii_digit)
    }

    pub fn is_code(&self) -> bool {
        self.score() >= CODE
            || self.is_bound() && self.score() >= 0
            || self.is_statement() && (self.score() >= 0 || self.has_same_style())
    }

    pub fn is_statement(&self) -> bool {
        self.is_weighed && is_statement(self.row)
    }

    /// Whether the row starts with what cannot start a statement.
    pub fn is_bound(&self) -> bool {
        starts_midway(self.row)
    }

    /// Whether the line cannot end where it stands.
    pub fn breaks_off(&self) -> bool {
        self.is_weighed && breaks_off(self.statement)
    }

    /// Whether the line could end here, but few do.
    pub fn is_unfinished(&self) -> bool {
        let ends_open = self
            .statement
            .last()
            .is_none_or(|last| b":;,".contains(last));
        self.zone != Zone::Remark && (ends_open || self.zone == Zone::String || self.breaks_off())
    }

    pub fn closes_string(&self) -> bool {
        self.zone == Zone::String && zone_after(&self.joined(b" ")) != Zone::String
    }

    /// Whether the statement reads on into the row without a fault, with or without a blank between them.
    pub fn reads_on(&self) -> bool {
        self.reads_on_after(b" ") || self.reads_on_after(b"")
    }

    pub fn reads_on_after(&self, gap: &[u8]) -> bool {
        let joined = self.joined(gap);
        let end = colons(&joined).find(|&at| at > self.statement.len() + 1);
        self.is_weighed
            && end.map_or_else(
                || is_sound_so_far(&joined),
                |end| faults(&joined[..end]) == 0,
            )
    }

    /// Whether the statement has a fault that the row removes.
    pub fn mends_line(&self) -> bool {
        self.is_weighed && faults(self.statement) > 0 && self.reads_on()
    }

    /// Whether the row has a fault that the statement removes.
    pub fn mends_row(&self) -> bool {
        self.is_weighed && faults(self.row) > 0 && self.reads_on()
    }

    /// `CLS` and `X=1` would read on as `CLS X=1`, but nobody means that.
    fn stands_apart(&self) -> bool {
        let is_assignment = self.is_statement() && lex(self.row)[0].token == Token::Name;
        self.is_weighed
            && !self.is_unfinished()
            && !self.mends_line()
            && (is_assignment || !is_sound_so_far(&self.joined(b" ")))
    }

    /// Whether the row is code that has nothing to do with the line, as in a BASIC without numbers.
    pub fn is_stray(&self) -> bool {
        let is_apart = || match self.zone {
            Zone::Code => self.stands_apart(),
            Zone::Data | Zone::Remark => self.is_statement(),
            Zone::String => false,
        };
        self.between >= Break::Plain
            && starts_like_code(self.row)
            && (!self.is_weighed || is_apart())
    }

    /// Whether the row is in lower case only if the statement is.
    pub fn has_same_style(&self) -> bool {
        has_lower_case(self.statement) || !has_lower_case(self.row) || !self.row.contains(&b' ')
    }

    pub fn is_in_capitals(&self) -> bool {
        !has_lower_case(self.statement) && !has_lower_case(self.row)
    }

    /// How to join them, if the page shows this many blanks at the break.
    pub fn gap(&self, blanks: u16) -> Gap {
        let (shown, other): (&[u8], &[u8]) = if blanks == 0 {
            (b"", b" ")
        } else {
            (b" ", b"")
        };
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b".$%!#(&".contains(byte);
        let may_split_word = self.statement.last().is_some_and(is_in_word)
            && self.row.first().is_some_and(is_in_word);
        if self.statement.is_empty() {
            Gap::Blanks(0)
        } else if self.between == Break::Cut || self.zone != Zone::Code || !self.is_weighed {
            Gap::Blanks(blanks)
        } else if self.is_statement() && self.stands_apart() {
            Gap::Colon
        } else if may_split_word
            && (self.splits_keyword() || reach(&self.joined(other)) > reach(&self.joined(shown)))
        {
            Gap::Blanks(other.len() as u16)
        } else {
            Gap::Blanks(blanks)
        }
    }

    /// Whether the last word above and the first one below are halves of a keyword.
    fn splits_keyword(&self) -> bool {
        let is_sign = |byte: &u8| !byte.is_ascii_alphabetic();
        let first = self.statement.rsplit(is_sign).next().unwrap_or_default();
        let second = self.row.split(is_sign).next().unwrap_or_default();
        let is_keyword = |end: &&[u8]| Keyword::from_word(&[first, second, end].concat()).is_some();
        !first.is_empty() && !second.is_empty() && [&b""[..], b"$", b"("].iter().any(is_keyword)
    }
}
