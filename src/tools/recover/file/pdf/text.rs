//! Puts a PDF's characters into rows of text, in the order in which they are drawn.

use hayro::kurbo::Point;

/// In ems: a character that lies this far off the baseline, or this far back, starts a row.
const NEW_ROW: f64 = 0.5;
/// In ems: rows that are further apart than this get an empty row between them.
const PARAGRAPH: f64 = 1.9;
/// In ems: the narrowest gap that is a blank, and the width of a blank in monospaced type.
const MIN_GAP: f64 = 0.15;
const BLANK: f64 = 0.6;
/// In ems: a row that starts further in than this is in another column.
const MAX_INDENT: f64 = 5.0;
const MAX_BLANKS: f64 = 255.0;

/// Lengths are in points, from the top left of the page.
pub struct Character {
    pub text: String,
    pub origin: Point,
    pub width: f64,
    pub em: f64,
}

pub fn rows(characters: &[Character]) -> String {
    let is_one_row = |before: &Character, after: &Character| {
        let step = after.origin - before.origin;
        step.y.abs().max(-step.x) < NEW_ROW * before.em
    };
    let rows = Vec::from_iter(characters.chunk_by(is_one_row));
    let mut starts = Vec::from_iter(rows.iter().map(|row| row[0].origin.x));
    starts.sort_by(f64::total_cmp);
    let (mut text, mut above) = (String::new(), 0.0);
    for row in rows {
        let Character { origin, em, .. } = row[0];
        if !(0.0..PARAGRAPH * em).contains(&(origin.y - above)) {
            text.push('\n');
        }
        let margin = starts.partition_point(|&start| start < origin.x - MAX_INDENT * em);
        let mut x = starts.get(margin).copied().unwrap_or(origin.x);
        for character in row {
            let gap = (character.origin.x - x) / character.em;
            if gap > MIN_GAP {
                text += &" ".repeat((gap / BLANK).round().clamp(1.0, MAX_BLANKS) as usize);
            }
            text += &character.text;
            x = character.origin.x + character.width;
        }
        text.push('\n');
        above = origin.y;
    }
    text
}
