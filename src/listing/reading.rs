//! All that a file holds, in the file's order, and what was guessed on the way.

use std::collections::HashMap;
use std::rc::Rc;

use super::decode::Form;
use super::origin::{Origin, Place};
use super::proofreader::letters;
use super::repair::Letters;
use super::repair::{self, Repair, RepairKind};
use super::unglue;
use crate::language::program::{Line, Program};

#[derive(Default)]
pub struct Reading {
    pub entries: Vec<Entry>,
    /// In the order of the file.
    pub repairs: Vec<Repair>,
    /// How the text was stored. A tokenised file has no text.
    pub form: Option<Form>,
}

/// A program line with its wrapped parts joined, or a row that is no part of the program.
#[derive(Clone)]
pub struct Entry {
    /// Where it starts in the file, with its number.
    pub start: Place,
    pub number: Option<u16>,
    pub line: Rc<Line>,
    pub origin: Origin,
    /// The magazine's checksum, if the file has one for this very text.
    pub letters: Option<Letters>,
}

impl Entry {
    /// A line that comes from no file.
    pub fn alone(number: Option<u16>, line: &Rc<Line>) -> Entry {
        Entry {
            start: Place { row: 1, column: 1 },
            number,
            line: Rc::clone(line),
            origin: Origin::alone(),
            letters: None,
        }
    }

    /// The row that a file would have for it.
    pub fn row(&self) -> Vec<u8> {
        match (self.letters, self.number) {
            (Some(letters), Some(number)) => {
                [&letters[..], b" ", &self.line.numbered(number)].concat()
            }
            (_, Some(number)) => self.line.numbered(number),
            (_, None) => self.line.text().to_vec(),
        }
    }
}

impl Reading {
    /// A program that comes from no file, as if each line had a row.
    pub fn of(program: &Program) -> Reading {
        let entry = |(row, (number, line))| Entry {
            start: Place { row, column: 1 },
            ..Entry::alone(Some(number), line)
        };
        Reading {
            entries: (1..).zip(program.lines()).map(entry).collect(),
            ..Reading::default()
        }
    }

    /// The shebang and the title.
    pub fn heading(&self) -> impl Iterator<Item = Vec<u8>> {
        let rows = self.entries.iter().take_while(|it| it.number.is_none());
        rows.map(|entry| entry.line.text().to_vec())
    }

    /// One note for each kind of guess.
    pub fn notes(&self) -> Vec<String> {
        repair::summary(&self.repairs)
    }

    /// What typing the lines would give: the last with a number wins, and a number alone deletes.
    pub fn program(&self) -> Program {
        let mut program = Program::default();
        for Entry { number, line, .. } in &self.entries {
            match *number {
                Some(number) if self.form.is_some() && line.text().trim_ascii().is_empty() => {
                    program.remove(number..=number);
                }
                Some(number) => program.share(number, line),
                None => {}
            }
        }
        program
    }

    pub(super) fn note(&mut self, entry: usize, place: Place, kind: RepairKind) {
        let line = self.entries[entry].number;
        self.repairs.push(Repair {
            kind,
            place,
            entry,
            line,
        });
    }

    pub(super) fn verify_checksums(&mut self) {
        for index in 0..self.entries.len() {
            let Entry {
                number,
                start,
                ref line,
                letters: printed,
                ..
            } = self.entries[index];
            if let (Some(number), Some(printed)) = (number, printed)
                && let typed = letters(line.numbered(number).trim_ascii_end())
                && typed != printed
            {
                self.note(index, start, RepairKind::Checksum { printed, typed });
            }
        }
    }

    pub(super) fn unglue(&mut self) {
        let entries = self.entries.iter().enumerate();
        let lines =
            entries.filter_map(|(index, entry)| entry.number.map(|_| (index, &*entry.line)));
        for (index, line) in unglue::lines(&lines.collect::<Vec<_>>()) {
            let entry = &mut self.entries[index];
            entry.origin.spaced(entry.line.text(), line.text());
            (entry.line, entry.letters) = (Rc::new(line), None);
            self.note(index, self.entries[index].start, RepairKind::Unglued);
        }
    }

    pub(super) fn note_repeats(&mut self) {
        if self
            .entries
            .iter()
            .filter_map(|entry| entry.number)
            .is_sorted_by(|a, b| a < b)
        {
            return;
        }
        let mut rows = HashMap::new();
        for index in 0..self.entries.len() {
            let Entry { number, start, .. } = self.entries[index];
            if let Some(earlier) = number.and_then(|number| rows.insert(number, start.row)) {
                self.note(index, start, RepairKind::Repeated(earlier));
            }
        }
    }
}
