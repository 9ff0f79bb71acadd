//! A beam search for the likeliest text of one line, and the cost of each alternative to it.

use super::ngrams::Context;
use super::program_model::ProgramModel;
use crate::language::syntax::Dialect;
use crate::listing::proofreader;
use crate::tools::recover::lattice::{Appearance, Cell, Cost, Lattice, NOTHING, text_of};
use crate::tools::recover::statistics::{min_by, sort_by};

const BEAM: usize = 16;
/// The weight of the n-gram model's costs, beside those of the characters' shapes.
const NGRAM_WEIGHT: f32 = 0.6;
/// The n-gram cost of an average character. It is charged for one that is left out, or that would always pay.
const AVERAGE_CHARACTER: Cost = 1.8;
/// A wrong line has the right checksum once in 256 times.
const MISMATCH: Cost = 5.5;
/// A reading that costs this much more than the best is not kept as an alternative.
const MAX_GAP: Cost = 8.0;
/// How many characters are parsed to weigh the alternatives of one line, however long it is.
const MAX_PARSED: usize = 30_000;
/// How many cells are changed after the beam.
const MAX_CHANGES: usize = 6;

pub struct Choice {
    /// A reading for each cell.
    pub bytes: Vec<u8>,
    /// The other readings of each cell, with what each adds to the cost of the line.
    pub alternatives: Vec<Vec<(u8, Cost)>>,
}

#[derive(Clone)]
struct Path {
    bytes: Vec<u8>,
    text: Vec<u8>,
    context: Context,
    cost: Cost,
}

impl Path {
    const EMPTY: Path = Path {
        bytes: Vec::new(),
        text: Vec::new(),
        context: Context::START,
        cost: 0.0,
    };

    fn push(&mut self, byte: u8) {
        self.bytes.push(byte);
        if byte != NOTHING {
            self.text.push(byte);
            self.context = self.context.after(&self.text);
        }
    }
}

pub fn read(lattice: &Lattice, number: u32, model: &ProgramModel) -> Choice {
    let line = Scorer {
        lattice,
        number,
        model,
    };
    let paths = beam(&lattice.text, model)
        .into_iter()
        .map(|path| path.bytes);
    let best = min_by(paths, |bytes| line.cost(bytes)).unwrap_or_default();
    let choice = line.improved(best, MAX_CHANGES);
    // The beam knows no checksum, and may have strayed from a line that is one change from having it.
    let by_shape: Vec<u8> = lattice.text.iter().map(Cell::likeliest).collect();
    let is_worth_it = lattice.checksum.is_some() && by_shape != choice.bytes;
    let other = is_worth_it.then(|| line.improved(by_shape, 1));
    other
        .filter(|other| line.cost(&other.bytes) < line.cost(&choice.bytes))
        .unwrap_or(choice)
}

struct Scorer<'a> {
    lattice: &'a Lattice,
    number: u32,
    model: &'a ProgramModel,
}

impl Scorer<'_> {
    fn cost(&self, bytes: &[u8]) -> Cost {
        character_cost(self.lattice, bytes, self.model) + self.program_cost(bytes)
    }

    /// The cost of a reading's syntax, names, jump targets and checksum.
    fn program_cost(&self, bytes: &[u8]) -> Cost {
        let text = text_of(bytes);
        let text = text.trim_ascii_end();
        let mismatch = mismatch(self.lattice, self.number, text).unwrap_or(0.0);
        // A reading without that checksum costs the same as a wrong one, or misreading `rem` would pay.
        let is_verified =
            final_checksum_matches(self.number, text, self.model.dialect) == Some(true);
        self.model.cost_of(text) + mismatch.min(MISMATCH) - if is_verified { MISMATCH } else { 0.0 }
    }

    /// What a change would gain by making the line's final checksum match.
    fn checksum_reach(&self, bytes: &[u8]) -> Cost {
        match final_checksum_matches(
            self.number,
            text_of(bytes).trim_ascii_end(),
            self.model.dialect,
        ) {
            Some(false) => MISMATCH,
            _ => 0.0,
        }
    }

    /// The beam knows no grammar, so one change at a time may still do better.
    fn improved(&self, mut bytes: Vec<u8>, changes: usize) -> Choice {
        let mut alternatives = self.alternatives(&bytes);
        for _ in 0..changes {
            let firsts = alternatives
                .iter()
                .enumerate()
                .filter_map(|(at, each)| Some((at, *each.first()?)));
            match min_by(firsts, |(_, (_, cost))| *cost) {
                Some((at, (byte, ..0.0))) => bytes[at] = byte,
                _ => break,
            }
            alternatives = self.alternatives(&bytes);
        }
        Choice {
            bytes,
            alternatives,
        }
    }

    fn alternatives(&self, bytes: &[u8]) -> Vec<Vec<(u8, Cost)>> {
        let (own, reach) = (
            self.cost(bytes),
            MAX_GAP + self.program_cost(bytes).max(0.0) + self.checksum_reach(bytes),
        );
        let (mut before, mut budget) = (Path::EMPTY, 0..MAX_PARSED / bytes.len().max(1));
        let of_cell = |(at, cell): (usize, &Cell)| {
            let scored = |(byte, _)| {
                (
                    byte,
                    self.cost(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat()) - own,
                )
            };
            let plausible = plausible(cell, &before, &bytes[at..], reach, self.model);
            let mut alternatives: Vec<(u8, Cost)> =
                plausible.into_iter().zip(&mut budget).map(scored).collect();
            sort_by(&mut alternatives, |alternative| alternative.1);
            before.push(bytes[at]);
            alternatives
        };
        self.lattice.text.iter().enumerate().map(of_cell).collect()
    }
}

/// The cell's other readings that cost less than `reach` more, by their shape and the next few characters.
/// `rest` starts with its present one.
fn plausible(
    cell: &Cell,
    before: &Path,
    rest: &[u8],
    reach: Cost,
    model: &ProgramModel,
) -> Vec<u8> {
    let nearby = |first: u8| {
        let (mut path, mut ngram_cost) = (before.clone(), 0.0);
        for byte in [first].into_iter().chain(rest[1..].iter().copied().take(4)) {
            ngram_cost += if byte == NOTHING {
                AVERAGE_CHARACTER
            } else {
                model.ngrams.next(path.context, byte)
            };
            path.push(byte);
        }
        cell.cost(first).unwrap_or(0.0) + NGRAM_WEIGHT * ngram_cost
    };
    let mut others: Vec<u8> = cell
        .readings
        .iter()
        .map(|reading| reading.0)
        .filter(|&byte| byte != rest[0])
        .collect();
    if !others.is_empty() {
        let limit = nearby(rest[0]) + reach;
        // A quote changes all that follows it.
        others.retain(|&byte| [byte, rest[0]].contains(&b'"') || nearby(byte) < limit);
    }
    others
}

/// The n-gram cost of leaving a cell out.
fn omission(cell: &Cell) -> Cost {
    match cell.appearance {
        Appearance::Wrap => AVERAGE_CHARACTER / 2.0,
        _ => AVERAGE_CHARACTER,
    }
}

fn beam(cells: &[Cell], model: &ProgramModel) -> Vec<Path> {
    let mut paths = vec![Path::EMPTY];
    for cell in cells {
        let mut steps = Vec::new();
        for (from, path) in paths.iter().enumerate() {
            for &(byte, shape_cost) in &cell.readings {
                let ngram_cost = if byte == NOTHING {
                    omission(cell)
                } else {
                    model.ngrams.next(path.context, byte)
                };
                steps.push((
                    from,
                    byte,
                    path.cost + shape_cost + NGRAM_WEIGHT * ngram_cost,
                ));
            }
        }
        sort_by(&mut steps, |step| step.2);
        let limit = steps[0].2 + 2.0 * MAX_GAP;
        let follow = |&(from, byte, cost): &(usize, u8, Cost)| {
            let mut path = Path {
                cost,
                ..paths[from].clone()
            };
            path.push(byte);
            path
        };
        paths = steps
            .iter()
            .take(BEAM)
            .take_while(|step| step.2 < limit)
            .map(follow)
            .collect();
    }
    paths
}

/// The cost of a reading of the line, by its shapes and its n-grams.
fn character_cost(lattice: &Lattice, bytes: &[u8], model: &ProgramModel) -> Cost {
    let text = text_of(bytes);
    let text = text.trim_ascii_end();
    let cells = || lattice.text.iter().zip(bytes);
    let shape_cost: Cost = cells().filter_map(|(cell, &byte)| cell.cost(byte)).sum();
    let end = bytes
        .iter()
        .rposition(|byte| ![b' ', NOTHING].contains(byte));
    let omitted = cells()
        .enumerate()
        .filter(|&(at, (_, &byte))| byte == NOTHING || Some(at) > end);
    let ngram_cost =
        model.ngrams.line(text) + omitted.map(|(_, (cell, _))| omission(cell)).sum::<Cost>();
    shape_cost + NGRAM_WEIGHT * ngram_cost
}

pub fn checksum(number: u32, text: &[u8]) -> [u8; 2] {
    proofreader::letters(&[format!("{number} ").as_bytes(), text].concat())
}

/// How unlike the printed letters the text's own are, if there are any.
fn mismatch(lattice: &Lattice, number: u32, text: &[u8]) -> Option<Cost> {
    let cells = lattice
        .checksum
        .as_ref()?
        .iter()
        .zip(checksum(number, text));
    Some(
        cells
            .map(|(cell, letter)| cell.cost(letter).unwrap_or(MISMATCH))
            .sum(),
    )
}

/// `None` unless the line ends with a checksum of its dialect, such as `:rem 123`.
pub fn final_checksum_matches(number: u32, text: &[u8], dialect: &Dialect) -> Option<bool> {
    let [printed, computed] = (dialect.checksum)(number.try_into().ok()?, text, dialect)?;
    Some(printed == computed)
}

pub fn matches_checksum(lattice: &Lattice, number: u32, text: &[u8]) -> bool {
    mismatch(lattice, number, text).is_some_and(|cost| cost < MISMATCH)
}
