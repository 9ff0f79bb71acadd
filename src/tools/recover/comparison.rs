//! The scan as a program, for `compare`. The typed program is used only to break ties between its readings.

use super::lattice::{Appearance, Cost, NOTHING, text_of};
use super::recovery::{Line, Recovery};
use crate::language::limits;
use crate::language::program::Program;
use crate::listing::zones::{Zone, zone_after};

/// A reading that costs at most this much more than the best counts as a tie.
const OPEN: Cost = 2.0;

/// With the lines in which the typed copy chose among readings that the page leaves open.
/// A line feed marks each wrap inside a string, as `compare` wants it.
pub fn printed_program(recovery: &Recovery, typed: &Program) -> (Program, Vec<u16>) {
    let (mut program, mut settled) = (Program::new(typed.dialect()), Vec::new());
    for line in &recovery.lines {
        let fitting = |number: u32| {
            u16::try_from(number)
                .ok()
                .filter(|&number| number <= limits::LAST_LINE_NUMBER)
        };
        let is_free = |number: &u32| recovery.lines.iter().all(|other| other.number != *number);
        let others = open_readings(line).filter(|(cell, _)| cell.is_none());
        let others = others
            .filter_map(|(_, digits)| str::from_utf8(digits).ok()?.parse().ok())
            .filter(is_free);
        let mut numbers = [line.number].into_iter().chain(others).filter_map(fitting);
        let Some(number) = numbers
            .find(|&number| typed.get(number).is_some())
            .or(fitting(line.number))
        else {
            continue;
        };
        let choice = typed
            .get(number)
            .map_or_else(|| line.choice.clone(), |copy| nearest(line, copy.text()));
        if choice != line.choice || u32::from(number) != line.number {
            settled.push(number);
        }
        program.insert(number, &with_wraps(line, &choice));
    }
    (program, settled)
}

fn open_readings(line: &Line) -> impl Iterator<Item = (Option<usize>, &[u8])> {
    line.doubts.iter().flat_map(|doubt| {
        let open = doubt
            .alternatives
            .iter()
            .filter(|alternative| alternative.1 <= OPEN);
        open.map(|alternative| (doubt.cell, &alternative.0[..]))
    })
}

fn nearest(line: &Line, typed: &[u8]) -> Vec<u8> {
    let typed = typed.to_vec();
    let distance = |choice: &[u8]| {
        strsim::generic_levenshtein(&text_of(choice).trim_ascii_end().to_vec(), &typed)
    };
    let mut choice = line.choice.clone();
    for (cell, reading) in open_readings(line).filter_map(|(cell, reading)| Some((cell?, reading)))
    {
        let mut other = choice.clone();
        other[cell] = reading.first().copied().unwrap_or(NOTHING);
        if distance(&other) < distance(&choice) {
            choice = other;
        }
    }
    choice
}

fn with_wraps(line: &Line, choice: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    for (cell, &byte) in line.cells.iter().zip(choice) {
        match cell.appearance {
            Appearance::Wrap if zone_after(&text) == Zone::String => {
                text.extend((text.last() != Some(&b'\n')).then_some(b'\n'))
            }
            _ => text.extend((byte != NOTHING).then_some(byte)),
        }
    }
    text.trim_ascii_end().to_vec()
}
