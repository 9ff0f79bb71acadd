//! Where the rows of one column may run, by the words that were found and by the ink along the margin.

use super::Sheet;
use super::fragments::{Fragment, Spacing, height_of, line_starts};
use super::margins::{Margin, REACH};
use super::network::PROPORTIONAL_STRETCH;
use super::strip::Glyph;
use super::track::Track;
use crate::tools::recover::statistics::{mean, median, min_by, quantile, sort_by};

/// In cells: what checksums and signs take up, left of the numbers.
pub const GUTTER: f32 = 4.6;
/// How many rows on each side count towards a row's slope and length.
const NEIGHBOURS: usize = 4;
/// Stops and quotes make no word, so a row is read to this quantile of the rows' ends, and this many cells beyond.
const LENGTH_QUANTILE: f32 = 0.85;
const OVERHANG: f32 = 4.0;
/// In cells: a row ends this far before the middle of the next column's first digit.
const WALL_GAP: f32 = 1.5;
/// A row is taken to have at least this share of the contrast of the numbers near it.
const MIN_CONTRAST_SHARE: f32 = 0.6;
/// As logarithms of ratios: how far a word's pitch may be from that of the numbers. The second is divided by the
/// word's length, since a short word shows its size badly.
const PITCH_TOLERANCE: f32 = 0.12;
const SHORT_WORD_TOLERANCE: f32 = 0.3;
/// The same for its height, as a multiple.
const HEIGHT_TOLERANCE: f32 = 1.5;
/// In heights of a capital: baselines that are closer than this are one.
const SAME_LEVEL: f32 = 0.4;
/// How many characters give the level of a row's start or end.
const LEVEL_SAMPLE: usize = 5;
/// In heights of a capital: how far past a word's start a row's characters count towards its level there.
const LEVEL_REACH: f32 = 3.0;
const LEADING_QUANTILE: f32 = 0.4;
/// In cells: the band along the margin in which every row has some ink, and the samples to a cell.
const BAND: f32 = 9.0;
const BAND_SAMPLES: f32 = 6.0;
/// The steps in which that band is searched, to the height of a capital, and those of the paper on each side.
const STEPS: usize = 8;
const PAPER_STEPS: usize = 2;
/// A row has at least this share of the ink of a well filled one, which is this quantile of them all.
const MIN_INK_SHARE: f32 = 1.0 / 12.0;
const FILLED_QUANTILE: f32 = 0.8;

/// A row that is to be read closely.
pub struct Candidate {
    pub track: Track,
    /// The first digit that a line number would have here.
    pub digit: Glyph,
    /// Where the next column starts.
    pub wall: f32,
}

/// From the top. Two may overlap, and then reading them shows which is the true one.
pub fn candidates(
    mut words: Vec<&[Glyph]>,
    margin: &Margin,
    margins: &[Margin],
    sheet: &Sheet<'_>,
) -> Vec<Candidate> {
    words.retain(|word| {
        is_in_type_of(word, &margin.digit_at(word[0].baseline), sheet.spacing)
            || line_starts(word, sheet.dialect).next().is_some()
    });
    let mut rows = by_baseline(words);
    sort_by(&mut rows, |row| level(row.iter()));
    for y in next_levels(&rows)
        .into_iter()
        .chain(inked_levels(margin, sheet))
    {
        let digit = margin.digit_at(y);
        let end = Glyph {
            x: digit.x + BAND * digit.pitch,
            ..digit
        };
        let is_known = rows.iter().any(|row| {
            row[0].x < end.x && (level(row.iter()) - y).abs() < SAME_LEVEL * digit.height
        });
        if !is_known && margin.offset(&digit).is_some() {
            rows.push(vec![digit, end]);
        }
    }
    sort_by(&mut rows, |row| level(row.iter()));

    let slopes = Vec::from_iter(
        rows.iter()
            .map(|row| Track::slope_of(&feet(row), height_of(row))),
    );
    let ends = Vec::from_iter(rows.iter().map(|row| row[row.len() - 1].x));
    let long = quantile(ends.iter().copied(), LENGTH_QUANTILE).unwrap_or(0.0);
    let candidate = |(at, glyphs): (usize, &Fragment)| {
        let near = at.saturating_sub(NEIGHBOURS)..rows.len().min(at + NEIGHBOURS + 1);
        let (digit, last) = (
            margin.digit_at(glyphs[0].baseline),
            &glyphs[glyphs.len() - 1],
        );
        let Glyph {
            x, height, pitch, ..
        } = digit;
        let slope = median(slopes[near.clone()].iter().flatten().copied()).unwrap_or(0.0);
        let longest = ends[near].iter().copied().fold(long, f32::max);
        let later = margins
            .iter()
            .filter(|other| other.offset(last).is_some_and(|cells| cells < 0.0));
        let walls = later
            .map(|other| other.digit_at(last.baseline).x)
            .filter(|&wall| wall > x);
        let wall = walls.fold(f32::MAX, f32::min) - WALL_GAP * pitch;
        let span =
            x - (GUTTER + 1.0) * pitch..(longest + OVERHANG * pitch).min(wall).max(last.x + pitch);
        let mut track = Track::new(&feet(glyphs), slope, height, pitch, span);
        track.min_contrast = MIN_CONTRAST_SHARE * digit.contrast;
        if sheet.spacing == Spacing::Proportional {
            track.stretch = PROPORTIONAL_STRETCH;
        }
        Candidate { track, digit, wall }
    };
    rows.iter().enumerate().map(candidate).collect()
}

pub fn feet(glyphs: &[Glyph]) -> Vec<(f32, f32)> {
    glyphs
        .iter()
        .map(|glyph| (glyph.x, glyph.baseline))
        .collect()
}

fn is_in_type_of(word: &[Glyph], digit: &Glyph, spacing: Spacing) -> bool {
    let tolerance = PITCH_TOLERANCE + SHORT_WORD_TOLERANCE / word.len() as f32;
    (spacing.pitch_of(word) / digit.pitch).ln().abs() < tolerance
        && (height_of(word) / digit.height).ln().abs() < HEIGHT_TOLERANCE * tolerance
}

/// The baseline of the first few.
fn level<'a>(glyphs: impl Iterator<Item = &'a Glyph>) -> f32 {
    median(glyphs.take(LEVEL_SAMPLE).map(|glyph| glyph.baseline)).unwrap_or(0.0)
}

/// Puts the words that share a baseline together.
fn by_baseline(mut words: Vec<&[Glyph]>) -> Vec<Fragment> {
    sort_by(&mut words, |word| word[0].x);
    let mut rows: Vec<Fragment> = Vec::new();
    for word in words {
        let (height, start) = (height_of(word), level(word.iter()));
        let step = |row: &Fragment| {
            let before = row
                .iter()
                .rev()
                .skip_while(|glyph| glyph.x > word[0].x + LEVEL_REACH * height);
            (level(before) - start).abs()
        };
        match min_by(
            rows.iter_mut()
                .filter(|row| step(row) < SAME_LEVEL * height),
            |row| step(row),
        ) {
            Some(row) => {
                let end = row[row.len() - 1].x;
                row.extend(
                    word.iter()
                        .filter(|glyph| glyph.x > end + glyph.pitch / 2.0),
                );
            }
            None => rows.push(word.to_vec()),
        }
    }
    rows
}

/// One row below each row, where a wrapped quote or comma would stand, and one above the first.
fn next_levels(rows: &[Fragment]) -> Vec<f32> {
    let levels = Vec::from_iter(rows.iter().map(|row| level(row.iter())));
    let steps = levels
        .array_windows()
        .map(|[above, below]| below - above)
        .zip(rows);
    let steps = steps
        .filter(|(step, row)| *step > height_of(row))
        .map(|(step, _)| step);
    let Some(leading) = quantile(steps, LEADING_QUANTILE) else {
        return Vec::new();
    };
    levels
        .iter()
        .map(|level| level + leading)
        .chain([levels[0] - leading])
        .collect()
}

/// Where the band along the margin has ink as high as a capital, with paper above and below.
/// This finds the rows whose characters are too broken, or too run together, to have made words.
fn inked_levels(margin: &Margin, sheet: &Sheet<'_>) -> Vec<f32> {
    let (digits, height) = (&margin.digits, height_of(&margin.digits));
    let (top, bottom) = (
        digits[0].baseline - REACH * height,
        digits[digits.len() - 1].baseline + REACH * height,
    );
    let step = height / STEPS as f32;
    let levels = Vec::from_iter(
        (0..((bottom - top) / step) as usize).map(|at| margin.digit_at(top + at as f32 * step)),
    );
    let ink = |digit: &Glyph| {
        let xs = (0..(BAND_SAMPLES * BAND) as u8)
            .map(|at| digit.x + (f32::from(at) / BAND_SAMPLES - 0.5) * digit.pitch);
        let points = xs.map(|x| sheet.frame.to_page(x, digit.baseline - step / 2.0));
        points.map(|(x, y)| sheet.ink.strength.bilinear(x, y)).sum()
    };
    let inks: Vec<f32> = levels.iter().map(ink).collect();
    let fit = |inks: &[f32; STEPS + 2 * PAPER_STEPS]| {
        let paper = inks[..PAPER_STEPS]
            .iter()
            .chain(&inks[PAPER_STEPS + STEPS..]);
        mean(inks[PAPER_STEPS..][..STEPS].iter().copied()) - mean(paper.copied())
    };
    let fits = Vec::from_iter(inks.array_windows().map(fit));
    let is_peak = |&at: &usize| {
        let near = at.saturating_sub(STEPS)..fits.len().min(at + STEPS + 1);
        fits[near].iter().all(|&other| other <= fits[at])
    };
    let peaks = Vec::from_iter((0..fits.len()).filter(is_peak));
    let filled = quantile(peaks.iter().map(|&at| fits[at]), FILLED_QUANTILE).unwrap_or(0.0);
    let clear = peaks
        .into_iter()
        .filter(|&at| fits[at] > (MIN_INK_SHARE * filled).max(0.0));
    clear
        .map(|at| levels[at + PAPER_STEPS + STEPS - 1].baseline)
        .collect()
}
