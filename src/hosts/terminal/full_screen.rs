//! Shows the PC's whole screen in the window.
//!
//! It is drawn on the terminal's main screen, not the alternate one, so that it stays in sight
//! however the program ends.

use std::sync::atomic::{AtomicU32, Ordering};
use std::{mem, process};

use super::colours::{Depth, Style};
use super::fitting::Fitting;
use super::graphics::Graphics;
use super::grid::{Grid, Tile, erase_from, move_to};
use super::mosaic::mosaic;
use super::window::{BEGIN_FRAME, END_FRAME, HIDE_CURSOR, SHOW_CURSOR, Size, as_notice};
use crate::hosts::picture::kitty_erase;
use crate::language::codepage::Codepage;
use crate::pc::graphics::Picture;
use crate::pc::screen::{Cell, Piece, ROWS, Screen};

/// All that a frame depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Moment {
    revision: u64,
    cursor: Option<(usize, usize)>,
    size: Size,
    graphics: Graphics,
}

/// What the window holds.
#[derive(Default)]
enum Shown {
    #[default]
    Nothing,
    Characters(Grid),
    /// With the columns and rows that they cover.
    Pixels(Picture, Graphics, (usize, usize)),
}

pub struct FullScreen {
    depth: Depth,
    fitting: Fitting,
    shown: Shown,
    moment: Option<Moment>,
    rings: bool,
    notice: Option<String>,
    /// For the kitty protocol. Using a number again would take that picture out of the scrollback.
    image: u32,
}

impl FullScreen {
    /// Scrolls what the window holds into the scrollback.
    pub fn new(depth: Depth, size: Size, out: &mut String) -> FullScreen {
        out.push_str(&"\r\n".repeat(size.rows - 1));
        static RUNS: AtomicU32 = AtomicU32::new(1);
        FullScreen {
            depth,
            fitting: Fitting::default(),
            shown: Shown::Nothing,
            moment: None,
            rings: false,
            notice: None,
            image: (process::id() << 8).wrapping_add(RUNS.fetch_add(1, Ordering::Relaxed)),
        }
    }

    /// Of the transcript only the bell matters here.
    pub fn follow(&mut self, screen: &mut Screen, notice: Option<String>) {
        if self.notice != notice {
            (self.notice, self.moment) = (notice, None);
        }
        self.rings |= screen.take_transcript().any(|piece| piece == Piece::Bell);
    }

    pub fn draw(
        &mut self,
        screen: &Screen,
        codepage: &Codepage,
        graphics: Graphics,
        size: Size,
        out: &mut String,
    ) {
        out.extend(mem::take(&mut self.rings).then_some('\x07'));
        let moment = Moment {
            revision: screen.revision(),
            cursor: screen.shown_cursor(),
            size,
            graphics,
        };
        let last = self.moment.replace(moment);
        if last == Some(moment) {
            return;
        }
        out.extend([BEGIN_FRAME, HIDE_CURSOR]);
        let in_pixels = screen.canvas().is_some() && graphics.has_pixels();
        if last.is_none_or(|last| last.size != size)
            || in_pixels != matches!(self.shown, Shown::Pixels(..))
        {
            self.erase(out);
        }
        let cursor = if in_pixels {
            let (columns, rows) = self.show_pixels(screen.picture(), graphics, size, out);
            moment
                .cursor
                .map(|(row, column)| (row * rows / ROWS, column * columns / screen.width()))
        } else if screen.canvas().is_some() {
            self.show_characters(
                mosaic(screen, moment.cursor, codepage, self.depth, size),
                out,
            )
        } else {
            let grid = self.fitting.fit(
                text(screen, moment.cursor, codepage),
                screen.cursor().0,
                size,
            );
            self.show_characters(grid, out)
        };
        if let Some(notice) = &self.notice {
            move_to(0, size.columns.saturating_sub(notice.len()), out);
            out.push_str(&as_notice(notice));
        }
        if let Some((row, column)) = cursor {
            move_to(row, column, out);
            out.push_str(SHOW_CURSOR);
        }
        out.push_str(END_FRAME);
    }

    fn erase(&mut self, out: &mut String) {
        if let Shown::Pixels(_, Graphics::Kitty, _) = mem::take(&mut self.shown) {
            out.push_str(&kitty_erase(self.image));
        }
        erase_from(0, out);
    }

    /// Gives the place of the cursor.
    fn show_characters(&mut self, grid: Grid, out: &mut String) -> Option<(usize, usize)> {
        match &self.shown {
            Shown::Characters(old) => grid.paint(old, self.depth, out),
            _ => grid.paint(&Grid::default(), self.depth, out),
        }
        let cursor = grid.cursor;
        self.shown = Shown::Characters(grid);
        cursor
    }

    /// Gives the columns and rows that the picture covers.
    fn show_pixels(
        &mut self,
        picture: Picture,
        graphics: Graphics,
        size: Size,
        out: &mut String,
    ) -> (usize, usize) {
        let area = match &self.shown {
            Shown::Pixels(old, _, area) if *old == picture => *area,
            _ => graphics.draw(&picture, self.image, size, out),
        };
        self.shown = Shown::Pixels(picture, graphics, area);
        area
    }

    /// Leaves the cursor on the row below the last that shows anything.
    pub fn finish(self, out: &mut String) {
        let height = match &self.shown {
            Shown::Nothing => 0,
            Shown::Characters(grid) => grid.height(),
            Shown::Pixels(_, _, (_, rows)) => *rows,
        };
        if self.moment.is_none_or(|moment| height < moment.size.rows) {
            erase_from(height, out);
        } else {
            move_to(height, 0, out);
            out.push_str("\r\n");
        }
        out.push_str(SHOW_CURSOR);
    }
}

fn text(screen: &Screen, cursor: Option<(usize, usize)>, codepage: &Codepage) -> Grid {
    let tile = |cell: &Cell| {
        let colours = screen.colours_of(cell.attribute);
        let [background, foreground] = colours.map(|index| screen.palette()[usize::from(index)]);
        let blinks = screen.blinks() && cell.attribute >= 0x80;
        Tile {
            character: codepage.glyph(cell.byte),
            style: Style {
                foreground,
                background,
                blinks,
            },
        }
    };
    let rows = screen.rows().map(|row| row.iter().map(tile).collect());
    Grid {
        rows: rows.collect(),
        cursor,
    }
}
