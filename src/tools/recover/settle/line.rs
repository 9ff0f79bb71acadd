//! The likeliest text of one line, and how near each other reading comes to it.

use super::knowledge::Knowledge;
use super::wording::Context;
use crate::listing::proofreader;
use crate::tools::recover::draft::{Cell, Cost, Draft, Look, NOTHING, spelt};
use crate::tools::recover::statistics::{least, sort_by};

const BEAM: usize = 16;
/// How much the wording counts beside the look.
const WORDING: f32 = 0.6;
/// The wording of a usual character. Without it, leaving one out would always pay.
const USUAL: Cost = 1.8;
/// A wrong line has the right checksum once in 256 times.
const MISMATCH: Cost = 5.5;
/// A reading that is further behind than this is no rival.
const RIVAL: Cost = 8.0;
/// How many characters are parsed to weigh the rivals of one line, however long it is.
const WEIGHED: usize = 30_000;
/// How many cells are changed after the beam.
const CHANGES: usize = 6;

pub struct Choice {
    /// A reading for each cell.
    pub bytes: Vec<u8>,
    /// The others of each cell, with how much dearer they make the line.
    pub rivals: Vec<Vec<(u8, Cost)>>,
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

pub fn read(draft: &Draft, number: u32, knowledge: &Knowledge) -> Choice {
    let line = Weighing {
        draft,
        number,
        knowledge,
    };
    let paths = beam(&draft.text, knowledge)
        .into_iter()
        .map(|path| path.bytes);
    let best = least(paths, |bytes| line.cost(bytes)).unwrap_or_default();
    let choice = line.improved(best, CHANGES);
    // The beam knows no checksum, and may have strayed from a line that is one change from having it.
    let by_look: Vec<u8> = draft.text.iter().map(Cell::likeliest).collect();
    let is_worth_it = draft.checksum.is_some() && by_look != choice.bytes;
    let other = is_worth_it.then(|| line.improved(by_look, 1));
    other
        .filter(|other| line.cost(&other.bytes) < line.cost(&choice.bytes))
        .unwrap_or(choice)
}

struct Weighing<'a> {
    draft: &'a Draft,
    number: u32,
    knowledge: &'a Knowledge,
}

impl Weighing<'_> {
    fn cost(&self, bytes: &[u8]) -> Cost {
        surface(self.draft, bytes, self.knowledge) + self.sense(bytes)
    }

    /// What speaks against a reading as a line of this program.
    fn sense(&self, bytes: &[u8]) -> Cost {
        let text = spelt(bytes);
        let text = text.trim_ascii_end();
        let mismatch = mismatch(self.draft, self.number, text).unwrap_or(0.0);
        self.knowledge.objection(text) + mismatch.min(MISMATCH)
    }

    /// The beam knows no grammar, so one change at a time may still do better.
    fn improved(&self, mut bytes: Vec<u8>, changes: usize) -> Choice {
        let mut rivals = self.rivals(&bytes);
        for _ in 0..changes {
            let firsts = rivals
                .iter()
                .enumerate()
                .filter_map(|(at, each)| Some((at, *each.first()?)));
            match least(firsts, |(_, (_, cost))| *cost) {
                Some((at, (byte, ..0.0))) => bytes[at] = byte,
                _ => break,
            }
            rivals = self.rivals(&bytes);
        }
        Choice { bytes, rivals }
    }

    fn rivals(&self, bytes: &[u8]) -> Vec<Vec<(u8, Cost)>> {
        let (own, reach) = (self.cost(bytes), RIVAL + self.sense(bytes));
        let (mut before, mut weighings) = (Path::EMPTY, 0..WEIGHED / bytes.len().max(1));
        let of_cell = |(at, cell): (usize, &Cell)| {
            let weighed = |(byte, _)| {
                (
                    byte,
                    self.cost(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat()) - own,
                )
            };
            let hopeful = hopeful(cell, &before, &bytes[at..], reach, self.knowledge);
            let mut rivals: Vec<(u8, Cost)> = hopeful
                .into_iter()
                .zip(&mut weighings)
                .map(weighed)
                .collect();
            sort_by(&mut rivals, |rival| rival.1);
            before.push(bytes[at]);
            rivals
        };
        self.draft.text.iter().enumerate().map(of_cell).collect()
    }
}

/// The cell's other readings that come within reach by their look and by the next few characters.
/// `rest` starts with its present one.
fn hopeful(cell: &Cell, before: &Path, rest: &[u8], reach: Cost, knowledge: &Knowledge) -> Vec<u8> {
    let nearby = |first: u8| {
        let (mut path, mut wording) = (before.clone(), 0.0);
        for byte in [first].into_iter().chain(rest[1..].iter().copied().take(4)) {
            wording += if byte == NOTHING {
                USUAL
            } else {
                knowledge.wording.next(path.context, byte)
            };
            path.push(byte);
        }
        cell.cost(first).unwrap_or(0.0) + WORDING * wording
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

/// What leaving a cell out costs beside its look.
fn omission(cell: &Cell) -> Cost {
    match cell.look {
        Look::Wrap => USUAL / 2.0,
        _ => USUAL,
    }
}

fn beam(cells: &[Cell], knowledge: &Knowledge) -> Vec<Path> {
    let mut paths = vec![Path::EMPTY];
    for cell in cells {
        let mut steps = Vec::new();
        for (from, path) in paths.iter().enumerate() {
            for &(byte, look) in &cell.readings {
                let wording = if byte == NOTHING {
                    omission(cell)
                } else {
                    knowledge.wording.next(path.context, byte)
                };
                steps.push((from, byte, path.cost + look + WORDING * wording));
            }
        }
        sort_by(&mut steps, |step| step.2);
        let limit = steps[0].2 + 2.0 * RIVAL;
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

/// What speaks against a reading of the line, by its look and its wording.
fn surface(draft: &Draft, bytes: &[u8], knowledge: &Knowledge) -> Cost {
    let text = spelt(bytes);
    let text = text.trim_ascii_end();
    let cells = || draft.text.iter().zip(bytes);
    let look: Cost = cells().filter_map(|(cell, &byte)| cell.cost(byte)).sum();
    let end = bytes
        .iter()
        .rposition(|byte| ![b' ', NOTHING].contains(byte));
    let omitted = cells()
        .enumerate()
        .filter(|&(at, (_, &byte))| byte == NOTHING || Some(at) > end);
    let wording =
        knowledge.wording.line(text) + omitted.map(|(_, (cell, _))| omission(cell)).sum::<Cost>();
    look + WORDING * wording
}

pub fn checksum(number: u32, text: &[u8]) -> [u8; 2] {
    proofreader::letters(&[format!("{number} ").as_bytes(), text].concat())
}

/// How unlike the printed letters the text's own are, if there are any.
fn mismatch(draft: &Draft, number: u32, text: &[u8]) -> Option<Cost> {
    let cells = draft.checksum.as_ref()?.iter().zip(checksum(number, text));
    Some(
        cells
            .map(|(cell, letter)| cell.cost(letter).unwrap_or(MISMATCH))
            .sum(),
    )
}

pub fn matches_checksum(draft: &Draft, number: u32, text: &[u8]) -> bool {
    mismatch(draft, number, text).is_some_and(|cost| cost < MISMATCH)
}
