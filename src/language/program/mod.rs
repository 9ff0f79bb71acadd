//! The program: numbered lines of text. Their syntax trees are a cache.

mod line;
#[cfg(test)]
mod properties;
mod protect;
mod renumber;
mod tokenised;

use crate::language::codepage::CTRL_Z;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

pub use line::{Line, line_too_long, number_too_high, split_number};
pub use renumber::references;
pub use tokenised::{Literals, detokenise, is_tokenised};

/// How a running program's SAVE stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Tokenised,
    Protected,
    Ascii,
}

pub const EVERY_LINE: RangeInclusive<u16> = 0..=u16::MAX;

/// Cloning shares the lines and their trees.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    lines: BTreeMap<u16, Rc<Line>>,
}

impl Program {
    /// Stores a line, in place of any with that number.
    pub fn insert(&mut self, number: u16, text: &[u8]) {
        self.lines.insert(number, Rc::new(Line::new(text)));
    }

    /// Stores a line that exists already, and so keeps its tree.
    pub fn share(&mut self, number: u16, line: &Rc<Line>) {
        self.lines.insert(number, Rc::clone(line));
    }

    /// Takes out the lines in the range, and tells whether there were any.
    pub fn remove(&mut self, range: RangeInclusive<u16>) -> bool {
        let numbers: Vec<u16> = self.range(range).map(|(number, _)| number).collect();
        for number in &numbers {
            self.lines.remove(number);
        }
        !numbers.is_empty()
    }

    pub fn merge(&mut self, other: Program) {
        self.lines.extend(other.lines);
    }

    pub fn get(&self, number: u16) -> Option<&Rc<Line>> {
        self.lines.get(&number)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn lines(&self) -> impl Iterator<Item = (u16, &Rc<Line>)> {
        self.range(EVERY_LINE)
    }

    pub fn range(&self, range: RangeInclusive<u16>) -> impl Iterator<Item = (u16, &Rc<Line>)> {
        let onward = self
            .lines
            .range(range.start()..)
            .map(|(&number, line)| (number, line));
        onward.take_while(move |(number, _)| number <= range.end())
    }

    pub fn first_difference(&self, other: &Program) -> Option<u16> {
        let mut numbers = self.lines.keys().chain(other.lines.keys()).copied();
        numbers.find(|&number| self.differs_at(number, other))
    }

    /// Whether the line is missing from either, or means something else in the other.
    pub fn differs_at(&self, number: u16, other: &Program) -> bool {
        let both = self.get(number).zip(other.get(number));
        both.is_none_or(|(one, other)| !one.means_the_same(other))
    }

    /// The lines as GW-BASIC lists them to a file or a printer, which is from their tokens.
    pub fn listed(&self, range: RangeInclusive<u16>) -> impl Iterator<Item = Vec<u8>> {
        self.spelt(range, Literals::Listed)
    }

    fn spelt(
        &self,
        range: RangeInclusive<u16>,
        literals: Literals,
    ) -> impl Iterator<Item = Vec<u8>> {
        self.range(range).map(move |(number, line)| {
            let text = tokenised::expand(&tokenised::crunch(line.text()), &mut 0, literals);
            let mut listed = Vec::new();
            for byte in Line::new(&text).numbered(number) {
                listed.push(byte);
                // A line feed inside a line is followed by a return, the reverse of a line's end.
                listed.extend((byte == b'\n').then_some(b'\r'));
            }
            listed
        })
    }

    /// Those lines, each with DOS's line end.
    pub fn listed_text(&self, range: RangeInclusive<u16>) -> Vec<u8> {
        dos_text(self.listed(range))
    }

    /// The file that GW-BASIC's SAVE writes, except that as text too each number keeps its value.
    pub fn saved(&self, format: Format) -> Vec<u8> {
        let mut file = match format {
            Format::Tokenised => [&[tokenised::PLAIN][..], &tokenised::image(self)].concat(),
            Format::Protected => [
                &[tokenised::PROTECTED][..],
                &protect::scramble(&tokenised::image(self)),
            ]
            .concat(),
            Format::Ascii => dos_text(self.spelt(EVERY_LINE, Literals::Exact)),
        };
        file.push(CTRL_Z);
        file
    }
}

fn dos_text(lines: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    lines
        .flat_map(|line| line.into_iter().chain(*b"\r\n"))
        .collect()
}
