//! The line numbers, which ascend in usual steps.

use std::collections::BTreeMap;

use super::program_model::ProgramModel;
use crate::tools::recover::lattice::{Cell, Cost, DIGIT, Lattice, NOTHING};
use crate::tools::recover::statistics::{min_by, sort_by};

const CANDIDATES: usize = 24;
/// For a number that is no higher than the one before. After a gap that is common, and among variants more so.
const DESCENT: Cost = 12.0;
const DESCENT_APART: Cost = 6.0;
const DESCENT_VARIANT: Cost = 3.0;
const TARGET: Cost = -1.5;
const LEADING_ZERO: Cost = 3.0;

pub struct DecodedNumber {
    pub value: u32,
    /// A reading for each of its cells.
    pub digits: Vec<u8>,
    pub alternatives: Vec<(u32, Cost)>,
}

struct Candidate {
    value: u32,
    digits: Vec<u8>,
    cost: Cost,
}

/// The likeliest first. Never empty.
fn candidates(cells: &[Cell], leading_zero: Cost) -> Vec<Candidate> {
    let mut found = vec![Candidate {
        value: 0,
        digits: Vec::new(),
        cost: 0.0,
    }];
    for (at, cell) in cells.iter().enumerate() {
        let mut digits: Vec<(u8, Cost)> = cell.digits().collect();
        if digits.is_empty() {
            digits.extend((b'0'..=b'9').map(|digit| (digit, 0.0)));
        }
        if at == 0 && cells.len() > 1 {
            // It may be a speck, or a sign in the margin.
            let as_sign = (!cell.likeliest().is_ascii_digit()).then_some(DIGIT);
            let costs = [cell.cost(b' '), cell.cost(NOTHING), as_sign]
                .into_iter()
                .flatten();
            digits.extend(min_by(costs, |&cost| cost).map(|cost| (NOTHING, cost)));
        }
        let longer = |so_far: &Candidate, &(digit, cost): &(u8, Cost)| Candidate {
            value: so_far.value * 10 + u32::from(digit.saturating_sub(b'0')),
            digits: [&so_far.digits[..], &[digit]].concat(),
            cost: so_far.cost
                + cost
                + if digit == b'0' && so_far.value == 0 {
                    leading_zero
                } else {
                    0.0
                },
        };
        found = found
            .iter()
            .flat_map(|so_far| digits.iter().map(|digit| longer(so_far, digit)))
            .collect();
        sort_by(&mut found, |candidate| candidate.cost);
        found.truncate(CANDIDATES);
    }
    found
}

fn usual_step(candidates: &[Vec<Candidate>]) -> u32 {
    let mut counts = BTreeMap::from([(10, 1)]);
    for [above, below] in candidates.array_windows() {
        *counts
            .entry(below[0].value.saturating_sub(above[0].value))
            .or_insert(0) += 1;
    }
    counts
        .into_iter()
        .filter(|&(step, _)| step > 0)
        .max_by_key(|&(_, count)| count)
        .map_or(10, |(step, _)| step)
}

fn step_cost(above: u32, below: u32, usual: u32, descent: Cost) -> Cost {
    let roundness = match below {
        _ if below.is_multiple_of(usual) || below == above + usual => 0.0,
        _ if below.is_multiple_of(5) => 1.5,
        _ => 3.0,
    };
    roundness
        + match below.checked_sub(above) {
            None | Some(0) => descent,
            Some(step) if step <= usual => 0.0,
            Some(step) => (1.5 + (step as f32 / usual as f32).ln()).min(DESCENT_APART),
        }
}

pub fn numbers(lattices: &[Lattice], model: &ProgramModel) -> Vec<DecodedNumber> {
    // A line printer pads its numbers with zeros.
    let padded = lattices
        .iter()
        .filter(|lattice| b"0O".contains(&lattice.number[0].likeliest()));
    let leading_zero = if 2 * padded.count() > lattices.len() {
        0.0
    } else {
        LEADING_ZERO
    };
    let mut candidates: Vec<Vec<Candidate>> = lattices
        .iter()
        .map(|lattice| candidates(&lattice.number, leading_zero))
        .collect();
    let usual = usual_step(&candidates);
    for candidate in candidates
        .iter_mut()
        .flatten()
        .filter(|candidate| model.is_target(candidate.value))
    {
        candidate.cost += TARGET;
    }
    // The cheapest way to each candidate from above, and from below.
    let mut ways: [Vec<Vec<Cost>>; 2] = [0, 1].map(|_| {
        candidates
            .iter()
            .map(|each| vec![0.0; each.len()])
            .collect()
    });
    let step = |at: usize, above: &Candidate, below: &Candidate| {
        let are_variants = lattices[at - 1..=at]
            .iter()
            .all(|line| !line.signs.is_empty());
        let has_signs = lattices[at - 1..=at]
            .iter()
            .any(|line| !line.signs.is_empty());
        let descent = match lattices[at].is_apart {
            // Each machine may have its own version of a line.
            _ if has_signs && above.value == below.value => 0.0,
            _ if are_variants => DESCENT_VARIANT,
            true => DESCENT_APART,
            false => DESCENT,
        };
        step_cost(above.value, below.value, usual, descent)
    };
    for at in 1..lattices.len() {
        let reach = |to: &Candidate| {
            candidates[at - 1]
                .iter()
                .zip(&ways[0][at - 1])
                .map(|(from, way)| way + from.cost + step(at, from, to))
                .fold(f32::MAX, f32::min)
        };
        ways[0][at] = candidates[at].iter().map(reach).collect();
    }
    for at in (1..lattices.len()).rev() {
        let reach = |to: &Candidate| {
            candidates[at]
                .iter()
                .zip(&ways[1][at])
                .map(|(from, way)| way + from.cost + step(at, to, from))
                .fold(f32::MAX, f32::min)
        };
        ways[1][at - 1] = candidates[at - 1].iter().map(reach).collect();
    }
    let number = |(at, mut each): (usize, Vec<Candidate>)| {
        for (index, candidate) in each.iter_mut().enumerate() {
            candidate.cost += ways[0][at][index] + ways[1][at][index];
        }
        sort_by(&mut each, |candidate| candidate.cost);
        let Candidate {
            value,
            digits,
            cost,
        } = each.remove(0);
        DecodedNumber {
            value,
            digits,
            alternatives: each
                .iter()
                .map(|other| (other.value, other.cost - cost))
                .collect(),
        }
    };
    candidates.into_iter().enumerate().map(number).collect()
}
