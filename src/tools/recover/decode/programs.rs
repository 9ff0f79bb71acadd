//! Sorts the lines of the pages into the listing, other programs, and variants for other machines.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::tools::recover::lattice::Lattice;
use crate::tools::recover::statistics::{longest_increasing, median};

/// The numbers have started again if this many in a row are lower. One misprinted number is no new start.
const RESTART_LINES: usize = 3;
/// A part clashes with the listing if this share of its numbers are taken already.
const REPEATED_SHARE: f32 = 0.25;
/// A part with fewer lines is not merged into the listing if their lines would alternate.
const MIN_INTERLEAVED: usize = 8;
/// A program has this many lines, and this share of them in order. Variants are few, or repeat their numbers.
const MIN_PROGRAM: usize = 5;
const ORDERED_SHARE: f32 = 0.8;
/// Variants are picked from all over a listing, so their usual step is more than this many of the listing's.
const VARIANT_STEP: f32 = 2.0;

/// Lines are given by their indices.
#[derive(Default)]
pub struct Arrangement {
    /// In the order of their numbers.
    pub listing: Vec<usize>,
    pub variants: Vec<usize>,
    /// The parts that may each be a program, in the order of printing. Each is in the listing wholly or not at all.
    pub programs: Vec<Range<usize>>,
}

/// Lines that are printed one after the other, with ascending numbers but for misprints.
struct Part {
    lines: Range<usize>,
    /// Those that are in order.
    numbers: Vec<u32>,
}

impl Part {
    fn usual_step(&self) -> f32 {
        median(self.numbers.array_windows().map(|[a, b]| (b - a) as f32)).unwrap_or(0.0)
    }

    fn clashes_with(&self, taken: &BTreeSet<u32>) -> bool {
        let own = &self.numbers;
        let between = taken.range(own[0]..=own[own.len() - 1]).count();
        let repeats = own.iter().filter(|number| taken.contains(number)).count();
        repeats as f32 > REPEATED_SHARE * own.len() as f32
            || between > own.len() / 2 && (repeats > 0 || own.len() < MIN_INTERLEAVED)
    }

    fn looks_like_program(&self, listing: &Part, lattices: &[&Lattice]) -> bool {
        let with_signs = lattices[self.lines.clone()]
            .iter()
            .filter(|line| !line.signs.is_empty());
        self.numbers.len() >= MIN_PROGRAM
            && self.numbers.len() as f32 >= ORDERED_SHARE * self.lines.len() as f32
            && self.usual_step() <= VARIANT_STEP * listing.usual_step()
            && 2 * with_signs.count() < self.lines.len()
    }
}

fn parts(lattices: &[&Lattice], numbers: &[u32]) -> Vec<Part> {
    let is_start = |&at: &usize| {
        let stays_low = |since: usize| {
            numbers[at..]
                .iter()
                .take(RESTART_LINES)
                .all(|&number| number <= numbers[since])
        };
        let is_last = at + 1 == numbers.len();
        at == 0
            || lattices[at].is_apart
            || !is_last && stays_low(at - 1) && stays_low(at.saturating_sub(2))
    };
    let starts = Vec::from_iter((0..numbers.len()).filter(is_start).chain([numbers.len()]));
    let mut parts: Vec<Part> = Vec::new();
    for &[start, end] in starts.array_windows() {
        let in_order = longest_increasing(&numbers[start..end]).into_iter();
        let own = Vec::from_iter(in_order.map(|at| numbers[start + at]));
        match parts.last_mut() {
            Some(part) if part.numbers.last() < own.first() => {
                part.lines.end = end;
                part.numbers.extend(own);
            }
            _ => parts.push(Part {
                lines: start..end,
                numbers: own,
            }),
        }
    }
    parts
}

/// The listing is the longest part with all that fit it, or else the program that is wanted, counting from 0.
pub fn arrange(lattices: &[&Lattice], numbers: &[u32], wanted: Option<usize>) -> Arrangement {
    let parts = parts(lattices, numbers);
    // Pages and columns may be out of order, but within a column a lower start is another program.
    let starts_anew = |at: usize| {
        let (above, below) = (&parts[at - 1], &parts[at]);
        !lattices[below.lines.start].starts_column && below.numbers.last() < above.numbers.first()
    };
    let mut by_length = Vec::from_iter(0..parts.len());
    by_length.sort_by_key(|&at| std::cmp::Reverse(parts[at].lines.len()));
    let (mut chosen, mut taken, mut arrangement) =
        (Vec::<usize>::new(), BTreeSet::new(), Arrangement::default());
    let mut programs = Vec::new();
    for &at in &by_length {
        let part = &parts[at];
        let is_program = part.looks_like_program(&parts[by_length[0]], lattices);
        let is_separate = is_program
            && chosen
                .iter()
                .any(|&other| other.abs_diff(at) == 1 && starts_anew(other.max(at)));
        let clashes = part.clashes_with(&taken);
        if clashes && !is_program {
            arrangement.variants.extend(part.lines.clone());
            continue;
        }
        programs.push(at);
        if !clashes && !is_separate {
            chosen.push(at);
            taken.extend(&numbers[part.lines.clone()]);
        }
    }
    programs.sort_unstable();
    if let Some(wanted) = wanted {
        chosen = Vec::from_iter(programs.get(wanted).copied());
    }
    let mut ranked = Vec::from_iter(chosen.iter().flat_map(|&at| ranks(&parts[at], numbers)));
    ranked.sort_unstable();
    arrangement.listing = ranked.into_iter().map(|(_, at)| at).collect();
    arrangement.variants.sort_unstable();
    arrangement.programs = programs.iter().map(|&at| parts[at].lines.clone()).collect();
    arrangement
}

/// Each line's index after the number to sort it by. A line that is out of order stays where it was printed.
fn ranks(part: &Part, numbers: &[u32]) -> impl Iterator<Item = (u32, usize)> {
    part.lines.clone().scan(part.numbers[0], |rank, at| {
        if part.numbers.binary_search(&numbers[at]).is_ok() {
            *rank = numbers[at].max(*rank);
        }
        Some((*rank, at))
    })
}
