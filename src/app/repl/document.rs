//! The program as a file: what LOAD found, and what SAVE writes.

use std::path::PathBuf;
use std::{fs, iter};

use crate::hosts::user_file::folder_of;
use crate::language::codepage::Codepage;
use crate::language::program::Program;
use crate::listing::{Encoding, Form, Reading};

/// How the file that was last loaded was written, so that SAVE changes no more than it must.
pub struct Document {
    /// The bytes that were last loaded or saved. SAVE may overwrite these without a backup.
    pub stored: Vec<u8>,
    form: Form,
    /// The shebang and the title.
    heading: Vec<Vec<u8>>,
    /// A text file's own bytes, and the program that they hold.
    original: Option<(Vec<u8>, Program)>,
}

impl Default for Document {
    fn default() -> Self {
        Document {
            stored: Vec::new(),
            form: Form {
                encoding: Encoding::Utf8,
                bom: false,
                line_end: if cfg!(windows) { "\r\n" } else { "\n" },
            },
            heading: Vec::new(),
            original: None,
        }
    }
}

impl Document {
    pub fn new(file: Vec<u8>, reading: &Reading) -> Document {
        let heading = reading
            .entries
            .iter()
            .take_while(|entry| entry.number.is_none());
        Document {
            stored: file.clone(),
            form: reading.form.unwrap_or(Document::default().form),
            heading: heading.map(|entry| entry.line.text().to_vec()).collect(),
            original: reading.form.map(|_| (file, reading.program())),
        }
    }

    /// The text in the form that it was loaded in, whether or not that can hold it.
    pub fn usual_text(&self, program: &Program, codepage: &Codepage) -> Vec<u8> {
        match &self.original {
            Some((file, original)) if original == program => file.clone(),
            _ => encode(self.form, &self.heading, program, codepage),
        }
    }

    /// The texts to try, nearest to the usual one first. In UTF-8 a control byte is its glyph, a mark
    /// spares the loader a guess, and a title may outweigh what is left of a program.
    pub fn texts(&self, program: &Program, codepage: &Codepage) -> impl Iterator<Item = Vec<u8>> {
        let others = [
            (false, &self.heading[..]),
            (true, &self.heading),
            (true, &[]),
        ];
        let others = others.into_iter().map(|(bom, heading)| {
            let form = Form {
                encoding: Encoding::Utf8,
                bom,
                ..self.form
            };
            encode(form, heading, program, codepage)
        });
        iter::once(self.usual_text(program, codepage)).chain(others)
    }
}

fn encode(form: Form, heading: &[Vec<u8>], program: &Program, codepage: &Codepage) -> Vec<u8> {
    let lines = program.lines().map(|(number, line)| line.numbered(number));
    form.encode(heading.iter().cloned().chain(lines), codepage)
}

/// The file that a name means to LOAD and SAVE: the name itself, or else as DOS would read it, in
/// either case and with `.BAS` added.
pub fn find(path: PathBuf) -> PathBuf {
    // The command line tries these first too.
    let mut likeliest = ["", "bas", "BAS"]
        .map(|end| path.with_added_extension(end))
        .into_iter();
    if let Some(found) = likeliest.find(|path| path.exists() && !path.is_dir()) {
        return found;
    }
    let wanted = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let entries = fs::read_dir(folder_of(&path))
        .into_iter()
        .flatten()
        .flatten();
    let matching = entries.filter(|entry| {
        let found = entry.file_name().to_string_lossy().to_lowercase();
        matches!(found.strip_prefix(&wanted), Some("" | ".bas")) && entry.path().is_file()
    });
    let found = matching.map(|entry| entry.file_name()).min();
    found
        .map(|found| path.with_file_name(found))
        .unwrap_or(path)
}
