//! Printing on the screen: wrapping, scrolling and the control characters.

use super::{Cell, Screen};

const BELL: u8 = 7;
const HOME: u8 = 11;
const FORM_FEED: u8 = 12;
const RIGHT: u8 = 28;
const LEFT: u8 = 29;
const UP: u8 = 30;
const DOWN: u8 = 31;

impl Screen {
    pub fn write(&mut self, text: &[u8]) {
        let rows = self.scrolling_rows();
        let (top, bottom) = (*rows.start(), *rows.end());

        for &byte in text {
            let (row, column) = (self.row, self.column.min(self.width - 1));
            match byte {
                BELL => self.beeps += 1,
                b'\t' => (self.column % 8..8).for_each(|_| self.put(b' ')),
                b'\n' if self.after_return => {}
                b'\n' | b'\r' => self.new_line(),
                HOME => self.move_to(top, 0),
                FORM_FEED => self.clear(),
                RIGHT if column + 1 < self.width => self.move_to(row, column + 1),
                RIGHT if row < bottom => self.move_to(row + 1, 0),
                LEFT if self.column > 0 => self.move_to(row, self.column - 1),
                LEFT if row > top => self.move_to(row - 1, self.width - 1),
                UP if row > top => self.move_to(row - 1, column),
                DOWN if row < bottom => self.move_to(row + 1, column),
                RIGHT | LEFT | UP | DOWN => {}
                _ => self.put(byte),
            }
            self.after_return = byte == b'\r';
        }
    }

    /// Through a file opened as SCRN:, which has a width of its own. If that is wider than the
    /// screen, nothing wraps: the rest of the line piles up in the last column.
    pub fn write_as_file(&mut self, text: &[u8], width: usize) {
        for piece in text.chunk_by(|&byte, &next| [byte, next] == *b"\r\n") {
            if piece[0] != b'\r' && self.column >= width {
                self.new_line();
            } else if piece[0] != b'\r' && self.column == self.width {
                self.column -= 1;
            }
            self.write(piece);
        }
    }

    /// Rings the terminal's own bell.
    pub fn ring_bell(&mut self) {
        self.transcript.bell();
    }

    /// Shows a byte as its glyph, even if it is a control character.
    pub fn put(&mut self, byte: u8) {
        if self.column == self.width {
            self.new_line();
        }
        let cell = Cell {
            byte,
            attribute: self.attribute,
        };
        if !self.is_frozen {
            self.set_cell(self.row, self.column, cell);
        }
        self.transcript.glyph(self.row, self.column, cell);
        self.column += 1;
    }

    pub fn new_line(&mut self) {
        let from = self.row;
        self.next_row();
        self.transcript.new_line(from, self.row);
    }

    /// Starts a new line unless the cursor is at the start of one.
    pub fn fresh_line(&mut self) {
        if self.column > 0 {
            self.new_line();
        }
    }

    /// Moves to the start of the next row, and tells whether that took a scroll.
    pub(super) fn next_row(&mut self) -> bool {
        let rows = self.scrolling_rows();
        let (top, bottom) = (*rows.start(), *rows.end());
        let scrolls = self.row >= bottom;
        if scrolls && !self.is_frozen {
            let kept = (top + 1) * self.width..(bottom + 1) * self.width;
            self.pages[self.active_page].copy_within(kept, top * self.width);
            if let Some(canvas) = &mut self.canvas {
                canvas.scroll(rows);
            }
            self.blank_rows(bottom..=bottom);
        }
        (self.row, self.column) = (bottom.min(self.row + 1), 0);
        scrolls
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::screen::Piece;

    fn row(screen: &Screen, row: usize) -> String {
        let cells = screen.rows().nth(row).unwrap();
        cells
            .iter()
            .map(|cell| char::from(cell.byte))
            .collect::<String>()
            .trim_end()
            .into()
    }

    #[test]
    fn the_last_cell_does_not_scroll_and_row_25_never_moves() {
        let mut screen = Screen::default();
        screen.write(b"top");
        screen.locate(Some(25), Some(1)).unwrap();
        screen.write(b"status");
        screen.locate(Some(24), Some(80)).unwrap();
        screen.write(b"x");
        assert_eq!(row(&screen, 0), "top");
        screen.write(b"y");
        assert_eq!([0, 23, 24].map(|n| row(&screen, n)), ["", "y", "status"]);
    }

    #[test]
    fn moves_become_line_breaks_and_spaces() {
        let mut screen = Screen::default();
        for (row, column, text) in [(1, 3, "a"), (1, 6, "b"), (3, 2, "c"), (2, 1, "d")] {
            screen.locate(Some(row), Some(column)).unwrap();
            screen.write(text.as_bytes());
        }
        let text = screen.take_transcript().map(|piece| match piece {
            Piece::Glyph(cell) => char::from(cell.byte),
            _ => '|',
        });
        assert_eq!(text.collect::<String>(), "  a  b|| c|d");
    }
}
