//! Puts the segmenter's pieces together as lines, and notes each guess where it was made.

use std::rc::Rc;

use super::decode::Text;
use super::origin::{Origin, Place};
use super::reading::{Entry, Reading};
use super::repair::{Repair, RepairKind};
use super::segment::{Gap, Piece, Role, Segments};
use crate::language::error::Error;
use crate::language::limits;
use crate::language::program::{Line, line_too_long, number_too_high};

pub fn assemble(text: &Text, segments: &Segments) -> Reading {
    let mut assembly = Assembly {
        text,
        reading: Reading {
            form: Some(text.form),
            ..Reading::default()
        },
        open: None,
        owners: Vec::with_capacity(segments.pieces.len()),
        last_row: 0,
    };
    for (index, piece) in segments.pieces.iter().enumerate() {
        assembly.take(piece, segments.oversized.binary_search(&index).is_ok());
    }
    assembly.close();
    let Assembly {
        mut reading,
        owners,
        ..
    } = assembly;
    let doubts = segments
        .doubts
        .iter()
        .map(|&(offset, number)| (offset, RepairKind::LeftBuried(number)));
    for (offset, kind) in text.repairs.iter().cloned().chain(doubts) {
        let piece = segments
            .pieces
            .partition_point(|piece| piece.range.end < offset);
        if let Some(&entry) = owners.get(piece).or(owners.last()) {
            reading.note(entry, text.grid.place(offset), kind);
        }
    }
    reading.verify_checksums();
    reading.unglue();
    reading.note_repeats();
    reading.repairs.sort_by_key(|repair| repair.place);
    reading
}

/// Why the first line that is past a limit cannot be stored.
pub fn refusal(text: &Text, segments: &Segments) -> Option<Error> {
    oversized(text, &segments.pieces[*segments.oversized.first()?], 0).refusal()
}

fn oversized(text: &Text, piece: &Piece, entry: usize) -> Repair {
    let row = &text.bytes[piece.range.clone()];
    let (line, error) = match piece.role {
        Role::Starts { number, .. } if number <= limits::LAST_LINE_NUMBER.into() => {
            (Some(number as u16), line_too_long())
        }
        _ => (None, number_too_high(row)),
    };
    let (kind, place) = (
        RepairKind::Refused(error.into()),
        text.grid.place(piece.range.start),
    );
    Repair {
        kind,
        place,
        entry,
        line,
    }
}

struct Assembly<'a> {
    text: &'a Text,
    reading: Reading,
    /// The last line's entry, and its text so far.
    open: Option<(usize, Vec<u8>)>,
    /// The entry that each piece went into.
    owners: Vec<usize>,
    last_row: usize,
}

impl Assembly<'_> {
    fn take(&mut self, piece: &Piece, is_oversized: bool) {
        let (start, bytes) = (piece.range.start, &self.text.bytes[piece.range.clone()]);
        let place = self.text.grid.place(start);
        let entry = match (piece.role, &mut self.open) {
            (Role::Continues(gap), Some((entry, line))) => {
                let (entry, (at, skipped)) = (*entry, gap.join(line, bytes));
                self.reading.entries[entry]
                    .origin
                    .continues(at, start + skipped);
                match gap {
                    Gap::Blanks(_) => self.reading.note(entry, place, RepairKind::Wrapped),
                    Gap::Colon => self.reading.note(entry, place, RepairKind::Unnumbered),
                    Gap::Feeds(_) => {}
                }
                entry
            }
            (Role::Starts { .. }, _) if is_oversized => {
                self.close();
                let entry = self.push(place, None, start, bytes);
                self.reading
                    .repairs
                    .push(oversized(self.text, piece, entry));
                entry
            }
            (
                Role::Starts {
                    number,
                    digits,
                    is_buried,
                },
                _,
            ) => {
                self.close();
                let (digits, rest) = bytes.split_at(digits.into());
                let rest = rest.strip_prefix(b" ").unwrap_or(rest);
                let entry = self.push(
                    place,
                    Some(number as u16),
                    piece.range.end - rest.len(),
                    rest,
                );
                if is_buried {
                    self.reading.note(entry, place, RepairKind::Buried);
                } else if !digits.iter().all(u8::is_ascii_digit) {
                    let typed = String::from_utf8_lossy(digits).into();
                    self.reading.note(entry, place, RepairKind::Misread(typed));
                }
                self.open = Some((entry, rest.to_vec()));
                entry
            }
            (role, _) => {
                let entry = self.push(place, None, start, bytes);
                let is_shebang = start == 0 && bytes.starts_with(b"#!");
                if matches!(role, Role::Aside) && !is_shebang {
                    self.reading.note(entry, place, RepairKind::Skipped);
                }
                entry
            }
        };
        self.owners.push(entry);
        self.last_row = place.row;
    }

    /// Adds an entry, after the blank rows above it.
    fn push(&mut self, start: Place, number: Option<u16>, offset: usize, text: &[u8]) -> usize {
        let is_first = start.row > self.last_row;
        let mut push = |start: Place, number, offset, text: &[u8]| {
            let (line, origin) = (
                Rc::new(Line::new(text)),
                Origin::new(&self.text.grid, offset),
            );
            let letters = self
                .text
                .checksums
                .get(&start.row)
                .copied()
                .filter(|_| is_first);
            self.reading.entries.push(Entry {
                letters,
                start,
                number,
                line,
                origin,
            });
        };
        for row in self.last_row + 1..start.row {
            push(
                Place { row, column: 1 },
                None,
                self.text.range(row - 1).start,
                b"",
            );
        }
        push(start, number, offset, text);
        self.reading.entries.len() - 1
    }

    fn close(&mut self) {
        if let Some((entry, line)) = self.open.take() {
            self.reading.entries[entry].line = Rc::new(Line::new(&line));
        }
    }
}
