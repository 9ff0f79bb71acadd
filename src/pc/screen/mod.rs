//! What the PC shows, as plain data. Rows and columns count from 0 here.

mod colours;
mod draft;
mod key_line;
mod modes;
mod ports;
mod transcript;
mod video_memory;
mod writing;

use std::ops::RangeInclusive;

pub use draft::Draft;
pub use key_line::label_glyph;
pub use ports::Reach;
pub use transcript::Piece;
use transcript::Transcript;

use crate::language::error::{Code, Result, fail};
use crate::language::syntax::NEEDS_TANDY;
use crate::pc::graphics::{Canvas, Rgb, TEXT_COLOURS};
use crate::pc::model::Model;

pub const ROWS: usize = 25;
/// It holds the key line, and lies outside the part that scrolls.
const BOTTOM_ROW: usize = ROWS - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub byte: u8,
    /// As in CGA memory: blink, three bits of background, four of foreground.
    /// In a graphics mode it is just the colour of the glyph.
    pub attribute: u8,
}

impl Cell {
    /// Light grey on black.
    pub const PLAIN: u8 = 7;

    pub fn blank(attribute: u8) -> Cell {
        Cell {
            byte: b' ',
            attribute,
        }
    }
}

#[derive(Clone)]
pub struct Screen {
    model: &'static Model,
    /// The bytes that there are for pages of graphics.
    video_memory: usize,
    registers: ports::Registers,
    width: usize,
    /// The cells of each page, row by row.
    pages: Vec<Vec<Cell>>,
    active_page: usize,
    visible_page: usize,
    /// In a graphics mode, text is drawn here as well as kept in its cells.
    canvas: Option<Box<Canvas>>,
    palette: [Rgb; 16],
    /// SCREEN's colour switch. An RGB monitor ignores it, but a change clears the screen.
    monochrome: bool,
    row: usize,
    /// Equal to `width` once the row is full: the next character wraps, but nothing scrolls until then.
    column: usize,
    /// The rows of VIEW PRINT.
    view: Option<RangeInclusive<usize>>,
    key_line: Option<[Vec<u8>; 10]>,
    draft: Option<Draft>,
    transcript: Transcript,
    revision: u64,
    addressed: bool,
    /// A line feed adds nothing to a return.
    after_return: bool,
    pub attribute: u8,
    /// How often CHR$(7) has been printed, and not yet been heard.
    pub beeps: usize,
    /// Whether LOCATE has asked for a cursor while the program runs. INPUT always shows one.
    pub cursor_wanted: bool,
    /// What is printed goes only to the transcript, so that SCREEN() and POINT do not see it.
    pub is_frozen: bool,
}

#[cfg(test)]
impl Default for Screen {
    fn default() -> Self {
        Screen::new(Default::default())
    }
}

impl Screen {
    pub fn new(model: &'static Model) -> Screen {
        Screen {
            model,
            video_memory: model.video_memory,
            registers: ports::Registers::default(),
            width: 80,
            pages: vec![modes::blank_page(80); modes::text_pages(80)],
            active_page: 0,
            visible_page: 0,
            canvas: None,
            palette: TEXT_COLOURS,
            monochrome: false,
            row: 0,
            column: 0,
            view: None,
            key_line: None,
            draft: None,
            transcript: Transcript::default(),
            revision: 0,
            addressed: false,
            after_return: false,
            attribute: Cell::PLAIN,
            beeps: 0,
            cursor_wanted: false,
            is_frozen: false,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows of the visible page.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.pages[self.visible_page].chunks(self.width)
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell {
        self.pages[self.active_page][row * self.width + column]
    }

    pub fn set_cell(&mut self, row: usize, column: usize, cell: Cell) {
        let old = std::mem::replace(
            &mut self.pages[self.active_page][row * self.width + column],
            cell,
        );
        let draw = |canvas: &mut Canvas| canvas.write_glyph(row, column, cell.byte, cell.attribute);
        let drawn = self.canvas.as_deref_mut().is_some_and(draw);
        self.revision += u64::from(old != cell || drawn);
    }

    /// The row and column at which the next character will appear.
    pub fn cursor(&self) -> (usize, usize) {
        if self.column < self.width {
            (self.row, self.column)
        } else if self.row < *self.scrolling_rows().end() {
            (self.row + 1, 0)
        } else {
            (self.row, 0)
        }
    }

    pub fn shown_cursor(&self) -> Option<(usize, usize)> {
        (self.cursor_wanted || self.draft.is_some()).then(|| self.cursor())
    }

    /// The page that is written on.
    pub fn active_page(&self) -> usize {
        self.active_page
    }

    /// How much of the row is used, up to its whole width.
    pub fn column(&self) -> usize {
        self.column
    }

    /// Changes whenever what is shown changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the program has treated the screen as a grid, with CLS, LOCATE or their like.
    pub fn is_addressed(&self) -> bool {
        self.addressed
    }

    /// For the prompt, which has written below the last output: the grid is no longer on show.
    pub fn start_afresh(&mut self) {
        self.fresh_line();
        self.take_transcript().for_each(drop);
        self.addressed = false;
    }

    /// Goes back to an earlier state, which counts as a change. The transcript goes on from its cursor.
    pub fn bring_back(&mut self, earlier: &Screen) {
        *self = Screen {
            revision: self.revision + 1,
            transcript: Transcript::at(earlier.row, earlier.column),
            ..earlier.clone()
        };
    }

    /// What was printed since the last call, as a teletype would have printed it.
    pub fn take_transcript(&mut self) -> impl Iterator<Item = Piece> {
        self.transcript.take()
    }

    fn scrolling_rows(&self) -> RangeInclusive<usize> {
        self.view.clone().unwrap_or(0..=BOTTOM_ROW - 1)
    }

    /// Takes LOCATE's own numbers, which count from 1.
    pub fn locate(&mut self, row: Option<u8>, column: Option<u8>) -> Result<()> {
        let last = if self.key_line.is_some() {
            BOTTOM_ROW - 1
        } else {
            BOTTOM_ROW
        };
        let rows = self.view.clone().unwrap_or(0..=last);
        let index = |number: u8, what: &str, range: RangeInclusive<usize>| {
            let index = usize::from(number).wrapping_sub(1);
            let (first, last) = (range.start() + 1, range.end() + 1);
            let cause = || format!("{what} {number} is outside {first} to {last}");
            range
                .contains(&index)
                .then_some(index)
                .ok_or_else(|| Code::ILLEGAL_CALL.because(cause()))
        };
        if row == Some(25) && self.key_line.is_some() {
            return Err(Code::ILLEGAL_CALL.because("row 25 needs KEY OFF first"));
        }
        let row = row.map(|row| index(row, "row", rows)).transpose()?;
        // A game that ran on a Tandy has a column 0.
        let column = column
            .map(|column| column.max(self.model.has_tandy_basic.into()))
            .map(|column| index(column, "column", 0..=self.width - 1))
            .transpose()?;
        if row.is_some() || column.is_some() {
            let now = self.cursor();
            self.move_to(row.unwrap_or(now.0), column.unwrap_or(now.1));
        }
        Ok(())
    }

    fn move_to(&mut self, row: usize, column: usize) {
        self.addressed = true;
        (self.row, self.column) = (row, column);
    }

    /// Clears the rows of VIEW PRINT, or else all of them.
    pub fn clear(&mut self) {
        self.clear_rows(self.view.clone().unwrap_or(0..=BOTTOM_ROW));
    }

    pub fn clear_all(&mut self) {
        self.clear_rows(0..=BOTTOM_ROW);
    }

    fn clear_rows(&mut self, rows: RangeInclusive<usize>) {
        if let Some(canvas) = &mut self.canvas {
            canvas.coordinates.centre();
        }
        self.blank_rows(rows);
        self.draw_key_line();
        self.move_to(*self.scrolling_rows().start(), 0);
        self.transcript.new_page(self.row);
    }

    fn blank_rows(&mut self, rows: RangeInclusive<usize>) {
        let cells = rows.start() * self.width..(rows.end() + 1) * self.width;
        self.pages[self.active_page][cells].fill(Cell::blank(self.attribute));
        if let Some(canvas) = &mut self.canvas {
            canvas.clear_text_rows(rows);
        }
        self.revision += 1;
    }

    /// Takes VIEW PRINT's own numbers, which count from 1.
    pub fn set_view(&mut self, rows: Option<(u8, u8)>) -> Result<()> {
        let has_bottom_row = self.model.has_tandy_basic && self.key_line.is_none();
        let last = BOTTOM_ROW as u8 + u8::from(has_bottom_row);
        self.view = match rows {
            None => None,
            Some((top @ 1.., bottom)) if top <= bottom && bottom <= last => {
                self.move_to(usize::from(top) - 1, 0);
                Some(usize::from(top) - 1..=usize::from(bottom) - 1)
            }
            Some((1..=25, 25)) if !self.model.has_tandy_basic => {
                return fail!(ILLEGAL_CALL, "VIEW PRINT ends at row 24; {NEEDS_TANDY}");
            }
            Some(_) => return fail!(ILLEGAL_CALL, "VIEW PRINT takes rows 1 to {last}, top first"),
        };
        Ok(())
    }
}
