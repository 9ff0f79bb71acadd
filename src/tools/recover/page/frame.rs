//! Coordinates in which the rows of a page are straight and level, however it is turned or curled.

use std::sync::Arc;

use ndarray::Array2;

use crate::tools::recover::statistics::{median, quantile};

/// In heights of a capital: the spacing of the grid that holds a warp.
const GRID_STEP: f32 = 2.5;
/// The grid is made coarser if it would have more nodes than this on a side.
const MAX_NODES: f32 = 80.0;
/// In steps of the grid: a sample this far away, across and down, has an eighth of the weight.
const SMOOTHING: [f32; 2] = [1.5, 2.0];
/// The weight of the assumption that rows are level, where no sample is near.
const LEVEL_WEIGHT: f32 = 0.002;
/// A page is left alone unless this quantile of its smoothed slopes is steeper than this.
const STEEP_QUANTILE: f32 = 0.9;
const MIN_SLOPE: f32 = 0.015;
const MIN_SAMPLES: usize = 20;

/// A way to hold the page. Rows run along its x.
#[derive(Clone)]
pub struct Frame {
    cos: f32,
    sin: f32,
    /// Each straightens what the ones before it have left curved.
    warps: Vec<Arc<Warp>>,
}

/// The direction of a row at one place.
pub struct SlopeSample {
    pub x: f32,
    pub y: f32,
    pub slope: f32,
    /// Of the characters there.
    pub height: f32,
}

/// How far each row lies below the level that it has in the middle of the print.
struct Warp {
    corner: [f32; 2],
    step: f32,
    /// Indexed across, and then down.
    drops: Array2<f32>,
}

impl Frame {
    pub fn at(angle: f32) -> Frame {
        Frame {
            cos: angle.cos(),
            sin: angle.sin(),
            warps: Vec::new(),
        }
    }

    pub fn to_page(&self, x: f32, y: f32) -> (f32, f32) {
        let y = self
            .warps
            .iter()
            .rev()
            .fold(y, |y, warp| y + warp.drop_at(x, y));
        (x * self.cos - y * self.sin, x * self.sin + y * self.cos)
    }

    /// From the page to the frame, but for the warps.
    pub fn turned(&self, (x, y): (f32, f32)) -> (f32, f32) {
        (x * self.cos + y * self.sin, y * self.cos - x * self.sin)
    }

    /// How far the warps move such a turned point up.
    pub fn lift(&self, (x, y): (f32, f32)) -> f32 {
        // A warp changes slowly, so a few steps invert it.
        let undo = |y: f32, warp: &Arc<Warp>| (0..3).fold(y, |guess, _| y - warp.drop_at(x, guess));
        y - self.warps.iter().fold(y, undo)
    }

    /// The directions on the page of one step across and one step down.
    pub fn axes(&self) -> [(f32, f32); 2] {
        [(self.cos, self.sin), (-self.sin, self.cos)]
    }

    /// A frame in which these slopes are level, or `None` if they nearly are in this one.
    pub fn straightened(&self, samples: &[SlopeSample]) -> Option<Frame> {
        let mut frame = self.clone();
        frame.warps.push(Arc::new(Warp::fit(samples)?));
        Some(frame)
    }
}

impl Warp {
    fn fit(samples: &[SlopeSample]) -> Option<Warp> {
        if samples.len() < MIN_SAMPLES {
            return None;
        }
        let [xs, ys] =
            [0, 1].map(|axis| samples.iter().map(move |sample| [sample.x, sample.y][axis]));
        let [low, high] = [0.0, 1.0]
            .map(|share| [&xs, &ys].map(|values| quantile(values.clone(), share).unwrap_or(0.0)));
        let longest = (high[0] - low[0]).max(high[1] - low[1]);
        let step = (GRID_STEP * median(samples.iter().map(|sample| sample.height))?)
            .max(longest / MAX_NODES);
        let slope_at = |x: f32, y: f32| {
            let (sum, total) = samples
                .iter()
                .fold((0.0, LEVEL_WEIGHT), |(sum, total), sample| {
                    let [across, down] =
                        [(sample.x - x) / SMOOTHING[0], (sample.y - y) / SMOOTHING[1]];
                    let weight = (1.0 + (across * across + down * down) / (step * step)).powi(-3);
                    (sum + weight * sample.slope, total + weight)
                });
            sum / total
        };
        let sampled = samples.iter().step_by(samples.len().div_ceil(100));
        if quantile(
            sampled.map(|sample| slope_at(sample.x, sample.y).abs()),
            STEEP_QUANTILE,
        )? < MIN_SLOPE
        {
            return None;
        }
        // The grid reaches past the samples, as the ends of the rows do.
        const BORDER: usize = 3;
        let corner = low.map(|low| low - BORDER as f32 * step);
        let nodes = [0, 1].map(|axis| ((high[axis] - low[axis]) / step) as usize + 2 * BORDER + 2);
        let middle = ((median(xs)? - corner[0]) / step) as usize;
        let mut drops = Array2::zeros(nodes);
        // Follow a row from the middle to each side.
        for down in 0..nodes[1] {
            let rightwards = (middle + 1..nodes[0]).map(|across| (across - 1, across));
            for (from, to) in rightwards.chain((0..middle).rev().map(|across| (across + 1, across)))
            {
                let x = corner[0] + (from + to) as f32 / 2.0 * step;
                let slope = slope_at(x, corner[1] + down as f32 * step + drops[[from, down]]);
                drops[[to, down]] = drops[[from, down]] + slope * step * (to as f32 - from as f32);
            }
        }
        Some(Warp {
            corner,
            step,
            drops,
        })
    }

    fn drop_at(&self, x: f32, y: f32) -> f32 {
        let [(left, across), (top, down)] = [0, 1].map(|axis| {
            let last = self.drops.shape()[axis] - 1;
            let at = (([x, y][axis] - self.corner[axis]) / self.step).clamp(0.0, last as f32);
            let before = (at as usize).min(last - 1);
            (before, at - before as f32)
        });
        let row =
            |y: usize| self.drops[[left, y]] * (1.0 - across) + self.drops[[left + 1, y]] * across;
        row(top) * (1.0 - down) + row(top + 1) * down
    }
}
