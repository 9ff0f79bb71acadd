//! What was read, and where it is unsure.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lattice::{Cell, Cost, Location, NOTHING, Sign, text_of};
use super::reason::Reason;

/// How many line numbers a note names.
const NAMED: usize = 40;

/// A page, or a text.
#[derive(Clone)]
pub struct PageSource {
    pub file: String,
    /// From 1, in a file that has several.
    pub page: Option<usize>,
}

impl PageSource {
    pub fn name(&self) -> String {
        match self.page {
            Some(page) => format!("{}, page {page}", self.file),
            None => self.file.clone(),
        }
    }
}

#[derive(Default)]
pub struct Recovery {
    pub sources: Vec<PageSource>,
    pub lines: Vec<Line>,
    /// Lines that are printed apart and use the listing's numbers again, as those for other machines do.
    pub variants: Vec<Line>,
    /// The lines that the chosen machine's variants have changed, and those of its variants that were not understood.
    pub changed: Vec<u32>,
    pub unfollowed: Vec<Line>,
    /// The variants that may be for that machine too, since their signs were not recognised.
    pub unmarked: Vec<u32>,
    /// All that may be a program on the pages, in the order of printing.
    pub programs: Vec<ProgramRange>,
    /// The lines of those that are not chosen.
    pub other_programs: Vec<Line>,
    /// Rows at the top of a column that belong to no line here, with the number of the line below them.
    pub unplaced: Vec<(u32, Vec<u8>)>,
}

/// The numbers of a program's first and last lines.
pub struct ProgramRange {
    pub first: u32,
    pub last: u32,
    pub length: usize,
    pub is_chosen: bool,
}

/// How the user of a front end makes a choice, as the ends of two sentences.
#[derive(Clone, Copy)]
pub struct Advice {
    pub to_pick_program: &'static str,
    pub to_apply_variants: &'static str,
}

impl Recovery {
    pub fn left_out(&self) -> impl Iterator<Item = &Line> {
        self.other_programs
            .iter()
            .chain(&self.unfollowed)
            .chain(&self.variants)
    }

    pub fn doubted(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| !line.doubts.is_empty())
    }

    /// What was left out, moved or changed.
    pub fn notes(&self, advice: Advice) -> Vec<String> {
        let mut notes = Vec::from_iter(self.programs_note(advice));
        if !self.changed.is_empty() {
            notes.push(format!(
                "made the page's changes for this machine in {}",
                named(self.changed.iter().copied())
            ));
        }
        notes.extend(self.unfollowed.iter().map(|line| {
            let text = String::from_utf8_lossy(&line.text()).into_owned();
            let gap = if text.starts_with(',') { "" } else { " " };
            format!(
                "make this change for this machine by hand: `{}{gap}{text}`",
                line.number
            )
        }));
        if !self.unmarked.is_empty() {
            let lines = named(BTreeSet::from_iter(self.unmarked.iter().copied()).into_iter());
            notes.push(format!("found no sign beside a version of {lines}. See on the page whether it is for this machine"));
        }
        if !self.variants.is_empty() {
            let numbers = BTreeSet::from_iter(self.variants.iter().map(|line| line.number));
            let mut note = format!(
                "left out other versions of {}, which are printed apart, as variants for other machines are",
                named(numbers.into_iter())
            );
            if self.changed.is_empty() && self.unfollowed.is_empty() {
                note += &format!(
                    ". If they are marked with a machine, {}",
                    advice.to_apply_variants
                );
            }
            notes.push(note);
        }
        notes.extend(self.unplaced.iter().map(|(number, text)| {
            let text = String::from_utf8_lossy(text);
            format!(
                "left out `{}` above line {number}. It may be the end of an earlier line",
                text.trim()
            )
        }));
        notes
    }

    fn programs_note(&self, advice: Advice) -> Option<String> {
        let describe = |(index, program): (usize, &ProgramRange)| {
            let state = if program.is_chosen { "" } else { ", left out" };
            match program.length {
                1 => format!("{index} is line {}{state}", program.first),
                _ => format!(
                    "{index} is lines {} to {}{state}",
                    program.first, program.last
                ),
            }
        };
        let list = Vec::from_iter((1..).zip(&self.programs).take(NAMED).map(describe)).join("; ");
        let finding = match self
            .programs
            .iter()
            .filter(|program| program.is_chosen)
            .count()
        {
            _ if self.programs.len() < 2 => return None,
            ..=1 => "programs",
            _ => {
                "parts that are out of order, and those that fit were joined. They may be separate programs"
            }
        };
        Some(format!(
            "the pages hold {} {finding}: {list}. To read one alone, {}",
            self.programs.len(),
            advice.to_pick_program
        ))
    }

    pub fn summary(&self) -> String {
        let lines = if self.lines.len() == 1 {
            "line"
        } else {
            "lines"
        };
        format!(
            "{} {lines} read, {} to look at",
            self.lines.len(),
            self.doubted().count()
        )
    }
}

pub fn named(numbers: impl Iterator<Item = u32>) -> String {
    let numbers: Vec<String> = numbers.map(|number| number.to_string()).collect();
    match numbers.split_at(numbers.len().min(NAMED)) {
        ([only], _) => format!("line {only}"),
        (all, []) => format!("lines {}", all.join(", ")),
        (first, rest) => format!("lines {} and {} more", first.join(", "), rest.len()),
    }
}

#[derive(Clone)]
pub struct Line {
    pub number: u32,
    /// The cells of its number.
    pub head: Vec<Cell>,
    pub signs: Vec<Sign>,
    pub heading: String,
    pub cells: Vec<Cell>,
    /// The reading of each cell.
    pub choice: Vec<u8>,
    pub checksum: Option<Checksum>,
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Copy)]
pub struct Checksum {
    pub letters: [u8; 2],
    pub matches: bool,
}

impl Line {
    pub fn text(&self) -> Vec<u8> {
        text_of(&self.choice).trim_ascii_end().to_vec()
    }

    /// In its text, from 1. The number is column 0.
    pub fn column(&self, doubt: &Doubt) -> usize {
        let before = |cell: usize| {
            self.choice[..cell]
                .iter()
                .filter(|&&byte| byte != NOTHING)
                .count()
        };
        doubt.cell.map_or(0, |cell| before(cell) + 1)
    }

    /// Replaces cells with text, which takes the first one's place on the page. Their doubts go.
    pub(super) fn splice(&mut self, cells: Range<usize>, text: &[u8]) {
        let first = self.cells[cells.start].clone();
        self.cells
            .splice(cells.clone(), text.iter().map(|_| first.clone()));
        self.choice.splice(cells.clone(), text.iter().copied());
        self.doubts
            .retain(|doubt| !doubt.cell.is_some_and(|at| cells.contains(&at)));
        for at in self
            .doubts
            .iter_mut()
            .filter_map(|doubt| doubt.cell.as_mut())
            .filter(|at| **at >= cells.end)
        {
            *at = *at + text.len() - cells.len();
        }
    }

    /// Whether nothing was read where the doubt is.
    pub fn is_gap(&self, doubt: &Doubt) -> bool {
        doubt.cell.is_some_and(|cell| self.choice[cell] == NOTHING)
    }

    pub fn location(&self, doubt: &Doubt) -> Location {
        match doubt.cell {
            Some(cell) => self.cells[cell].location,
            None => Location::around(&self.head),
        }
    }
}

#[derive(Clone)]
pub struct Doubt {
    /// `None` for the number.
    pub cell: Option<usize>,
    pub reason: Reason,
    /// The other readings, each with how much less likely it is. One may be empty.
    pub alternatives: Vec<(Vec<u8>, Cost)>,
}
