//! The way back from a byte of a line to its row and column in the file.

use std::rc::Rc;

/// Both count from 1. A column is a character, however the file stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

/// Where the file's rows and columns lie in its decoded text. Each list holds ascending offsets.
#[derive(Default)]
pub struct Grid {
    pub row_starts: Vec<u32>,
    /// Bytes that share a column with the one before, as the dots of `…` do.
    pub added: Vec<u32>,
    /// Bytes before which a character without width was left out.
    pub dropped: Vec<u32>,
}

impl Grid {
    pub fn place(&self, offset: usize) -> Place {
        let below = |list: &[u32], end: usize| list.partition_point(|&at| (at as usize) < end);
        let row = below(&self.row_starts, offset + 1);
        let start = self.row_starts[row - 1] as usize;
        let passed = |list: &[u32]| below(list, offset + 1) - below(list, start);
        let column = 1 + offset - start + passed(&self.dropped) - passed(&self.added);
        Place { row, column }
    }
}

/// Where the text of one line came from.
#[derive(Clone)]
pub struct Origin {
    grid: Rc<Grid>,
    /// For each stretch that was copied: where it starts in the line, and in the decoded text.
    stretches: Vec<(u32, u32)>,
}

impl Origin {
    pub(super) fn new(grid: &Rc<Grid>, offset: usize) -> Origin {
        Origin {
            grid: Rc::clone(grid),
            stretches: vec![(0, offset as u32)],
        }
    }

    pub(super) fn alone() -> Origin {
        let row_starts = vec![0];
        Origin::new(
            &Rc::new(Grid {
                row_starts,
                ..Grid::default()
            }),
            0,
        )
    }

    /// From `at` on, the line comes from this offset.
    pub(super) fn continues(&mut self, at: usize, offset: usize) {
        let kept = self
            .stretches
            .partition_point(|&(start, _)| (start as usize) < at);
        self.stretches.truncate(kept);
        self.stretches.push((at as u32, offset as u32));
    }

    /// Follows the line from `old` to `new`, which is the same with blanks put in.
    pub(super) fn spaced(&mut self, old: &[u8], new: &[u8]) {
        let before = self.clone();
        let mut copied = 0;
        self.stretches.clear();
        for (at, byte) in new.iter().enumerate() {
            let (start, offset) = before.offsets(copied);
            if at == 0 || self.offsets(at).1 != offset || start == offset {
                self.continues(at, offset);
            }
            copied += usize::from(old.get(copied) == Some(byte));
        }
    }

    /// Where the stretch around a byte of the line starts in the text, and where that byte is.
    fn offsets(&self, at: usize) -> (usize, usize) {
        let index = self
            .stretches
            .partition_point(|&(start, _)| start as usize <= at);
        let (start, offset) = self.stretches[index - 1];
        (offset as usize, offset as usize + at - start as usize)
    }

    /// What loading put in, such as a blank at a wrap, has the place of the byte that it pushed aside.
    pub fn place(&self, at: usize) -> Place {
        let (start, offset) = self.offsets(at);
        let row = self.grid.place(start).row;
        let row_end = self
            .grid
            .row_starts
            .get(row)
            .map_or(usize::MAX, |&next| next as usize - 1);
        self.grid.place(offset.min(row_end))
    }

    /// Where in the line each further row of the file starts.
    pub fn wraps(&self) -> impl Iterator<Item = usize> {
        let row = |&(_, offset): &(u32, u32)| self.grid.place(offset as usize).row;
        let wraps = self
            .stretches
            .array_windows()
            .filter(move |[above, below]| row(above) != row(below));
        wraps.map(|[_, below]| below.0 as usize)
    }
}
