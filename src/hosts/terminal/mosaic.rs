//! A graphics screen in block characters, with its text set in the terminal's own letters.

use std::ops::Range;

use super::colours::{Depth, Style};
use super::grid::{Grid, Tile};
use super::window::Size;
use crate::hosts::picture::{Block, Blocks, fit};
use crate::language::codepage::Codepage;
use crate::pc::graphics::{Picture, TEXT_COLOURS};
use crate::pc::screen::{Cell, ROWS, Screen};

pub fn mosaic(
    screen: &Screen,
    cursor: Option<(usize, usize)>,
    codepage: &Codepage,
    depth: Depth,
    size: Size,
) -> Grid {
    let cells = |row| {
        (0..screen.width())
            .map(|column| screen.legible_cell(row, column))
            .collect()
    };
    let text: Vec<Vec<Option<Cell>>> = (0..ROWS).map(cells).collect();
    let (columns, half_rows) = fit(size.columns, 2 * size.rows);
    let rows = half_rows.div_ceil(2);
    // Eighty letters may need more room than the picture has.
    let room = columns.max(screen.width()).min(size.columns);
    let mut grid = blocks(
        &without_text(screen.picture(), &text, depth),
        columns,
        rows,
        room,
    );

    let is_used =
        |row: usize, column: usize| text[row][column].is_some() || cursor == Some((row, column));
    let used_rows = (0..ROWS).filter(|&row| (0..screen.width()).any(|column| is_used(row, column)));
    let used_rows: Vec<usize> = used_rows.collect();
    let wishes = used_rows
        .iter()
        .map(|row| ((2 * row + 1) * rows / (2 * ROWS), 1));
    for (&row, y) in used_rows.iter().zip(arrange(wishes.collect(), 0, rows)) {
        let phrases = phrases((0..screen.width()).filter(|&column| is_used(row, column)));
        let wishes = phrases
            .iter()
            .map(|phrase| (phrase.start * columns / screen.width(), phrase.len()));
        for (phrase, start) in phrases.iter().zip(arrange(wishes.collect(), 1, room)) {
            for (column, x) in phrase.clone().zip(start..room) {
                let cell = text[row][column].unwrap_or(Cell::blank(0));
                grid.rows[y][x] = letter(cell, screen, codepage, depth);
                grid.cursor = grid
                    .cursor
                    .or((cursor == Some((row, column))).then_some((y, x)));
            }
        }
    }
    grid
}

/// Letters would shrink to smudges. Without colour, all that is not background is lit.
fn without_text(mut picture: Picture, text: &[Vec<Option<Cell>>], depth: Depth) -> Picture {
    let glyph_height = picture.height / ROWS;
    for (y, line) in picture.pixels.chunks_mut(picture.width).enumerate() {
        let pieces = line.chunks_mut(8).zip(&text[y / glyph_height]);
        pieces
            .filter(|(_, cell)| cell.is_some())
            .for_each(|(pixels, _)| pixels.fill(0));
    }
    if depth == Depth::Monochrome {
        picture
            .pixels
            .iter_mut()
            .for_each(|pixel| *pixel = 15 * u8::from(*pixel != 0));
        picture.palette = TEXT_COLOURS;
    }
    picture
}

fn blocks(picture: &Picture, columns: usize, rows: usize, room: usize) -> Grid {
    let tile = |block: &Block| Tile {
        character: block.character,
        style: Style {
            foreground: block.foreground,
            background: block.background,
            blinks: false,
        },
    };
    let margin = Tile {
        character: ' ',
        style: Style::of(0, &TEXT_COLOURS),
    };
    let row = |blocks: &[Block]| {
        blocks
            .iter()
            .map(tile)
            .chain(std::iter::repeat(margin))
            .take(room)
            .collect()
    };
    Grid {
        rows: Blocks::new(picture, columns, rows)
            .cells
            .chunks(columns)
            .map(row)
            .collect(),
        cursor: None,
    }
}

fn letter(cell: Cell, screen: &Screen, codepage: &Codepage, depth: Depth) -> Tile {
    let style = match depth {
        Depth::Monochrome => Style::of(Cell::PLAIN, &TEXT_COLOURS),
        _ => Style::of(cell.attribute & 15, screen.palette()),
    };
    Tile {
        character: codepage.glyph(cell.byte),
        style,
    }
}

/// Groups columns that are at most one space apart.
fn phrases(columns: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut phrases: Vec<Range<usize>> = Vec::new();
    for column in columns {
        match phrases.last_mut() {
            Some(last) if column <= last.end + 1 => last.end = column + 1,
            _ => phrases.push(column..column + 1),
        }
    }
    phrases
}

/// Takes each item's wished-for start and its length, and gives starts that keep them `gap` apart
/// and within `room`, as far as that can be done.
fn arrange(wishes: Vec<(usize, usize)>, gap: usize, room: usize) -> Vec<usize> {
    let mut needed: usize = wishes.iter().map(|(_, length)| length + gap).sum();
    let mut free = 0;
    let place = |(wish, length): (usize, usize)| {
        let start = wish.max(free).min((room + gap).saturating_sub(needed));
        (free, needed) = (start + length + gap, needed - length - gap);
        start
    };
    wishes.into_iter().map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(screen: &Screen, columns: usize, rows: usize) -> Vec<String> {
        let size = Size {
            columns,
            rows,
            pixels: None,
        };
        let grid = mosaic(
            screen,
            Some(screen.cursor()),
            &Codepage::default(),
            Depth::True,
            size,
        );
        let text = |row: &Vec<Tile>| row.iter().map(|tile| tile.character).collect::<String>();
        grid.rows
            .iter()
            .map(|row| text(row).trim_end().into())
            .collect()
    }

    #[test]
    fn no_row_or_word_is_lost_where_the_picture_shrinks() {
        let mut screen = Screen::default();
        screen.set_mode(Some(2), None, [None; 2]).unwrap();
        let long = "word ".repeat(15) + "end";
        for row in 0..23 {
            screen.write(format!("{row}\r").as_bytes());
        }
        screen.write(long.as_bytes());
        let expected: Vec<String> = (0..23).map(|row| row.to_string()).chain([long]).collect();
        assert_eq!(shown(&screen, 80, 24), expected);
        assert_eq!(shown(&screen, 1, 1).len(), 1);
    }
}
