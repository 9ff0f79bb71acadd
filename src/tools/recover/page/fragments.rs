//! What a run of roughly read characters shows: whether it is monospaced, and where a line starts in it.

use super::strip::{Glyph, MARK};
use crate::language::syntax::Dialect;
use crate::listing::lookalikes::as_digits;
use crate::listing::starts_like_code;
use crate::tools::recover::statistics::{mean, median, min_by};

/// In cells: how far from its place on the grid a monospaced character may seem to stand.
const JITTER: f32 = 0.15;
/// In cells: two characters whose middles are a cell and this much apart have a blank between them.
const BLANK_THRESHOLD: f32 = 0.55;
/// As logarithms of ratios: the steps that count towards the pitch, in a first and a second pass.
const PITCH_TOLERANCES: [f32; 2] = [0.35, 0.25];
/// The share of steps that lie on the grid when nothing speaks for or against monospaced type.
const NEUTRAL_EVENNESS: f32 = 0.75;
/// How much the grid counts, beside the network's opinion of the type.
const EVENNESS_WEIGHT: f32 = 3.0;
/// For a whole column: the least share of steps on the grid, and how much the network's opinion moves that.
const MIN_COLUMN_EVENNESS: f32 = 0.79;
const LOOK_WEIGHT: f32 = 0.25;
/// Up to this many characters, such as a checksum, may stand one blank before a line number.
const MAX_PREFIX: usize = 3;
pub const MAX_DIGITS: usize = 5;
/// In cells: how far a statement may start from the last digit of its number.
const NUMBER_GAPS: std::ops::Range<f32> = 1.5..12.0;
/// In heights of a capital: how far the baselines of the two may differ.
const SAME_ROW: f32 = 0.4;
/// How many characters of a line's start are looked at.
const START_LENGTH: usize = 24;

/// Characters in a row, without a wide gap. Never empty.
pub type Fragment = Vec<Glyph>;

pub fn blanks(before: &Glyph, after: &Glyph) -> usize {
    match ((after.x - before.x) / after.pitch - BLANK_THRESHOLD) as usize {
        0 | 1 if !after.looks_monospaced() => {
            usize::from(after.follows_blank && after.x > before.x)
        }
        count => count,
    }
}

pub fn spell(glyphs: &[Glyph]) -> Vec<u8> {
    let mut text = Vec::new();
    for (at, glyph) in glyphs.iter().enumerate() {
        text.resize(
            text.len() + blanks(&glyphs[at.saturating_sub(1)], glyph),
            b' ',
        );
        text.push(glyph.byte);
    }
    text
}

pub fn height_of(glyphs: &[Glyph]) -> f32 {
    median(glyphs.iter().map(|glyph| glyph.height)).unwrap_or(1.0)
}

/// The pitch if the type is monospaced: the network's estimate, refined by the distances between the characters.
fn grid_pitch(glyphs: &[Glyph]) -> f32 {
    let refined = |rough: f32, tolerance: f32| {
        let steps = glyphs.array_windows().map(|[a, b]| b.x - a.x);
        let steps = steps.filter(|step| (step / rough).ln().abs() < tolerance);
        let (sum, count) = steps.fold((rough, 1.0), |(sum, count), step| (sum + step, count + 1.0));
        sum / count
    };
    PITCH_TOLERANCES
        .into_iter()
        .fold(Spacing::Proportional.pitch_of(glyphs), refined)
}

/// How a listing is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    Monospaced,
    Proportional,
}

impl Spacing {
    /// Of the starts of a column's lines. Digits are on a grid in any type, so steps between two do not count.
    pub fn of(starts: &[LineStart<'_>]) -> Spacing {
        let steps = starts.iter().flat_map(|start| {
            let (pitch, pairs) = (grid_pitch(start.glyphs), start.glyphs.array_windows());
            let telling =
                pairs.filter(|[a, b]| !(a.byte.is_ascii_digit() && b.byte.is_ascii_digit()));
            telling.map(move |[a, b]| f32::from(is_on_grid((b.x - a.x) / pitch)))
        });
        let looks = starts
            .iter()
            .flat_map(|start| start.glyphs)
            .map(|glyph| glyph.monospaced);
        match mean(steps) + LOOK_WEIGHT * (mean(looks) - 0.5) > MIN_COLUMN_EVENNESS {
            true => Spacing::Monospaced,
            false => Spacing::Proportional,
        }
    }

    /// Monospaced type stands out from the prose around it. Proportional type does not.
    pub fn admits(self, word: &[Glyph]) -> bool {
        self == Spacing::Proportional || is_monospaced(word)
    }

    /// The pitch of proportional type is the width of its digits.
    pub fn pitch_of(self, glyphs: &[Glyph]) -> f32 {
        match self {
            Spacing::Monospaced => grid_pitch(glyphs),
            Spacing::Proportional => median(glyphs.iter().map(|glyph| glyph.pitch)).unwrap_or(1.0),
        }
    }
}

pub fn is_on_grid(cells: f32) -> bool {
    (cells - cells.round()).abs() < JITTER
}

/// By the look of the characters, and by how many of them keep to a grid.
pub fn is_monospaced(glyphs: &[Glyph]) -> bool {
    let look = median(glyphs.iter().map(|glyph| glyph.monospaced)).unwrap_or(0.0);
    let pitch = grid_pitch(glyphs);
    let steps = glyphs.array_windows().map(|[a, b]| (b.x - a.x) / pitch);
    let even = steps.filter(|&step| is_on_grid(step)).count();
    let evenness =
        (even as f32 - NEUTRAL_EVENNESS * (glyphs.len() - 1) as f32) / (glyphs.len() + 2) as f32;
    look + EVENNESS_WEIGHT * evenness > 0.5
}

/// Joins each number that stands alone to the fragment after it. Applesoft and indented listings leave a wide gap there.
pub fn join_numbers(fragments: &mut [Fragment]) {
    for at in 0..fragments.len() {
        let length = fragments[at]
            .iter()
            .take_while(|glyph| glyph.byte.is_ascii_digit() || b"Ol".contains(&glyph.byte))
            .count();
        // The strip may have reached the first character after the gap.
        if !(1..=MAX_DIGITS).contains(&length) || fragments[at].len() > length + 1 {
            continue;
        }
        let last = fragments[at][length - 1];
        let gap = |other: &usize| {
            let first = fragments[*other]
                .first()
                .filter(|first| (first.baseline - last.baseline).abs() < SAME_ROW * last.height);
            first
                .map(|first| (first.x - last.x) / last.pitch)
                .filter(|gap| NUMBER_GAPS.contains(gap))
        };
        let gaps = (0..fragments.len()).filter_map(|other| Some((other, gap(&other)?)));
        if let Some((next, _)) = min_by(gaps, |(_, gap)| *gap)
            .filter(|&(next, _)| !fragments[next][0].byte.is_ascii_digit())
        {
            let rest = std::mem::take(&mut fragments[next]);
            fragments[at].splice(length.., rest);
        }
    }
}

/// A number and the start of a statement.
pub struct LineStart<'a> {
    pub glyphs: &'a [Glyph],
    /// How many of the glyphs are the number. At least one follows them.
    pub digits: usize,
}

pub fn line_starts<'a>(
    fragment: &'a [Glyph],
    dialect: &'static Dialect,
) -> impl Iterator<Item = LineStart<'a>> {
    let stands_apart = |&at: &usize| match at.checked_sub(1).map(|before| &fragment[before]) {
        Some(before) => {
            before.byte == MARK || blanks(before, &fragment[at]) > usize::from(at > MAX_PREFIX)
        }
        None => true,
    };
    (0..fragment.len())
        .filter(stands_apart)
        .filter_map(move |at| {
            let rest = fragment[at..].iter().take(START_LENGTH);
            let glyphs = &fragment[at..at + rest.take_while(|glyph| glyph.byte != MARK).count()];
            let text = spell(glyphs);
            let word = text.split(|&byte| byte == b' ').next().unwrap_or_default();
            let digits = match as_digits(word) {
                Some(_) => word.len(),
                None => word.iter().take_while(|byte| byte.is_ascii_digit()).count(),
            };
            let is_start = (1..=MAX_DIGITS).contains(&digits)
                && starts_like_code(text[digits..].trim_ascii_start(), dialect);
            is_start.then_some(LineStart { glyphs, digits })
        })
}
