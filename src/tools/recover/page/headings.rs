//! The text above a line, which may say what machine it is for.

use std::ops::Range;

use super::fragments::{Fragment, spell};
use super::strip::Glyph;

/// In heights of a capital: how far above a line its heading may stand.
const HEADING_REACH: f32 = 8.0;
/// In cells from the margin: where a heading may start.
const HEADING_START: Range<f32> = -6.0..20.0;

/// The text between a line's first digit and the line above, whose last baseline is given.
pub fn heading(digit: &Glyph, above: Option<f32>, fragments: &[Fragment]) -> String {
    let Glyph {
        x,
        baseline,
        height,
        pitch,
        ..
    } = *digit;
    let top = above
        .map_or(f32::MIN, |above| above + height / 2.0)
        .max(baseline - HEADING_REACH * height);
    let is_heading = |fragment: &&Fragment| {
        (top..baseline - height).contains(&fragment[0].baseline)
            && HEADING_START.contains(&((fragment[0].x - x) / pitch))
    };
    let texts = fragments
        .iter()
        .filter(is_heading)
        .map(|fragment| spell(fragment));
    String::from_utf8_lossy(&Vec::from_iter(texts).join(&b' ')).into()
}
