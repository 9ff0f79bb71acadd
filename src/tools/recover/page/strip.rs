//! Cuts a row out of the page, straight and at the network's size, and finds the characters in it.

use std::ops::Range;

use super::blobs::Frame;
use super::network::{BASELINE, CAPITAL, CLASSES, HEIGHT, Network, PITCH, STRIDE, Verdict};
use crate::tools::recover::grey::Grey;
use crate::tools::recover::statistics::{median, quantile, sort_by};

/// What stands for a sign in the margin, a rule, or a bit of a picture.
pub const MARK: u8 = b' ' + CLASSES as u8 - 1;
/// No row has more characters than this.
const LONGEST_ROW: f32 = 300.0;
/// The nearness to a middle from which a character is taken to be there.
const PRESENT: f32 = 0.3;

/// Where a row runs, in a frame. It may slope and bend.
#[derive(Clone)]
pub struct Track {
    /// Points of the baseline, with the slope taken out.
    feet: Vec<(f32, f32)>,
    pub slope: f32,
    pub height: f32,
    pub pitch: f32,
    pub span: Range<f32>,
    /// The least that its ink can stand out from the paper. Without this, bare paper would be all grain.
    pub faintest: f32,
}

impl Track {
    /// There is at least one foot, and they go from left to right.
    pub fn new(
        feet: &[(f32, f32)],
        slope: f32,
        height: f32,
        pitch: f32,
        span: Range<f32>,
    ) -> Track {
        // The median of its neighbours keeps a descender from pulling the baseline down.
        let steadied = |at: usize| {
            let start = at.saturating_sub(3).min(feet.len().saturating_sub(7));
            let levels = feet[start..].iter().take(7).map(|&(x, y)| y - slope * x);
            (feet[at].0, quantile(levels, 0.45).unwrap_or(0.0))
        };
        let span = span.start
            ..span
                .end
                .clamp(span.start + pitch, span.start + LONGEST_ROW * pitch);
        Track {
            feet: (0..feet.len()).map(steadied).collect(),
            slope,
            height,
            pitch,
            span,
            faintest: 16.0,
        }
    }

    /// `None` if the feet are too close together to tell.
    pub fn slope_of(feet: &[(f32, f32)], height: f32) -> Option<f32> {
        let pairs = feet
            .iter()
            .zip(&feet[feet.len() / 2..])
            .filter(|(a, b)| b.0 - a.0 > 3.0 * height);
        median(pairs.map(|(a, b)| (b.1 - a.1) / (b.0 - a.0))).filter(|_| feet.len() >= 8)
    }

    pub fn baseline(&self, x: f32) -> f32 {
        let weight = |foot: f32| 1.0 / (1.0 + ((foot - x) / (3.0 * self.height)).powi(4));
        let (sum, total) = self
            .feet
            .iter()
            .fold((0.0, 0.0), |(sum, total), &(foot, level)| {
                (sum + level * weight(foot), total + weight(foot))
            });
        sum / total + self.slope * x
    }

    /// The x of the frame that lies so many pixels across the strip.
    pub fn x(&self, across: f32) -> f32 {
        self.span.start + across * self.pitch / PITCH
    }

    /// The row's part of a picture, at a multiple of the network's size.
    pub fn cut(&self, picture: &Grey, frame: Frame, zoom: f32) -> Grey {
        let verdicts =
            ((self.span.end - self.span.start) / self.pitch * PITCH) as usize / STRIDE + 1;
        let (width, height) = (
            ((verdicts * STRIDE) as f32 * zoom) as usize,
            (HEIGHT as f32 * zoom) as usize,
        );
        let steps = [self.pitch / PITCH / zoom, self.height / CAPITAL / zoom];
        // A pixel of the strip is the mean of all those that it covers.
        let [across, down] = steps.map(|step| {
            let count = step.round().clamp(1.0, 4.0);
            (0..count as u8)
                .map(|at| (f32::from(at) + 0.5) / count * step)
                .collect::<Vec<f32>>()
        });
        let left = |x: usize| self.span.start + x as f32 * steps[0];
        let tops: Vec<f32> = (0..width)
            .map(|x| self.baseline(left(x)) - BASELINE * zoom * steps[1])
            .collect();
        Grey::from_fn(width, height, |x, y| {
            let mut sum = 0.0;
            for down in &down {
                for across in &across {
                    let (x, y) =
                        frame.to_page(left(x) + across, tops[x] + y as f32 * steps[1] + down);
                    sum += picture.between(x, y);
                }
            }
            (sum / (across.len() * down.len()) as f32) as u8
        })
    }
}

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
    pub clarity: f32,
    /// How far the ink of its row stands out from the paper.
    pub contrast: f32,
}

pub struct Strip {
    pub track: Track,
    /// From bare paper at 0 to the row's usual ink at 255.
    pub ink: Grey,
    contrast: f32,
    verdicts: Vec<Verdict>,
}

impl Strip {
    pub fn read(track: Track, page: &Grey, frame: Frame, network: &Network) -> Strip {
        let mut ink = track.cut(page, frame, 1.0);
        let paper =
            quantile(ink.pixels.iter().step_by(7).map(|&ink| ink.into()), 0.35).unwrap_or(0.0);
        let printed =
            track.feet[0].0 - track.pitch..track.feet[track.feet.len() - 1].0 + track.pitch;
        let darkest = |x: usize| f32::from((0..HEIGHT).map(|y| ink.at(x, y)).fold(0, u8::max));
        let columns = (0..ink.width).filter(|&x| printed.contains(&track.x(x as f32)));
        let contrast =
            (quantile(columns.map(darkest), 0.92).unwrap_or(255.0) - paper).max(track.faintest);
        for pixel in &mut ink.pixels {
            *pixel = ((f32::from(*pixel) - paper) / contrast * 240.0) as u8;
        }
        let verdicts = network.read(
            &ink.pixels
                .iter()
                .map(|&ink| f32::from(ink) / 255.0)
                .collect::<Vec<_>>(),
        );
        Strip {
            track,
            ink,
            contrast,
            verdicts,
        }
    }

    pub fn verdict(&self, across: f32) -> &Verdict {
        &self.verdicts[(across as usize / STRIDE).min(self.verdicts.len() - 1)]
    }

    /// How many pixels across each character has its middle. None are closer than `apart` says.
    pub fn middles(&self, apart: impl Fn(f32) -> f32) -> Vec<f32> {
        let mut peaks = Vec::new();
        for (at, three) in self.verdicts.array_windows::<3>().enumerate() {
            let [before, peak, after] = three.each_ref().map(|verdict| verdict.middle);
            if peak > PRESENT && peak >= before && peak > after {
                let shift = (after - before) / (before + peak + after);
                peaks.push((
                    (at as f32 + 1.5 + 1.1 * shift) * STRIDE as f32,
                    before + peak + after,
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

    /// The middle of the blank between two characters, if there is one.
    pub fn blank_between(&self, left: f32, right: f32) -> Option<f32> {
        let between = (left as usize + STRIDE..right as usize)
            .step_by(STRIDE)
            .map(|across| across as f32);
        median(between.filter(|&across| self.verdict(across).likeliest() == 0))
    }

    pub fn glyphs(&self) -> Vec<Glyph> {
        let track = &self.track;
        let glyph = |across: f32| {
            let (verdict, x) = (self.verdict(across), track.x(across));
            let best = verdict.likeliest();
            Glyph {
                byte: b' ' + best as u8,
                clarity: 1.0
                    / verdict
                        .classes
                        .iter()
                        .map(|score| (score - verdict.classes[best]).exp())
                        .sum::<f32>(),
                x,
                contrast: self.contrast,
                baseline: track.baseline(x) + verdict.drop * track.height / CAPITAL,
                height: track.height * verdict.zoom,
                pitch: track.pitch * verdict.stretch,
                monospaced: verdict.monospaced,
            }
        };
        let middles = self.middles(|across| 0.5 * PITCH * self.verdict(across).stretch);
        middles
            .into_iter()
            .map(glyph)
            .filter(|glyph| glyph.byte != b' ')
            .collect()
    }
}
