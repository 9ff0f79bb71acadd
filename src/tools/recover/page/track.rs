//! The course of a row across the page, and how to cut it out straight and at the network's size.

use std::ops::Range;

use super::frame::Frame;
use super::network::{BASELINE, CAPITAL, HEIGHT, PITCH, STRIDE};
use crate::tools::recover::grey::Grey;
use crate::tools::recover::statistics::{median, quantile};

/// In cells.
const MAX_LENGTH: f32 = 300.0;
/// Each foot is moved to this quantile of this many neighbours, so that descenders do not pull the baseline down.
const FOOT_QUANTILE: f32 = 0.45;
const FOOT_NEIGHBOURS: usize = 7;
/// In heights of a capital: how far along the row a foot shapes the baseline, and the least span of a slope.
const FOOT_REACH: f32 = 3.0;
/// Fewer feet than this show no slope.
const MIN_SLOPE_FEET: usize = 8;
/// Of 255: the least contrast that a row is taken to have. Without it, bare paper would be all grain.
const MIN_CONTRAST: f32 = 16.0;
/// A pixel of a strip is the mean of up to this many samples each way.
const MAX_SAMPLES: f32 = 4.0;

/// Where a row runs, in a frame. It may slope and bend.
#[derive(Clone)]
pub struct Track {
    /// Points of the baseline, with the slope taken out.
    feet: Vec<(f32, f32)>,
    pub slope: f32,
    pub height: f32,
    pub pitch: f32,
    /// How much wider than usual the strip is cut.
    pub stretch: f32,
    pub span: Range<f32>,
    pub min_contrast: f32,
}

impl Track {
    /// `feet` are the bottoms of the characters. There is at least one, and they go from left to right.
    pub fn new(
        feet: &[(f32, f32)],
        slope: f32,
        height: f32,
        pitch: f32,
        span: Range<f32>,
    ) -> Track {
        let steadied = |at: usize| {
            let start = at
                .saturating_sub(FOOT_NEIGHBOURS / 2)
                .min(feet.len().saturating_sub(FOOT_NEIGHBOURS));
            let levels = feet[start..]
                .iter()
                .take(FOOT_NEIGHBOURS)
                .map(|&(x, y)| y - slope * x);
            (feet[at].0, quantile(levels, FOOT_QUANTILE).unwrap_or(0.0))
        };
        Track {
            feet: (0..feet.len()).map(steadied).collect(),
            slope,
            height,
            pitch,
            stretch: 1.0,
            span: span.start
                ..span
                    .end
                    .clamp(span.start + pitch, span.start + MAX_LENGTH * pitch),
            min_contrast: MIN_CONTRAST,
        }
    }

    /// `None` if the feet are too few or too close together to tell.
    pub fn slope_of(feet: &[(f32, f32)], height: f32) -> Option<f32> {
        let pairs = feet
            .iter()
            .zip(&feet[feet.len() / 2..])
            .filter(|(a, b)| b.0 - a.0 > FOOT_REACH * height);
        median(pairs.map(|(a, b)| (b.1 - a.1) / (b.0 - a.0)))
            .filter(|_| feet.len() >= MIN_SLOPE_FEET)
    }

    pub fn baseline(&self, x: f32) -> f32 {
        let weight = |foot: f32| 1.0 / (1.0 + ((foot - x) / (FOOT_REACH * self.height)).powi(4));
        let (sum, total) = self
            .feet
            .iter()
            .fold((0.0, 0.0), |(sum, total), &(foot, level)| {
                (sum + level * weight(foot), total + weight(foot))
            });
        sum / total + self.slope * x
    }

    /// The x of the frame that lies this many pixels across the strip.
    pub fn x(&self, across: f32) -> f32 {
        self.span.start + across * self.pixel_width()
    }

    pub fn across(&self, x: f32) -> f32 {
        (x - self.span.start) / self.pixel_width()
    }

    /// The pixels across the strip from a cell before its first foot to a cell after its last.
    pub fn printed(&self) -> Range<usize> {
        let (first, last) = (self.feet[0].0, self.feet[self.feet.len() - 1].0);
        self.across(first - self.pitch) as usize..self.across(last + self.pitch) as usize
    }

    fn pixel_width(&self) -> f32 {
        self.pitch / PITCH / self.stretch
    }

    /// The row's part of a picture, at a multiple of the network's size.
    pub fn cut(&self, picture: &Grey, frame: &Frame, zoom: f32) -> Grey {
        let predictions =
            ((self.span.end - self.span.start) / self.pixel_width()) as usize / STRIDE + 1;
        let [width, height] =
            [predictions * STRIDE, HEIGHT].map(|pixels| (pixels as f32 * zoom) as usize);
        let steps = [self.pixel_width() / zoom, self.height / CAPITAL / zoom];
        let [across, down] = steps.map(|step| {
            let count = step.round().clamp(1.0, MAX_SAMPLES);
            (0..count as u8).map(move |at| (f32::from(at) + 0.5) / count * step)
        });
        let [along, below] = frame.axes();
        let offset = |across: f32, down: f32| {
            (
                across * along.0 + down * below.0,
                across * along.1 + down * below.1,
            )
        };
        let samples = Vec::from_iter(
            down.flat_map(|down| across.clone().map(move |across| offset(across, down))),
        );
        let foot = |x: usize| {
            let x = self.span.start + x as f32 * steps[0];
            frame.to_page(x, self.baseline(x))
        };
        let feet = Vec::from_iter((0..width).map(foot));
        Grey::from_fn(width, height, |x, y| {
            let (foot, rise) = (
                feet[x],
                offset(0.0, (y as f32 - BASELINE * zoom) * steps[1]),
            );
            let shades = samples.iter().map(|sample| {
                picture.bilinear(foot.0 + rise.0 + sample.0, foot.1 + rise.1 + sample.1)
            });
            (shades.sum::<f32>() / samples.len() as f32) as u8
        })
    }
}
