//! What the segmenter makes of a text.

use std::ops::Range;

use super::joint::Gap;

/// Statements without a number that a listing may have, however few its lines are.
const STRAY_STATEMENTS: usize = 3;
/// The rows of prose, or the lines run together, that make a file an article.
const ARTICLE: usize = 2;

#[derive(Default)]
pub struct Segments {
    /// In the order of the text.
    pub pieces: Vec<Piece>,
    /// The numbers that may start a line, but were left inside the one before: offset and value.
    pub doubts: Vec<(usize, u16)>,
    /// The first piece of each line that is past a limit.
    pub oversized: Vec<usize>,
    pub tally: Tally,
}

pub struct Piece {
    /// In the text. It lies within one row.
    pub range: Range<usize>,
    pub role: Role,
}

#[derive(Clone, Copy)]
pub enum Role {
    /// The piece starts with the number's digits.
    Starts {
        number: u32,
        digits: u8,
        is_buried: bool,
    },
    Continues(Gap),
    Aside,
}

/// What shows the kind of a file.
#[derive(Default)]
pub struct Tally {
    pub lines: usize,
    pub buried: usize,
    pub doubts: usize,
    pub prose_rows: usize,
    /// Rows of code that neither have a number nor go on with a line.
    pub strays: usize,
    pub strays_above: usize,
    pub first_stray: Option<usize>,
}

impl Tally {
    pub fn is_run_together(&self) -> bool {
        self.buried >= ARTICLE
    }

    pub fn is_article(&self) -> bool {
        self.is_run_together() || self.prose_rows >= ARTICLE
    }

    /// Whether the file is in a BASIC that needs no line numbers.
    pub fn is_unnumbered(&self) -> bool {
        self.strays > (self.lines + self.doubts).max(STRAY_STATEMENTS)
            || self.strays_above > STRAY_STATEMENTS && !self.is_article()
            || self.strays > 0 && self.lines == 0
    }
}
