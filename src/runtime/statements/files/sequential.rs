//! Sequential files, and how those that did not come from DOS differ: line ends and byte order marks.

use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Seek, SeekFrom, Write};

use super::BLOCK;
use crate::language::codepage::CTRL_Z;
use crate::listing;
use crate::pc::host::Stream;
use crate::runtime::statements::prelude::*;

const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Input {
    pub reader: BufReader<Box<dyn Stream>>,
    /// The byte that ends a line for INPUT # and LINE INPUT #.
    pub line_end: u8,
    /// The length of the byte order mark, which the program never sees.
    start: u64,
}

impl Input {
    pub fn new(stream: Box<dyn Stream>) -> Result<Input> {
        let mut reader = BufReader::new(stream);
        if let Some(text) = utf16_text(&mut reader)? {
            reader = BufReader::new(Box::new(Cursor::new(text.into_bytes())));
        }
        let is_marked = reader.fill_buf()?.starts_with(UTF8_MARK);
        let start = if is_marked { UTF8_MARK.len() as u64 } else { 0 };
        let line_end = line_end(&mut reader)?;
        reader.seek(SeekFrom::Start(start))?;
        Ok(Input {
            reader,
            line_end,
            start,
        })
    }

    pub fn position(&mut self) -> io::Result<u64> {
        Ok(self.reader.stream_position()?.saturating_sub(self.start))
    }

    pub fn length(&mut self) -> io::Result<u64> {
        Ok(length(self.reader.get_mut())?.saturating_sub(self.start))
    }
}

pub struct Output {
    pub writer: BufWriter<Box<dyn Stream>>,
    line_end: u8,
    ends_with_ctrl_z: bool,
    after_return: bool,
}

impl Output {
    pub fn new(stream: Box<dyn Stream>) -> Output {
        Output {
            writer: BufWriter::new(stream),
            line_end: b'\r',
            ends_with_ctrl_z: true,
            after_return: false,
        }
    }

    /// Goes on in the file's own way, since one CR would change how all of it is read.
    pub fn appending(stream: Box<dyn Stream>) -> Result<Output> {
        let mut reader = BufReader::new(stream);
        if utf16_text(&mut reader)?.is_some() {
            return fail!(BAD_FILE_MODE, "nothing can be added to a file in UTF-16");
        }
        let line_end = line_end(&mut reader)?;
        // No reader would get past a Ctrl-Z. It lies in the last block, which DOS programs pad.
        let length = reader.seek(SeekFrom::End(0))?;
        let block = reader.seek(SeekFrom::Start(length.saturating_sub(BLOCK)))?;
        let end = block + before_ctrl_z(reader.fill_buf()?).len() as u64;
        let mut stream = reader.into_inner();
        stream.seek(SeekFrom::Start(end))?;
        Ok(Output {
            line_end,
            ends_with_ctrl_z: line_end == b'\r' || end < length,
            ..Output::new(stream)
        })
    }

    pub fn write(&mut self, text: &[u8]) -> io::Result<()> {
        if self.line_end == b'\r' {
            return self.writer.write_all(text);
        }
        for &byte in text {
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            match (byte, after_return) {
                (b'\n', true) => {}
                (b'\r', _) => self.writer.write_all(b"\n")?,
                _ => self.writer.write_all(&[byte])?,
            }
        }
        Ok(())
    }

    pub fn length(&mut self) -> io::Result<u64> {
        length(&mut self.writer)
    }

    pub fn close(mut self) -> io::Result<()> {
        if self.ends_with_ctrl_z {
            self.writer.write_all(&[CTRL_Z])?;
        }
        self.writer.flush()
    }
}

/// LF for a text that has those and no CR, else CR. A zero shows that it is no text. So does a
/// Ctrl-Z in mid-line show that a DOS program wrote it, and meant its line feeds as data.
fn line_end(file: impl BufRead) -> io::Result<u8> {
    let mut start = Vec::new();
    file.take(limits::FILE_SIZE as u64)
        .read_until(b'\r', &mut start)?;
    let is_by_line_feeds = match before_ctrl_z(&start) {
        text if text.contains(&0) || text.ends_with(b"\r") => false,
        text if text.len() < start.len() => text.ends_with(b"\n"),
        text => text.contains(&b'\n'),
    };
    Ok(if is_by_line_feeds { b'\n' } else { b'\r' })
}

fn before_ctrl_z(bytes: &[u8]) -> &[u8] {
    let mut pieces = bytes.split(|&byte| byte == CTRL_Z);
    pieces.next().unwrap_or_default()
}

/// The text of a file that is marked as UTF-16. A binary file may start with the same two bytes.
fn utf16_text(file: &mut (impl BufRead + Seek)) -> Result<Option<String>> {
    let unit = match file.fill_buf()? {
        [0xff, 0xfe, _, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, 0, ..] => u16::from_be_bytes,
        _ => return Ok(None),
    };
    let bytes = listing::bounded_bytes(&mut *file)?;
    file.rewind()?;
    if bytes.len() > limits::FILE_SIZE {
        let limit = limits::FILE_SIZE >> 20;
        return fail!(
            OUT_OF_MEMORY,
            "the file is in UTF-16, and past the limit of {limit} MB"
        );
    }
    let (pairs, []) = bytes.as_chunks() else {
        return Ok(None);
    };
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let is_text = |text: &String| text.chars().all(|c| !c.is_control() || c.is_whitespace());
    Ok(String::from_utf16(&units).ok().filter(is_text))
}

fn length(stream: &mut impl Seek) -> io::Result<u64> {
    let position = stream.stream_position()?;
    let length = stream.seek(SeekFrom::End(0))?;
    stream.seek(SeekFrom::Start(position))?;
    Ok(length)
}
