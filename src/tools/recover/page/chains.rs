//! Links neighbouring blobs of one height into chains, which are parts of rows.

use super::blobs::Bounds;
use super::frame::SlopeSample;
use super::track::Track;
use crate::tools::recover::statistics::{median, min_by, quantile, sort_by};

// Unless a constant says otherwise, lengths are in heights of the chain's characters.

/// The widest gap within a chain.
const MAX_GAP: f32 = 2.2;
/// How many of its last members show where a chain is going. A chain with this many is long.
const MEMORY: usize = 5;
/// Their tops are taken a little above the median, since small letters are lower.
const TOP_QUANTILE: f32 = 0.4;
/// The least share of their heights that a blob and a chain must have in common.
const MIN_OVERLAP: f32 = 0.55;
/// Added to that share for each of those members, so that a chain wins a blob from a speck.
const MEMBER_BONUS: f32 = 0.05;
/// A blob up to this size carries a chain on even if it does not join it.
const MAX_PASSED_HEIGHT: f32 = 3.5;
const MAX_PASSED_WIDTH: f32 = 3.0;
/// A wider blob is several characters, or none.
const MAX_CHARACTER_WIDTH: f32 = 1.2;
/// Two neighbours are level if their bottoms are closer than this.
const LEVEL: f32 = 0.15;
/// A long chain is regular if this share of its neighbours are level.
const REGULAR_SHARE: f32 = 0.6;
/// The quantile of the members' heights that is taken for that of a capital.
const CAPITAL_QUANTILE: f32 = 0.65;
/// The pitch that is assumed until a row has been read.
const USUAL_PITCH: f32 = 0.75;
const MAX_PITCH: f32 = 1.6;
/// The quantile of the steps between members that is taken for the pitch. Longer ones span a blank.
const STEP_QUANTILE: f32 = 0.3;
/// How much is read beyond each end, where a quote or a stop may stand.
const OVERHANG: f32 = 1.5;
/// A chain hides only those that are not much higher than itself.
const MIN_COVERING_HEIGHT: f32 = 0.6;
/// A slope is measured over this many members, whose tops and bottoms must agree to within this.
const SLOPE_RUN: usize = 6;
const SLOPE_AGREEMENT: f32 = 0.04;
/// Chains that are out of reach are set aside after this many blobs.
const PRUNING_INTERVAL: usize = 32;

#[derive(Clone)]
pub struct Chain {
    pub members: Vec<Bounds>,
    /// The top and bottom of its last members, and the right of all that it has passed.
    front: Bounds,
}

impl Chain {
    fn overlap(&self, blob: &Bounds) -> f32 {
        self.front.bottom.min(blob.bottom) - self.front.top.max(blob.top)
    }

    /// How well a blob would continue it, from 0 to 1.
    fn fit(&self, blob: &Bounds) -> f32 {
        self.overlap(blob) / self.front.height().max(blob.height())
    }

    /// Punctuation, a broken letter or two rows that touch carry a chain on without steering it.
    fn passes(&self, blob: &Bounds) -> bool {
        let height = self.front.height();
        blob.height() < MAX_PASSED_HEIGHT * height && blob.width() < MAX_PASSED_WIDTH * height
    }

    fn push(&mut self, blob: Bounds) {
        self.members.push(blob);
        let last = || self.members.iter().rev().take(MEMORY);
        self.front.top = quantile(last().map(|blob| blob.top), TOP_QUANTILE).unwrap_or(blob.top);
        self.front.bottom = median(last().map(|blob| blob.bottom)).unwrap_or(blob.bottom);
        self.front.right = self.front.right.max(blob.right);
    }

    /// The area of its members that are shaped like characters. Broken and merged ones add little.
    pub fn weight(&self) -> f32 {
        let area =
            |blob: &Bounds| blob.height() * blob.width().min(MAX_CHARACTER_WIDTH * blob.height());
        self.members.iter().map(area).sum()
    }

    /// Whether it is long, and its members stand on a line as characters do.
    pub fn is_regular(&self) -> bool {
        let is_level = |[a, b]: &&[Bounds; 2]| (a.bottom - b.bottom).abs() < LEVEL * a.height();
        let level = self.members.array_windows().filter(is_level).count();
        self.members.len() >= MEMORY
            && level as f32 >= REGULAR_SHARE * (self.members.len() - 1) as f32
    }

    /// Its direction along each run of members whose tops and bottoms agree on one.
    pub fn slopes(&self) -> impl Iterator<Item = SlopeSample> {
        let runs = self
            .members
            .array_windows::<SLOPE_RUN>()
            .step_by(SLOPE_RUN / 2);
        runs.filter_map(|run| {
            let height = median(run.iter().map(Bounds::height))?;
            let slope_of = |edge: fn(&Bounds) -> f32| {
                let pairs = (0..SLOPE_RUN)
                    .flat_map(|at| run[at..].iter().skip(2).map(move |later| (&run[at], later)));
                median(
                    pairs.map(|(a, b)| {
                        (edge(b) - edge(a)) / (b.middle().0 - a.middle().0).max(height)
                    }),
                )
            };
            let (top, bottom) = (slope_of(|blob| blob.top)?, slope_of(|blob| blob.bottom)?);
            let (x, y) = Bounds::around(run.iter().map(Bounds::middle)).middle();
            let slope = (top + bottom) / 2.0;
            ((top - bottom).abs() < SLOPE_AGREEMENT).then_some(SlopeSample {
                x,
                y,
                slope,
                height,
            })
        })
    }

    pub fn track(&self) -> Track {
        let height =
            quantile(self.members.iter().map(Bounds::height), CAPITAL_QUANTILE).unwrap_or(1.0);
        let feet = Vec::from_iter(
            self.members
                .iter()
                .map(|blob| (blob.middle().0, blob.bottom)),
        );
        let slope = Track::slope_of(&feet, height).unwrap_or(0.0);
        let span = self.front.left - OVERHANG * height..self.front.right + OVERHANG * height;
        Track::new(&feet, slope, height, self.pitch(height), span)
    }

    /// Halfway between the usual pitch and the one that its members show, since they may be merged or broken.
    fn pitch(&self, height: f32) -> f32 {
        let steps = self
            .members
            .array_windows()
            .map(|[a, b]| (b.middle().0 - a.middle().0) / height);
        let shown = quantile(steps, STEP_QUANTILE)
            .filter(|_| self.is_regular())
            .unwrap_or(USUAL_PITCH);
        height * (shown.clamp(USUAL_PITCH, MAX_PITCH) * USUAL_PITCH).sqrt()
    }

    fn covers(&self, other: &Chain) -> bool {
        let ((x, y), height) = (
            other.members[other.members.len() / 2].middle(),
            self.front.height(),
        );
        let is_level =
            |blob: &Bounds| (blob.top - LEVEL * height..blob.bottom + LEVEL * height).contains(&y);
        other.front.left > self.front.left - height
            && other.front.right < self.front.right + height
            && self.members.len() >= other.members.len().min(2)
            && height > MIN_COVERING_HEIGHT * other.front.height()
            && min_by(&self.members, |blob| (blob.middle().0 - x).abs()).is_some_and(is_level)
    }
}

/// Blobs lower than `lowest` start no chain.
pub fn chains(mut blobs: Vec<Bounds>, lowest: f32) -> Vec<Chain> {
    sort_by(&mut blobs, |blob| blob.left);
    let (mut open, mut closed) = (Vec::<Chain>::new(), Vec::new());
    for (count, blob) in blobs.into_iter().enumerate() {
        let reaches =
            |chain: &Chain| blob.left - chain.front.right <= MAX_GAP * chain.front.height();
        if count % PRUNING_INTERVAL == 0 {
            closed.extend(open.extract_if(.., |chain| !reaches(chain)));
        }
        let mut near = Vec::from_iter(
            open.iter_mut()
                .filter(|chain| chain.overlap(&blob) > 0.0 && reaches(chain)),
        );
        for chain in near.iter_mut().filter(|chain| chain.passes(&blob)) {
            chain.front.right = chain.front.right.max(blob.right);
        }
        let fitting = near
            .into_iter()
            .filter(|chain| chain.fit(&blob) > MIN_OVERLAP);
        match min_by(fitting, |chain| {
            -chain.fit(&blob) - MEMBER_BONUS * chain.members.len().min(MEMORY) as f32
        }) {
            Some(chain) => chain.push(blob),
            None if blob.height() >= lowest => open.push(Chain {
                members: vec![blob],
                front: blob,
            }),
            None => {}
        }
    }
    closed.extend(open);
    closed
}

/// At most `limit` chains, the longest first, without those that lie inside another.
pub fn distinct<'a>(chains: impl Iterator<Item = &'a Chain>, limit: usize) -> Vec<&'a Chain> {
    let mut chains = Vec::from_iter(chains);
    chains.sort_by_cached_key(|chain| {
        std::cmp::Reverse((
            chain.is_regular(),
            (chain.weight() / chain.front.height()) as u32,
        ))
    });
    let mut kept: Vec<&Chain> = Vec::new();
    for chain in chains {
        if kept.len() < limit && !kept.iter().any(|other| other.covers(chain)) {
            kept.push(chain);
        }
    }
    kept
}
