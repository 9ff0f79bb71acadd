//! A graphics screen in block characters, with its text set in the terminal's own letters.

use super::colours::{Depth, Style};
use super::grid::{Grid, Tile};
use super::phrases::{arrange, lay_out};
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
    let picture = without_text(screen.picture(), &text, depth);
    let mut grid = blocks(&picture, columns, rows, room);

    let is_used =
        |row: usize, column: usize| text[row][column].is_some() || cursor == Some((row, column));
    let phrases = lay_out(&picture, is_used, columns);
    let lines: Vec<_> = phrases
        .chunk_by(|one, other| one.row == other.row)
        .collect();
    let wishes = lines
        .iter()
        .map(|line| ((2 * line[0].row + 1) * rows / (2 * ROWS), 1));
    for (line, y) in lines.iter().zip(arrange(wishes.collect(), 0, rows)) {
        let wishes = line
            .iter()
            .map(|phrase| (phrase.wish, phrase.columns.len()));
        for (phrase, start) in line.iter().zip(arrange(wishes.collect(), 1, room)) {
            let row = phrase.row;
            for (column, x) in phrase.columns.clone().zip(start..room) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::graphics::{Point, Rectangle};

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
        screen.set_mode(Some(2), None, [None; 2], true).unwrap();
        let long = "word ".repeat(15) + "end";
        for row in 0..23 {
            screen.write(format!("{row}\r").as_bytes());
        }
        screen.write(long.as_bytes());
        let expected: Vec<String> = (0..23).map(|row| row.to_string()).chain([long]).collect();
        assert_eq!(shown(&screen, 80, 24), expected);
        assert_eq!(shown(&screen, 1, 1).len(), 1);
    }

    #[test]
    fn a_table_keeps_its_blanks_and_its_columns() {
        let table = ["NAME   SCORE", "AL        17", "  BEA  12000"];
        let mut screen = Screen::default();
        screen.set_mode(Some(1), None, [None; 2], true).unwrap();
        screen.write(table.join("\r").as_bytes());
        assert_eq!(shown(&screen, 80, 25)[..3], table);
    }

    #[test]
    fn labels_stay_on_their_sides_of_a_drawing() {
        let mut screen = Screen::default();
        screen.set_mode(Some(1), None, [None; 2], true).unwrap();
        screen.write(format!("L{:>38}", "R").as_bytes());
        let wall = Rectangle::between(Point::new(150, 0), Point::new(170, 199));
        screen.canvas_mut().unwrap().fill(wall, 1);
        let row: Vec<char> = shown(&screen, 80, 25)[0].chars().collect();
        assert_eq!(row[0], 'L');
        assert!(row[60..].contains(&'R'));
    }
}
