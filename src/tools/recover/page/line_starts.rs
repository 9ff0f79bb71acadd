//! Which rows start a line. A wrapped row may start with digits too, and a worn number may not look like one.

use std::ops::Range;

use super::column::{ADJACENT, INDENTED, Row, SAME_CELL};
use crate::listing::Wrapping;
use crate::listing::{is_prose, starts_like_code, starts_mid_statement, starts_with_statement};
use crate::tools::recover::lattice::likeliest;
use crate::tools::recover::statistics::longest_increasing;

/// Between the numbers of two lines that nothing else shows to be neighbours.
const LONGEST_STEP: u32 = 100;

/// How many cells of each row are the number of a line that it starts. Most have none.
pub fn number_lengths(rows: &[Row], wrapping: &Wrapping) -> Vec<usize> {
    let hangs = wrapping.indent >= INDENTED;
    let reach = if hangs {
        wrapping.indent - SAME_CELL
    } else {
        f32::MAX
    };
    let is_at_margin = |row: &Row| row.is_flush_right || row.is_at_margin() && row.start < reach;
    let may_be_wrapped =
        |at: usize| !hangs && (at == 0 || rows[at].overflows(&rows[at - 1], wrapping.width));
    let plausible: Vec<usize> = (0..rows.len())
        .filter(|&at| is_at_margin(&rows[at]) && may_be_line(&rows[at]))
        .filter(|&at| at == 0 || !may_be_wrapped(at) || has_plain_number(&rows[at]))
        .collect();
    let ascent = longest_increasing(
        &plausible
            .iter()
            .map(|&at| rows[at].number())
            .collect::<Vec<_>>(),
    );
    let in_order: Vec<usize> = ascent.into_iter().map(|at| plausible[at]).collect();
    // Another listing on the page has an order of its own.
    let are_in_step = |pair: &&[usize; 2]| {
        let [above, below] = pair.map(|at| &rows[at]);
        let step = below.number().wrapping_sub(above.number());
        above.looks_like_line() && below.looks_like_line() && (1..=LONGEST_STEP).contains(&step)
    };
    let in_step = Vec::from_iter(
        plausible
            .array_windows()
            .filter(are_in_step)
            .flatten()
            .copied(),
    );
    let sample_run = sample_run(rows, &in_step);
    let length = |(at, row): (usize, &Row)| {
        let surroundings = Surroundings {
            above: in_order
                .iter()
                .rfind(|&&line| line < at)
                .map(|&line| &rows[line]),
            below: in_order
                .iter()
                .find(|&&line| line > at)
                .map(|&line| &rows[line]),
            is_in_order: in_order.contains(&at) || in_step.contains(&at),
            may_be_wrapped: may_be_wrapped(at),
        };
        match is_at_margin(row) && !sample_run.contains(&at) && !is_answer(row) {
            _ if row.is_signed_line() && row.start < reach => row.digits,
            true => surroundings
                .worn_number(row)
                .unwrap_or(if surroundings.admits(row) {
                    row.digits
                } else {
                    0
                }),
            false => 0,
        }
    };
    rows.iter().enumerate().map(length).collect()
}

/// The rows from a RUN that stands apart to the next listing. INPUT's question mark does not start one.
fn sample_run(rows: &[Row], in_step: &[usize]) -> Range<usize> {
    let is_run = |row: &Row| {
        row.step > ADJACENT
            && likeliest(&row.cells)
                .trim_ascii()
                .eq_ignore_ascii_case(b"RUN")
    };
    let start = rows.iter().position(is_run).unwrap_or(rows.len());
    let resumes = |&&at: &&usize| at > start && !rows[at].after_number().starts_with(b"?");
    start..in_step.iter().find(resumes).map_or(rows.len(), |&at| at)
}

/// Whether it is a numbered question of a sample run, with the answer to INPUT.
fn is_answer(row: &Row) -> bool {
    matches!(&row.after_number()[..], [b'?', answer @ ..] if !answer.is_empty() && answer.iter().all(|byte| b"0123456789,. ".contains(byte)))
}

fn has_plain_number(row: &Row) -> bool {
    row.cells[..row.digits]
        .iter()
        .all(|cell| cell.likeliest().is_ascii_digit())
}

fn may_be_line(row: &Row) -> bool {
    let rest = row.after_number();
    row.looks_like_line()
        || row.digits > 0
            && row.is_spaced()
            && !rest.is_empty()
            && !starts_mid_statement(&rest, row.dialect)
}

/// What surrounds a row.
struct Surroundings<'a> {
    /// The nearest rows whose numbers are in order.
    above: Option<&'a Row>,
    below: Option<&'a Row>,
    is_in_order: bool,
    may_be_wrapped: bool,
}

impl Surroundings<'_> {
    fn neighbours(&self) -> impl Iterator<Item = &Row> {
        self.above.into_iter().chain(self.below)
    }

    /// Whether the digits that the row starts with are a line number.
    fn admits(&self, row: &Row) -> bool {
        let (rest, stands_free) = (row.after_number(), !self.may_be_wrapped);
        let is_like = |other: &Row| {
            other.digits == row.digits && (other.is_spaced() == row.is_spaced() || rest.is_empty())
        };
        let is_like_others = self.neighbours().next().is_none() || self.neighbours().any(is_like);
        let fills_gap = self
            .above
            .map(Row::number)
            .is_some_and(|above| match self.below {
                Some(below) => (above + 1..below.number()).contains(&row.number()),
                None => {
                    (above + 1..=above + LONGEST_STEP).contains(&row.number())
                        && row.step < ADJACENT
                }
            });
        let has_speck = matches!(&rest[..], [b'.' | b',' | b'-' | b'_', code @ ..] if starts_like_code(code.trim_ascii(), row.dialect));
        if has_speck && fills_gap {
            self.neighbours().any(|other| other.digits == row.digits)
        } else if row.looks_like_line() {
            stands_free
                || self.is_in_order
                || is_like_others && (fills_gap || has_plain_number(row))
        } else if row.digits == 0 || is_prose(&rest, row.dialect) && row.step > ADJACENT {
            false
        } else if rest.is_empty()
            || starts_mid_statement(&rest, row.dialect) && !rest.starts_with(b":")
        {
            fills_gap && is_like_others && stands_free
        } else if fills_gap || self.is_in_order {
            is_like_others || stands_free
        } else {
            is_like_others && stands_free && row.step < ADJACENT
        }
    }

    /// Its place and its length show such a number, and the order gives its digits.
    fn worn_number(&self, row: &Row) -> Option<usize> {
        let word = row.cells.iter().take_while(|cell| !cell.is_blank()).count();
        let peers = self
            .neighbours()
            .filter(|other| other.digits == word && other.is_spaced())
            .count();
        let is_worn = !self.may_be_wrapped
            && peers > usize::from(row.digits == 0)
            && starts_like_code(likeliest(&row.cells[word..]).trim_ascii(), row.dialect)
            && !starts_with_statement(&likeliest(&row.cells), row.dialect);
        is_worn.then_some(word)
    }
}
