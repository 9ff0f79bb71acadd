//! How a column wraps its long lines, and how to undo that.

use super::column::{ADJACENT, INDENTED, Row, printed_length};
use crate::tools::recover::draft::{Cell, Cost};
use crate::tools::recover::statistics::{median, quantile};

pub struct Wrapping {
    pub width: f32,
    /// Where a wrapped row starts.
    pub indent: f32,
    /// Rows are cut at the width, even inside a word.
    cuts: bool,
}

impl Wrapping {
    pub fn of(rows: &[Row]) -> Wrapping {
        let wraps = rows.array_windows().filter(|[above, below]| {
            above.looks_like_line() && !below.looks_like_line() && below.step < ADJACENT
        });
        let ends: Vec<f32> = wraps.clone().map(|[above, _]| above.end()).collect();
        let longest = quantile(
            rows.iter()
                .filter(|row| row.looks_like_line())
                .map(Row::end),
            0.97,
        )
        .unwrap_or(0.0);
        let width = quantile(ends.iter().copied(), 0.75)
            .filter(|&width| width > 0.7 * longest)
            .unwrap_or(longest);
        let full = ends
            .iter()
            .filter(|&&end| (end - width).abs() < 0.6)
            .count();
        let indent = median(wraps.map(|[_, below]| below.start)).unwrap_or(0.0);
        Wrapping {
            width,
            indent,
            cuts: 5 * full >= 3 * ends.len() && (indent < INDENTED || full >= 4),
        }
    }

    pub fn room(&self, row: &Row) -> usize {
        (self.width - row.end()).round() as usize
    }

    pub fn join(&self, line: &mut Vec<Cell>, above: &Row, row: &Row) {
        let exact = self.room(above) + (row.start - self.indent).round() as usize;
        join(
            line,
            &row.cells,
            if self.cuts {
                exact
            } else {
                usize::from(self.room(above) > 0)
            },
            self.cuts,
        );
    }
}

/// Unless the number of blanks is exact, the text decides whether there is one.
pub fn join(line: &mut Vec<Cell>, row: &[Cell], blanks: usize, is_exact: bool) {
    line.truncate(printed_length(line));
    let wrap = |blank, nothing| Cell::wrap(row[0].place, blank, nothing);
    match (blanks, is_exact) {
        _ if line.is_empty() => {}
        (0, true) => line.push(wrap(Cost::INFINITY, 0.0)),
        (_, true) => line.extend(vec![wrap(0.0, Cost::INFINITY); blanks]),
        (0, false) => line.push(wrap(0.0, 0.0)),
        (_, false) => line.push(wrap(0.0, 4.0)),
    }
    line.extend_from_slice(row);
}
