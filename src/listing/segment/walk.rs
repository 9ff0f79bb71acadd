//! Goes through the rows, and cuts them into pieces that start a line, go on with one, or are set aside.

use std::ops::Range;

use super::buried::{self, Verdict};
use super::guide::Guide;
use super::joint::{Break, Gap, Joint};
use super::number::{Above, Look, Number, Position, is_numbered, numbers};
use super::pieces::{Piece, Role, Segments};
use super::policy::{Below, Head, Policy};
use super::wording::{
    PROSE, has_lower_case, is_block_word, is_ornament, is_screen_word, is_statement, score,
};
use super::wrapping::Wrapping;
use crate::language::limits;
use crate::listing::decode::{RowEnd, Text};
use crate::listing::zones::{Zone, has_odd_quotes};

/// The rows that a page break may put into a line. After more, the line is over.
const PAGE_BREAK_ROWS: usize = 4;
/// The rows within which a wrapped string must close.
const STRING_ROWS: usize = 8;
/// The rows and buried numbers of one line that are weighed by parsing. A bound keeps loading linear.
const WEIGHINGS: usize = 48;

struct Walk<'a> {
    text: &'a Text,
    policy: Policy,
    guide: Guide<'a>,
    wrapping: Wrapping,
    /// The ends of a row that lie inside a line in this file.
    inner_ends: Vec<RowEnd>,
    above: Above,
    open: Option<Open>,
    /// Where a number was last left in text. To the end of that line, no number is sure.
    last_in_text: Option<usize>,
    found: Segments,
}

/// The line that the next row may go on with.
struct Open {
    number: u32,
    text: Vec<u8>,
    first_piece: usize,
    first_row: usize,
    last_row: usize,
    /// The rows of text that were set aside since `last_row`.
    skipped: usize,
    weighings: usize,
}

pub fn walk(text: &Text, policy: Policy, guide: Guide<'_>) -> Segments {
    let count = |kind: RowEnd| text.ends.iter().filter(|&&end| end == kind).count();
    let inner_ends = [
        (
            RowEnd::LfCr,
            count(RowEnd::LfCr) + count(RowEnd::None) < text.ends.len(),
        ),
        (RowEnd::Lf, count(RowEnd::CrLf) >= count(RowEnd::Lf)),
    ];
    let mut walk = Walk {
        text,
        policy,
        guide,
        wrapping: Wrapping::of(text),
        inner_ends: inner_ends
            .iter()
            .filter(|end| end.1)
            .map(|end| end.0)
            .collect(),
        above: Above::default(),
        open: None,
        last_in_text: None,
        found: Segments::default(),
    };
    for row in (0..text.ends.len()).filter(|&row| !text.row(row).trim_ascii().is_empty()) {
        walk.take_row(row);
    }
    walk.found
}

impl<'a> Walk<'a> {
    fn take_row(&mut self, row: usize) {
        let (bytes, range) = (&self.text.bytes[..], self.text.range(row));
        if let Some(feeds) = self.feeds_before(row) {
            return self.extend(row, range, Gap::Feeds(feeds));
        }
        let mut numbers = numbers(bytes, range.clone()).peekable();
        let mut head = numbers
            .next_if(|first| first.position != Position::Buried && self.starts_line(row, first));
        let mut start = head.as_ref().map_or(range.start, |head| head.digits.start);
        let mut weighings = 0;
        for number in numbers.filter(|number| number.position != Position::HeadsRow) {
            if number.digits.start - start > limits::LINE_LENGTH || weighings > WEIGHINGS {
                break;
            }
            let before = start..start + bytes[start..number.digits.start].trim_ascii_end().len();
            if self.is_candidate(head.as_ref(), &number) {
                weighings += 1;
                if self.is_buried(row, head.as_ref(), &bytes[before.clone()], &number) {
                    self.take(row, head, before, true);
                    (start, head, weighings) = (number.digits.start, Some(number), 0);
                }
            }
        }
        self.take(row, head, start..range.end, false);
    }

    /// How many of the original's own breaks lie between the open line and this row, if nothing else does.
    fn feeds_before(&self, row: usize) -> Option<u16> {
        let open = self.open.as_ref().filter(|open| open.skipped == 0)?;
        let is_inner = match &self.text.ends[open.last_row..row] {
            [RowEnd::Lf] => !is_numbered(self.text.row(row)),
            ends => ends.iter().all(|&end| end == RowEnd::LfCr),
        };
        let feeds = (row - open.last_row).min(limits::LINE_LENGTH + 1) as u16;
        (is_inner && self.inner_ends.contains(&self.text.ends[open.last_row])).then_some(feeds)
    }

    fn joint<'b>(&'b self, row: usize, piece: &'b [u8]) -> Option<Joint<'b>> {
        let open = self.open.as_ref()?;
        let (above, below) = (self.text.row(open.last_row), self.text.row(row));
        let hangs =
            self.wrapping.hangs(below) && !self.wrapping.hangs(self.text.row(open.first_row));
        let between = match row - open.last_row {
            _ if open.skipped > 0 => Break::Text,
            2.. => Break::BlankRow,
            _ if self.wrapping.is_cut(above) || hangs && is_numbered(below) => Break::Cut,
            _ if hangs || self.wrapping.had_no_room(above, below) => Break::Wrap,
            _ => Break::Plain,
        };
        Some(Joint::new(
            &open.text,
            piece,
            between,
            open.weighings < WEIGHINGS,
        ))
    }

    fn starts_line(&self, row: usize, number: &Number<'_>) -> bool {
        if self
            .policy
            .is_plain_line(number, number.is_in_order(self.above))
        {
            return true;
        }
        let goes_on = |open: &Open| {
            self.guide
                .goes_on(open.number, &open.text, self.text.row(row))
        };
        if self.open.as_ref().and_then(goes_on) == Some(true) && number.look() < Look::Code {
            return false;
        }
        self.policy.starts_line(&Head {
            number,
            is_in_order: number.is_in_order(self.above),
            joint: self.joint(row, self.text.row(row)),
            below: &|| self.below(row),
        })
    }

    fn is_candidate(&self, head: Option<&Number<'_>>, number: &Number<'_>) -> bool {
        let above = head.map_or(self.above, |head| self.above.after(head));
        above.last < Some(number.value)
            && number.value <= limits::LAST_LINE_NUMBER.into()
            && !number.is_mentioned()
            && number.look() == Look::Code
            && number.is_in_order(above)
    }

    /// Whether a line starts at this number. `before` is the piece that would end there.
    fn is_buried(
        &mut self,
        row: usize,
        head: Option<&Number<'_>>,
        before: &[u8],
        number: &Number<'_>,
    ) -> bool {
        let (outer, line, line_start) = match (head, &self.open) {
            (Some(head), _) => (
                head.value,
                before[head.digits.len()..].to_vec(),
                head.digits.start,
            ),
            (None, Some(open))
                if let Some(gap) = self.gap_before(row, before, Below::LINE_IN_ROW) =>
            {
                let mut line = open.text.clone();
                gap.join(&mut line, before);
                (
                    open.number,
                    line,
                    self.found.pieces[open.first_piece].range.start,
                )
            }
            // A listing may start in the row of its caption.
            _ => {
                let is_apart = number.row_ends() == 0 && !number.is_glued() && !is_ornament(before);
                return self.policy == Policy::Article && is_apart && number.has_statement();
            }
        };
        let Some(verdict) = buried::weigh(&line, number, &self.text.bytes) else {
            return false;
        };
        let is_sure = verdict == Verdict::Sure && self.last_in_text < Some(line_start);
        if !is_sure && !number.has_statement() {
            return self
                .guide
                .goes_on(outer, &line, &self.text.bytes[number.digits.clone()])
                == Some(false);
        }
        let starts = self.guide.parts(outer, &line, number.value as u16, is_sure);
        if !starts {
            self.found
                .doubts
                .push((number.digits.start, number.value as u16));
            self.found.tally.doubts += 1;
            self.last_in_text = self
                .last_in_text
                .max((verdict == Verdict::InText).then_some(number.digits.start));
        }
        starts
    }

    /// How a piece goes on with the open line, if it does.
    fn gap_before(&self, row: usize, piece: &[u8], below: Below) -> Option<Gap> {
        let (open, joint) = (self.open.as_ref()?, self.joint(row, piece)?);
        // The typed copy can speak for a row, but never against one that reads as code.
        let continues = match self.guide.goes_on(open.number, &open.text, piece) {
            Some(true) => true,
            Some(false) if joint.zone != Zone::Code && !joint.is_code() && !below.is_line => false,
            _ => self.policy.continues(&joint, below),
        };
        let blanks = self
            .wrapping
            .blanks(self.text.row(open.last_row), self.text.row(row));
        continues.then(|| joint.gap(blanks.min(limits::LINE_LENGTH) as u16))
    }

    fn below(&self, row: usize) -> Below {
        let rows = (row + 1..self.text.ends.len()).take(STRING_ROWS);
        let is_blank = |&row: &usize| self.text.row(row).trim_ascii().is_empty();
        let starts_line = |row: usize| {
            let first = numbers(&self.text.bytes, self.text.range(row)).next();
            is_numbered(self.text.row(row))
                && first.is_some_and(|first| {
                    Some(first.value) > self.above.last && first.look() == Look::Code
                })
        };
        let mut paragraph = rows
            .clone()
            .take_while(|row| !is_blank(row) && !starts_line(*row));
        Below {
            is_line: rows
                .clone()
                .find(|row| !is_blank(row))
                .is_some_and(starts_line),
            shares_row: false,
            closes_string: has_odd_quotes(self.text.row(row))
                || paragraph.any(|row| self.text.row(row).contains(&b'"')),
        }
    }

    fn take(
        &mut self,
        row: usize,
        head: Option<Number<'_>>,
        range: Range<usize>,
        shares_row: bool,
    ) {
        let piece = &self.text.bytes[range.clone()];
        if let Some(number) = head {
            return self.start(row, &number, range);
        }
        let below = match shares_row {
            true => Below::LINE_IN_ROW,
            false if self.open.is_some() => self.below(row),
            false => Below::default(),
        };
        let gap = self.gap_before(row, piece, below);
        self.count_unnumbered(row, piece, gap);
        match gap {
            Some(gap) => self.extend(row, range, gap),
            None => self.set_aside(range),
        }
    }

    fn count_unnumbered(&mut self, row: usize, piece: &[u8], gap: Option<Gap>) {
        let is_stray = match gap {
            _ if is_block_word(piece.trim_ascii()) => true,
            Some(Gap::Colon) => true,
            Some(_) => self.joint(row, piece).is_some_and(|joint| joint.is_stray()),
            None => {
                self.found.tally.strays < limits::LAST_LINE_NUMBER.into()
                    && is_statement(piece.trim_ascii())
            }
        };
        let tally = &mut self.found.tally;
        if is_stray {
            tally.strays += 1;
            tally.strays_above += usize::from(tally.lines == 0);
            tally.first_stray.get_or_insert(row + 1);
        } else if gap.is_none()
            && !is_ornament(piece)
            && has_lower_case(piece)
            && score(piece) <= PROSE
        {
            tally.prose_rows += 1;
        }
    }

    fn start(&mut self, row: usize, number: &Number<'_>, range: Range<usize>) {
        let is_buried = number.position == Position::Buried;
        let tally = &mut self.found.tally;
        tally.lines += 1;
        tally.buried += usize::from(is_buried);
        let is_sentence =
            self.text.bytes[range.clone()].ends_with(b".") && number.look() == Look::Prose;
        tally.prose_rows +=
            usize::from(is_sentence && number.next_row().is_none_or(|next| next.is_le()));
        let rest = &self.text.bytes[number.digits.end..range.end];
        self.above = self.above.after(number);
        self.open = Some(Open {
            number: number.value,
            text: rest.strip_prefix(b" ").unwrap_or(rest).to_vec(),
            first_piece: self.found.pieces.len(),
            first_row: row,
            last_row: row,
            skipped: 0,
            weighings: 0,
        });
        let digits = number.digits.len().min(20) as u8;
        let role = Role::Starts {
            number: number.value,
            digits,
            is_buried,
        };
        self.found.pieces.push(Piece { range, role });
        self.hold_to_limits();
    }

    fn extend(&mut self, row: usize, range: Range<usize>, gap: Gap) {
        if let Some(open) = &mut self.open {
            gap.join(&mut open.text, &self.text.bytes[range.clone()]);
            (open.last_row, open.skipped) = (row, 0);
            open.weighings += 1;
        }
        let role = Role::Continues(gap);
        self.found.pieces.push(Piece { range, role });
        self.hold_to_limits();
    }

    fn hold_to_limits(&mut self) {
        let is_oversized = |open: &mut Open| {
            open.text.len() > limits::LINE_LENGTH || open.number > limits::LAST_LINE_NUMBER.into()
        };
        let oversized = self.open.take_if(is_oversized);
        self.found
            .oversized
            .extend(oversized.map(|open| open.first_piece));
    }

    fn set_aside(&mut self, range: Range<usize>) {
        let starts_sample = is_screen_word(self.text.bytes[range.clone()].trim_ascii());
        self.open.take_if(|open| {
            open.skipped += 1;
            open.skipped > PAGE_BREAK_ROWS || starts_sample
        });
        let role = Role::Aside;
        self.found.pieces.push(Piece { range, role });
    }
}
