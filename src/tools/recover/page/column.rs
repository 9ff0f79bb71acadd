//! The rows of a column, cut down to what belongs to the listing.

use super::cells::{ReadRow, Spot};
use super::fragments::MAX_DIGITS;
use super::row_end::row_end;
use super::strip::Glyph;
use crate::language::syntax::Dialect;
use crate::listing::starts_like_code;
use crate::listing::zones::{Zone, zone_after};
use crate::tools::recover::lattice::{Cell, Cost, DIGIT, NOTHING, Sign, likeliest};
use crate::tools::recover::reason::Reason;
use crate::tools::recover::statistics::quantile;

/// In cells: a row that starts further in than this is indented, and one at twice this cannot start a line.
pub const INDENTED: f32 = 1.5;
/// In cells: a row that starts further in than this is probably some other text.
pub const FAR: f32 = 12.0;
/// In cells: positions that are closer than this are in the same column of the grid.
pub const SAME_CELL: f32 = 0.6;
/// In rows: a wider step than this is a gap.
pub const ADJACENT: f32 = 1.6;
/// In cells: the room that a word needs on the row above, beyond its length.
const WORD_SLACK: f32 = 2.5;
/// In cells: a shorter row is not full, even if it is the longest so far.
const MIN_FULL_ROW: f32 = 18.0;
/// The cost of dropping a small sign that stands alone at the end of a row, as dirt.
const SPECK: Cost = 3.0;
/// The cost of dropping a digit that stands left of the margin.
const OUTSIDE_DIGIT: Cost = 0.5;
const MAX_OUTSIDE_DIGITS: usize = 2;
/// The leading is this quantile of the steps between rows, since some steps skip a row.
const LEADING_QUANTILE: f32 = 0.3;
/// In heights of a capital.
const USUAL_LEADING: f32 = 2.0;
const MAX_LEADING: f32 = 4.0;
/// As the logarithm of a ratio: a row whose pitch differs by more than this is in another type.
const OTHER_PITCH: f32 = 0.15;

/// What a machine prints, or its user types, before and after a listing.
const PROMPTS: [&[u8]; 5] = [b"Ok", b"OK", b"READY", b"READY.", b"LIST"];

pub struct Row {
    pub dialect: &'static Dialect,
    /// What stands left of the margin.
    pub gutter: Vec<Cell>,
    pub signs: Vec<Sign>,
    /// The first digit that a line number would have, in the row's own type.
    pub digit: Glyph,
    /// Never empty.
    pub cells: Vec<Cell>,
    /// In cells from the margin.
    pub start: f32,
    pub end: f32,
    /// In rows, from the row above.
    pub step: f32,
    /// How many of its cells would be a line number.
    pub digits: usize,
    /// Whether those cells end where the column's numbers do, which are set flush right.
    pub is_flush_right: bool,
    /// Whether the picture ends before another row would.
    pub is_at_bottom: bool,
}

impl Row {
    pub fn number(&self) -> u32 {
        let digits = self.cells[..self.digits]
            .iter()
            .filter_map(|cell| cell.digits().next());
        digits.fold(0, |number, (digit, _)| {
            number * 10 + u32::from(digit - b'0')
        })
    }

    pub fn after_number(&self) -> Vec<u8> {
        likeliest(&self.cells[self.digits..]).trim_ascii().to_vec()
    }

    pub fn is_spaced(&self) -> bool {
        self.cells.get(self.digits).is_some_and(Cell::is_blank)
    }

    pub fn is_at_margin(&self) -> bool {
        self.is_flush_right || self.start < 2.0 * INDENTED
    }

    pub fn looks_like_line(&self) -> bool {
        self.digits > 0
            && self.is_at_margin()
            && starts_like_code(&self.after_number(), self.dialect)
    }

    /// Whether it has a sign and then a number, as only a line has. It may name several lines, and be in words.
    pub fn is_signed_line(&self) -> bool {
        let has_words = self
            .after_number()
            .iter()
            .filter(|byte| byte.is_ascii_alphabetic())
            .count()
            > 2;
        !self.signs.is_empty()
            && self.digits > 0
            && self.is_at_margin()
            && has_words
            && self
                .cells
                .get(self.digits)
                .is_some_and(|cell| b" ,".contains(&cell.likeliest()))
    }

    /// Whether its first word had no room on the row above. A key's name in braces counts as one word.
    pub fn overflows(&self, above: &Row, width: f32) -> bool {
        let end = if self.starts_with_brace() { b'}' } else { b' ' };
        let word = self
            .cells
            .iter()
            .take_while(|cell| cell.likeliest() != end)
            .count();
        self.step < ADJACENT && above.end + word as f32 + WORD_SLACK > width
    }

    /// COMPUTE! set its `:rem 123` flush right, on a row of its own if need be.
    pub fn starts_with_colon(&self) -> bool {
        matches!(&likeliest(&self.cells)[..], [b':', next, ..] if next.is_ascii_alphabetic())
    }

    pub fn starts_with_brace(&self) -> bool {
        self.cells[0].cost(b'{').is_some_and(|cost| cost < DIGIT)
    }
}

pub fn printed_length(cells: &[Cell]) -> usize {
    cells
        .iter()
        .rposition(|cell| !cell.is_blank())
        .map_or(0, |last| last + 1)
}

pub fn mark_cut(cells: &mut [Cell]) {
    if let Some(last) = cells.iter_mut().rfind(|cell| !cell.is_blank()) {
        last.suspicion = Some(Reason::Cut);
    }
}

/// The length of a whole word that may be digits, or else of the plain digits that the cells start with.
fn number_length(cells: &[Cell], dialect: &'static Dialect) -> usize {
    let word = cells.iter().take_while(|cell| !cell.is_blank()).count();
    let plain = cells
        .iter()
        .take_while(|cell| cell.likeliest().is_ascii_digit())
        .count();
    let may_be_digit = |cell: &Cell| cell.digits().next().is_some_and(|(_, cost)| cost <= DIGIT);
    // Any word would pass if letters alone could be digits.
    let has_digit = || {
        let mut costs = cells[..word]
            .iter()
            .flat_map(|cell| (b'0'..=b'9').filter_map(|digit| cell.cost(digit)));
        costs.any(|cost| cost < DIGIT / 2.0)
    };
    let leads_code =
        || has_digit() && starts_like_code(likeliest(&cells[word..]).trim_ascii(), dialect);
    let is_number =
        word <= MAX_DIGITS && cells[..word].iter().all(may_be_digit) && (plain > 0 || leads_code());
    match plain {
        _ if is_number => word,
        ..=MAX_DIGITS => plain,
        _ => 0,
    }
}

fn cells_of(spots: &[Spot]) -> Vec<Cell> {
    spots.iter().map(|spot| spot.cell.clone()).collect()
}

/// A Sinclair lists its current line with a `>` after the number, which the ZX81 inverts.
fn blank_cursor(spots: &mut [Spot], dialect: &'static Dialect) {
    let cells = cells_of(spots);
    let is_digit = |spot: &&Spot| spot.cell.likeliest().is_ascii_digit() && !spot.is_graphic();
    let digits = spots.iter().take_while(is_digit).count();
    if let Some(cursor) = spots
        .get_mut(digits)
        .filter(|spot| spot.is_graphic() || spot.cell.likeliest() == b'>')
        && digits > 0
        && starts_like_code(&likeliest(&cells[digits + 1..]), dialect)
        && cells
            .get(digits + 2)
            .is_some_and(|cell| cell.likeliest().is_ascii_uppercase())
    {
        (cursor.cell.readings, cursor.cell.suspicion, cursor.is_mark) =
            (vec![(b' ', 0.0)], None, false);
    }
}

/// How many spots come before the row's own text: signs, a checksum, or the end of some other text.
/// `zone` is where the line above has got to.
fn gutter_length(
    ReadRow { spots, signs, .. }: &ReadRow,
    is_adjacent: bool,
    follows_full_row: bool,
    zone: Zone,
    dialect: &'static Dialect,
) -> usize {
    let is_sign = |spot: &Spot| spot.is_mark && !(spot.is_graphic() && zone == Zone::String);
    let is_outside =
        |spot: &&Spot| spot.offset < -SAME_CELL || is_sign(spot) || spot.cell.is_blank();
    let mut length = spots.iter().take_while(is_outside).count();
    // Any other character that stands right before a number and its statement is a sign too.
    if let [sign, rest @ ..] = &cells_of(&spots[length..])[..]
        && sign.digits().next().is_none_or(|(_, cost)| cost > DIGIT)
        && spots[length].offset < 2.0 * INDENTED
        && !(is_adjacent && follows_full_row)
        && let digits @ 1.. = number_length(rest, dialect)
        && let [b' ', code @ ..] = &likeliest(&rest[digits..])[..]
        && starts_like_code(code, dialect)
    {
        return length + 1;
    }
    let rest = cells_of(&spots[length..]);
    let digits = number_length(&rest, dialect);
    let after = likeliest(&rest[digits..]);
    let is_line = digits > 0
        && (!signs.is_empty()
            || starts_like_code(after.trim_ascii(), dialect)
            || after.starts_with(b" ") && !after.trim_ascii().is_empty() && zone != Zone::String);
    let is_plain = |spot: &Spot| !spot.is_foreign && (spot.is_graphic() || !spot.cell.is_unclear());
    let is_print = |spot: &Spot| !is_sign(spot) && (follows_full_row || is_plain(spot));
    // A worn character may pass for a mark, but a sign or a border keeps its distance from the text.
    let is_worn =
        follows_full_row && length == 1 && spots.len() > 2 && spots[0].offset < -SAME_CELL;
    // A screen or a printer wraps to its own left edge, which may be left of the numbers.
    if is_adjacent && !is_line && (is_worn || spots[..length].iter().all(is_print)) {
        return 0;
    }
    // The rough reading may have missed that the numbers get longer to the left.
    if spots
        .get(length)
        .is_some_and(|spot| spot.offset < SAME_CELL)
    {
        let is_digit = |spot: &&Spot| !spot.is_mark && spot.cell.likeliest().is_ascii_digit();
        length -= spots[..length]
            .iter()
            .rev()
            .take(MAX_OUTSIDE_DIGITS)
            .take_while(is_digit)
            .count();
    }
    length
}

pub fn trimmed(
    read: Vec<ReadRow>,
    number_width: Option<usize>,
    dialect: &'static Dialect,
) -> Vec<Row> {
    let steps = read
        .array_windows()
        .map(|[above, below]| (below.digit.baseline - above.digit.baseline) / below.digit.height);
    let leading = quantile(steps.filter(|&step| step > 1.0), LEADING_QUANTILE)
        .unwrap_or(USUAL_LEADING)
        .min(MAX_LEADING);
    // The text of the line so far, and the baseline and the pitch of the last row.
    let (mut rows, mut line, mut above) = (Vec::new(), Vec::new(), (f32::MIN, 1.0));
    for mut read in read {
        // A heading or a footer may stand close by, but is in another type.
        let is_other_type = (read.digit.pitch / above.1).ln().abs() > OTHER_PITCH;
        let step = (read.digit.baseline - above.0) / read.digit.height / leading;
        let step = if is_other_type {
            step.max(ADJACENT)
        } else {
            step
        };
        let longest = rows
            .iter()
            .map(|row: &Row| row.end)
            .fold(MIN_FULL_ROW, f32::max);
        let follows_full_row = rows.last().is_some_and(|row| row.end > longest - SAME_CELL);
        blank_cursor(&mut read.spots, dialect);
        let length = gutter_length(
            &read,
            step < ADJACENT,
            follows_full_row,
            zone_after(&line),
            dialect,
        );
        let gutter = read
            .spots
            .drain(..length)
            .filter(|spot| !spot.is_mark && !spot.cell.is_blank());
        let gutter = Vec::from_iter(gutter.map(|spot| spot.cell));
        let Some(start) = read.spots.first().map(|spot| spot.offset) else {
            continue;
        };
        let shapes = read
            .signs
            .iter()
            .filter(|placed| placed.offsets.start.midpoint(placed.offsets.end) < start - SAME_CELL)
            .map(|placed| placed.sign);
        let letter = matches!(&likeliest(&gutter)[..], b"s" | b"S").then_some(Sign::Letter);
        let (signs, cells) = (shapes.chain(letter).collect(), cells_of(&read.spots));
        let digits = number_length(&cells, dialect);
        let mut row = Row {
            dialect,
            gutter,
            signs,
            digit: read.digit,
            cells,
            start,
            end: start,
            step,
            digits,
            is_flush_right: number_width.is_some_and(|width| {
                digits > 0 && (start + digits as f32 - width as f32).abs() < SAME_CELL
            }),
            is_at_bottom: read.room_below < leading,
        };
        if row.looks_like_line() && start < -SAME_CELL {
            let first = &mut row.cells[0];
            first.allow(NOTHING, first.readings[0].1 + OUTSIDE_DIGIT);
        }
        let may_be_new = digits > 0 && row.is_spaced() && zone_after(&line) != Zone::String;
        if row.looks_like_line() || row.is_signed_line() || may_be_new || step > ADJACENT {
            line.clear();
        }
        let number = if line.is_empty() { digits } else { 0 };
        let end = row_end(&read.spots, number, line.clone(), dialect);
        row.cells.truncate(end.length);
        let length = printed_length(&row.cells);
        if end.is_doubtful {
            mark_cut(&mut row.cells);
        }
        if let [.., before, last] = &mut row.cells[..length]
            && before.is_blank()
            && b".,'`_-".contains(&last.likeliest())
        {
            last.allow(b' ', SPECK);
        }
        // Far from the margin, only text or a new statement can go on from the row above.
        let is_astray = start > FAR
            && zone_after(&line) == Zone::Code
            && line.trim_ascii_end().last() != Some(&b':')
            && !row.starts_with_colon();
        let is_prompt = zone_after(&line) != Zone::String
            && PROMPTS.contains(&likeliest(&row.cells).trim_ascii());
        if length > 0 && !is_astray && !is_prompt {
            (row.end, row.digits) = (
                read.spots[length - 1].offset + 1.0,
                digits.min(row.cells.len()),
            );
            line.extend(likeliest(&row.cells[number..]));
            above = (read.digit.baseline, read.digit.pitch);
            rows.push(row);
        }
    }
    rows
}
