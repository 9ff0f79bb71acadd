//! From places in a file to offsets in the editor's text.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use crate::listing::{Entry, Place, row_starts};

#[derive(Serialize, Tsify)]
pub struct Stretch {
    from: usize,
    to: usize,
}

/// Each row with its end, and the offset at which it starts.
pub struct Offsets<'a>(Vec<(&'a str, usize)>);

impl Offsets<'_> {
    pub fn new(text: &str) -> Offsets<'_> {
        let starts = Vec::from_iter(row_starts(text).chain([text.len()]));
        let mut offset = 0;
        let rows = starts.array_windows().map(|&[start, end]| {
            let (row, start) = (&text[start..end], offset);
            offset += row.encode_utf16().count();
            (row.trim_end_matches(['\r', '\n']), start)
        });
        Offsets(rows.collect())
    }

    /// `span` counts in the entry's text.
    pub fn stretch(&self, entry: &Entry, span: Range<usize>) -> Stretch {
        let from = self.after(entry.origin.place(span.start), 0);
        let last = span
            .last()
            .map(|last| self.after(entry.origin.place(last), 1));
        let to = last.unwrap_or(from).max(from);
        Stretch { from, to }
    }

    /// So many characters on from a place.
    fn after(&self, place: Place, count: usize) -> usize {
        let (row, start) = self.0.get(place.row - 1).copied().unwrap_or_default();
        let before = row.chars().take(place.column - 1 + count);
        start + before.map(char::len_utf16).sum::<usize>()
    }
}
