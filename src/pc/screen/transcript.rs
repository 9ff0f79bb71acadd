//! The screen's output as a teletype would print it, for pipes and for a terminal's scrollback.

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Glyph(Cell),
    NewLine,
    Bell,
}

#[derive(Clone, Default)]
pub struct Transcript {
    pieces: Vec<Piece>,
    /// The place on the screen that the print head stands for.
    row: usize,
    column: usize,
}

impl Transcript {
    /// One whose paper starts at this place.
    pub fn at(row: usize, column: usize) -> Transcript {
        let pieces = Vec::new();
        Transcript {
            pieces,
            row,
            column,
        }
    }

    pub fn take(&mut self) -> impl Iterator<Item = Piece> {
        self.pieces.drain(..)
    }

    pub fn glyph(&mut self, row: usize, column: usize, cell: Cell) {
        if (row, column) != (self.row, self.column) {
            self.travel(row, column);
        }
        self.pieces.push(Piece::Glyph(cell));
        self.column += 1;
    }

    pub fn new_line(&mut self, from: usize, to: usize) {
        if from != self.row {
            self.travel(from, 0);
        }
        self.pieces.push(Piece::NewLine);
        (self.row, self.column) = (to, 0);
    }

    pub fn new_page(&mut self, top: usize) {
        self.travel(self.row, 0);
        self.row = top;
    }

    /// Follows a scroll that printed nothing.
    pub fn scroll(&mut self) {
        self.row = self.row.saturating_sub(1);
    }

    pub fn bell(&mut self) {
        self.pieces.push(Piece::Bell);
    }

    /// Paper only goes forward, so a move up or back takes a fresh line.
    fn travel(&mut self, row: usize, column: usize) {
        let backward = (row, column) < (self.row, self.column) && self.column > 0;
        for _ in 0..row.saturating_sub(self.row).max(backward.into()) {
            self.pieces.push(Piece::NewLine);
            self.column = 0;
        }
        self.pieces
            .extend((self.column..column).map(|_| Piece::Glyph(Cell::blank(Cell::PLAIN))));
        (self.row, self.column) = (row, column);
    }
}
