//! From the rows of a column to the lattices of its lines.

use super::CONVINCING_LINES;
use super::column::{ADJACENT, FAR, INDENTED, Row, SAME_CELL, mark_cut, printed_length};
use super::fragments::Fragment;
use super::headings::heading;
use super::line_starts::number_lengths;
use super::wrapping::{join_row, measure, of_line};
use crate::language::syntax::Dialect;
use crate::listing::zones::{Zone, zone_after};
use crate::listing::{Wrapping, starts_with_statement};
use crate::tools::recover::lattice::{Cell, Lattice, likeliest};
use crate::tools::recover::reason::Reason;

/// In rows: a wider step than this separates two blocks of lines.
const APART: f32 = 2.4;
/// In cells: how exactly a short row must keep to the indent, to count as wrapped without other evidence.
const EXACT_INDENT: f32 = 0.3;
/// A row is clear if no more than this share of its characters are not.
const MAX_UNCLEAR_SHARE: f32 = 0.2;
/// More rows than this above a column's first line are prose.
const MAX_LEFTOVER_ROWS: usize = 7;
const CHECKSUM_LETTERS: usize = 2;

/// `fragments` are those of the whole page, for the headings.
pub fn lattices(rows: &[Row], fragments: &[Fragment], dialect: &'static Dialect) -> Vec<Lattice> {
    let wrapping = measure(rows);
    let lengths = number_lengths(rows, &wrapping);
    let starts = Vec::from_iter((0..rows.len()).filter(|&at| lengths[at] > 0));
    let with_letters = starts
        .iter()
        .filter(|&&at| rows[at].gutter.len() == CHECKSUM_LETTERS);
    let has_checksums = 2 * with_letters.count() > starts.len();
    let (mut lattices, mut used) = (Vec::<Lattice>::new(), 0);
    for (index, &start) in starts.iter().enumerate() {
        let next = starts.get(index + 1).copied().unwrap_or(rows.len());
        let (first, digits) = (&rows[start], lengths[start]);
        let blanks = first.cells[digits..]
            .iter()
            .take_while(|cell| cell.is_blank());
        // Only a grid shows how many blanks follow the number.
        let blanks = blanks
            .take(if first.digit.looks_monospaced() {
                1
            } else {
                usize::MAX
            })
            .count();
        let is_apart = index == 0 || used < start || first.step > APART;
        let above = rows[..used].last().map(|row| row.digit.baseline);
        let mut lattice = Lattice {
            checksum: first
                .gutter
                .clone()
                .try_into()
                .ok()
                .filter(|_| has_checksums),
            number: first.cells[..digits].to_vec(),
            text: first.cells[digits + blanks..].to_vec(),
            signs: if has_checksums {
                Vec::new()
            } else {
                first.signs.clone()
            },
            heading: heading(&first.digit, above, fragments),
            is_apart,
            starts_column: index == 0,
            above: if index == 0 {
                leftover(&rows[..=start], &wrapping)
            } else {
                Vec::new()
            },
            room: wrapping.room(first.end),
        };
        let is_enclosed =
            next < rows.len() && rows[start + 1..=next].iter().all(|row| row.step < ADJACENT);
        used = start + 1 + add_wrapped(&mut lattice, &rows[start..next], is_enclosed, &wrapping);
        // A wrapped row may be cut off by the picture's edge, or be too faint to have been found.
        let skips_one_row = rows
            .get(used)
            .is_some_and(|row| (ADJACENT..APART).contains(&row.step));
        let may_go_on = rows[used - 1].is_at_bottom || skips_one_row && wrapping.breaks_at_width;
        // If all rows are full, they do not show where rows wrap.
        if may_go_on && lattice.room == 0 && rows.iter().any(|row| wrapping.room(row.end) > 0) {
            mark_cut(&mut lattice.text);
        }
        lattices.push(lattice);
    }
    // Prose and pictures have something like a line here and there.
    let legible = Vec::from_iter(
        lattices
            .iter()
            .map(|lattice| &lattice.text)
            .filter(|text| is_legible(text)),
    );
    let is_valid = |text: &&Vec<Cell>| {
        text[0].likeliest() != b'\'' && starts_with_statement(&likeliest(text), dialect)
    };
    if legible.len() < CONVINCING_LINES && !legible.iter().any(is_valid) {
        lattices.clear();
    }
    lattices
}

/// Adds the rows that continue the first, and counts them. They are enclosed if the next line follows with no gap.
fn add_wrapped(
    lattice: &mut Lattice,
    rows: &[Row],
    is_enclosed: bool,
    wrapping: &Wrapping,
) -> usize {
    let mut added = 0;
    for [above, row] in rows
        .array_windows()
        .take_while(|[_, row]| row.step < ADJACENT)
    {
        let (is_expected, is_indented) =
            (row.overflows(above, wrapping.width), row.start >= INDENTED);
        let is_in_string = zone_after(&likeliest(&lattice.text)) == Zone::String;
        let is_in_place = is_enclosed
            || is_expected && (is_indented || wrapping.indent < INDENTED || is_in_string)
            || is_indented && (row.start < FAR || row.starts_with_colon());
        // Where no row is expected, anything but plain print is a rule or a pencil mark.
        let is_at_indent = is_indented && (row.start - wrapping.indent).abs() < EXACT_INDENT;
        let is_print =
            is_expected || is_legible(&row.cells) || is_at_indent && is_clear(&row.cells);
        if !is_in_place || !is_print {
            if is_legible(&row.cells) || is_at_indent {
                mark_cut(&mut lattice.text);
            }
            break;
        }
        join_row(
            &mut lattice.text,
            above,
            row,
            &of_line(&rows[0], &rows[1], wrapping),
        );
        // A row that starts like a line may be one whose number was misread.
        if !is_expected && !is_indented || row.looks_like_line() && row.is_spaced() {
            let first = lattice.text.len() - row.cells.len();
            lattice.text[first].suspicion = Some(Reason::Stray);
        }
        (lattice.room, added) = (wrapping.room(row.end), added + 1);
    }
    added
}

fn is_legible(cells: &[Cell]) -> bool {
    cells
        .iter()
        .any(|cell| cell.likeliest().is_ascii_alphanumeric())
        && is_clear(cells)
}

fn is_clear(cells: &[Cell]) -> bool {
    let inked = || cells.iter().filter(|cell| !cell.is_blank());
    let unclear = inked().filter(|cell| cell.is_unclear() || cell.suspicion == Some(Reason::Stray));
    unclear.count() as f32 <= MAX_UNCLEAR_SHARE * inked().count() as f32
}

/// The rows just above a column's first line, which is the last row here, if they look like wrapped ones.
fn leftover(rows: &[Row], wrapping: &Wrapping) -> Vec<Cell> {
    let line = rows.len() - 1;
    let belongs = |&at: &usize| {
        rows[at].start > wrapping.indent - SAME_CELL
            && rows[at + 1].step < ADJACENT
            && (at + 1 == line || rows[at + 1].overflows(&rows[at], wrapping.width))
    };
    let Some(first) = (0..line)
        .rev()
        .take_while(belongs)
        .last()
        .filter(|first| line - first <= MAX_LEFTOVER_ROWS)
    else {
        return Vec::new();
    };
    let mut cells = rows[first].cells.clone();
    for [above, row] in rows[first..line].array_windows() {
        join_row(&mut cells, above, row, wrapping);
    }
    // The foot of a heading may be read as a character.
    if printed_length(&cells) == 1 && !is_clear(&cells)
        || cells
            .iter()
            .all(|cell| cell.is_blank() || cell.suspicion.is_some())
    {
        cells.clear();
    }
    cells
}
