//! The listing with the safe repairs made.

use std::collections::{HashMap, HashSet};

use super::diagnostic::Diagnostic;
use super::mend::{self, Trust};
use crate::language::codepage::Codepage;
use crate::language::error::{Code, Error, Result};
use crate::language::program::Program;
use crate::listing::{Entry, Form, Reading, Repair, RepairKind, read};

/// One repair can make another plain, so they are made until nothing changes.
const ROUNDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// UTF-8 that is safe to send to a terminal.
    PlainText,
    /// The encoding and line ends that the file had. A tokenised file becomes text.
    AsStored,
}

/// The repaired file. Titles, prose and replaced lines stay where they were.
pub fn fixed(file: &[u8], codepage: &Codepage, output: Output) -> Result<Vec<u8>> {
    let mut reading = read(file, codepage)?;
    let is_loss = |repair: &&Repair| {
        matches!(
            repair.kind,
            RepairKind::Foreign(..) | RepairKind::Refused(_)
        )
    };
    if let Some(loss) = reading.repairs.iter().find(is_loss) {
        return Err(by_hand(loss));
    }
    let stored = reading.form.filter(|_| output == Output::AsStored);
    let form = stored.unwrap_or(Form::PLAIN);
    let mut file = Vec::new();
    for _ in 0..ROUNDS {
        let entries = mended(&reading);
        let written = |rows: Vec<Vec<u8>>| -> Result<(Vec<u8>, Reading)> {
            let repaired = form.encode(rows, codepage);
            let again = read(&repaired, codepage)?;
            holds(&again, &entries).map(|()| (repaired, again))
        };
        let (repaired, again) = written(entries.iter().map(Entry::row).collect())
            .or_else(|_| written(set_apart(&entries)))?;
        if repaired == file {
            break;
        }
        (file, reading) = (repaired, again);
    }
    Ok(file)
}

/// The same repairs, for a program that is in no file.
pub fn fixed_program(program: &Program) -> Program {
    let mut program = program.clone();
    for _ in 0..ROUNDS {
        let before = program.clone();
        for Entry { number, line, .. } in mended(&Reading::of(&before)) {
            number
                .iter()
                .for_each(|&number| program.share(number, &line));
        }
        if program == before {
            break;
        }
    }
    program
}

/// A repair that is safe only after an unsafe one is not offered, since `--fix` never gets to it.
pub fn withdraw_offers(reading: &Reading, found: &mut [Diagnostic]) {
    if found.iter().all(|one| one.fixable) || !found.iter().any(|one| one.fixable) {
        return;
    }
    let mut safe = Vec::new();
    mend::drafts(reading, Trust::SafeGuesses, &mut safe);
    let key = |one: &Diagnostic| (one.entry.start, one.span.clone());
    let made: HashSet<_> = safe.iter().filter(|one| one.fixable).map(key).collect();
    for one in found {
        one.fixable &= made.contains(&key(one));
    }
}

fn by_hand(cause: impl std::fmt::Display) -> Error {
    Code::ILLEGAL_CALL.because(format!("mend this by hand first: {cause}"))
}

fn mended(reading: &Reading) -> Vec<Entry> {
    let drafts = mend::drafts(reading, Trust::SafeGuesses, &mut Vec::new());
    let mut lines: HashMap<_, _> = drafts
        .into_iter()
        .map(|draft| (draft.entry.start, draft.line))
        .collect();
    let mut entries = reading.entries.clone();
    for entry in &mut entries {
        if let Some(line) = lines.remove(&entry.start) {
            entry.line = line;
        }
    }
    entries
}

/// Marks text that is no part of the program, and parts it and any misplaced line from the line above.
fn set_apart(entries: &[Entry]) -> Vec<Vec<u8>> {
    let (mut rows, mut above) = (Vec::new(), None);
    for entry in entries {
        let text = entry.row();
        let words = text.trim_ascii();
        rows.extend((entry.number <= above && above.is_some() && !words.is_empty()).then(Vec::new));
        rows.push(match entry.number {
            None if !words.is_empty() && !words.starts_with(b"#!") => {
                [b"# ", words.strip_prefix(b"# ").unwrap_or(words)].concat()
            }
            _ => text,
        });
        above = entry.number;
    }
    rows
}

/// Fails unless the file that was written has a line for each that was meant, and joins nothing to them.
fn holds(again: &Reading, meant: &[Entry]) -> Result<()> {
    let parted = again
        .repairs
        .iter()
        .filter(|repair| repair.kind == RepairKind::Buried);
    let parted: HashSet<_> = parted.map(|repair| repair.place).collect();
    let is_new = |entry: &&Entry| parted.contains(&entry.start);
    let mut read = again
        .entries
        .iter()
        .filter(|entry| entry.number.is_some() && !is_new(entry));
    for entry in meant.iter().filter(|entry| entry.number.is_some()) {
        let joins = |again: &Entry| {
            again.origin.wraps().count() > entry.line.text().iter().filter(|&&b| b == b'\n').count()
        };
        if read
            .next()
            .is_none_or(|again| again.number != entry.number || joins(again))
        {
            let row = entry.start.row;
            return Err(by_hand(format!(
                "the line in row {row} would not read the same after the repairs"
            )));
        }
    }
    match read.next() {
        Some(_) => Err(by_hand("text around the listing would be read as a line")),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{ProptestConfig, Strategy, any, prop, proptest};
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::tools::check::diagnose;

    const SOUND: &str = include_str!("../../../programs/damaged/lander.correct.bas");
    const DEBRIS: [&str; 24] = [
        "", " ", "\n", "\n\n", "\r\n", "\n\r", "O", "l", "0", "1", ".", ",", ";", ":", "\"", "(",
        ")", "'", "“", "\u{a0}", "$", " 25 ", "REM", "DATA ",
    ];

    /// A sound listing with stretches of it replaced by debris.
    fn damaged() -> impl Strategy<Value = String> {
        let harm = (
            any::<prop::sample::Index>(),
            0..3_usize,
            prop::sample::select(&DEBRIS[..]),
        );
        prop::collection::vec(harm, 0..40).prop_map(|harms| {
            let mut text: Vec<char> = SOUND.chars().collect();
            for (place, length, debris) in harms {
                let at = place.index(text.len() - length);
                text.splice(at..at + length, debris.chars());
            }
            text.into_iter().collect()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1988),
            cases: 64,
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn fixing_twice_is_the_same_as_once(listing in damaged()) {
            let page = Codepage::default();
            for output in [Output::PlainText, Output::AsStored] {
                if let Ok(once) = fixed(listing.as_bytes(), &page, output) {
                    assert_eq!(fixed(&once, &page, output).as_ref(), Ok(&once));
                }
            }
        }

        #[test]
        fn every_mark_lies_in_its_line(listing in damaged()) {
            let reading = read(listing.as_bytes(), &Codepage::default());
            for found in reading.iter().flat_map(|reading| diagnose(reading, &Default::default())) {
                assert!(found.entry.line.text().get(found.span).is_some());
            }
        }
    }
}
