//! Shows a program that only prints and asks the way any command is shown, with scrollback.

use super::colours::{Depth, RESET, Style};
use super::window::as_notice;
use crate::language::codepage::Codepage;
use crate::pc::graphics::TEXT_COLOURS;
use crate::pc::screen::{Cell, Piece, Screen};

pub struct Inline {
    depth: Depth,
    attribute: u8,
    /// Characters printed since the last line break, without the draft.
    column: usize,
    /// The answer to INPUT that is on show, and the cursor's place in it.
    draft: Option<(Vec<u8>, usize)>,
    /// What stands after the cursor for a while.
    notice: Option<String>,
}

impl Inline {
    pub fn new(depth: Depth) -> Inline {
        Inline {
            depth,
            attribute: Cell::PLAIN,
            column: 0,
            draft: None,
            notice: None,
        }
    }

    /// Adds to `out` what is new on the screen, for a window of that many columns.
    pub fn follow(
        &mut self,
        screen: &mut Screen,
        codepage: &Codepage,
        columns: usize,
        out: &mut String,
    ) {
        for piece in screen.take_transcript() {
            self.show_notice(None, out);
            self.erase_draft(columns, out);
            match piece {
                Piece::Glyph(cell) => {
                    self.select(cell.attribute, out);
                    out.push(codepage.glyph(cell.byte));
                    self.column += 1;
                }
                Piece::NewLine => self.new_line(out),
                Piece::Bell => out.push('\x07'),
            }
        }
        let draft = screen
            .draft()
            .map(|draft| (draft.text.clone(), draft.cursor));
        if draft != self.draft {
            self.erase_draft(columns, out);
            if let Some((text, cursor)) = &draft {
                self.select(screen.attribute, out);
                self.draw_draft(
                    text.iter().map(|&byte| codepage.glyph(byte)),
                    *cursor,
                    columns,
                    out,
                );
            }
            self.draft = draft;
        }
    }

    pub fn show_notice(&mut self, notice: Option<String>, out: &mut String) {
        let notice = notice.filter(|_| self.draft.is_none());
        if self.notice != notice {
            out.push_str("\x1b[K");
            out.extend(notice.as_deref().map(as_notice));
            self.notice = notice;
        }
    }

    /// Leaves the cursor at the start of a line, in the terminal's own colours.
    pub fn finish(&mut self, out: &mut String) {
        self.show_notice(None, out);
        if self.draft.take().is_some() || self.column > 0 {
            self.new_line(out);
        }
    }

    fn new_line(&mut self, out: &mut String) {
        // A scroll would fill the new row with the current background.
        self.select(Cell::PLAIN, out);
        out.push_str("\r\n");
        self.column = 0;
    }

    /// Plain text keeps the colours of the user's theme.
    fn select(&mut self, attribute: u8, out: &mut String) {
        if attribute == self.attribute {
            return;
        }
        self.attribute = attribute;
        match attribute {
            Cell::PLAIN => out.push_str(RESET),
            _ => out.push_str(&self.depth.select(Style::of(attribute, &TEXT_COLOURS))),
        }
    }

    fn draw_draft(
        &mut self,
        text: impl ExactSizeIterator<Item = char>,
        cursor: usize,
        columns: usize,
        out: &mut String,
    ) {
        let end = self.column + text.len();
        // The space makes a full row wrap, so that the cursor has a cell to stand on.
        out.extend(text.chain([' ']));
        self.select(Cell::PLAIN, out);
        step_back(end, self.column + cursor, columns, out);
    }

    fn erase_draft(&mut self, columns: usize, out: &mut String) {
        if let Some((_, cursor)) = self.draft.take() {
            step_back(self.column + cursor, self.column, columns, out);
            out.push_str("\x1b[J");
        }
    }
}

/// Moves between two places in a line that the window may have wrapped.
fn step_back(from: usize, to: usize, columns: usize, out: &mut String) {
    out.push_str(&"\x1b[A".repeat(from / columns - to / columns));
    out.push_str(&format!("\x1b[{}G", to % columns + 1));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_edited_across_the_edge_of_a_narrow_window() {
        let (mut screen, mut inline) = (Screen::default(), Inline::new(Depth::True));
        let side = 6.try_into().unwrap();
        let mut window = vt100::Parser::new(side, side, 0);
        let mut shown = |screen: &mut Screen| {
            let mut out = String::new();
            inline.follow(screen, &Codepage::default(), 6, &mut out);
            window.process(out.as_bytes());
            let text = window.screen().contents();
            (
                text.trim_end().to_owned(),
                window.screen().cursor_position(),
            )
        };
        screen.write(b"? ");
        screen.show_draft(b"abcd", 4);
        assert_eq!(shown(&mut screen), ("? abcd".into(), (1, 0)));
        screen.show_draft(b"abcdefg", 1);
        assert_eq!(shown(&mut screen), ("? abcdefg".into(), (0, 3)));
        screen.show_draft(b"x", 1);
        screen.accept_draft();
        screen.new_line();
        assert_eq!(shown(&mut screen), ("? x".into(), (1, 0)));
    }
}
