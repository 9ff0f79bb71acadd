//! Lattices from text that an OCR program wrote, or from a whole article.

use super::file::Result;
use super::lattice::{Appearance, Cell, Lattice, Location};
use super::page::join;
use super::reason::Reason;
use crate::language::codepage::Codepage;
use crate::language::syntax::Dialect;
use crate::listing::{self, OcrText, SourceLine, reads_as_words};

/// What each character may stand for is left to `decode`, which learns it from the text.
pub fn lattices(
    file: &[u8],
    codepage: &Codepage,
    source: usize,
    limit: usize,
    dialect: &'static Dialect,
) -> Result<Vec<Lattice>> {
    let OcrText { reading, heads } =
        listing::read_scanned(file, codepage, dialect).map_err(|error| error.hint().to_owned())?;
    if reading
        .entries
        .iter()
        .map(|entry| entry.line.text().len())
        .sum::<usize>()
        > limit
    {
        return Err(format!("the text is past the limit of {limit} characters"));
    }
    let cell = |byte: u8, listing::FilePosition { row, column }| Cell {
        readings: vec![(byte, 0.0)],
        appearance: Appearance::Typed(byte),
        location: Location::Text {
            source,
            row,
            column,
        },
        suspicion: None,
    };
    let (mut lattices, mut heading) = (Vec::<Lattice>::new(), String::new());
    let end_of = |entry: &SourceLine| {
        entry
            .origin
            .place(entry.line.text().trim_ascii_end().len().saturating_sub(1))
            .column
    };
    let wraps = reading.entries.iter().flat_map(|entry| {
        entry
            .origin
            .wraps()
            .map(|at| entry.origin.place(at.saturating_sub(1)).column)
    });
    // Unless some line wraps, none goes on in the next text.
    let width = wraps.max().unwrap_or(usize::MAX);
    for entry in &reading.entries {
        let SourceLine {
            start,
            number,
            line,
            origin,
            ..
        } = entry;
        let Some(number) = number else {
            if !line.text().trim_ascii().is_empty() {
                heading = codepage.decode(line.text());
            }
            continue;
        };
        let head = heads.get(start);
        let digits = head.map_or_else(
            || number.to_string().into_bytes(),
            |head| head.number.clone(),
        );
        let at = |offset: usize| listing::FilePosition {
            column: start.column + offset,
            ..*start
        };
        let text = line.text().trim_ascii_end().iter().enumerate();
        let mut text: Vec<Cell> = text
            .map(|(at, &byte)| cell(if byte < b' ' { b' ' } else { byte }, origin.place(at)))
            .collect();
        for wrap in origin.wraps() {
            if let Some(blank) = text
                .get_mut(wrap.wrapping_sub(1))
                .filter(|cell| cell.is_blank())
            {
                *blank = Cell::wrap(blank.location, 0.0, 0.5);
            }
        }
        lattices.push(Lattice {
            checksum: head
                .and_then(|head| head.letters)
                .map(|letters| letters.map(|byte| cell(byte, *start))),
            number: digits
                .iter()
                .enumerate()
                .map(|(offset, &byte)| cell(byte, at(offset)))
                .collect(),
            text,
            signs: Vec::new(),
            starts_column: lattices.is_empty(),
            is_apart: lattices.is_empty() || !heading.is_empty(),
            heading: std::mem::take(&mut heading),
            above: Vec::new(),
            room: width.saturating_sub(end_of(entry)),
        });
    }
    // The rows just above the first line may be the end of the last text's last line.
    let skipped = reading
        .entries
        .iter()
        .take_while(|entry| entry.number.is_none())
        .count();
    let is_rest = |entry: &&SourceLine| {
        let text = entry.line.text().trim_ascii();
        !text.is_empty() && (text.contains(&b'"') || !reads_as_words(text, dialect))
    };
    let rest = reading.entries[..skipped]
        .iter()
        .rev()
        .take_while(is_rest)
        .count();
    if let Some(first) = lattices.first_mut() {
        for entry in &reading.entries[skipped - rest..skipped] {
            let row = Vec::from_iter(
                entry
                    .line
                    .text()
                    .trim_ascii()
                    .iter()
                    .map(|&byte| cell(byte.max(b' '), entry.start)),
            );
            join(&mut first.above, &row, 0, false);
        }
        first
            .above
            .iter_mut()
            .take(1)
            .for_each(|cell| cell.suspicion = Some(Reason::Stray));
    }
    Ok(lattices)
}
