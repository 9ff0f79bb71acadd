//! Reads each candidate row where it is clearest, and keeps the clearest of those that overlap.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::Sheet;
use super::fragments::{Spacing, blanks, height_of};
use super::network::CAPITAL;
use super::rows::{Candidate, GUTTER, feet};
use super::strip::{Glyph, MARK, Strip};
use super::track::Track;

/// In cells: the part of a row that is surely the listing's. It counts this many times as much as the rest.
const NEAR: f32 = 16.0;
const NEAR_WEIGHT: f32 = 10.0;
/// In cells: characters further left of the margin than this do not count.
const LEFT_REACH: f32 = 1.5;
/// In heights of a capital: rows that are closer than this overlap.
const MIN_LEADING: f32 = 0.85;
/// A shorter word does not show whether it is monospaced, and a longer one is judged in parts of this length.
const MIN_WORD: usize = 4;
const PART_LENGTH: usize = 12;
/// The confidence that a punctuation mark needs to count as a row, if it stands alone in the gutter.
const LONE_CONFIDENCE: f32 = 0.9;
/// A strip is lengthened, up to this many times, if its text comes within this many cells of its end.
const MAX_EXTENSIONS: usize = 3;
const END_ZONE: f32 = 3.0;
/// A row is read again, up to this many times, if its baseline moves by a pixel of the strip, or if the logarithm of
/// its height or its pitch changes by this much.
const MAX_REFITS: usize = 2;
const HEIGHT_CHANGE: f32 = 0.1;
const PITCH_CHANGE: f32 = 0.06;
const MIN_REFIT_GLYPHS: usize = 3;

pub struct FittedRow {
    pub strip: Strip,
    /// The first digit that a line number would have here.
    pub digit: Glyph,
}

pub fn rows(candidates: &[Candidate], sheet: &Sheet<'_>) -> Vec<FittedRow> {
    let fit = |candidate: &Candidate| FittedRow {
        strip: fitted(candidate, sheet),
        digit: candidate.digit,
    };
    let is_print = |row: &FittedRow| {
        clarity(&listed(&row.strip, row.digit.x, sheet)) > 0.0 || is_lone_character(row)
    };
    let mut rows: Vec<FittedRow> = candidates.par_iter().map(fit).filter(is_print).collect();
    rows.sort_by_cached_key(|FittedRow { strip, digit }| {
        // A row that follows the prose beside the listing is clear there, and not at the margin.
        let glyphs = listed(strip, digit.x, sheet);
        let (near, far) =
            glyphs.split_at(glyphs.partition_point(|glyph| glyph.x < digit.x + NEAR * glyph.pitch));
        Reverse((NEAR_WEIGHT * (NEAR_WEIGHT * clarity(near) + clarity(far))) as i32)
    });
    let mut kept: Vec<FittedRow> = Vec::new();
    for row in rows {
        let is_apart = |other: &FittedRow| {
            let [one, two] = [&row, other].map(|row| &row.strip.track);
            (one.baseline(row.digit.x) - two.baseline(other.digit.x)).abs()
                > MIN_LEADING * one.height.min(two.height)
        };
        if kept.iter().all(is_apart) {
            kept.push(row);
        }
    }
    kept
}

/// One wrapped character has no neighbours to show that it is in the listing's type.
fn is_lone_character(FittedRow { strip, digit }: &FittedRow) -> bool {
    let offset = |glyph: Glyph| (glyph.x - digit.x) / strip.track.pitch;
    match strip.glyphs[..] {
        [glyph] if glyph.byte == MARK && offset(glyph).abs() < 0.5 => true,
        [glyph] if offset(glyph) < 1.0 => {
            offset(glyph) > -GUTTER
                && (glyph.byte.is_ascii_alphanumeric()
                    || glyph.byte != MARK && glyph.confidence > LONE_CONFIDENCE)
        }
        [glyph] => offset(glyph) < NEAR / 2.0,
        _ => false,
    }
}

/// The characters of a strip that may be the listing's.
fn listed(strip: &Strip, margin: f32, sheet: &Sheet<'_>) -> Vec<Glyph> {
    let mut glyphs = strip.glyphs.clone();
    glyphs.retain(|glyph| glyph.byte != MARK && glyph.x > margin - LEFT_REACH * glyph.pitch);
    let mut listed = Vec::new();
    for word in glyphs.chunk_by(|a, b| blanks(a, b) <= 1) {
        if word.len() >= MIN_WORD && !sheet.spacing.admits(word) {
            // It may start well, and run into a rule or into prose.
            listed.extend(
                word.chunks(PART_LENGTH)
                    .take_while(|part| sheet.spacing.admits(part))
                    .flatten(),
            );
            break;
        }
        listed.extend(word);
    }
    listed
}

/// About the number of characters that are clear, less those that are not.
fn clarity(glyphs: &[Glyph]) -> f32 {
    glyphs
        .iter()
        .map(|glyph| 2.0 * glyph.confidence - 1.0)
        .sum()
}

/// Reads a row, and again where it then seems to run or to be of another size, if that is clearer.
fn fitted(row: &Candidate, sheet: &Sheet<'_>) -> Strip {
    let read = |track| Strip::read(track, &sheet.ink.strength, sheet.frame, sheet.page.network);
    let (mut strip, margin) = (read(row.track.clone()), row.digit.x);
    for _ in 0..MAX_EXTENSIONS {
        let mut track = strip.track.clone();
        let is_full = listed(&strip, margin, sheet)
            .last()
            .is_some_and(|last| last.x + END_ZONE * track.pitch > track.span.end);
        if !is_full || track.span.end + track.pitch > row.wall {
            break;
        }
        track.span.end = row.wall.min(track.span.end + NEAR * track.pitch);
        strip = read(track);
    }
    for _ in 0..MAX_REFITS {
        let (glyphs, old) = (listed(&strip, margin, sheet), &strip.track);
        if glyphs.len() < MIN_REFIT_GLYPHS {
            break;
        }
        let slope = Track::slope_of(&feet(&glyphs), old.height).unwrap_or(old.slope);
        // One row of proportional type shows its pitch less well than the numbers of its column do.
        let pitch = if sheet.spacing == Spacing::Monospaced {
            sheet.spacing.pitch_of(&glyphs)
        } else {
            old.pitch
        };
        let mut new = Track::new(
            &feet(&glyphs),
            slope,
            height_of(&glyphs),
            pitch,
            old.span.clone(),
        );
        (new.min_contrast, new.stretch) = (old.min_contrast, old.stretch);
        let moves = glyphs.iter().any(|glyph| {
            (new.baseline(glyph.x) - old.baseline(glyph.x)).abs() > old.height / CAPITAL
        });
        let resizes = (new.height / old.height).ln().abs() > HEIGHT_CHANGE
            || (new.pitch / old.pitch).ln().abs() > PITCH_CHANGE;
        match (moves || resizes).then(|| read(new)) {
            Some(again) if clarity(&listed(&again, margin, sheet)) > clarity(&glyphs) => {
                strip = again
            }
            _ => break,
        }
    }
    strip
}
