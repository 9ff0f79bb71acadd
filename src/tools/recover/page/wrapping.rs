//! How a column wraps its long lines, and how to undo that.

use super::column::{ADJACENT, INDENTED, Row, SAME_CELL, printed_length};
use crate::listing::zones::{Zone, zone_after};
use crate::listing::{Wrapping, starts_mid_statement};
use crate::tools::recover::lattice::{Cell, Cost, likeliest};
use crate::tools::recover::statistics::{median, quantile};

/// The column's width is this quantile of the ends of the rows that are wrapped.
const WIDTH_QUANTILE: f32 = 0.75;
/// If that is less than this share of the longest rows, those give the width instead.
const MIN_WIDTH_SHARE: f32 = 0.7;
const LONGEST_QUANTILE: f32 = 0.97;
/// Rows break exactly at the width if this share of the wrapped ones are full.
const FULL_SHARE: f32 = 0.6;
/// With a hanging indent, wrapping between words is likelier, so at least this many must be full.
const MIN_FULL_ROWS: usize = 4;
/// The cost of joining two rows without a blank, although the first had room left.
const NO_BLANK: Cost = 4.0;

pub fn measure(rows: &[Row]) -> Wrapping {
    let wraps = rows.array_windows().filter(|[above, below]| {
        above.looks_like_line() && !below.looks_like_line() && below.step < ADJACENT
    });
    let line_ends = rows
        .iter()
        .filter(|row| row.looks_like_line())
        .map(|row| row.end);
    let longest = quantile(line_ends, LONGEST_QUANTILE).unwrap_or(0.0);
    // Magazines break early rather than within braces.
    let unbraced = wraps
        .clone()
        .filter(|[_, below]| !below.starts_with_brace());
    let ends: Vec<f32> = unbraced.map(|[above, _]| above.end).collect();
    let width = quantile(ends.iter().copied(), WIDTH_QUANTILE)
        .filter(|&width| width > MIN_WIDTH_SHARE * longest)
        .unwrap_or(longest);
    let full = ends
        .iter()
        .filter(|&&end| (end - width).abs() < SAME_CELL)
        .count();
    let indent = median(wraps.map(|[_, below]| below.start)).unwrap_or(0.0);
    Wrapping {
        width,
        indent,
        breaks_at_width: full as f32 >= FULL_SHARE * ends.len() as f32
            && (indent < INDENTED || full >= MIN_FULL_ROWS),
    }
}

/// The wrapping of one line. A hanging indent may follow the length of the line's number.
pub fn of_line(head: &Row, next: &Row, column: &Wrapping) -> Wrapping {
    let is_under_text = (next.start - head.start - head.digits as f32 - 1.0).abs() < SAME_CELL;
    Wrapping {
        indent: if column.indent >= INDENTED && is_under_text {
            next.start
        } else {
            column.indent
        },
        ..*column
    }
}

pub fn join_row(line: &mut Vec<Cell>, above: &Row, row: &Row, wrapping: &Wrapping) {
    let (so_far, next) = (
        likeliest(&line[..printed_length(line)]),
        likeliest(&row.cells),
    );
    if zone_after(&so_far) == Zone::String && row.starts_with_brace() {
        return join(line, &row.cells, 0, true);
    }
    let exact = wrapping.exact_spaces(above.end, row.start);
    let blanks = exact.unwrap_or(usize::from(wrapping.room(above.end) > 0));
    // A space at the end of a full row cannot be seen, and without it `Z` and `THEN` would be one name.
    let may_part_words = blanks == 0
        && zone_after(&so_far) == Zone::Code
        && [so_far.last(), next.first()]
            .iter()
            .all(|byte| byte.is_some_and(u8::is_ascii_alphabetic))
        && starts_mid_statement(&next, row.dialect);
    join(line, &row.cells, blanks, exact.is_some() && !may_part_words);
}

/// Unless the number of blanks is exact, the text decides whether there is one.
pub fn join(line: &mut Vec<Cell>, row: &[Cell], blanks: usize, is_exact: bool) {
    line.truncate(printed_length(line));
    let wrap = |blank, nothing| Cell::wrap(row[0].location, blank, nothing);
    match (blanks, is_exact) {
        _ if line.is_empty() => {}
        (0, true) => line.push(wrap(Cost::INFINITY, 0.0)),
        (_, true) => line.extend(vec![wrap(0.0, Cost::INFINITY); blanks]),
        (0, false) => line.push(wrap(0.0, 0.0)),
        (_, false) => line.push(wrap(0.0, NO_BLANK)),
    }
    line.extend_from_slice(row);
}
