//! The doubts of a scan, and the file that keeps them beside a saved program. docs/recover.md has its format.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{array, fs};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::report::print_note;
use crate::devices::screen::{Picture, Rgb};
use crate::hosts::picture::png;
use crate::hosts::storage;
use crate::language::codepage::{Codepage, harmless};
use crate::language::program::{Line, Program};

const FORMAT: u64 = 1;
/// The last colour of a strip's palette marks the character. The others go from black to white.
pub const MARKER: u8 = 15;
const MARKER_COLOUR: Rgb = [230, 40, 40];

/// A character that OCR was unsure of. It applies as long as this same `Rc<Line>` is in the program, so
/// editing the line dismisses it.
#[derive(Clone)]
pub struct ScanDoubt {
    pub line: Rc<Line>,
    /// The column in the line's text, from 1. Column 0 means the line number.
    pub column: usize,
    /// Whether nothing was read here, so that an alternative is inserted before the column.
    pub is_gap: bool,
    pub reason: String,
    pub alternatives: Vec<Vec<u8>>,
    /// Doubts with the same value are about characters that look alike and were read alike.
    pub shape: Option<u64>,
    /// The row on the page, with the character in its middle.
    pub strip: Option<Rc<Picture>>,
}

pub fn strip_palette() -> [Rgb; 16] {
    array::from_fn(|index| match index as u8 {
        MARKER => MARKER_COLOUR,
        _ => [(index * 255 / usize::from(MARKER - 1)) as u8; 3],
    })
}

/// The doubts that still apply, each with its line number and its index, in the order of the program.
pub fn in_program(doubts: &[ScanDoubt], program: &Program) -> Vec<(u16, usize)> {
    let of_line = |(number, line)| {
        let indices = (0..doubts.len()).filter(move |&at| Rc::ptr_eq(&doubts[at].line, line));
        indices.map(move |at| (number, at))
    };
    let mut found = Vec::from_iter(program.lines().flat_map(of_line));
    found.sort_by_key(|&(number, at)| (number, doubts[at].column));
    found
}

fn path_beside(program_file: &Path) -> PathBuf {
    program_file.with_added_extension("doubts")
}

pub fn print_failure(program_file: &Path, error: &io::Error) {
    let path = path_beside(program_file);
    print_note(format!(
        "cannot use {} for the scan's doubts: {error}",
        path.display()
    ));
}

/// The entries of the file, or none if there is no file.
fn read(path: &Path) -> io::Result<Vec<Value>> {
    if !path.is_file() {
        return Ok(Vec::new());
    }
    let mut file: Value = serde_json::from_slice(&fs::read(path)?).unwrap_or_default();
    match file.get_mut("doubts").map(Value::take) {
        Some(Value::Array(entries)) if file["format"] == FORMAT => Ok(entries),
        _ => Err(io::Error::other(
            "it is damaged, or is not a file of doubts",
        )),
    }
}

/// Leaves out the doubts of lines that have been changed since.
pub fn load(
    program_file: &Path,
    program: &Program,
    codepage: &Codepage,
) -> io::Result<Vec<ScanDoubt>> {
    let doubt = |entry: &Value| {
        let line = program.get(entry["line"].as_u64()?.try_into().ok()?)?;
        let column = usize::try_from(entry["column"].as_u64()?).ok()?;
        let is_unchanged = entry["text"] == *codepage.decode(line.text());
        let readings = entry["readings"]
            .as_array()?
            .iter()
            .filter_map(Value::as_str);
        (is_unchanged && column <= line.text().len() + 1).then(|| ScanDoubt {
            line: Rc::clone(line),
            column,
            is_gap: entry["gap"] == true,
            reason: harmless(entry["reason"].as_str().unwrap_or_default()),
            alternatives: readings.map(|text| harmless(text).into_bytes()).collect(),
            shape: entry["shape"].as_u64(),
            strip: entry["strip"].as_str().and_then(decode_strip).map(Rc::new),
        })
    };
    Ok(read(&path_beside(program_file))?
        .iter()
        .filter_map(doubt)
        .collect())
}

fn decode_strip(base64: &str) -> Option<Picture> {
    const MAX_PIXELS: usize = 1 << 16;
    let file = Cursor::new(BASE64_STANDARD.decode(base64).ok()?);
    let mut reader = ::png::Decoder::new(file).read_info().ok()?;
    let mut pixels = vec![
        0;
        reader
            .output_buffer_size()
            .filter(|&size| size <= MAX_PIXELS)?
    ];
    let frame = reader.next_frame(&mut pixels).ok()?;
    let (width, height) = (frame.width as usize, frame.height as usize);
    let is_strip = pixels.len() == width * height && pixels.iter().all(|&index| index <= MARKER);
    is_strip.then(|| Picture {
        width,
        height,
        pixels,
        palette: strip_palette(),
    })
}

/// Removes the file if no doubt is left. A file of that name with anything else in it is left alone.
pub fn save(
    program_file: &Path,
    doubts: &[ScanDoubt],
    program: &Program,
    codepage: &Codepage,
) -> io::Result<()> {
    let entry = |(number, at): (u16, usize)| {
        let doubt = &doubts[at];
        let readings = doubt.alternatives.iter().map(|text| codepage.decode(text));
        let strip = doubt
            .strip
            .as_ref()
            .map(|strip| png(strip, ::png::Compression::Balanced));
        json!({
            "line": number,
            "text": codepage.decode(doubt.line.text()),
            "column": doubt.column,
            "gap": doubt.is_gap,
            "reason": doubt.reason,
            "readings": Vec::from_iter(readings),
            "shape": doubt.shape,
            "strip": strip.map(|file| BASE64_STANDARD.encode(file)),
        })
    };
    let entries = Vec::from_iter(in_program(doubts, program).into_iter().map(entry));
    let path = path_beside(program_file);
    match read(&path) {
        Err(_) if entries.is_empty() => Ok(()),
        Err(error) => Err(error),
        Ok(old) if old == entries => Ok(()),
        Ok(_) if entries.is_empty() => storage::remove_own(&path),
        Ok(_) => {
            let file = json!({"format": FORMAT, "doubts": entries});
            storage::write_own(&path, format!("{file}\n").as_bytes())
        }
    }
}
