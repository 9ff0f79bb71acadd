//! The connected patches of ink, most of which are characters, and the angle at which they line up.

use std::f32::consts::FRAC_PI_2;

use super::frame::Frame;
use crate::tools::recover::grey::Grey;
use crate::tools::recover::statistics::{median, min_by};

// Sizes are in pixels of the picture in which the blobs are found.

const MIN_AREA: usize = 3;
const MAX_HEIGHT: usize = 400;
/// More than these are the dots of a photograph or of a tint, and the smallest are dropped.
const MAX_BLOBS: usize = 40_000;
/// A blob is a rule, perhaps with characters on it, if it is this many times as wide as it is usually thick.
const MIN_RULE_LENGTH: f32 = 60.0;
/// The skew is measured on at most this many blobs, of at least this size.
const SKEW_BLOBS: usize = 5000;
const MIN_SKEW_SIZE: f32 = 5.0;
/// How many angles are tried within a right angle.
const ANGLES: i32 = 360;
/// Blobs are counted in bands, this many to their usual size.
const BANDS: f32 = 3.0;
/// For each radian: the handicap of an angle, since a page with little on it is more likely straight.
const SKEW_HANDICAP: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = (f32, f32)>) -> Bounds {
        let none = Bounds {
            left: f32::MAX,
            top: f32::MAX,
            right: f32::MIN,
            bottom: f32::MIN,
        };
        points.into_iter().fold(none, |so_far, (x, y)| Bounds {
            left: so_far.left.min(x),
            top: so_far.top.min(y),
            right: so_far.right.max(x),
            bottom: so_far.bottom.max(y),
        })
    }

    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    pub fn middle(&self) -> (f32, f32) {
        (
            (self.left + self.right) / 2.0,
            (self.top + self.bottom) / 2.0,
        )
    }
}

/// Pixels of ink side by side.
#[derive(Clone, Copy)]
struct Run {
    y: u16,
    start: u16,
    end: u16,
    /// An earlier run of the same blob, or itself.
    parent: u32,
}

impl Run {
    fn pixels(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.start..self.end).map(|x| (x.into(), self.y.into()))
    }
}

pub struct Blobs {
    blobs: Vec<Vec<Run>>,
    reduction: f32,
}

impl Blobs {
    pub fn find(mut strokes: Grey, reduction: usize) -> Blobs {
        let mut runs = connected_runs(&strokes);
        let rules = Vec::from_iter(each_blob(&runs).flat_map(|blob| rule_pixels(blob, &strokes)));
        if !rules.is_empty() {
            rules
                .iter()
                .for_each(|(x, y)| strokes.pixels[y * strokes.width + x] = 0);
            runs = connected_runs(&strokes);
        }
        let may_be_character = |blob: &&[Run]| {
            let height = usize::from(blob[blob.len() - 1].y - blob[0].y) + 1;
            let area: usize = blob
                .iter()
                .map(|run| usize::from(run.end - run.start))
                .sum();
            area >= MIN_AREA && height <= MAX_HEIGHT
        };
        let mut blobs = Vec::from_iter(each_blob(&runs).filter(may_be_character));
        blobs.sort_by_key(|blob| std::cmp::Reverse(blob.len()));
        Blobs {
            blobs: blobs
                .into_iter()
                .take(MAX_BLOBS)
                .map(<[Run]>::to_vec)
                .collect(),
            reduction: reduction as f32,
        }
    }

    /// In pixels of the page.
    pub fn bounds(&self, frame: &Frame) -> Vec<Bounds> {
        let half = self.reduction / 2.0;
        let bounds = |blob: &Vec<Run>| {
            let ends = blob
                .iter()
                .flat_map(|run| [(run.start, run.y), (run.end - 1, run.y)]);
            let middle = |at: u16| f32::from(at) * self.reduction + half;
            let turned = Bounds::around(ends.map(|(x, y)| frame.turned((middle(x), middle(y)))));
            let lift = frame.lift(turned.middle());
            Bounds {
                left: turned.left - half,
                top: turned.top - half - lift,
                right: turned.right + half,
                bottom: turned.bottom + half - lift,
            }
        };
        self.blobs.iter().map(bounds).collect()
    }

    /// The angle, within half a right angle, at which the blobs fall most sharply into rows or columns,
    /// and how sharply.
    pub fn skew(&self) -> (f32, f32) {
        let mut blobs = self.bounds(&Frame::at(0.0));
        let size = |blob: &Bounds| blob.width().max(blob.height());
        blobs.retain(|blob| size(blob) >= MIN_SKEW_SIZE * self.reduction);
        blobs.truncate(SKEW_BLOBS);
        let band = median(blobs.iter().map(size)).unwrap_or(1.0) / BANDS;
        let reach = blobs
            .iter()
            .map(|blob| blob.right + blob.bottom)
            .fold(0.0, f32::max);
        let sharpness = |angle: f32| {
            let frame = Frame::at(angle);
            let mut counts = vec![[0_f32; 2]; (2.0 * reach / band) as usize + 2];
            for (x, y) in blobs.iter().map(|blob| frame.turned(blob.middle())) {
                for (axis, at) in [x, y].into_iter().enumerate() {
                    counts[((at + reach) / band) as usize][axis] += 1.0;
                }
            }
            let steps = counts
                .array_windows()
                .map(|[a, _, b]| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2));
            steps.sum::<f32>() * (1.0 - SKEW_HANDICAP * angle.abs())
        };
        let angles = (-ANGLES / 2..ANGLES / 2).map(|step| step as f32 * FRAC_PI_2 / ANGLES as f32);
        min_by(
            angles.map(|angle| (angle, sharpness(angle) * band)),
            |best| -best.1,
        )
        .unwrap_or_default()
    }
}

fn each_blob(runs: &[Run]) -> impl Iterator<Item = &[Run]> {
    runs.chunk_by(|a, b| a.parent == b.parent)
}

/// If the blob is a rule, the pixels where it is no thicker than usual. Without them, its characters come apart.
fn rule_pixels(blob: &[Run], strokes: &Grey) -> Vec<(usize, usize)> {
    let (left, right) = blob.iter().fold((u16::MAX, 0), |(left, right), run| {
        (left.min(run.start), right.max(run.end))
    });
    let length = f32::from(right - left);
    if length < MIN_RULE_LENGTH {
        return Vec::new();
    }
    let is_inked = |x: usize, y: usize| y < strokes.height && strokes.at(x, y) > 0;
    let tops = blob
        .iter()
        .flat_map(Run::pixels)
        .filter(|&(x, y)| !is_inked(x, y.wrapping_sub(1)));
    let columns = Vec::from_iter(
        tops.map(|(x, top)| (x, top..(top..).find(|&y| !is_inked(x, y)).unwrap_or(top))),
    );
    let thickness = median(columns.iter().map(|(_, rows)| rows.len() as f32)).unwrap_or(0.0);
    let thin = columns.into_iter().filter(|(_, rows)| {
        length >= MIN_RULE_LENGTH * thickness && rows.len() as f32 <= thickness + 1.0
    });
    thin.flat_map(|(x, rows)| rows.map(move |y| (x, y)))
        .collect()
}

/// In the order of their blobs. Every run's parent is the first run of its blob.
fn connected_runs(strokes: &Grey) -> Vec<Run> {
    fn root(runs: &mut [Run], mut at: usize) -> usize {
        while runs[at].parent as usize != at {
            runs[at].parent = runs[runs[at].parent as usize].parent;
            at = runs[at].parent as usize;
        }
        at
    }
    let (mut runs, mut above) = (Vec::<Run>::new(), 0..0);
    for y in 0..strokes.height {
        let (first, mut end) = (runs.len(), 0);
        for pixels in strokes.row(y).chunk_by(|a, b| a == b) {
            let (start, new) = (end, runs.len());
            end += pixels.len() as u16;
            if pixels[0] == 0 {
                continue;
            }
            runs.push(Run {
                y: y as u16,
                start,
                end,
                parent: new as u32,
            });
            above.start += runs[above.clone()]
                .iter()
                .take_while(|run| run.end < start)
                .count();
            let touching = runs[above.clone()]
                .iter()
                .take_while(|run| run.start <= end)
                .count();
            for other in above.clone().take(touching) {
                let (a, b) = (root(&mut runs, new), root(&mut runs, other));
                runs[a.max(b)].parent = a.min(b) as u32;
            }
        }
        above = first..runs.len();
    }
    for at in 0..runs.len() {
        runs[at].parent = root(&mut runs, at) as u32;
    }
    runs.sort_by_key(|run| run.parent);
    runs
}
