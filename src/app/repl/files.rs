//! LOAD, MERGE, SAVE and NEW at the prompt, and the care of unsaved work.

use std::fs::File;
use std::iter;
use std::path::{Path, PathBuf};

use super::Repl;
use super::document::{Document, find};
use crate::app::report::tell;
use crate::hosts::state::back_up;
use crate::hosts::user_file::write_atomically;
use crate::language::error::{Error, Result};
use crate::language::program::{Format, Program};
use crate::listing::saving::first_faithful;
use crate::listing::{self, Reading};

impl Repl {
    pub fn load(&mut self, path: &Path) -> Result<()> {
        let (file, reading) = self.read(path)?;
        self.replace(reading.program(), Document::new(file, &reading));
        Ok(())
    }

    pub(super) fn load_named(&mut self, name: &str) -> Result<()> {
        self.load(&self.path(name))
    }

    fn path(&self, name: &str) -> PathBuf {
        find(self.machine.host.disk.folder().join(name))
    }

    pub(super) fn merge(&mut self, name: &str) -> Result<()> {
        let (_, reading) = self.read(&self.path(name))?;
        self.machine
            .edit(|program| program.merge(reading.program()));
        Ok(())
    }

    pub(super) fn replace(&mut self, program: Program, document: Document) {
        self.put_aside();
        (self.document, self.saved, self.copied) = (document, program.clone(), program.clone());
        self.machine.edit(|old| *old = program);
    }

    fn read(&self, path: &Path) -> Result<(Vec<u8>, Reading)> {
        let file = File::open(path).and_then(listing::bounded_bytes);
        let file = file.map_err(|error| about(path, error))?;
        let reading = listing::read_whole(&file, &self.codepage);
        let reading = reading.map_err(|error| about(path, error))?;
        for note in reading.notes() {
            tell(format!("{}: {note}", path.display()));
        }
        Ok((file, reading))
    }

    pub(super) fn save(&mut self, name: &str, format: Option<Format>) -> Result<()> {
        let (path, program) = (self.path(name), self.machine.program());
        let (document, codepage) = (&self.document, &self.codepage);
        let is_text = format != Some(Format::Protected);
        let protected = || first_faithful([program.saved(Format::Protected)], program, codepage);
        let advised = |error: Error| match protected() {
            Ok(_) => error
                .code
                .because(format!("{}; SAVE \"{name}\",P can hold it", error.hint())),
            Err(_) => error,
        };
        let file = if is_text {
            first_faithful(document.texts(program, codepage), program, codepage).map_err(advised)?
        } else {
            protected()?
        };
        let is_recast = is_text && file != document.usual_text(program, codepage);
        // A change of form is worth a backup even of what was loaded.
        let known = if is_recast { &file } else { &document.stored };
        back_up(&path, &[known, &file])?.into_iter().for_each(tell);
        write_atomically(&path, &file).map_err(|error| about(&path, error))?;
        if is_recast {
            tell(format!(
                "{}: saved in UTF-8, since its usual form cannot hold this program",
                path.display()
            ));
            self.document = Document::new(file.clone(), &listing::read(&file, codepage)?);
        }
        self.document.stored = file;
        self.saved = program.clone();
        self.copy_unsaved();
        Ok(())
    }

    /// A recovery file is never refused: it is text if that holds the program, else tokens, else the
    /// nearest text.
    fn recovery_file(&self, program: &Program) -> Vec<u8> {
        let texts = || self.document.texts(program, &self.codepage);
        let files = texts().chain(iter::once_with(|| program.saved(Format::Tokenised)));
        first_faithful(files, program, &self.codepage)
            .unwrap_or_else(|_| texts().last().unwrap_or_default())
    }

    fn is_unsaved(&self, program: &Program) -> bool {
        *program != self.saved && !program.is_empty()
    }

    /// Brings the recovery file up to date. A failure is told only when the work is put aside.
    pub(super) fn copy_unsaved(&mut self) {
        let program = self.machine.program();
        if !self.is_unsaved(program) {
            self.recovery.discard();
        } else if *program != self.copied {
            let _ = self.recovery.update(&self.recovery_file(program));
        }
        self.copied = program.clone();
    }

    /// Makes sure that the program can be had again, and says how.
    pub(super) fn put_aside(&mut self) {
        let program = self.machine.program().clone();
        self.put_aside_earlier(&program);
    }

    pub(super) fn put_aside_earlier(&mut self, program: &Program) {
        if !self.is_unsaved(program) {
            return self.recovery.discard();
        }
        match self.recovery.update(&self.recovery_file(program)) {
            Ok(path) => {
                tell(format!("The unsaved program is kept in {}", path.display()));
                // After a hang-up nobody has seen that, and the next prompt says it again.
                if self.lines.is_attended() {
                    self.recovery.hand_over();
                }
            }
            Err(error) => {
                tell(format!(
                    "No recovery file can be written ({error}). The unsaved program was:"
                ));
                program
                    .lines()
                    .for_each(|(number, line)| self.output.listed(&self.shown(number, line)));
            }
        }
    }
}

fn about(path: &Path, error: impl Into<Error>) -> Error {
    error.into().about(path.display())
}
