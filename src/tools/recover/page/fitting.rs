//! Reads each row where it is clearest, and keeps the clearest of those that overlap.

use std::cmp::Reverse;

use super::Sheet;
use super::network::CAPITAL;
use super::pieces::{blanks, height_of, pitch_of};
use super::rows::{Row, feet};
use super::strip::{Glyph, MARK, Strip, Track};

/// In cells: the part of a row that is surely the listing's.
const NEAR: f32 = 16.0;
/// So many characters show whether they are monospaced.
const SAMPLE: usize = 12;

/// Each with its margin.
pub fn strips(rows: &[Row], sheet: &Sheet<'_>) -> Vec<(Strip, f32)> {
    let mut strips: Vec<(Strip, f32)> = rows
        .iter()
        .map(|row| (fitted(row, sheet), row.margin))
        .collect();
    strips.retain(|(strip, margin)| {
        clarity(&listed(strip, *margin, sheet)) > 0.0 || is_lone_sign(strip, *margin)
    });
    strips.sort_by_cached_key(|(strip, margin)| {
        // A row that follows the prose beside the listing is clear there, and not at the margin.
        let glyphs = listed(strip, *margin, sheet);
        let near = glyphs.partition_point(|glyph| glyph.x < margin + NEAR * glyph.pitch);
        Reverse((100.0 * clarity(&glyphs[..near]) + 10.0 * clarity(&glyphs[near..])) as i32)
    });
    let mut kept: Vec<(Strip, f32)> = Vec::new();
    for (strip, margin) in strips {
        let is_apart = |(other, its_margin): &(Strip, f32)| {
            let distance = other.track.baseline(*its_margin) - strip.track.baseline(margin);
            distance.abs() > 0.85 * strip.track.height.min(other.track.height)
        };
        if kept.iter().all(is_apart) {
            kept.push((strip, margin));
        }
    }
    kept
}

/// One wrapped character has no neighbours to make it clear.
fn is_lone_sign(strip: &Strip, margin: f32) -> bool {
    let offset = |sign: Glyph| (sign.x - margin) / strip.track.pitch;
    matches!(strip.glyphs()[..], [sign] if (1.0..NEAR / 2.0).contains(&offset(sign)))
}

/// The words of a strip that may be the listing's.
fn listed(strip: &Strip, margin: f32, sheet: &Sheet<'_>) -> Vec<Glyph> {
    let mut glyphs = strip.glyphs();
    glyphs.retain(|glyph| glyph.byte != MARK && glyph.x > margin - 1.5 * glyph.pitch);
    let mut listed = Vec::new();
    for word in glyphs.chunk_by(|a, b| blanks(a, b) < 2) {
        if word.len() >= 4 && !sheet.spacing.admits(word) {
            // It may start well, and run into a rule or into prose.
            let parts = word
                .chunks(SAMPLE)
                .take_while(|part| sheet.spacing.admits(part));
            listed.extend(parts.flatten());
            break;
        }
        listed.extend(word);
    }
    listed
}

/// About the number of characters that are clear, less those that are not.
fn clarity(glyphs: &[Glyph]) -> f32 {
    glyphs.iter().map(|glyph| 2.0 * glyph.clarity - 1.0).sum()
}

/// Reads a row, and again where it then seems to run or to be of another size, if that is clearer.
fn fitted(row: &Row, sheet: &Sheet<'_>) -> Strip {
    let read = |track| Strip::read(track, &sheet.ink.strength, sheet.frame, sheet.page.network);
    let (mut strip, margin) = (read(row.track.clone()), row.margin);
    // The rough reading may have missed the row's end.
    for _ in 0..3 {
        let mut track = strip.track.clone();
        let is_full = listed(&strip, margin, sheet)
            .last()
            .is_some_and(|last| last.x + 3.0 * track.pitch > track.span.end);
        if !is_full || track.span.end + track.pitch > row.wall {
            break;
        }
        track.span.end = row.wall.min(track.span.end + NEAR * track.pitch);
        strip = read(track);
    }
    for _ in 0..2 {
        let (glyphs, old) = (listed(&strip, margin, sheet), &strip.track);
        if glyphs.len() < 3 {
            break;
        }
        let slope = Track::slope_of(&feet(&glyphs), old.height).unwrap_or(old.slope);
        let mut new = Track::new(
            &feet(&glyphs),
            slope,
            height_of(&glyphs),
            pitch_of(&glyphs),
            old.span.clone(),
        );
        new.faintest = old.faintest;
        let moves = glyphs.iter().any(|glyph| {
            (new.baseline(glyph.x) - old.baseline(glyph.x)).abs() > old.height / CAPITAL
        });
        let resizes =
            (new.height / old.height).ln().abs() > 0.1 || (new.pitch / old.pitch).ln().abs() > 0.06;
        match (moves || resizes).then(|| read(new)) {
            Some(again) if clarity(&listed(&again, margin, sheet)) > clarity(&glyphs) => {
                strip = again
            }
            _ => break,
        }
    }
    strip
}
