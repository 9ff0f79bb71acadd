//! Where text goes on a picture whose letters are wider than the terminal's.
//!
//! Text keeps its spacing and its columns by moving as one block. Only a drawing parts it into
//! several, so that a label stays beside what it names.

use std::ops::Range;

use crate::pc::graphics::Picture;
use crate::pc::screen::ROWS;

/// Letters at most one blank apart.
pub struct Phrase {
    pub row: usize,
    pub columns: Range<usize>,
    /// The terminal's column at which it should start.
    pub wish: usize,
}

/// In reading order, for a picture without its text that is shown `shown` columns wide.
pub fn lay_out(
    picture: &Picture,
    is_used: impl Fn(usize, usize) -> bool,
    shown: usize,
) -> Vec<Phrase> {
    let (width, mut phrases) = (picture.width / 8, Vec::<Phrase>::new());
    let cells = (0..ROWS).flat_map(|row| (0..width).map(move |column| (row, column)));
    for (row, column) in cells.filter(|&(row, column)| is_used(row, column)) {
        match phrases.last_mut() {
            Some(last) if last.row == row && column <= last.columns.end + 1 => {
                last.columns.end = column + 1
            }
            _ => phrases.push(Phrase {
                row,
                columns: column..column + 1,
                wish: 0,
            }),
        }
    }
    for block in blocks(&phrases, &drawn_cells(picture)) {
        let spans = block.iter().map(|&index| phrases[index].columns.clone());
        let span = spans
            .reduce(|one, other| around(&one, &other))
            .unwrap_or_default();
        let centred = ((span.start + span.end) * shown / width).saturating_sub(span.len()) / 2;
        let start = centred.min(shown.max(width) - span.len()) * usize::from(span.start > 0);
        for index in block {
            phrases[index].wish = start + phrases[index].columns.start - span.start;
        }
    }
    phrases
}

/// For each row, a bit for each cell that has something drawn in it.
fn drawn_cells(picture: &Picture) -> [u128; ROWS] {
    let mut rows = [0; ROWS];
    for (y, line) in picture.pixels.chunks(picture.width).enumerate() {
        for (column, pixels) in line.chunks(8).enumerate() {
            rows[y * ROWS / picture.height] |= u128::from(pixels != [0; 8]) << column;
        }
    }
    rows
}

fn around(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.min(other.start)..one.end.max(other.end)
}

/// Two phrases are of one block if they touch, or if nothing is drawn in the box around both.
fn blocks(phrases: &[Phrase], drawn: &[u128; ROWS]) -> Vec<Vec<usize>> {
    let are_tied = |earlier: &Phrase, later: &Phrase| {
        let span = around(&earlier.columns, &later.columns);
        let touch = later.row == earlier.row + 1
            && span.len() < earlier.columns.len() + later.columns.len();
        let bits = (1 << span.end) - (1 << span.start);
        touch
            || drawn[earlier.row..=later.row]
                .iter()
                .all(|row| row & bits == 0)
    };
    let mut blocks: Vec<Vec<usize>> = Vec::new();
    for (index, phrase) in phrases.iter().enumerate() {
        let is_tied =
            |block: &mut Vec<usize>| block.iter().any(|&other| are_tied(&phrases[other], phrase));
        let joined = blocks
            .extract_if(.., is_tied)
            .flatten()
            .chain([index])
            .collect();
        blocks.push(joined);
    }
    blocks
}

/// Takes each item's wished-for start and its length, and gives starts that keep them `gap` apart
/// and within `room`, as far as that can be done.
pub fn arrange(wishes: Vec<(usize, usize)>, gap: usize, room: usize) -> Vec<usize> {
    let mut needed: usize = wishes.iter().map(|(_, length)| length + gap).sum();
    let mut free = 0;
    let place = |(wish, length): (usize, usize)| {
        let start = wish.max(free).min((room + gap).saturating_sub(needed));
        (free, needed) = (start + length + gap, needed - length - gap);
        start
    };
    wishes.into_iter().map(place).collect()
}
