//! The program as a file: what LOAD found, and what SAVE writes.

use std::iter;
use std::rc::Rc;

use crate::language::codepage::Codepage;
use crate::language::program::{Line, Program};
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
    /// The program as it was last loaded or saved.
    pub saved: Program,
    pub doubts: Vec<Doubt>,
}

/// A place where a scan was unclear. It holds for as long as this very line is in the program.
#[derive(Clone)]
pub struct Doubt {
    pub line: Rc<Line>,
    /// In the line's text, from 1. The number is column 0.
    pub column: usize,
    pub reason: &'static str,
    pub rivals: Vec<Vec<u8>>,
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
            saved: Program::default(),
            doubts: Vec::new(),
        }
    }
}

impl Document {
    pub fn new(file: Vec<u8>, reading: &Reading) -> Document {
        Document {
            stored: file.clone(),
            form: reading.form.unwrap_or(Document::default().form),
            heading: reading.heading().collect(),
            original: reading.form.map(|_| (file, reading.program())),
            saved: reading.program(),
            doubts: Vec::new(),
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
