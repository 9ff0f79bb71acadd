//! Photographs of one listing may overlap, so that the last lines of one are the first of another.

use std::collections::BTreeMap;

use crate::tools::recover::lattice::{Lattice, Location};

/// The least share of their characters that two readings of one printed line have in common.
const LIKENESS: f64 = 0.7;
/// So many lines at a photograph's edge may be cut too badly to be recognised.
const EDGE_LINES: usize = 2;

/// The lattices without the repeats, in order. Of two copies the longer is kept, since an edge may have cut off a row.
pub fn without_repeats(lattices: &[Lattice], numbers: &[u32], texts: &[Vec<u8>]) -> Vec<usize> {
    let source = |at: usize| Location::around(&lattices[at].number).source();
    let all = Vec::from_iter(0..lattices.len());
    let pages = Vec::from_iter(all.chunk_by(|&a, &b| source(a) == source(b)));
    let are_alike = |a: usize, b: usize| {
        let length = texts[a].len().min(texts[b].len());
        let [a, b] = [a, b].map(|at| String::from_utf8_lossy(&texts[at][..length]));
        strsim::normalized_levenshtein(&a, &b) >= LIKENESS
    };
    let mut kept = Vec::from_iter(all.iter().copied().map(Some));
    for upper in &pages {
        let by_number = BTreeMap::from_iter(upper.iter().map(|&at| (numbers[at], at)));
        for lower in pages.iter().filter(|lower| lower[0] != upper[0]) {
            let twin = |&at: &usize| {
                let first = *by_number.get(&numbers[at])?;
                (kept[first].is_some() && are_alike(first, at)).then_some((first, at))
            };
            if lower.iter().take(EDGE_LINES + 1).find_map(twin).is_none() {
                continue;
            }
            let twins = Vec::from_iter(lower.iter().filter_map(twin));
            let (first, last) = (twins[0], twins[twins.len() - 1]);
            // Variants for another machine are alike too, but none is the same, and they are from all over the listing.
            let same = twins.iter().filter(|&&(a, b)| texts[a] == texts[b]).count();
            let length = last.0.abs_diff(first.0).max(last.1 - first.1) + 1;
            if 2 * same >= length && last.0 + EDGE_LINES >= upper[upper.len() - 1] {
                for (first, second) in twins {
                    if texts[second].len() > texts[first].len() {
                        kept[first] = Some(second);
                    }
                    kept[second] = None;
                }
            }
        }
    }
    kept.into_iter().flatten().collect()
}
