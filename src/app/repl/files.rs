//! LOAD, MERGE, SAVE and NEW at the prompt, and the care of unsaved work.

use std::path::{Path, PathBuf};
use std::{iter, mem};

use super::document::Document;
use super::{Answer, Repl};
use crate::app::bundled::bundled;
use crate::app::files::{contents, find, tell_notes};
use crate::app::report::tell;
use crate::hosts::state::back_up;
use crate::hosts::user_file::write_atomically;
use crate::language::error::{Error, Result};
use crate::language::program::{Format, Program};
use crate::listing;
use crate::listing::saving::first_faithful;

impl Repl {
    pub fn load(&mut self, path: &Path, file: Vec<u8>) -> Answer {
        let (program, document) = self.read(path, file)?;
        self.replace(program, document);
        Ok(())
    }

    pub(super) fn load_named(&mut self, name: &str) -> Answer {
        let (program, document) = self.read_named(name)?;
        self.replace(program, document);
        Ok(())
    }

    /// The name as it was typed is kept for what is no file, since a bundled program may have it.
    pub(super) fn source(&self, name: &str) -> PathBuf {
        match self.path(name) {
            path if !path.is_file() && bundled(name).is_some() => name.into(),
            path => path,
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        find(self.machine.host.disk.folder().join(name))
    }

    pub(super) fn merge(&mut self, name: &str) -> Answer {
        let (more, document) = self.read_named(name)?;
        self.document.doubts.extend(document.doubts);
        self.change(|program| program.merge(more));
        Ok(())
    }

    pub(super) fn replace(&mut self, program: Program, document: Document) {
        self.put_aside();
        self.forget_stops();
        let displaced = mem::replace(&mut self.document, document);
        self.copied = self.document.saved.clone();
        let before = self.machine.edit(|old| mem::replace(old, program));
        self.record(&before, Some(displaced));
    }

    fn read_named(&self, name: &str) -> Answer<(Program, Document)> {
        let path = self.source(name);
        self.read(&path, contents(&path).map_err(|error| about(&path, error))?)
    }

    fn read(&self, path: &Path, file: Vec<u8>) -> Answer<(Program, Document)> {
        #[cfg(feature = "recover")]
        if crate::tools::recover::Kind::of(&file).is_some() {
            return super::scans::read(path, &self.codepage);
        }
        let reading = listing::read_whole(&file, &self.codepage);
        let reading = reading.map_err(|error| about(path, error))?;
        tell_notes(path.display(), reading.notes());
        Ok((reading.program(), Document::new(file, &reading)))
    }

    pub(super) fn save(&mut self, name: &str, format: Option<Format>) -> Result<()> {
        let (path, program) = (self.path(name), self.machine.program());
        #[cfg(feature = "recover")]
        super::scans::require_no_picture(&path)?;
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
            let recast = Document::new(file.clone(), &listing::read(&file, codepage)?);
            self.document.doubts = mem::replace(&mut self.document, recast).doubts;
        }
        self.document.stored = file;
        self.document.saved = program.clone();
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
        *program != self.document.saved && !program.is_empty()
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
