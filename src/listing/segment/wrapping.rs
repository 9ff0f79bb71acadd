//! Evidence from the page: whether a listing was wrapped between words, or cut at a fixed column.

use std::ops::RangeInclusive;

use super::number::is_numbered;
use crate::listing::decode::Text;

const SCREEN_WIDTHS: [usize; 4] = [32, 40, 64, 80];
/// If all rows are shorter, the lines are short rather than wrapped.
const NARROWEST_COLUMN: usize = 22;
const WIDEST_COLUMN: usize = 256;

pub struct Wrapping {
    /// The columns that the listing is wrapped to.
    width: usize,
    /// Rows are cut at that width even inside a word, as a screen or a printer does it.
    cuts: bool,
    /// The blanks before every wrapped row.
    indent: usize,
}

pub fn indent(row: &[u8]) -> usize {
    row.len() - row.trim_ascii_start().len()
}

/// The widths at which the first word of a row would have had no room on the row above.
fn widths_that_wrap(above: &[u8], below: &[u8]) -> RangeInclusive<usize> {
    let word = below
        .trim_ascii_start()
        .iter()
        .take_while(|&&byte| byte != b' ');
    above.len()..=above.len() + word.count()
}

/// The narrowest width that explains the most wraps. The longest row may be one word too long to wrap.
fn likeliest_width<'a>(wraps: impl Iterator<Item = (&'a [u8], &'a [u8])>) -> usize {
    let mut explained = [0; WIDEST_COLUMN];
    for (above, below) in wraps {
        for width in widths_that_wrap(above, below).take_while(|&width| width < WIDEST_COLUMN) {
            explained[width] += 1;
        }
    }
    (0..WIDEST_COLUMN)
        .rev()
        .max_by_key(|&width| explained[width])
        .unwrap_or(0)
}

impl Wrapping {
    pub fn of(text: &Text) -> Wrapping {
        let wraps = text
            .rows()
            .zip(text.rows().skip(1))
            .filter(|(above, below)| {
                is_numbered(above) && !is_numbered(below) && !below.trim_ascii().is_empty()
            });
        let width = likeliest_width(wraps.clone());
        let full = wraps
            .clone()
            .filter(|(above, _)| above.len() == width)
            .count();
        // One blank may be chance. More are a typesetter's indent, and typesetters mostly keep words whole.
        let indent = wraps.clone().map(|(_, below)| indent(below)).min();
        let indent = indent.filter(|&indent| indent > 1).unwrap_or(0);
        let needed = match indent {
            0 if SCREEN_WIDTHS.contains(&width) => 1,
            0 => 2,
            _ => 4,
        };
        let is_wider = |row: &[u8]| row.len() > width && is_numbered(row);
        let cuts = full >= needed && full * 3 > wraps.count() * 2 && !text.rows().any(is_wider);
        Wrapping {
            width,
            cuts,
            indent,
        }
    }

    pub fn is_cut(&self, row: &[u8]) -> bool {
        self.cuts && row.len() == self.width
    }

    /// Whether the first word of a row had no room on the row above.
    pub fn had_no_room(&self, above: &[u8], below: &[u8]) -> bool {
        self.width >= NARROWEST_COLUMN && widths_that_wrap(above, below).contains(&self.width)
    }

    /// Whether the row is indented as this listing's wrapped rows are.
    pub fn hangs(&self, row: &[u8]) -> bool {
        self.indent > 0 && indent(row) == self.indent
    }

    /// How many blanks stood at the break between two rows.
    pub fn blanks(&self, above: &[u8], below: &[u8]) -> usize {
        let trailing = above.len() - above.trim_ascii_end().len();
        let leading = indent(below).saturating_sub(self.indent);
        match self.cuts {
            true => self.width.saturating_sub(above.len()) + trailing + leading,
            false => trailing.max(1),
        }
    }
}
