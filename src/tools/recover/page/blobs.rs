//! The connected patches of ink, most of which are characters, and the angle at which they line up.

use std::f32::consts::FRAC_PI_2;

use crate::tools::recover::grey::Grey;
use crate::tools::recover::statistics::{least, median};

/// In pixels of the picture in which they are found.
const SMALLEST: usize = 3;
const LARGEST: usize = 400;
/// More than these are the dots of a photograph or of a tint, and the smallest are dropped.
const MAX_BLOBS: usize = 40_000;
const ANGLES: i32 = 360;

/// A way to hold the page. Along its x the rows run.
#[derive(Clone, Copy)]
pub struct Frame {
    cos: f32,
    sin: f32,
}

impl Frame {
    pub fn at(angle: f32) -> Frame {
        Frame {
            cos: angle.cos(),
            sin: angle.sin(),
        }
    }

    pub fn to_page(self, x: f32, y: f32) -> (f32, f32) {
        (x * self.cos - y * self.sin, x * self.sin + y * self.cos)
    }

    fn of_page(self, (x, y): (f32, f32)) -> (f32, f32) {
        (x * self.cos + y * self.sin, y * self.cos - x * self.sin)
    }
}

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

pub struct Blobs {
    blobs: Vec<Vec<Run>>,
    reduction: f32,
}

impl Blobs {
    pub fn find(strokes: &Grey, reduction: usize) -> Blobs {
        let mut runs = connected_runs(strokes);
        runs.sort_by_key(|run| run.parent);
        let is_fair = |blob: &&[Run]| {
            let height = usize::from(blob[blob.len() - 1].y - blob[0].y) + 1;
            let area: usize = blob
                .iter()
                .map(|run| usize::from(run.end - run.start))
                .sum();
            area >= SMALLEST && height <= LARGEST
        };
        let mut blobs: Vec<&[Run]> = runs
            .chunk_by(|a, b| a.parent == b.parent)
            .filter(is_fair)
            .collect();
        blobs.sort_by_key(|blob| std::cmp::Reverse(blob.len()));
        let blobs = blobs
            .into_iter()
            .take(MAX_BLOBS)
            .map(<[Run]>::to_vec)
            .collect();
        Blobs {
            blobs,
            reduction: reduction as f32,
        }
    }

    /// In pixels of the page.
    pub fn bounds(&self, frame: Frame) -> Vec<Bounds> {
        let half = self.reduction / 2.0;
        let bounds = |blob: &Vec<Run>| {
            let ends = blob
                .iter()
                .flat_map(|run| [(run.start, run.y), (run.end - 1, run.y)]);
            let middle = |at: u16| f32::from(at) * self.reduction + half;
            let Bounds {
                left,
                top,
                right,
                bottom,
            } = Bounds::around(ends.map(|(x, y)| frame.of_page((middle(x), middle(y)))));
            Bounds {
                left: left - half,
                top: top - half,
                right: right + half,
                bottom: bottom + half,
            }
        };
        self.blobs.iter().map(bounds).collect()
    }

    /// The angle, within half a right angle, at which the blobs fall most sharply into rows or columns,
    /// and how sharply.
    pub fn skew(&self) -> (f32, f32) {
        let mut blobs = self.bounds(Frame::at(0.0));
        let size = |blob: &Bounds| blob.width().max(blob.height());
        blobs.retain(|blob| size(blob) >= 5.0 * self.reduction);
        blobs.truncate(MAX_BLOBS / 8);
        let band = median(blobs.iter().map(size)).unwrap_or(1.0) / 3.0;
        let reach = blobs
            .iter()
            .map(|blob| blob.right + blob.bottom)
            .fold(0.0, f32::max);
        let sharpness = |angle: f32| {
            let frame = Frame::at(angle);
            let mut counts = vec![[0_f32; 2]; (2.0 * reach / band) as usize + 2];
            for (x, y) in blobs.iter().map(|blob| frame.of_page(blob.middle())) {
                for (axis, at) in [x, y].into_iter().enumerate() {
                    counts[((at + reach) / band) as usize][axis] += 1.0;
                }
            }
            let steps = counts
                .array_windows()
                .map(|[a, _, b]| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2));
            // With little to go by, the page is more likely straight.
            steps.sum::<f32>() * (1.0 - angle.abs() / 4.0)
        };
        let angles = (-ANGLES / 2..ANGLES / 2).map(|step| step as f32 * FRAC_PI_2 / ANGLES as f32);
        least(
            angles.map(|angle| (angle, sharpness(angle) * band)),
            |best| -best.1,
        )
        .unwrap_or_default()
    }
}

/// Every run's parent is the first run of its blob.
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
    runs
}
