//! One row as the network sees it, and the characters that it finds there.

use super::blobs::Bounds;
use super::frame::Frame;
use super::network::{CAPITAL, CLASSES, HEIGHT, Network, PITCH, Prediction, STRIDE};
use super::track::Track;
use crate::tools::recover::grey::Grey;
use crate::tools::recover::statistics::{min_by, quantile, sort_by};

/// What stands for a sign in the margin, a rule, a graphic character, or a bit of a picture.
pub const MARK: u8 = b' ' + CLASSES as u8 - 1;
/// The paper is this quantile of every so many pixels.
const PAPER_QUANTILE: f32 = 0.35;
const PAPER_SAMPLING: usize = 7;
/// The ink is this quantile of each column's darkest pixel, and is scaled to this shade.
const INK_QUANTILE: f32 = 0.92;
const INK_SHADE: f32 = 240.0;
/// A strip is read only up to its last pixel with more ink than this, and this many pixels beyond.
const FAINTEST_MARK: u8 = 60;
const TRAILING_PAPER: usize = 24;
/// In pixels: ink that runs this far without a break, and starts before the text, is a rule.
const RULE_LENGTH: usize = 48;
const MAX_RULE_THICKNESS: usize = 6;
/// How near the middle of a character the network must think it is, for a character to be there.
const MIN_PEAK: f32 = 0.3;
/// The centre of gravity of three predictions understates how far off centre a peak is, by this factor.
const PEAK_SHIFT: f32 = 1.1;
/// In cells: the least distance between the middles of two characters.
const MIN_STEP: f32 = 0.5;
pub const MIN_PROPORTIONAL_STEP: f32 = 0.25;
pub const MIN_BLANK_CHANCE: f32 = 0.4;

/// A character that was found, in the frame's measures.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub byte: u8,
    pub x: f32,
    pub baseline: f32,
    pub height: f32,
    pub pitch: f32,
    pub monospaced: f32,
    /// The chance that it is that character.
    pub confidence: f32,
    /// In proportional type, where the distance does not tell: whether the network saw a blank just before it.
    pub follows_blank: bool,
    /// How far the ink of its row stands out from the paper.
    pub contrast: f32,
}

impl Glyph {
    pub fn looks_monospaced(&self) -> bool {
        self.monospaced > 0.5
    }

    pub fn bounds(&self) -> Bounds {
        let half = self.pitch / 2.0;
        Bounds::around([
            (self.x - half, self.baseline - self.height),
            (self.x + half, self.baseline),
        ])
    }
}

pub struct Strip {
    pub track: Track,
    pub glyphs: Vec<Glyph>,
    /// From bare paper at 0 to the row's usual ink near 255.
    pub ink: Grey,
    predictions: Vec<Prediction>,
}

impl Strip {
    pub fn read(track: Track, page: &Grey, frame: &Frame, network: &Network) -> Strip {
        let mut ink = track.cut(page, frame, 1.0);
        let shades = ink
            .pixels
            .iter()
            .step_by(PAPER_SAMPLING)
            .map(|&ink| ink.into());
        let paper = quantile(shades, PAPER_QUANTILE).unwrap_or(0.0);
        let darkest = |ink: &Grey, x: usize| (0..HEIGHT).map(|y| ink.at(x, y)).fold(0, u8::max);
        let columns = track
            .printed()
            .take_while(|&x| x < ink.width)
            .map(|x| darkest(&ink, x).into());
        let contrast =
            (quantile(columns, INK_QUANTILE).unwrap_or(255.0) - paper).max(track.min_contrast);
        for pixel in &mut ink.pixels {
            *pixel = ((f32::from(*pixel) - paper) / contrast * INK_SHADE) as u8;
        }
        erase_rules(&mut ink, track.printed().start);
        // Most rows end long before the column does, and the network's time goes by the width.
        let end = (0..ink.width)
            .rfind(|&x| darkest(&ink, x) > FAINTEST_MARK)
            .unwrap_or(0)
            + TRAILING_PAPER;
        let ink = Grey::from_fn(
            ink.width.min(end.next_multiple_of(STRIDE)),
            HEIGHT,
            |x, y| ink.at(x, y),
        );
        let mut strip = Strip {
            predictions: network.read(&ink),
            track,
            glyphs: Vec::new(),
            ink,
        };
        strip.glyphs = strip.find_glyphs(contrast);
        strip
    }

    pub fn prediction(&self, across: f32) -> &Prediction {
        &self.predictions[(across as usize / STRIDE).min(self.predictions.len() - 1)]
    }

    /// How many pixels across each character has its middle. None are closer than `apart` says.
    pub fn middles(&self, apart: impl Fn(f32) -> f32) -> Vec<f32> {
        let mut peaks = Vec::new();
        for (at, three) in self.predictions.array_windows::<3>().enumerate() {
            let [before, peak, after] = three.each_ref().map(|prediction| prediction.middle);
            if peak > MIN_PEAK && peak >= before && peak > after {
                let sum = before + peak + after;
                peaks.push((
                    (at as f32 + 1.5 + PEAK_SHIFT * (after - before) / sum) * STRIDE as f32,
                    sum,
                ));
            }
        }
        sort_by(&mut peaks, |peak| -peak.1);
        let mut middles: Vec<f32> = Vec::new();
        for (across, _) in peaks {
            if middles
                .iter()
                .all(|other| (other - across).abs() >= apart(across))
            {
                middles.push(across);
            }
        }
        middles.sort_by(f32::total_cmp);
        middles
    }

    /// The place between two characters that is most likely a blank, with that chance.
    pub fn blank_between(&self, left: f32, right: f32) -> Option<(f32, f32)> {
        let between = (left as usize + STRIDE..right as usize).step_by(STRIDE);
        let chances =
            between.map(|across| (across as f32, self.prediction(across as f32).chance(0)));
        min_by(chances, |(_, chance)| -chance)
    }

    fn find_glyphs(&self, contrast: f32) -> Vec<Glyph> {
        let track = &self.track;
        let middles = self.middles(|across| {
            let prediction = self.prediction(across);
            let share = if prediction.looks_monospaced() {
                MIN_STEP
            } else {
                MIN_PROPORTIONAL_STEP
            };
            share * PITCH * prediction.stretch
        });
        let glyph = |(at, &across): (usize, &f32)| {
            let (prediction, x) = (self.prediction(across), track.x(across));
            let best = prediction.likeliest();
            Glyph {
                byte: b' ' + best as u8,
                confidence: prediction.chance(best),
                follows_blank: !prediction.looks_monospaced()
                    && self
                        .blank_between(middles[at.saturating_sub(1)], across)
                        .is_some_and(|(_, chance)| chance > MIN_BLANK_CHANCE),
                x,
                contrast,
                baseline: track.baseline(x) + prediction.drop * track.height / CAPITAL,
                height: track.height * prediction.zoom,
                pitch: track.pitch * prediction.stretch / track.stretch,
                monospaced: prediction.monospaced,
            }
        };
        let glyphs = middles.iter().enumerate().map(glyph);
        glyphs.filter(|glyph| glyph.byte != b' ').collect()
    }
}

/// Ruled paper would be read as hyphens. Real ones do not start before the text, which is this many pixels across.
fn erase_rules(ink: &mut Grey, start: usize) {
    // A rule may wander by a pixel.
    let thickened = |x: usize, y: usize| {
        (y.saturating_sub(1)..HEIGHT.min(y + 2))
            .map(|y| ink.at(x, y))
            .fold(0, u8::max)
    };
    let first = start.saturating_sub(PITCH as usize);
    let is_ruled = |y: usize| {
        (first..first + RULE_LENGTH).all(|x| x < ink.width && thickened(x, y) > FAINTEST_MARK)
    };
    if !(0..HEIGHT).any(is_ruled) {
        return;
    }
    let unbroken = Grey::from_fn(ink.width, HEIGHT, |x, y| {
        let window = x.saturating_sub(RULE_LENGTH / 2)..ink.width.min(x + RULE_LENGTH / 2);
        u8::from(window.into_iter().all(|x| thickened(x, y) > FAINTEST_MARK))
    });
    *ink = Grey::from_fn(ink.width, HEIGHT, |x, y| {
        // Where all is unbroken, the ink is something other than a rule, and stays.
        let beside = |ys: &mut dyn Iterator<Item = usize>| {
            let clear = ys
                .take(MAX_RULE_THICKNESS)
                .find(|&y| unbroken.at(x, y) == 0);
            clear.map_or(u8::MAX, |y| ink.at(x, y))
        };
        // The strokes that cross the rule are filled in from its two sides.
        let (above, below) = (beside(&mut (0..=y).rev()), beside(&mut (y..HEIGHT)));
        ink.at(x, y).min(above.midpoint(below))
    });
}
