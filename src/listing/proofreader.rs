//! The two letters that COMPUTE! printed before each IBM line, as in `EJ 70 PN=1:ME=31`.

use super::decode::Text;
use super::repair::Letters;

/// The letters of a line as it is typed, with its number and all its blanks.
pub fn letters(line: &[u8]) -> Letters {
    let terms = line.iter().zip((0..=255).cycle().skip(1));
    let sum = terms.fold(0, |sum: u8, (byte, position)| {
        sum.wrapping_add(byte.wrapping_mul(position))
    });
    // The Proofreader rounds the first letter, which so reaches Q.
    [b'A' + ((u16::from(sum) + 8) / 16) as u8, b'A' + sum % 16]
}

/// The letters that a row starts with, and the numbered line after them.
pub fn split(row: &[u8]) -> Option<(Letters, &[u8])> {
    let [
        first @ b'A'..=b'Q',
        second @ b'A'..=b'P',
        b' ' | b'\t',
        rest @ ..,
    ] = row.trim_ascii()
    else {
        return None;
    };
    let line = rest.trim_ascii_start();
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0 && line.get(digits) == Some(&b' ')).then_some(([*first, *second], line))
}

/// Blanks out the letters, and keeps them by row. A wrapped `IF 1 GOTO 9` has their shape too, so it
/// takes more such rows than plain numbered ones, or one whose letters are right.
pub(super) fn take_out(text: &mut Text) {
    let lettered = text.rows().filter_map(split);
    let plain = text
        .rows()
        .filter(|row| row.trim_ascii().first().is_some_and(u8::is_ascii_digit));
    let is_right = |(printed, line): (Letters, &[u8])| printed == letters(line);
    if lettered.clone().count() <= plain.count() && !lettered.clone().any(is_right) {
        return;
    }
    drop(lettered);
    for row in 0..text.ends.len() {
        if let Some((printed, _)) = split(text.row(row)) {
            let start = text.range(row).end - text.row(row).trim_ascii_start().len();
            text.bytes[start..start + 2].fill(b' ');
            text.checksums.insert(row + 1, printed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::listed;

    #[test]
    fn the_letters_are_those_that_were_printed() {
        for row in [
            "EJ 70 PN=1:ME=31",
            "BB 1290 GOTO 1380",
            "BL 1970 NEXT J:IF SW THEN 1900",
            "OK 1770 NEXT J,A",
        ] {
            let (printed, line) = split(row.as_bytes()).unwrap();
            assert_eq!(letters(line), printed, "{row}");
        }
    }

    #[test]
    fn the_letters_are_no_part_of_the_program() {
        assert_eq!(
            listed("EJ 70 PN=1:\n      ME=31\nAA 80 END"),
            "70 PN=1: ME=31|80 END"
        );
        assert_eq!(listed("10 A=1:\nIF 1 GOTO 10"), "10 A=1: IF 1 GOTO 10");
    }
}
