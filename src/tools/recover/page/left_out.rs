//! Names what the rough reading took for a line of BASIC and the close reading did not use.

use super::Page;
use super::fragments::{LineStart, line_starts, spell};
use super::skim::Skim;
use crate::language::syntax::Dialect;
use crate::listing::is_valid_prefix;
use crate::tools::recover::lattice::{Lattice, Location};
use crate::tools::recover::statistics::quantile;

/// A row is named if its number and this many characters after it are valid BASIC.
const VALID_LENGTH: std::ops::RangeInclusive<usize> = 3..=10;
/// Nearly all of its characters must be read with this much confidence, which pictures rarely are.
const MIN_CONFIDENCE: f32 = 0.7;
const DOUBTFUL_SHARE: f32 = 0.2;
/// How many rows the note quotes.
const QUOTED: usize = 6;

pub fn notes(
    skims: &[Skim<'_>],
    lattices: &[Lattice],
    page: &Page<'_>,
    dialect: &'static Dialect,
) -> Vec<String> {
    let mut rows = Vec::new();
    for skim in skims {
        let is_used = |start: &LineStart<'_>| {
            let glyph = start.glyphs[start.digits];
            let point = page.to_original(&skim.frame, glyph.x, glyph.baseline - glyph.height / 2.0);
            let mut cells = lattices
                .iter()
                .flat_map(|lattice| [&lattice.number, &lattice.text, &lattice.above])
                .flatten();
            cells.any(|cell| is_near(cell.location, point))
        };
        let starts = skim
            .fragments
            .iter()
            .flat_map(|fragment| line_starts(fragment, dialect));
        rows.extend(starts.filter(|start| is_plainly_code(start, dialect) && !is_used(start)));
    }
    rows.sort_by(|a, b| a.glyphs[0].baseline.total_cmp(&b.glyphs[0].baseline));
    let quote =
        |start: &LineStart<'_>| format!("`{}`", String::from_utf8_lossy(&spell(start.glyphs)));
    let quotes = Vec::from_iter(rows.iter().take(QUOTED).map(quote)).join(", ");
    let mut notes = match rows.len() {
        0 => Vec::new(),
        1 => vec![format!("left out a row that looks like a line: {quotes}")],
        count @ ..=QUOTED => vec![format!(
            "left out {count} rows that look like lines: {quotes}"
        )],
        count => vec![format!(
            "left out {count} rows that look like lines, starting with {quotes}"
        )],
    };
    if skims.iter().any(|skim| skim.is_truncated) {
        notes.push("the page holds more than can be read at once, so lines may be missing; read it in regions".into());
    }
    notes
}

fn is_plainly_code(start: &LineStart<'_>, dialect: &'static Dialect) -> bool {
    let statement = &start.glyphs[start.digits..];
    let sample = &statement[..statement.len().min(*VALID_LENGTH.end())];
    let confidence = quantile(
        start.glyphs.iter().map(|glyph| glyph.confidence),
        DOUBTFUL_SHARE,
    );
    VALID_LENGTH.contains(&sample.len())
        && confidence > Some(MIN_CONFIDENCE)
        && is_valid_prefix(&spell(sample), dialect)
}

/// Whether the point is in the cell, or in the one on either side of it.
fn is_near(cell: Location, (x, y): (f32, f32)) -> bool {
    let Location::Picture { area, .. } = cell else {
        return false;
    };
    let [left, top, width, height] = area.map(|pixels| pixels as f32);
    (left - width..left + 2.0 * width).contains(&x) && (top..top + height).contains(&y)
}
