//! Text that an OCR program wrote. Its line numbers and checksums are garbled like all the rest.

use std::collections::HashMap;

use super::decode::Text;
use super::lookalikes::resemblances;
use super::origin::Place;
use super::reading::Reading;
use super::repair::Letters;
use super::segment::starts_like_code;

pub struct Scanned {
    pub reading: Reading,
    /// By the place at which a line starts.
    pub heads: HashMap<Place, Head>,
}

/// What a row starts with, as it was written.
pub struct Head {
    pub number: Vec<u8>,
    pub letters: Option<Letters>,
}

fn digit_for(byte: u8) -> Option<u8> {
    [byte]
        .into_iter()
        .chain(resemblances(byte))
        .find(u8::is_ascii_digit)
}

/// A word, and what follows the blanks after it.
fn first_word(row: &[u8]) -> (&[u8], &[u8]) {
    let row = row.trim_ascii_start();
    let (word, rest) = row.split_at(
        row.iter()
            .take_while(|byte| !byte.is_ascii_whitespace())
            .count(),
    );
    (word, rest.trim_ascii_start())
}

/// Whether a row starts with what may be a line number, and then with what may be a statement.
fn is_numbered(row: &[u8]) -> bool {
    let (word, rest) = first_word(row);
    let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
    let may_be_number =
        (1..=5).contains(&word.len()) && word.iter().all(|&byte| digit_for(byte).is_some());
    let is_word = word.iter().all(u8::is_ascii_alphabetic) && word.len() != 2;
    may_be_number
        && (digits == word.len() && !rest.is_empty()
            || !is_word && !starts_like_code(row.trim_ascii()) && may_be_code(rest))
}

/// Its first letter may have been taken for a digit.
fn may_be_code(text: &[u8]) -> bool {
    let mended = |letter: u8| starts_like_code(&[&[letter], &text[1..]].concat());
    starts_like_code(text)
        || text
            .first()
            .is_some_and(|&first| first.is_ascii_digit() && resemblances(first).any(mended))
}

/// Whether a checksum and a numbered line follow each other. Its two letters may have been read as one or three.
fn is_lettered(row: &[u8]) -> bool {
    let (word, rest) = first_word(row);
    (1..=3).contains(&word.len()) && is_numbered(rest) && starts_like_code(first_word(rest).1)
}

/// Gives each garbled number plain digits, and blanks out the checksums, so that the lines can be found.
pub fn take_heads(text: &mut Text) -> HashMap<Place, Head> {
    let lettered = text.rows().filter(|row| is_lettered(row)).count();
    let has_checksums = lettered
        > text
            .rows()
            .filter(|row| !is_lettered(row) && is_numbered(row))
            .count();
    let mut heads = HashMap::new();
    for range in (0..text.ends.len())
        .map(|row| text.range(row))
        .collect::<Vec<_>>()
    {
        let row = &text.bytes[range.clone()];
        let (word, rest) = first_word(row);
        let (letters, line) = match has_checksums && word.len() <= 3 && is_numbered(rest) {
            true => (word.try_into().ok(), rest),
            false => (None, row.trim_ascii_start()),
        };
        if is_numbered(line) {
            let (start, number) = (range.end - line.len(), first_word(line).0.to_vec());
            text.bytes[range.start..start].fill(b' ');
            text.bytes[start..start + number.len()]
                .iter_mut()
                .for_each(|byte| *byte = digit_for(*byte).unwrap_or(*byte));
            heads.insert(text.grid.place(start), Head { number, letters });
        }
    }
    heads
}
