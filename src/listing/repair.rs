//! What loading did to a listing, or could not do.

use std::fmt;
use std::mem::discriminant;

use super::origin::Place;
use crate::language::codepage::{lacks, named};
use crate::language::error::Error;

/// A magazine's checksum.
pub type Letters = [u8; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub kind: RepairKind,
    pub place: Place,
    /// The index of the entry that it belongs to, and that entry's line number.
    pub entry: usize,
    pub line: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RepairKind {
    /// A typesetter's character was read as its plain twin.
    Typography(char),
    /// The code page with this number lacks the character.
    Foreign(char, u16),
    /// A title, a caption or other text that is no part of the program.
    Skipped,
    Wrapped,
    /// A whole statement without a number was added to the line above.
    Unnumbered,
    /// The line number was spelt with letters, like this.
    Misread(Box<str>),
    /// The line started in the middle of a row.
    Buried,
    /// A line with this number may start here, but the text may as well be meant as it stands.
    LeftBuried(u16),
    Unglued,
    /// The magazine's checksum is not that of the line.
    Checksum {
        printed: Letters,
        typed: Letters,
    },
    /// The line replaces the one in this earlier row.
    Repeated(usize),
    /// A tokenised file lacks its end.
    CutShort,
    /// The line is past a limit.
    Refused(Box<Error>),
}

impl Repair {
    pub fn refusal(&self) -> Option<Error> {
        match &self.kind {
            RepairKind::Refused(error) => Some(error.code.because(self.to_string())),
            _ => None,
        }
    }
}

impl fmt::Display for RepairKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Typography(character) => format!("read {} as plain text", named(*character)),
            Self::Foreign(character, page) => {
                format!("{}; ■ stands in for it", lacks(*page, *character))
            }
            Self::Skipped => "skipped text that has no line number".into(),
            Self::Wrapped => "joined a wrapped row to the one above".into(),
            Self::Unnumbered => "added a statement that has no number to the line above".into(),
            Self::Misread(typed) => format!("read `{typed}` as a line number"),
            Self::Buried => "parted this line from the text before it in the row".into(),
            Self::LeftBuried(number) => format!("line {number} may be buried in this line"),
            Self::Checksum { printed, typed } => format!(
                "the checksum is {}, but the line as it stands gives {}",
                printed.escape_ascii(),
                typed.escape_ascii()
            ),
            Self::Unglued => "put spaces around keywords that were glued to names".into(),
            Self::Repeated(row) => format!("replaced the line with the same number in row {row}"),
            Self::CutShort => "the file breaks off here".into(),
            Self::Refused(error) => error.hint().into(),
        })
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, kind) = (self.place.row, &self.kind);
        match self.line {
            Some(line) => write!(formatter, "row {row} (line {line}): {kind}"),
            None => write!(formatter, "row {row}: {kind}"),
        }
    }
}

/// The first repair of each kind, with a count of the rest.
pub fn summary(repairs: &[Repair]) -> Vec<String> {
    let mut kinds: Vec<(&Repair, usize)> = Vec::new();
    let is_change = |repair: &&Repair| !matches!(repair.kind, RepairKind::LeftBuried(_));
    for repair in repairs.iter().filter(is_change) {
        let alike = |first: &Repair| discriminant(&first.kind) == discriminant(&repair.kind);
        match kinds.iter_mut().find(|(first, _)| alike(first)) {
            Some((_, more)) => *more += 1,
            None => kinds.push((repair, 0)),
        }
    }
    let note = |(first, more): (&Repair, usize)| match more {
        0 => first.to_string(),
        _ => format!("{first} (and {more} more like it)"),
    };
    kinds.into_iter().map(note).collect()
}

#[cfg(test)]
mod tests {
    use crate::language::codepage::Codepage;
    use crate::listing::load;

    fn notes(file: &str) -> Vec<String> {
        load(file.as_bytes(), &Codepage::default()).unwrap().notes
    }

    #[test]
    fn a_clean_file_has_no_notes() {
        assert!(notes("#!/usr/bin/env rbasic\n20 print \"é\"\n\n10 PRIMT\n").is_empty());
    }

    #[test]
    fn like_repairs_share_a_note() {
        assert_eq!(
            notes("10 FORI=1TO9\n20 NEXTI\n20 NEXTI\n"),
            [
                "row 1 (line 10): put spaces around keywords that were glued to names (and 2 more like it)",
                "row 3 (line 20): replaced the line with the same number in row 2"
            ]
        );
    }

    #[test]
    fn a_refusal_names_its_row() {
        let error = load(b"10 A=1\n70000 END", &Codepage::default()).err();
        assert_eq!(
            error.unwrap().hint(),
            "row 2: line number 70000 is past the limit of 65529"
        );
    }
}
