//! Where a strip has its cells: one for each character and each blank.

use super::fragments::{Spacing, is_on_grid};
use super::network::{PITCH, STRIDE};
use super::strip::{MIN_BLANK_CHANCE, MIN_PROPORTIONAL_STEP, Strip};
use crate::tools::recover::statistics::{median, min_by};

/// In cells: the least distance between two monospaced characters. In the gutter, a checksum may be in narrower type.
const MIN_STEP: f32 = 0.62;
const MIN_GUTTER_STEP: f32 = 0.4;
/// In cells: the steps between characters that count towards the pitch.
const PITCH_STEPS: std::ops::Range<f32> = 0.8..1.25;
/// The strip's own pitch counts as this many steps.
const PITCH_PRIOR: usize = 5;
/// In cells: a shorter step in proportional type holds one blank at most.
const WIDE_STEP: f32 = 3.0;
/// From these chances, a blank or a hidden character gets a cell, for the decoder to decide on.
const MIN_WEAK_BLANK: f32 = 0.08;
const MIN_HIDDEN_CHANCE: f32 = 0.6;
/// In cells: two of these that are further apart than this, with no blank between, hide a third.
pub const NARROWEST: &[u8] = b".!";
const RUN_STEP: f32 = 0.75;
/// This many characters on the grid are monospaced, whatever they look like.
const GRID_RUN: usize = 6;

/// All in pixels across the strip.
pub struct Segmentation {
    /// The middles of the cells.
    pub cells: Vec<f32>,
    /// The middles of the characters that the network has found.
    characters: Vec<f32>,
    /// In proportional type: the cells that may be blanks, each with that chance.
    blanks: Vec<(f32, f32)>,
    pitch: f32,
}

impl Segmentation {
    /// Nothing before `start` counts, and the gutter goes up to `margin`.
    pub fn of(strip: &Strip, spacing: Spacing, start: f32, margin: f32) -> Segmentation {
        let usual = PITCH * strip.track.stretch;
        let mut characters = strip.middles(|across| match spacing {
            Spacing::Proportional => usual * MIN_PROPORTIONAL_STEP,
            Spacing::Monospaced if across < margin => usual * MIN_GUTTER_STEP,
            Spacing::Monospaced => usual * MIN_STEP,
        });
        characters.retain(|&across| across > start);
        let steps = characters.array_windows().map(|[a, b]| b - a);
        let steps = steps
            .filter(|step| spacing == Spacing::Monospaced && PITCH_STEPS.contains(&(step / usual)));
        let pitch = median(steps.chain([usual; PITCH_PRIOR])).unwrap_or(usual);
        let (mut cells, mut blanks) = (Vec::new(), Vec::new());
        for (at, &across) in characters.iter().enumerate() {
            let before = characters[at.saturating_sub(1)];
            let count = ((across - before) / pitch).round().max(1.0);
            if spacing == Spacing::Proportional && count < WIDE_STEP {
                // A line number must not be split.
                let in_number = [before, across]
                    .map(|at| b' ' + strip.prediction(at).likeliest() as u8)
                    .iter()
                    .all(u8::is_ascii_digit);
                let least = if in_number {
                    MIN_BLANK_CHANCE
                } else {
                    MIN_WEAK_BLANK
                };
                let blank = strip
                    .blank_between(before, across)
                    .filter(|&(_, chance)| chance > least);
                blanks.extend(blank);
                let mut between = Vec::from_iter(
                    blank
                        .map(|(at, _)| at)
                        .into_iter()
                        .chain(hidden_between(strip, before, across)),
                );
                between.sort_by(f32::total_cmp);
                cells.extend(between.into_iter().chain([across]));
            } else {
                cells.extend(
                    (1..=count as u16)
                        .map(|step| before + (across - before) * f32::from(step) / count),
                );
            }
        }
        // A faint stop or quote at the end has no clear middle.
        let next = characters.last().map(|last| last + pitch);
        cells.extend(next.filter(|&across| across < strip.ink.width as f32));
        Segmentation {
            cells,
            characters,
            blanks,
            pitch,
        }
    }

    /// `Some` for a cell that is a blank or nothing.
    pub fn blank_chance(&self, across: f32) -> Option<f32> {
        self.blanks
            .iter()
            .find(|blank| blank.0 == across)
            .map(|blank| blank.1)
    }

    /// Whether the characters around this place keep to a grid.
    pub fn has_grid_at(&self, across: f32) -> bool {
        let after = self.characters.partition_point(|&middle| middle < across);
        let first = after
            .saturating_sub(GRID_RUN / 3)
            .min(self.characters.len().saturating_sub(GRID_RUN));
        let run = self.characters.get(first..first + GRID_RUN);
        run.is_some_and(|run| {
            run.array_windows()
                .all(|[a, b]| is_on_grid((b - a) / self.pitch))
        })
    }
}

/// A narrow character beside another may have no peak of its own, and still be recognised.
fn hidden_between(strip: &Strip, left: f32, right: f32) -> Option<f32> {
    let known = [left, right].map(|across| strip.prediction(across).likeliest());
    let is_run = known[0] == known[1] && NARROWEST.contains(&(b' ' + known[0] as u8));
    let middle = left.midpoint(right);
    if is_run
        && right - left > RUN_STEP * PITCH * strip.track.stretch
        && strip.prediction(middle).likeliest() == known[0]
    {
        return Some(middle);
    }
    let between = (left as usize / STRIDE + 1..right as usize / STRIDE)
        .map(|at| (at as f32 + 0.5) * STRIDE as f32);
    let others = between.filter_map(|across| {
        let (prediction, class) = (
            strip.prediction(across),
            strip.prediction(across).likeliest(),
        );
        (class != 0 && !known.contains(&class)).then(|| (across, prediction.chance(class)))
    });
    let (across, chance) = min_by(others, |(_, chance)| -chance)?;
    (chance > MIN_HIDDEN_CHANCE).then_some(across)
}
