//! The trick done in columns, as on paper, on 32 numbers at a time.
//!
//! Each number is a *shell* (two digits at either end) around a *core* (the digits between).
//! The shells are laid out once, one vector to a column, and every core is put into each of them.

use std::ops::Range;

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch, i8x32};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::Tally;
use crate::tools::sweep::{LANES, Progress};

/// About a millisecond of work.
const CORES_PER_TASK: u64 = 1000;

pub fn tally(digits: u32, progress: Progress) -> Tally {
    // With the length a constant, the loops over columns unroll and the digits stay in registers.
    match digits {
        2 => tally_of::<2>(progress),
        3 => tally_of::<3>(progress),
        4 => tally_of::<4>(progress),
        5 => tally_of::<5>(progress),
        6 => tally_of::<6>(progress),
        7 => tally_of::<7>(progress),
        8 => tally_of::<8>(progress),
        9 => tally_of::<9>(progress),
        10 => tally_of::<10>(progress),
        11 => tally_of::<11>(progress),
        _ => unreachable!("callers keep to `DIGITS`"),
    }
}

fn tally_of<const N: usize>(progress: Progress) -> Tally {
    let batches: Vec<_> = shells::<N>().chunks(LANES).map(Batch::new).collect();
    let cores = 10_u64.pow(core_columns::<N>().len() as u32);
    let level = Level::new();
    (0..cores.div_ceil(CORES_PER_TASK))
        .into_par_iter()
        .map(|task| {
            let cores = task * CORES_PER_TASK..cores.min((task + 1) * CORES_PER_TASK);
            let tally = dispatch!(level, simd => visit::<_, N>(simd, &batches, cores));
            progress(tally.values().sum());
            tally
        })
        .reduce(Tally::new, |mut total, part| {
            for (end, count) in part {
                *total.entry(end).or_default() += count;
            }
            total
        })
}

/// Column 0 holds the units. Numbers of up to four digits are all shell.
fn core_columns<const N: usize>() -> Range<usize> {
    2..N.saturating_sub(2)
}

/// Every shell whose first digit exceeds its last, with zeros for a core.
fn shells<const N: usize>() -> Vec<[i8; N]> {
    let columns = (0..N).filter(|column| !core_columns::<N>().contains(column));
    let mut shells: Vec<[i8; N]> = (0..10_u64.pow(columns.clone().count() as u32))
        .map(|shell| spread(shell, columns.clone()))
        .filter(|digits| digits[N - 1] > digits[0])
        .collect();
    // Any order gives the same tally. This one makes the streaks long.
    shells.sort_by_key(|digits| digits[N - 2] - digits[1]);
    shells
}

/// Writes the digits of `number` into these columns.
fn spread<const N: usize>(mut number: u64, columns: impl Iterator<Item = usize>) -> [i8; N] {
    let mut digits = [0; N];
    for column in columns {
        digits[column] = (number % 10) as i8;
        number /= 10;
    }
    digits
}

/// Up to 32 shells, one to a lane.
struct Batch<const N: usize> {
    columns: [[i8; LANES]; N],
    /// A bit for each lane that is in use.
    lanes: u64,
}

impl<const N: usize> Batch<N> {
    fn new(shells: &[[i8; N]]) -> Self {
        let mut columns = [[0; LANES]; N];
        for (lane, shell) in shells.iter().enumerate() {
            for (column, &digit) in columns.iter_mut().zip(shell) {
                column[lane] = digit;
            }
        }
        let lanes = (1 << shells.len()) - 1;
        Batch { columns, lanes }
    }
}

/// Tallies every one of `cores` in every shell.
///
/// A table look-up for each number would cost more than the trick itself. Neighbours mostly end
/// alike, so they are counted as a streak, and the table is touched only when the end changes.
#[inline(always)]
fn visit<S: Simd, const N: usize>(simd: S, batches: &[Batch<N>], cores: Range<u64>) -> Tally {
    let mut tally = Tally::new();
    let mut streak = Streak::of(&[i8x32::splat(simd, 0); N], 0);
    for core in cores {
        let core: [i8; N] = spread(core, core_columns::<N>());
        for batch in batches {
            let mut number = [i8x32::splat(simd, 0); N];
            for (column, digits) in number.iter_mut().enumerate() {
                *digits = if core_columns::<N>().contains(&column) {
                    i8x32::splat(simd, core[column])
                } else {
                    i8x32::load_array(simd, batch.columns[column])
                };
            }
            let sums = column_sums(simd, number);
            let mut uncounted = batch.lanes;
            loop {
                let alike = uncounted & streak.lanes_alike(&sums);
                streak.length += u64::from(alike.count_ones());
                uncounted ^= alike;
                if uncounted == 0 {
                    break;
                }
                streak.record(&mut tally);
                streak = Streak::of(&sums, uncounted.trailing_zeros() as usize);
            }
        }
    }
    streak.record(&mut tally);
    tally
}

/// Subtracts the reverse, then adds the reverse of the difference. The carries of that
/// addition are left for [`Streak::record`], so a column holds up to 18.
#[inline(always)]
fn column_sums<S: Simd, const N: usize>(simd: S, number: [i8x32<S>; N]) -> [i8x32<S>; N] {
    let mut difference = number;
    // A true comparison is -1 in its lane, which is just what a borrow adds.
    let mut borrow = i8x32::splat(simd, 0);
    for column in 0..N {
        let digit = number[column] - number[N - 1 - column] + borrow;
        borrow = digit.simd_lt(0).to_vector();
        difference[column] = digit + (borrow & 10);
    }
    let mut sums = difference;
    for column in 0..N {
        sums[column] += difference[N - 1 - column];
    }
    sums
}

/// A run of numbers with the same column sums.
struct Streak<S: Simd, const N: usize> {
    /// The same in every lane.
    sums: [i8x32<S>; N],
    length: u64,
}

impl<S: Simd, const N: usize> Streak<S, N> {
    #[inline(always)]
    fn of(sums: &[i8x32<S>; N], lane: usize) -> Self {
        let mut sums = *sums;
        for sum in &mut sums {
            *sum = i8x32::splat(sum.simd, sum[lane]);
        }
        Streak { sums, length: 0 }
    }

    /// A bit for each lane that continues the streak.
    #[inline(always)]
    fn lanes_alike(&self, sums: &[i8x32<S>; N]) -> u64 {
        let mut alike = sums[0].simd_eq(self.sums[0]);
        // The sums read the same from both ends, so half of them decide.
        let half = 1..N.div_ceil(2);
        for (sum, &wanted) in sums[half.clone()].iter().zip(&self.sums[half]) {
            alike &= sum.simd_eq(wanted);
        }
        alike.to_bitmask()
    }

    #[inline(always)]
    fn record(self, tally: &mut Tally) {
        if self.length > 0 {
            let end = self
                .sums
                .iter()
                .fold(0, |end, sum| end * 10 + sum[0] as u64);
            *tally.entry(end).or_default() += self.length;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tools::sweep::trick::end;

    /// Shells in any order and number, around a few cores, against the plain arithmetic.
    fn check<const N: usize>(picks: &[usize], core: u64) {
        let all = shells::<N>();
        let shells: Vec<_> = picks.iter().map(|pick| all[pick % all.len()]).collect();
        let core = core % (10_u64.pow(N as u32 - 4) - 2);
        let cores = core..core + 3;
        let mut plain = Tally::new();
        for shell in &shells {
            let shell = shell.iter().rfold(0, |sum, &digit| sum * 10 + digit as u64);
            for core in cores.clone() {
                *plain.entry(end(shell + core * 100, N as u32)).or_default() += 1;
            }
        }
        let batches: Vec<_> = shells.chunks(LANES).map(Batch::new).collect();
        for level in [Level::new(), Level::baseline()] {
            let fast = dispatch!(level, simd => visit::<_, N>(simd, &batches, cores.clone()));
            assert_eq!(fast, plain);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(24))]

        #[test]
        fn long_numbers_end_as_plain_arithmetic_says(
            picks in prop::collection::vec(any::<usize>(), 1..100),
            core: u64,
        ) {
            for check in [check::<7>, check::<8>, check::<9>, check::<10>, check::<11>] {
                check(&picks, core);
            }
        }
    }
}
