//! SCREEN and WIDTH: the modes and their pages.

use super::{Cell, ROWS, Screen};
use crate::language::error::{Code, Error, Result};
use crate::pc::graphics::{Canvas, Mode, Picture, TEXT_COLOURS};

/// Cells in the text pages together: four pages of 80 columns, or eight of 40.
const TEXT_MEMORY: usize = 4 * 80 * ROWS;

impl Screen {
    /// The pixels, in a graphics mode.
    pub fn canvas(&self) -> Option<&Canvas> {
        self.canvas.as_deref()
    }

    /// The pixels, for a statement that cannot do without them.
    pub fn drawing(&self) -> Result<&Canvas> {
        self.canvas().ok_or_else(needs_graphics)
    }

    pub fn canvas_mut(&mut self) -> Result<&mut Canvas> {
        self.revision += 1;
        self.canvas.as_deref_mut().ok_or_else(needs_graphics)
    }

    /// RUN and CLEAR keep the picture, but nothing of how it was being drawn.
    pub fn reset_pen(&mut self) {
        if let Some(canvas) = &mut self.canvas {
            canvas.reset(self.attribute);
        }
    }

    /// As SCREEN numbers it.
    pub fn mode(&self) -> u8 {
        self.canvas().map_or(0, |canvas| canvas.mode.number)
    }

    /// As the BIOS numbers it.
    pub fn bios_mode(&self) -> u8 {
        match self.mode() {
            0 => 2 * u8::from(self.width == 80) + u8::from(!self.monochrome),
            1 => 4 + u8::from(self.monochrome),
            2 => 6,
            9 => 16,
            ega => ega + 6,
        }
    }

    /// The visible page, text or graphics. It changes only when `revision` does.
    pub fn picture(&self) -> Picture {
        if let Some(canvas) = self.canvas() {
            return canvas.picture(self.visible_page, self.palette);
        }
        let cells = self.rows().flatten();
        let cells: Vec<_> = cells.map(|cell| (cell.byte, cell.attribute)).collect();
        Picture::from_text(self.width, &cells, self.palette)
    }

    /// A cell of the visible page, unless it is blank or has been drawn over.
    pub fn legible_cell(&self, row: usize, column: usize) -> Option<Cell> {
        let cell = self.pages[self.visible_page][row * self.width + column];
        let shown = |canvas: &Canvas| {
            canvas.shows_glyph(self.visible_page, row, column, cell.byte, cell.attribute)
        };
        (cell.byte != b' ' && self.canvas().is_none_or(shown)).then_some(cell)
    }

    /// A cell as the SCREEN function finds it. In graphics it has only the pixels to go by.
    pub fn read_cell(&self, row: usize, column: usize) -> Cell {
        let cell = self.cell(row, column);
        match self.canvas() {
            None => cell,
            Some(canvas)
                if canvas.shows_glyph(self.active_page, row, column, cell.byte, cell.attribute) =>
            {
                Cell {
                    attribute: 0,
                    ..cell
                }
            }
            Some(_) => Cell::blank(0),
        }
    }

    /// SCREEN. Only a change of mode or of the colour switch clears the screen.
    pub fn set_mode(
        &mut self,
        number: Option<u8>,
        switch: Option<u8>,
        pages: [Option<u8>; 2],
    ) -> Result<()> {
        let number = number.unwrap_or(self.mode());
        let mode = Mode::numbered(number);
        if mode.is_none() && number != 0 {
            // Listings find their adapter by trapping this very error, so it keeps its number.
            let cause =
                format!("SCREEN {number} is not supported; the modes are 0, 1, 2, 7, 8 and 9");
            return Err(Code::ILLEGAL_CALL.because(cause));
        }
        // The switch turns colour on in text, but off in SCREEN 1.
        let monochrome = match (number, switch) {
            (0 | 1, Some(switch)) => (switch == 0) == (number == 0),
            _ => self.monochrome && number == self.mode(),
        };
        let width = mode.map_or(self.width, |mode| mode.width / 8);
        let [active, visible] = pages.map(|page| check_page(page, page_count(mode, width)));
        let (active, visible) = (active?, visible?);
        if number != self.mode() || monochrome != self.monochrome {
            self.monochrome = monochrome;
            self.enter(mode, width);
        }
        self.active_page = active.unwrap_or(self.active_page);
        self.visible_page = visible.or(active).unwrap_or(self.visible_page);
        self.addressed |= self.active_page + self.visible_page > 0;
        self.revision += 1;
        if let Some(canvas) = &mut self.canvas {
            canvas.active_page = self.active_page;
        }
        Ok(())
    }

    /// In graphics, another width means another mode.
    pub fn set_width(&mut self, width: u8) -> Result<()> {
        if width != 40 && width != 80 {
            return Err(Code::ILLEGAL_CALL.because("the screen is 40 or 80 columns wide"));
        }
        if usize::from(width) != self.width {
            let number = match self.mode() {
                1 => 2,
                2 | 9 => 1,
                7 => 8,
                8 => 7,
                _ => 0,
            };
            self.enter(Mode::numbered(number), width.into());
        }
        Ok(())
    }

    fn enter(&mut self, mode: Option<&'static Mode>, width: usize) {
        if mode.is_some() || self.canvas.is_some() {
            self.attribute = mode.map_or(Cell::PLAIN, Mode::highest_colour);
        }
        self.canvas = mode.map(|mode| Box::new(Canvas::new(mode)));
        self.palette = mode.map_or(TEXT_COLOURS, Mode::palette);
        self.pages = blank_pages(mode, width);
        (self.width, self.active_page, self.visible_page) = (width, 0, 0);
        self.view = None;
        // Another text mode alone is no reason to leave a terminal's scrollback.
        let addressed = self.addressed || mode.is_some();
        self.clear();
        self.addressed = addressed;
    }

    /// PCOPY.
    pub fn copy_page(&mut self, from: u8, to: u8) -> Result<()> {
        check_page(Some(from.max(to)), self.pages.len())?;
        let (from, to) = (usize::from(from), usize::from(to));
        self.pages[to] = self.pages[from].clone();
        if let Some(canvas) = &mut self.canvas {
            canvas.copy_page(from, to);
        }
        self.addressed = true;
        self.revision += 1;
        Ok(())
    }
}

fn needs_graphics() -> Error {
    Code::ILLEGAL_CALL.because("this needs a graphics mode, such as SCREEN 1")
}

pub(super) fn blank_pages(mode: Option<&Mode>, width: usize) -> Vec<Vec<Cell>> {
    vec![vec![Cell::blank(Cell::PLAIN); width * ROWS]; page_count(mode, width)]
}

fn page_count(mode: Option<&Mode>, width: usize) -> usize {
    mode.map_or(TEXT_MEMORY / (width * ROWS), |mode| mode.pages)
}

fn check_page(page: Option<u8>, count: usize) -> Result<Option<usize>> {
    match page.map(usize::from) {
        Some(page) if page >= count => {
            let cause = format!("the last page of this mode is {}", count - 1);
            Err(Code::ILLEGAL_CALL.because(cause))
        }
        page => Ok(page),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::graphics::{Point, Rectangle};

    #[test]
    fn a_hidden_page_shows_once_it_is_copied() {
        for mode in [0, 7] {
            let mut screen = Screen::default();
            screen
                .set_mode(Some(mode), None, [Some(1), Some(0)])
                .unwrap();
            let blank = screen.picture();
            screen.write(b"A");
            assert_eq!(screen.picture(), blank);
            screen.copy_page(1, 0).unwrap();
            assert_ne!(screen.picture(), blank);
            assert_eq!(screen.legible_cell(0, 0).unwrap().byte, b'A');
        }
    }

    #[test]
    fn text_that_is_painted_over_is_no_longer_legible() {
        for colour in [0, 3] {
            let mut screen = Screen::default();
            screen.set_mode(Some(1), None, [None; 2]).unwrap();
            screen.write(b"AB");
            let first = Rectangle::between(Point::new(0, 0), Point::new(8, 8));
            screen.canvas_mut().unwrap().fill(first, colour);
            assert_eq!(screen.legible_cell(0, 0), None);
            assert_eq!(screen.legible_cell(0, 1).unwrap().byte, b'B');
        }
    }

    #[test]
    fn width_and_mode_follow_each_other() {
        let mut screen = Screen::default();
        screen.set_mode(Some(2), None, [None; 2]).unwrap();
        screen.set_width(40).unwrap();
        assert_eq!(screen.mode(), 1);
        screen.set_mode(Some(0), None, [None; 2]).unwrap();
        assert_eq!((screen.width(), screen.attribute), (40, Cell::PLAIN));
    }
}
