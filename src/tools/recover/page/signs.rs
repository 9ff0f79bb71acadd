//! The signs that books print beside a line, to say which machine it is for.

use std::array;
use std::ops::Range;

use super::Sheet;
use super::blobs::Bounds;
use super::strip::Glyph;
use crate::tools::recover::lattice::{Cell, Cost, Sign};
use crate::tools::recover::statistics::{mean, min_by, sort_by};

/// In heights of a capital: how far left and right of the margin signs are looked for, and how large they are.
const SIGN_PLACES: Range<f32> = -6.0..3.0;
const SIGN_HEIGHTS: Range<f32> = 0.6..1.7;
/// A shape that is not filled is a character, unless it is higher than this.
const MIN_OUTLINE_HEIGHT: f32 = 1.1;
/// A sign is at least this wide for its height. Several may touch, and then are one blob.
const MIN_ASPECT: f32 = 0.75;
const MAX_TOUCHING: f32 = 4.0;
/// A sign is sampled in a square of this many points a side.
const POINTS: usize = 24;
/// A filled shape covers at least this share of that square.
const MIN_FILL: f32 = 0.27;
/// The width of each shape through its middle, in eight bands from the top, as shares of the greatest.
/// A star's legs part there, and so do not count.
const PROFILES: [(Sign, [f32; 8]); 4] = [
    (
        Sign::Triangle,
        [0.13, 0.25, 0.37, 0.5, 0.62, 0.74, 0.86, 0.95],
    ),
    (Sign::Disc, [0.5, 0.78, 0.92, 0.99, 0.99, 0.92, 0.78, 0.5]),
    (Sign::Square, [0.95, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.95]),
    (Sign::Star, [0.1, 0.2, 0.5, 0.95, 0.8, 0.58, 0.55, 0.6]),
];
/// The most that a shape's widths may differ from a profile, on average.
const MAX_DISTANCE: f32 = 0.16;
/// In cells: an unclear character this near a sign is its edge.
const EDGE_SLACK: f32 = 0.4;
/// In cells: the widest gap between two signs, or between a sign and the number.
const MAX_GAP: f32 = 1.6;
/// A smudged character may pass for a sign. It is believed if it is read at less than this cost.
const CLEAR_CHARACTER: Cost = 0.15;
/// The number starts at the first digit that costs less than this.
const LIKELY_DIGIT: Cost = 2.0;

pub struct PlacedSign {
    pub sign: Sign,
    /// In cells from the margin.
    pub offsets: Range<f32>,
}

impl PlacedSign {
    pub fn covers(&self, cell: &Cell, offset: f32) -> bool {
        let slack = if cell.is_unclear() { EDGE_SLACK } else { 0.0 };
        (self.offsets.start - slack..self.offsets.end + slack).contains(&offset)
    }

    pub fn may_be_read_as(&self, byte: u8) -> bool {
        match self.sign {
            Sign::Outline => b"Xx".contains(&byte),
            _ => byte == b'1',
        }
    }

    fn is_character(&self, cell: &Cell, offset: f32) -> bool {
        let (byte, cost) = cell.readings[0];
        self.covers(cell, offset)
            && byte.is_ascii_alphanumeric()
            && !self.may_be_read_as(byte)
            && cost < CLEAR_CHARACTER
    }
}

/// The signs before a row's number. `cells` are those of the row, each with its offset from `digit`.
pub fn signs(digit: &Glyph, cells: &[(&Cell, f32)], sheet: &Sheet<'_>) -> Vec<PlacedSign> {
    let is_digit = |(cell, _): &&(&Cell, f32)| {
        let limit = |digit: u8| {
            if digit == b'1' {
                CLEAR_CHARACTER
            } else {
                LIKELY_DIGIT
            }
        };
        cell.digits()
            .next()
            .is_some_and(|(digit, cost)| cost < limit(digit))
    };
    let mut edge = cells
        .iter()
        .find(is_digit)
        .map_or(0.0, |(_, offset)| *offset)
        - 0.5;
    // A sign may touch the number.
    let number = digit.x + edge * digit.pitch;
    let clipped = |&blob: &Bounds| Bounds {
        right: blob.right.min(number),
        ..blob
    };
    let is_candidate = |blob: &Bounds| {
        let (x, y) = blob.middle();
        (digit.baseline - digit.height..digit.baseline).contains(&y)
            && SIGN_PLACES.contains(&((x - digit.x) / digit.height))
            && SIGN_HEIGHTS.contains(&(blob.height() / digit.height))
            && (MIN_ASPECT..MAX_TOUCHING).contains(&(blob.width() / blob.height()))
    };
    let split = |blob: Bounds| {
        let count = (blob.width() / blob.height()).round();
        let edge = move |at: u8| blob.left + blob.width() * f32::from(at) / count;
        (0..count as u8).map(move |at| Bounds {
            left: edge(at),
            right: edge(at + 1),
            ..blob
        })
    };
    let sign = |bounds: Bounds| {
        let outline =
            (bounds.height() > MIN_OUTLINE_HEIGHT * digit.height).then_some(Sign::Outline);
        let sign = filled_shape(&widths(bounds, sheet)).or(outline)?;
        let [left, right] = [bounds.left, bounds.right].map(|x| (x - digit.x) / digit.pitch);
        Some(PlacedSign {
            sign,
            offsets: left..right,
        })
    };
    let blobs = sheet.blobs.iter().map(clipped).filter(is_candidate);
    let mut signs = Vec::from_iter(blobs.flat_map(split).filter_map(sign));
    signs.retain(|sign| {
        !cells
            .iter()
            .any(|&(cell, offset)| sign.is_character(cell, offset))
    });
    // They stand in a row before the number, unlike the end of another column's text.
    sort_by(&mut signs, |sign| -sign.offsets.end);
    signs.retain(|sign| {
        let is_next = edge - sign.offsets.end < MAX_GAP;
        edge = if is_next { sign.offsets.start } else { edge };
        is_next
    });
    signs
}

/// For each row from the top, the share of the width that the ink through the middle column covers.
fn widths(bounds: Bounds, sheet: &Sheet<'_>) -> [f32; POINTS] {
    let share = |at: usize| (at as f32 + 0.5) / POINTS as f32;
    let ink = |across: usize, down: usize| {
        let (x, y) = sheet.frame.to_page(
            bounds.left + share(across) * bounds.width(),
            bounds.top + share(down) * bounds.height(),
        );
        sheet.ink.strength.bilinear(x, y)
    };
    let inks: [[f32; POINTS]; POINTS] =
        array::from_fn(|down| array::from_fn(|across| ink(across, down)));
    let threshold = inks.as_flattened().iter().copied().fold(0.0, f32::max) / 2.0;
    inks.map(|row| {
        let ((left, right), is_inked) = (row.split_at(POINTS / 2), |ink: &&f32| **ink > threshold);
        let count = left.iter().rev().take_while(is_inked).count()
            + right.iter().take_while(is_inked).count();
        count as f32 / POINTS as f32
    })
}

fn filled_shape(widths: &[f32; POINTS]) -> Option<Sign> {
    if mean(*widths) < MIN_FILL || widths[POINTS / 4..POINTS * 2 / 3].contains(&0.0) {
        return None;
    }
    let inked = Vec::from_iter(widths.iter().copied().filter(|&width| width > 0.0));
    let widest = inked.iter().copied().fold(0.0, f32::max);
    let distance = |(_, profile): &(Sign, [f32; 8])| {
        let expected = |row: usize| profile[(2 * row + 1) * profile.len() / (2 * inked.len())];
        mean(
            inked
                .iter()
                .enumerate()
                .map(|(row, width)| (width / widest - expected(row)).abs()),
        )
    };
    let nearest = min_by(PROFILES, distance).filter(|profile| distance(profile) < MAX_DISTANCE);
    nearest.map(|(sign, _)| sign)
}
