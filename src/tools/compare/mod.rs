//! Holds a program against a printed listing, line by line.

mod difference;
mod html;
mod json;
mod letters;
mod text;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

pub use html::html;
pub use json::json;
pub use text::{Paper, text};

use crate::language::codepage::Codepage;
use crate::language::error::Result;
use crate::language::program::{Line, Program};
use crate::listing::zones::{Zone, zones};
use crate::listing::{self, Listing, RepairKind};
use difference::{StringCase, difference};

/// The lines in a file that may be a program, or a whole article around one.
/// A line feed marks each wrap inside a string, where it stands for any number of blanks.
pub fn read_listing(file: &[u8], typed: &Program, codepage: &Codepage) -> Result<Listing> {
    let mut reading = listing::read_printed(file, codepage, typed)?;
    for entry in reading
        .entries
        .iter_mut()
        .filter(|entry| entry.number.is_some())
    {
        let mut text = entry.line.text().to_vec();
        let wraps: Vec<usize> = entry.origin.wraps().collect();
        let zones: Vec<Zone> = zones(&text).collect();
        for &at in wraps.iter().rev().filter(|&&at| zones[at] == Zone::String) {
            if text[at - 1] != b'\n' {
                text.splice(text[..at].trim_ascii_end().len()..at, *b"\n");
            }
        }
        entry.line = Rc::new(Line::new(&text));
    }
    // Prose and wraps are what a printed listing is expected to have.
    reading.repairs.retain(|repair| {
        matches!(
            repair.kind,
            RepairKind::Repeated(_) | RepairKind::Foreign(..)
        )
    });
    let (program, mut notes) = (reading.program(), reading.notes());
    notes.extend(
        program
            .is_empty()
            .then(|| "no numbered lines were found".into()),
    );
    Ok(Listing { program, notes })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Same,
    Changed(Zone),
    OnlyProgram,
    OnlyListing,
}

impl Status {
    /// One word for the margin, from the side of someone who typed the program.
    fn label(self) -> &'static str {
        match self {
            Status::Same => "same",
            Status::Changed(Zone::Code | Zone::Data) => "code",
            Status::Changed(Zone::String) => "string",
            Status::Changed(Zone::Remark) => "remark",
            Status::OnlyProgram => "extra",
            Status::OnlyListing => "missing",
        }
    }
}

/// A character that is safe to show, and whether the other version lacks it.
type Cell = (char, bool);

struct Pair {
    number: u16,
    status: Status,
    /// The program's version, then the listing's.
    versions: [Option<Vec<Cell>>; 2],
}

pub struct Comparison {
    /// Of the program and the listing.
    names: [String; 2],
    pairs: Vec<Pair>,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    same: usize,
    code: usize,
    /// Changed in strings or remarks only.
    text: usize,
    only_program: usize,
    only_listing: usize,
}

impl Comparison {
    pub fn new(names: [String; 2], programs: [&Program; 2], codepage: &Codepage) -> Comparison {
        let mut printed = programs[1].lines().flat_map(|(_, line)| line.text());
        let case = match printed.find(|byte| byte.is_ascii_uppercase()) {
            Some(_) => StringCase::Counts,
            None => StringCase::Unknown,
        };
        let lines = programs.iter().flat_map(|program| program.lines());
        let numbers: BTreeSet<u16> = lines.map(|(number, _)| number).collect();
        let pair = |number| {
            let texts = programs.map(|program| program.get(number).map(|line| line.text()));
            Pair::new(number, texts, case, codepage)
        };
        let pairs: Vec<Pair> = numbers.into_iter().map(pair).collect();
        let counts = Counts::of(&pairs);
        Comparison {
            names,
            pairs,
            counts,
        }
    }

    pub fn is_same(&self) -> bool {
        self.counts.differing() == 0
    }

    /// Leaves out the lines that are the same. They still count.
    pub fn hide_same(&mut self) {
        self.pairs.retain(|pair| pair.status != Status::Same);
    }
}

impl Pair {
    fn new(number: u16, texts: [Option<&[u8]>; 2], case: StringCase, codepage: &Codepage) -> Pair {
        let (status, marks) = match texts {
            [Some(ours), Some(theirs)] => match difference([ours, theirs], case) {
                Some(found) => (Status::Changed(found.zone), found.marks),
                None => (Status::Same, Default::default()),
            },
            [_, None] => (Status::OnlyProgram, Default::default()),
            [None, _] => (Status::OnlyListing, Default::default()),
        };
        Pair {
            number,
            status,
            versions: [0, 1]
                .map(|side| texts[side].map(|text| cells(text, &marks[side], codepage))),
        }
    }
}

fn cells(text: &[u8], marks: &[Range<usize>], codepage: &Codepage) -> Vec<Cell> {
    let cell = |&byte: &u8| match byte {
        b'\t' | b'\n' => (' ', false),
        _ => (codepage.glyph(byte), false),
    };
    let mut cells: Vec<Cell> = text.iter().map(cell).collect();
    for at in marks.iter().cloned().flatten() {
        cells[at].1 = true;
    }
    cells
}

/// The cells as stretches of text that are all marked or all not.
fn runs(cells: &[Cell]) -> impl Iterator<Item = (String, bool)> {
    let runs = cells.chunk_by(|a, b| a.1 == b.1);
    runs.map(|run| (run.iter().map(|cell| cell.0).collect(), run[0].1))
}

impl Counts {
    fn of(pairs: &[Pair]) -> Counts {
        let mut counts = Counts::default();
        for pair in pairs {
            *match pair.status {
                Status::Same => &mut counts.same,
                Status::Changed(Zone::Code) => &mut counts.code,
                Status::Changed(_) => &mut counts.text,
                Status::OnlyProgram => &mut counts.only_program,
                Status::OnlyListing => &mut counts.only_listing,
            } += 1;
        }
        counts
    }

    fn differing(&self) -> usize {
        self.code + self.text + self.only_program + self.only_listing
    }

    fn sentence(&self) -> String {
        let parts = [
            (self.same, "the same"),
            (self.code, "changed in code"),
            (self.text, "changed only in strings or remarks"),
            (self.only_program, "only in the program"),
            (self.only_listing, "only in the listing"),
        ];
        let parts = parts.iter().filter(|part| part.0 > 0);
        let parts: Vec<String> = parts.map(|(count, how)| format!("{count} {how}")).collect();
        let total = self.same + self.differing();
        let lines = if total == 1 { "line" } else { "lines" };
        match self.differing() {
            0 => format!("{total} {lines}, no differences."),
            _ => format!("{total} {lines}: {}.", parts.join(", ")),
        }
    }
}
