//! From bytes to rows of code-page text.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Read};
use std::ops::Range;
use std::rc::Rc;

use super::origin::Grid;
use super::repair::RepairKind;
use super::typography::Retyping;
use crate::language::codepage::{CTRL_Z, Codepage};
use crate::language::error::{Code, Result};
use crate::language::limits;

const BOM: char = '\u{feff}';

pub struct Text {
    /// Every row of the file, blank ones too, with a line feed after each.
    pub bytes: Vec<u8>,
    /// What ends each row in the file.
    pub ends: Vec<RowEnd>,
    pub grid: Rc<Grid>,
    pub form: Form,
    /// The characters that were changed, and their offsets. One that the page lacks becomes `■`.
    pub repairs: Vec<(usize, RepairKind)>,
    /// A magazine's checksums, by the row from 1, once they are taken out of the text.
    pub checksums: HashMap<usize, [u8; 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowEnd {
    Cr,
    Lf,
    CrLf,
    /// How GW-BASIC breaks a row inside a line.
    LfCr,
    None,
}

impl Text {
    /// Where a row lies in `bytes`, without its line feed.
    pub fn range(&self, row: usize) -> Range<usize> {
        let starts = &self.grid.row_starts;
        let next = starts
            .get(row + 1)
            .map_or(self.bytes.len(), |&at| at as usize);
        starts[row] as usize..next - 1
    }

    pub fn row(&self, row: usize) -> &[u8] {
        &self.bytes[self.range(row)]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> + Clone {
        (0..self.ends.len()).map(|row| self.row(row))
    }
}

/// How a text file is stored, so that it can be written the same way again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub encoding: Encoding,
    pub bom: bool,
    pub line_end: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Codepage,
    /// Plain ASCII too.
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// Stops one byte past the size limit, so that even an endless file can be refused.
pub fn bounded_bytes(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limits::FILE_SIZE as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn check_size(size: usize) -> Result<()> {
    if size <= limits::FILE_SIZE {
        return Ok(());
    }
    let limit = limits::FILE_SIZE >> 20;
    Err(Code::OUT_OF_MEMORY.because(format!("the file is past the limit of {limit} MB")))
}

/// A text file's rows as they were written, for an editor. Each ends in a line feed, or in GW-BASIC's LF CR.
#[cfg(feature = "web")]
pub fn as_written(file: &[u8], codepage: &Codepage) -> Result<String> {
    let Form { encoding, bom, .. } = decode(file, codepage)?.form;
    let content = without_utf16(file).1;
    let content = text_part(&content[usize::from(bom) * BOM.len_utf8()..])?;
    let written = |(row, end): (&[u8], RowEnd)| {
        let row = match encoding {
            Encoding::Codepage => codepage.decode(row),
            _ => String::from_utf8_lossy(row).into(),
        };
        row + if end == RowEnd::LfCr { "\n\r" } else { "\n" }
    };
    Ok(rows(content).map(written).collect())
}

/// The byte at which each row starts, as a [`Place`](super::Place) counts them.
#[cfg(feature = "web")]
pub fn row_starts(text: &str) -> impl Iterator<Item = usize> {
    rows(text.as_bytes()).map(|(row, _)| row.as_ptr().addr() - text.as_ptr().addr())
}

/// The file for a text. The mark spares `decode` from guessing at the encoding.
pub fn as_file(text: &str) -> Vec<u8> {
    format!("{BOM}{text}").into_bytes()
}

/// Fails only if the file is too large or is not text.
pub fn decode(file: &[u8], codepage: &Codepage) -> Result<Text> {
    check_size(file.len())?;
    let (mut encoding, content) = without_utf16(file);
    let unmarked = content.strip_prefix(BOM.to_string().as_bytes());
    let bom = unmarked.is_some();
    let content = text_part(unmarked.unwrap_or(&content))?;
    if encoding == Encoding::Utf8 && !bom && !is_utf8(content) {
        encoding = Encoding::Codepage;
    }
    let ends: Vec<RowEnd> = rows(content)
        .map(|row| row.1)
        .take(limits::FILE_ROWS + 1)
        .collect();
    check_rows(ends.len())?;
    let mut retyping = Retyping::new(codepage);
    for (row, _) in rows(content) {
        match encoding == Encoding::Codepage || row.is_ascii() {
            true => retyping.copy(row),
            false => retyping.retype(&String::from_utf8_lossy(row)),
        }
    }
    Ok(Text {
        form: Form {
            encoding,
            bom,
            line_end: usual_end(&ends),
        },
        bytes: retyping.bytes,
        ends,
        grid: Rc::new(retyping.grid),
        repairs: retyping.repairs,
        checksums: HashMap::new(),
    })
}

pub fn check_rows(count: usize) -> Result<()> {
    if count <= limits::FILE_ROWS {
        return Ok(());
    }
    let cause = format!("the file is past the limit of {} rows", limits::FILE_ROWS);
    Err(Code::OUT_OF_MEMORY.because(cause))
}

/// UTF-16 shows in its mark, or in the zero halves of its first characters. It becomes UTF-8.
fn without_utf16(file: &[u8]) -> (Encoding, Cow<'_, [u8]>) {
    let (encoding, unit): (_, fn([u8; 2]) -> u16) = match file {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => (Encoding::Utf16Le, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => (Encoding::Utf16Be, u16::from_be_bytes),
        _ => return (Encoding::Utf8, file.into()),
    };
    let units: Vec<u16> = file.as_chunks().0.iter().copied().map(unit).collect();
    let text = String::from_utf16_lossy(&units);
    (encoding, text.into_bytes().into())
}

/// DOS ends a text at Ctrl-Z, and pads it with zeros.
fn text_part(content: &[u8]) -> Result<&[u8]> {
    let end = content.iter().position(|&byte| byte == CTRL_Z);
    let mut text = &content[..end.unwrap_or(content.len())];
    while let [rest @ .., 0] = text {
        text = rest;
    }
    let numbered = text.trim_ascii().first().is_some_and(u8::is_ascii_digit);
    if !numbered && text.iter().take(256).any(|&byte| byte == 0) || text.starts_with(b"\x89PNG") {
        let cause = "this is a binary file, not a BASIC listing; `rbasic recover` reads pictures";
        return Err(Code::DIRECT_IN_FILE.because(cause));
    }
    Ok(text)
}

/// A few pairs of box-drawing bytes, such as `─┐` and `═╗`, are valid UTF-8 by chance.
fn is_utf8(content: &[u8]) -> bool {
    let drawn = |c| matches!(c, 'Ŀ' | 'Ĵ' | '\u{370}'..='\u{37f}' | '\u{6f0}'..='\u{6f2}');
    str::from_utf8(content)
        .is_ok_and(|text| text.is_ascii() || text.chars().any(|c| !c.is_ascii() && !drawn(c)))
}

fn rows(mut rest: &[u8]) -> impl Iterator<Item = (&[u8], RowEnd)> {
    std::iter::from_fn(move || {
        rest.first()?;
        let length = rest.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
        let (end, length) = match after {
            [b'\r', b'\n', ..] => (RowEnd::CrLf, 2),
            [b'\r', ..] => (RowEnd::Cr, 1),
            [b'\n', b'\r', b'\n', ..] => (RowEnd::Lf, 1),
            [b'\n', b'\r', ..] => (RowEnd::LfCr, 2),
            [b'\n', ..] => (RowEnd::Lf, 1),
            _ => (RowEnd::None, 0),
        };
        rest = &after[length..];
        Some((text, end))
    })
}

fn usual_end(ends: &[RowEnd]) -> &'static str {
    let count = |kind: RowEnd| ends.iter().filter(|&&end| end == kind).count();
    let kinds = [
        (RowEnd::Cr, "\r"),
        (RowEnd::Lf, "\n"),
        (RowEnd::CrLf, "\r\n"),
    ];
    let used = kinds.into_iter().filter(|kind| count(kind.0) > 0);
    used.max_by_key(|kind| count(kind.0))
        .map_or("\n", |kind| kind.1)
}

impl Form {
    pub const PLAIN: Form = Form {
        encoding: Encoding::Utf8,
        bom: false,
        line_end: "\n",
    };

    /// The file that holds these lines of code-page text.
    pub fn encode(self, lines: impl IntoIterator<Item = Vec<u8>>, codepage: &Codepage) -> Vec<u8> {
        let mut bytes = Vec::new();
        for line in lines {
            let rows: Vec<&[u8]> = line.split(|&byte| byte == b'\n').collect();
            let mut line = rows.join(&b"\n\r"[..]);
            if self.encoding != Encoding::Codepage {
                let rows: Vec<String> = rows.iter().map(|row| codepage.decode(row)).collect();
                line = rows.join("\n\r").into_bytes();
            }
            bytes.extend(line.into_iter().chain(self.line_end.bytes()));
        }
        if self.bom {
            bytes.splice(0..0, BOM.to_string().into_bytes());
        }
        let pair = match self.encoding {
            Encoding::Codepage | Encoding::Utf8 => return bytes,
            Encoding::Utf16Le => u16::to_le_bytes,
            Encoding::Utf16Be => u16::to_be_bytes,
        };
        let text = String::from_utf8_lossy(&bytes);
        text.encode_utf16().flat_map(pair).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::listed;

    #[test]
    fn every_form_comes_back_as_it_was_written() {
        use Encoding as E;
        let page = Codepage::default();
        for encoding in [E::Codepage, E::Utf8, E::Utf16Le, E::Utf16Be] {
            for line_end in ["\n", "\r\n", "\r"] {
                for bom in [false, encoding != E::Codepage] {
                    let form = Form {
                        encoding,
                        bom,
                        line_end,
                    };
                    let lines = [&b"10 ?\"caf\x82\n1\""[..], b"20 END"];
                    let file = form.encode(lines.map(<[u8]>::to_vec), &page);
                    assert_eq!(decode(&file, &page).unwrap().form, form);
                    assert_eq!(listed(file), "10 ?\"café\n1\"|20 END");
                }
            }
        }
    }

    #[test]
    fn the_text_ends_at_ctrl_z_or_padding() {
        assert_eq!(listed(b"10 END\r\n\x1a20 junk\xff\0"), "10 END");
        assert_eq!(listed(b"10 END\r\n\0\0\0"), "10 END");
        assert_eq!(listed(b""), "");
    }

    #[test]
    fn box_drawing_is_not_taken_for_utf8() {
        assert_eq!(listed(b"10 '\xc4\xbf\xcd\xbb"), "10 '─┐═╗");
    }

    #[test]
    fn binary_files_are_refused() {
        let error = decode(b"PK\x03\x04\0\0\n10 x", &Codepage::default()).err();
        assert!(error.unwrap().hint().contains("binary"));
    }
}
