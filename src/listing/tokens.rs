//! Reads a tokenised or protected file. Its rows and columns are those of its listing.

use std::rc::Rc;

use super::decode::{check_rows, check_size};
use super::origin::{Grid, Origin, Place};
use super::reading::{Entry, Reading};
use super::repair::RepairKind;
use crate::language::error::{Code, Result};
use crate::language::limits;
use crate::language::program::{Line, Literals, detokenise};

pub fn read(file: &[u8], literals: Literals) -> Result<Reading> {
    check_size(file.len())?;
    let (mut grid, mut lines, mut offset) = (Grid::default(), Vec::new(), 0);
    let mut is_cut_short = false;
    for (number, text, breaks_off) in detokenise(file, literals) {
        is_cut_short = breaks_off;
        check_rows(lines.len() + 1)?;
        if text.len() > limits::LINE_LENGTH {
            let limit = limits::LINE_LENGTH;
            return Err(Code::LINE_TOO_LONG.because(format!(
                "line {number} is past the limit of {limit} characters; is this a program file?"
            )));
        }
        grid.row_starts.push(offset as u32);
        offset += number.to_string().len() + 1;
        let start = offset;
        offset += text.len() + 1;
        check_size(offset)?;
        lines.push((number, start, text));
    }
    let grid = Rc::new(grid);
    let entry = |(row, (number, start, text)): (usize, (u16, usize, Vec<u8>))| Entry {
        start: Place { row, column: 1 },
        number: Some(number),
        line: Rc::new(Line::new(&text)),
        origin: Origin::new(&grid, start),
        letters: None,
    };
    let mut reading = Reading {
        entries: (1..).zip(lines).map(entry).collect(),
        ..Reading::default()
    };
    if is_cut_short {
        let last = reading.entries.len() - 1;
        reading.note(last, reading.entries[last].start, RepairKind::CutShort);
    }
    Ok(reading)
}

#[cfg(test)]
mod tests {
    use crate::language::program::{Format, Program};
    use crate::listing::load;

    #[test]
    fn a_file_that_breaks_off_says_where() {
        let mut program = Program::default();
        program.insert(10, b"PRINT 1");
        program.insert(20, b"REM the end");
        for format in [Format::Tokenised, Format::Protected] {
            let file = program.saved(format);
            let notes = |end: usize| load(&file[..end], &Default::default()).unwrap().notes;
            assert!(notes(file.len()).is_empty());
            assert_eq!(
                notes(file.len() - 6),
                ["row 2 (line 20): the file breaks off here"]
            );
        }
    }
}
