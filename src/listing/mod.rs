//! From the bytes of a file to a program, however the listing was saved or printed.
//!
//! `decode` makes rows, `segment` decides where the lines start and end, and `assemble` puts them
//! together. Every command reads a file through here, and so sees the same lines.

mod assemble;
mod capitals;
mod decode;
pub mod lookalikes;
mod origin;
pub mod proofreader;
mod reading;
mod repair;
pub mod saving;
mod scanned;
mod segment;
mod tokens;
mod typography;
mod unglue;
pub mod zones;

pub use capitals::wants_capitals;
pub use decode::{Encoding, Form, as_file, bounded_bytes};
#[cfg(feature = "web")]
pub use decode::{as_written, row_starts};
pub use origin::Place;
pub use reading::{Entry, Reading};
pub use repair::{Repair, RepairKind};
pub use scanned::Scanned;
pub use segment::{
    Paste, breaks_off, is_prose, starts_like_code, starts_midway, starts_with_statement,
};
pub use tokens::read as read_tokenised;
pub use unglue::unglued;

use crate::language::codepage::{Codepage, lacks};
use crate::language::error::{Code, Result};
use crate::language::program::{Literals, Program, is_tokenised, split_number};
use assemble::{assemble, refusal};
use decode::{Text, decode};
use segment::Segments;

pub struct Listing {
    pub program: Program,
    /// The guesses that loading made, one note for each kind, to be shown to the user once.
    pub notes: Vec<String>,
}

/// The error's hint names the row of the file.
pub fn load(file: &[u8], codepage: &Codepage) -> Result<Listing> {
    let reading = read_whole(file, codepage)?;
    Ok(Listing {
        program: reading.program(),
        notes: reading.notes(),
    })
}

/// Fails if any line cannot be stored.
pub fn read_whole(file: &[u8], codepage: &Codepage) -> Result<Reading> {
    read_with(file, codepage, None, |text, segments| {
        has_lines(text, segments).and(fits(text, segments))
    })
}

/// Goes on past a line that cannot be stored.
pub fn read(file: &[u8], codepage: &Codepage) -> Result<Reading> {
    read_with(file, codepage, None, has_lines)
}

/// The listing from which a program was typed. It may have no lines at all.
pub fn read_printed(file: &[u8], codepage: &Codepage, typed: &Program) -> Result<Reading> {
    read_with(file, codepage, Some(typed), fits)
}

/// Whatever lines there are in the output of an OCR program.
pub fn read_scanned(file: &[u8], codepage: &Codepage) -> Result<Scanned> {
    if is_tokenised(file) {
        return read(file, codepage).map(|reading| Scanned {
            reading,
            heads: Default::default(),
        });
    }
    let mut text = decode(file, codepage)?;
    let heads = scanned::take_heads(&mut text);
    let reading = assemble(&text, &segment::scanned(&text));
    Ok(Scanned { reading, heads })
}

/// Rows that were typed or pasted at the prompt, to be added to the program.
pub fn read_pasted(rows: &str, codepage: &Codepage, program: &Program) -> Result<Reading> {
    let mut text = decode(&as_file(rows), codepage)?;
    proofreader::take_out(&mut text);
    Ok(assemble(&text, &segment::paste(&text, program)))
}

/// A direct statement. A character that the page lacks is refused: SAVE would write under another name.
pub fn read_command(row: &str, codepage: &Codepage) -> Result<Vec<u8>> {
    let text = decode(&as_file(row), codepage)?;
    for (_, repair) in &text.repairs {
        if let RepairKind::Foreign(character, page) = *repair {
            return Err(Code::SYNTAX.because(lacks(page, character)));
        }
    }
    let (_, command) = split_number(text.rows().next().unwrap_or_default())?;
    Ok(unglue::unglued(command).unwrap_or_else(|| command.to_vec()))
}

/// `admit` comes before the lines are built and parsed, so that a refusal costs little.
fn read_with(
    file: &[u8],
    codepage: &Codepage,
    typed: Option<&Program>,
    admit: fn(&Text, &Segments) -> Result<()>,
) -> Result<Reading> {
    if is_tokenised(file) {
        return tokens::read(file, Literals::Exact);
    }
    let mut text = decode(file, codepage)?;
    proofreader::take_out(&mut text);
    let segments = segment::file(&text, typed)?;
    admit(&text, &segments)?;
    Ok(assemble(&text, &segments))
}

fn has_lines(text: &Text, segments: &Segments) -> Result<()> {
    let is_text = |row: &[u8]| !row.trim_ascii().is_empty() && !row.starts_with(b"#!");
    if segments.tally.lines == 0 && text.rows().any(is_text) {
        let cause = "no row starts with a line number, so this is not a BASIC listing";
        return Err(Code::DIRECT_IN_FILE.because(cause));
    }
    Ok(())
}

fn fits(text: &Text, segments: &Segments) -> Result<()> {
    refusal(text, segments).map_or(Ok(()), Err)
}

#[cfg(test)]
fn listed(file: impl AsRef<[u8]>) -> String {
    let page = Codepage::default();
    let program = load(file.as_ref(), &page).unwrap().program;
    let lines = program.lines().map(|(number, line)| line.numbered(number));
    page.decode(&lines.collect::<Vec<_>>().join(&b'|'))
}
