//! Strings blobs of one height together, into pieces of rows.

use super::blobs::Bounds;
use super::strip::Track;
use crate::tools::recover::statistics::{least, median, quantile, sort_by};

/// The widest gap within a chain, in heights of its characters.
const WIDEST_GAP: f32 = 2.2;
/// How many of its last members show where a chain is going.
const MEMORY: usize = 5;
/// The pitch that is assumed until a row has been read, in heights of a capital.
const USUAL_PITCH: f32 = 0.75;

pub struct Chain {
    members: Vec<Bounds>,
    /// The top and bottom of its last members, and the right of all that it has passed.
    front: Bounds,
}

impl Chain {
    fn overlap(&self, blob: &Bounds) -> f32 {
        self.front.bottom.min(blob.bottom) - self.front.top.max(blob.top)
    }

    /// How well a blob would go on with it, from 0 to 1.
    fn fit(&self, blob: &Bounds) -> f32 {
        self.overlap(blob) / self.front.height().max(blob.height())
    }

    /// Punctuation, a broken letter or two rows that touch carry a chain on without steering it.
    fn passes(&self, blob: &Bounds) -> bool {
        let height = self.front.height();
        self.overlap(blob) > 0.0 && blob.height() < 3.5 * height && blob.width() < 3.0 * height
    }

    fn push(&mut self, blob: Bounds) {
        self.members.push(blob);
        let last = || self.members.iter().rev().take(MEMORY);
        self.front.top = quantile(last().map(|blob| blob.top), 0.4).unwrap_or(blob.top);
        self.front.bottom = median(last().map(|blob| blob.bottom)).unwrap_or(blob.bottom);
        self.front.right = self.front.right.max(blob.right);
    }

    /// The area of its members that are shaped like characters. Broken and merged ones add little.
    pub fn weight(&self) -> f32 {
        let area = |blob: &Bounds| blob.height() * blob.width().min(1.2 * blob.height());
        self.members.iter().map(area).sum()
    }

    pub fn is_long(&self) -> bool {
        self.members.len() >= MEMORY
    }

    pub fn track(&self) -> Track {
        let height = quantile(self.members.iter().map(Bounds::height), 0.65).unwrap_or(1.0);
        let feet: Vec<_> = self
            .members
            .iter()
            .map(|blob| (blob.middle().0, blob.bottom))
            .collect();
        let slope = Track::slope_of(&feet, height).unwrap_or(0.0);
        let span = self.front.left - 1.5 * height..self.front.right + 1.5 * height;
        Track::new(&feet, slope, height, height * USUAL_PITCH, span)
    }

    fn covers(&self, other: &Chain) -> bool {
        let (x, y) = other.members[other.members.len() / 2].middle();
        let slack = self.front.height();
        let is_level =
            |blob: &Bounds| (blob.top - 0.15 * slack..blob.bottom + 0.15 * slack).contains(&y);
        other.front.left > self.front.left - slack
            && other.front.right < self.front.right + slack
            && least(&self.members, |blob| (blob.middle().0 - x).abs()).is_some_and(is_level)
    }
}

/// Blobs lower than `lowest` start no chain.
pub fn chains(mut blobs: Vec<Bounds>, lowest: f32) -> Vec<Chain> {
    sort_by(&mut blobs, |blob| blob.left);
    let (mut open, mut closed) = (Vec::<Chain>::new(), Vec::new());
    for (count, blob) in blobs.into_iter().enumerate() {
        let reaches =
            |chain: &Chain| blob.left - chain.front.right <= WIDEST_GAP * chain.front.height();
        if count % 32 == 0 {
            closed.extend(open.extract_if(.., |chain| !reaches(chain)));
        }
        let mut near: Vec<&mut Chain> = open
            .iter_mut()
            .filter(|chain| chain.overlap(&blob) > 0.0 && reaches(chain))
            .collect();
        for chain in near.iter_mut().filter(|chain| chain.passes(&blob)) {
            chain.front.right = chain.front.right.max(blob.right);
        }
        let fitting = near.into_iter().filter(|chain| chain.fit(&blob) > 0.55);
        match least(fitting, |chain| {
            -chain.fit(&blob) - 0.05 * chain.members.len().min(MEMORY) as f32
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

/// At most so many, the weightiest first, without those that lie inside another.
pub fn distinct(mut chains: Vec<Chain>, limit: usize) -> Vec<Chain> {
    let weights = |chain: &Chain| std::cmp::Reverse((chain.weight() / chain.front.height()) as u32);
    chains.sort_by_cached_key(weights);
    let mut kept: Vec<Chain> = Vec::new();
    for chain in chains {
        let is_like = |other: &&Chain| {
            other.members.len() >= 2.min(chain.members.len())
                && other.front.height() > 0.6 * chain.front.height()
        };
        if kept.len() < limit
            && !kept
                .iter()
                .filter(is_like)
                .any(|other| other.covers(&chain))
        {
            kept.push(chain);
        }
    }
    kept
}
