//! Fits the PC's 25 rows into the window.

use super::colours::Style;
use super::grid::{Grid, Tile};
use super::window::Size;
use crate::pc::graphics::TEXT_COLOURS;
use crate::pc::screen::ROWS;

const LAST: usize = ROWS - 1;

#[derive(Default)]
pub struct Fitting {
    /// The row left out last time. Keeping to it stops the others from jumping about.
    hidden: usize,
}

impl Fitting {
    /// `focus` is the row at which the program is writing.
    pub fn fit(&mut self, mut grid: Grid, focus: usize, size: Size) -> Grid {
        let width = grid.rows[0].len();
        if size.columns < width || size.rows < LAST {
            return cropped(grid, focus, size);
        }
        if size.rows == LAST {
            self.hidden = self.least_missed(&grid);
            grid.rows.remove(self.hidden);
            if let Some((row, _)) = &mut grid.cursor {
                *row -= usize::from(*row > self.hidden);
            }
        }
        grid
    }

    /// An empty row if there is one, else one that repeats its neighbour, else the top one.
    fn least_missed(&self, grid: &Grid) -> usize {
        let rows = [LAST, LAST - 1, self.hidden]
            .into_iter()
            .chain((0..LAST).rev());
        let rows = rows.filter(|&row| grid.cursor.is_none_or(|cursor| cursor.0 != row));
        let empty = |&row: &usize| grid.rows[row].iter().all(|tile| tile.character == ' ');
        let repeats = |&row: &usize| row > 0 && grid.rows[row] == grid.rows[row - 1];
        let spare = rows.clone().find(empty).or(rows.clone().find(repeats));
        spare.or(rows.min()).unwrap_or(0)
    }
}

/// As much as fits, with a hint on the last row.
fn cropped(grid: Grid, focus: usize, size: Size) -> Grid {
    let width = grid.rows[0].len();
    let height = (size.rows - 1).min(ROWS);
    let top = (focus + 1).saturating_sub(height);
    let left = grid
        .cursor
        .map_or(0, |(_, column)| (column + 1).saturating_sub(size.columns));
    let part = |row: &Vec<Tile>| row[left..].iter().take(size.columns).copied().collect();
    let mut rows: Vec<Vec<Tile>> = grid.rows.iter().skip(top).take(height).map(part).collect();
    let hint = format!("Window too small: enlarge it to {width}x{LAST}");
    let style = Style::of(0x70, &TEXT_COLOURS);
    let hint = hint.chars().map(|character| Tile { character, style });
    rows.push(hint.take(size.columns).collect());
    let cursor = grid
        .cursor
        .map(|(row, column)| (row.saturating_sub(top), column - left));
    Grid { rows, cursor }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first column of what a window shows, given that of the screen.
    fn shown(column: &str, cursor: usize, columns: usize, rows: usize) -> String {
        let style = Style::of(7, &TEXT_COLOURS);
        let row = |character| vec![Tile { character, style }; 80];
        let grid = Grid {
            rows: column.chars().map(row).collect(),
            cursor: Some((cursor, 0)),
        };
        let size = Size {
            columns,
            rows,
            pixels: None,
        };
        let fitted = Fitting::default().fit(grid, cursor, size);
        fitted.rows.iter().map(|row| row[0].character).collect()
    }

    #[test]
    fn a_window_of_24_rows_leaves_out_the_row_least_missed() {
        for (screen, cursor, window) in [
            ("abcdefghijklmnopqrstuvwx ", 0, "abcdefghijklmnopqrstuvwx"),
            ("abc efghijklmnopqrstuvw y", 0, "abc efghijklmnopqrstuvwy"),
            ("abc efghijklmnopqrstuvw y", 23, "abcefghijklmnopqrstuvw y"),
            ("abccefghijklmnopqrstuvwxy", 0, "abcefghijklmnopqrstuvwxy"),
            ("abcdefghijklmnopqrstuvwxy", 9, "bcdefghijklmnopqrstuvwxy"),
        ] {
            assert_eq!(shown(screen, cursor, 80, 24), window);
        }
    }

    #[test]
    fn a_small_window_follows_the_cursor_above_its_hint() {
        let screen = "abcdefghijklmnopqrstuvwxy";
        assert_eq!(shown(screen, 9, 40, 4), "hijW");
        assert_eq!(shown(screen, 24, 1, 1), "W");
    }
}
