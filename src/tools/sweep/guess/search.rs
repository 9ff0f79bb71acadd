//! The fast search for the cheapest guess: 32 guesses at a time, and only those that can win.

use fearless_simd::{Level, Simd, SimdBase, SimdInt, SimdMask, dispatch, i8x32};
use rayon::iter::ParallelIterator;
use rayon::slice::ParallelSlice;

use super::cost::Costs;
use super::number::{MAX_DIGITS, Number, Score};
use crate::tools::sweep::LANES;

/// Enough work to be worth handing to another thread.
const SCORINGS_PER_TASK: usize = 1 << 20;

/// What a hit adds to a score that is packed into a byte. A right place adds 1.
const HIT: i8 = MAX_DIGITS as i8 + 1;

/// Every packed score, in the order of [`Score::index`].
const PACKED: [i8; Score::COUNT] = {
    let mut table = [0; Score::COUNT];
    let mut packed = 0;
    while packed < HIT * HIT {
        let (hits, placed) = ((packed / HIT) as u8, (packed % HIT) as u8);
        if placed <= hits {
            table[Score { hits, placed }.index()] = packed;
        }
        packed += 1;
    }
    table
};

/// Up to 32 guesses, one to a lane.
#[repr(align(32))]
pub struct Batch {
    guesses: [Number; LANES],
    /// By place and digit: what that digit of a secret adds to each guess's packed score.
    points: [[[i8; LANES]; 10]; MAX_DIGITS],
}

impl Batch {
    pub fn all(guesses: &[Number]) -> Vec<Batch> {
        guesses.chunks(LANES).map(Batch::new).collect()
    }

    fn new(guesses: &[Number]) -> Batch {
        // Spare lanes repeat the first guess, which can never beat itself.
        let mut batch = Batch {
            guesses: [guesses[0]; LANES],
            points: [[[0; LANES]; 10]; MAX_DIGITS],
        };
        batch.guesses[..guesses.len()].copy_from_slice(guesses);
        for (lane, guess) in batch.guesses.iter().enumerate() {
            for (points, &own) in batch.points.iter_mut().zip(guess.digits()) {
                for &digit in guess.digits() {
                    points[usize::from(digit)][lane] = HIT + i8::from(digit == own);
                }
            }
        }
        batch
    }

    /// For each score and each guess, how many of the secrets give that score.
    #[inline(always)]
    fn group_sizes<S: Simd>(&self, simd: S, secrets: &[Number]) -> [[u16; LANES]; Score::COUNT] {
        let zero = i8x32::splat(simd, 0);
        let mut sizes = [[0; LANES]; Score::COUNT];
        // The counters are bytes, so they are emptied before they can overflow.
        for secrets in secrets.chunks(u8::MAX.into()) {
            let mut counters = [zero; Score::COUNT];
            for secret in secrets {
                let mut packed = zero;
                for (points, digit) in self.points.iter().zip(secret.padded()) {
                    packed += i8x32::load_array(simd, points[usize::from(digit)]);
                }
                // A true comparison is -1 in its lane, so subtracting it counts.
                for (counter, score) in counters.iter_mut().zip(PACKED) {
                    *counter -= packed.simd_eq(score).to_vector();
                }
            }
            for (sizes, counter) in sizes.iter_mut().zip(counters) {
                for (size, count) in sizes.iter_mut().zip(counter.cast_unsigned().to_array()) {
                    *size += u16::from(count);
                }
            }
        }
        sizes
    }
}

/// The search for one set of secrets.
pub struct Search<'a> {
    pub costs: &'a Costs,
    pub secrets: &'a [Number],
}

impl Search<'_> {
    /// The cheapest guess. On a tie, one of `hopefuls` goes before one of `others`, and a low
    /// number before a high one. `hopefuls` are the guesses that might be the secret.
    pub fn cheapest(&self, hopefuls: &[Batch], others: &[Batch]) -> Number {
        let (cost, hopeful) = self
            .below(u32::MAX, 0, hopefuls)
            .expect("some secret remains");
        // Any other guess leaves every secret to be found, and must split them finely to pay.
        let size = self.secrets.len();
        (1..=size.min(Score::COUNT))
            .find(|&groups| self.costs.floor(size, groups) < cost)
            .and_then(|groups| self.below(cost, groups as u16, others))
            .map_or(hopeful, |(_, other)| other)
    }

    /// The cheapest guess that costs less than `limit` and makes at least so many groups.
    fn below(&self, limit: u32, groups: u16, batches: &[Batch]) -> Option<(u32, Number)> {
        let level = Level::new();
        batches
            .par_chunks(SCORINGS_PER_TASK.div_ceil(self.secrets.len() * LANES))
            .filter_map(|batches| dispatch!(level, simd => self.scan(simd, groups, batches)))
            .min()
            .filter(|&(cost, _)| cost < limit)
    }

    #[inline(always)]
    fn scan<S: Simd>(&self, simd: S, fewest: u16, batches: &[Batch]) -> Option<(u32, Number)> {
        let mut best = None;
        for batch in batches {
            let sizes = batch.group_sizes(simd, self.secrets);
            let mut groups = [0; LANES];
            for sizes in &sizes {
                for (groups, &size) in groups.iter_mut().zip(sizes) {
                    *groups += size.min(1);
                }
            }
            for lane in (0..LANES).filter(|&lane| groups[lane] >= fewest) {
                let guess = batch.guesses[lane];
                let size = |score: usize| sizes[score][lane];
                let cost = self.costs.of_groups(guess.digits().len(), size);
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, guess));
                }
            }
        }
        best
    }
}
