//! Statements about the program as a whole: RUN, CLEAR, NEW, LOAD, MERGE, CHAIN and SAVE.

use std::collections::HashSet;
use std::io::Write;
use std::rc::Rc;

use super::editing::line_range;
use super::prelude::*;
use crate::language::program::{EVERY_LINE, Format, Program};
use crate::language::syntax::{Arg, StatementKind, Variable};
use crate::listing;
use crate::listing::saving::first_faithful;
use crate::pc::host::Access;
use crate::runtime::ending::{Ending, Request};
use crate::runtime::eval::resolve::DefaultKinds;
use crate::runtime::eval::user_functions::UserFunctions;
use crate::runtime::signal::{Raised, request};

/// The variables that CHAIN hands on.
struct Common {
    scalars: HashSet<(Kind, Slot)>,
    arrays: HashSet<Slot>,
}

impl Machine {
    pub(super) fn is_direct(&self) -> bool {
        self.position >= self.positions.direct_start()
    }

    fn typed_path(&self, name: &[u8]) -> Flow<String> {
        match name {
            [] => fail!(BAD_FILE_NAME, "the name is empty"),
            _ => Ok(self.settings.codepage.decode(name)),
        }
    }

    /// A program's name gets `.BAS` unless it has a dot.
    pub(super) fn program_path(&self, name: &[u8]) -> Flow<String> {
        let path = self.path(name)?;
        let has_dot = path.rfind('.') > path.rfind(['\\', '/']);
        Ok(if has_dot { path } else { path + ".BAS" })
    }

    fn read_program(&mut self, name: &[u8]) -> Flow<Program> {
        self.files.flush()?;
        let path = self.program_path(name)?;
        let stream = match self.host.disk.open(&path, Access::Read) {
            // On DOS the dot would have been there, but a file may have come without one since.
            Err(error) if error.code == Code::FILE_NOT_FOUND => {
                let bare = self.host.disk.open(&self.path(name)?, Access::Read);
                bare.map_err(|_| error)?
            }
            opened => opened?,
        };
        let file = listing::bounded_bytes(stream)?;
        let loaded =
            listing::load(&file, &self.settings.codepage).map_err(|error| error.about(&path))?;
        for note in &loaded.notes {
            self.note(&format!("{path}: {note}"));
        }
        Ok(loaded.program)
    }

    /// Makes the next statement the first of that line, or of the program, as the program is now.
    fn start_at(&mut self, line: Option<u16>) -> Flow<()> {
        self.lay_out(b"");
        self.forget_stop();
        self.position = self.positions.direct_start();
        self.next = line.map_or(Ok(0), |number| self.positions.find(number))?;
        Ok(())
    }

    /// A change to the program ends the run, since the place to go on at may be gone.
    pub(super) fn change_and_finish(&mut self, change: impl FnOnce(&mut Program)) -> Flow<()> {
        if self.is_direct() {
            self.mend(change);
        } else {
            self.edit(change);
        }
        Err(Ending::Finished.into())
    }

    pub(super) fn run_from(&mut self, line: u16) -> Flow<()> {
        self.run_at(self.positions.find(line)?)
    }

    pub(super) fn run_file(&mut self, path: Option<Bytes>, keep_files: Option<AndRun>) -> Flow<()> {
        match path {
            Some(path) => self.load_file(&path, true, keep_files.is_some()),
            None => self.run_at(0),
        }
    }

    fn run_at(&mut self, position: usize) -> Flow<()> {
        self.next = position;
        self.files.close_all()?;
        self.edit(|_| ());
        Ok(())
    }

    pub(super) fn load(&mut self, path: Bytes, run: Option<AndRun>) -> Flow<()> {
        self.load_file(&path, run.is_some(), run.is_some())
    }

    fn load_file(&mut self, name: &[u8], run: bool, keep_files: bool) -> Flow<()> {
        if self.is_direct() {
            if !keep_files {
                self.files.close_all()?;
            }
            let path = self.typed_path(name)?;
            return request(Request::Load { path, run });
        }
        let loaded = self.read_program(name)?;
        if !keep_files {
            self.files.close_all()?;
        }
        self.edit(|program| *program = loaded);
        if run {
            self.start_at(None)
        } else {
            Err(Ending::Finished.into())
        }
    }

    pub(super) fn merge(&mut self, path: Bytes) -> Flow<()> {
        if self.is_direct() {
            return request(Request::Merge(self.typed_path(&path)?));
        }
        let loaded = self.read_program(&path)?;
        self.change_and_finish(|program| program.merge(loaded))
    }

    pub(super) fn chain(
        &mut self,
        merge: bool,
        path: Bytes,
        first: Option<u16>,
        all: bool,
        deleted: Option<Lines>,
    ) -> Flow<()> {
        let mut program = self.program.clone();
        if let Some(range) = deleted.map(line_range) {
            let last = *range.end();
            if program.get(last).is_none() {
                return illegal(format!("DELETE ends at line {last}, which does not exist"));
            }
            program.remove(range);
        }
        let common = if all { None } else { Some(self.common()?) };
        let loaded = self.read_program(&path)?;
        if merge {
            program.merge(loaded)
        } else {
            program = loaded
        }
        if let Some(number) = first
            && program.get(number).is_none()
        {
            return fail!(UNDEFINED_LINE, "that program has no line {number}");
        }
        self.program = program;
        if let Some(Common { scalars, arrays }) = common {
            self.variables.keep_only(&scalars, &arrays);
            self.functions = UserFunctions::default();
        }
        self.functions.forget_bodies();
        self.reset_control();
        if !merge {
            self.forget_resolved(DefaultKinds::default());
        }
        self.start_at(first)
    }

    /// What the COMMON statements name, wherever they stand and whether or not they have run.
    fn common(&mut self) -> Flow<Common> {
        let (mut scalars, mut arrays) = (HashSet::new(), HashSet::new());
        let (positions, kinds) = (Rc::clone(&self.positions), self.resolved.kinds);
        for (position, statement) in positions.heads() {
            let StatementKind::Common(names, fault) = &statement.kind else {
                continue;
            };
            if let Some(fault) = fault {
                let blamed = Raised::blaming(position, fault.error());
                let span = Some(fault.span);
                return Err(Raised { span, ..blamed }.into());
            }
            for name in names {
                match name {
                    Arg::Array(_, name) => {
                        arrays.insert(self.variables.array_slot(&name.text, kinds.of(name)))
                    }
                    Arg::Variable(_, Variable { name, .. }) => {
                        let kind = kinds.of(name);
                        scalars.insert((kind, self.variables.slot(&name.text, kind)))
                    }
                    _ => false,
                };
            }
        }
        Ok(Common { scalars, arrays })
    }

    /// The sizes that CLEAR may be given mean nothing here.
    pub(super) fn clear_statement(
        &mut self,
        unused: Option<i32>,
        memory: Option<u16>,
        stack: Option<u16>,
    ) -> Flow<()> {
        if unused.is_some_and(|size| size < 0) || memory == Some(0) || stack == Some(0) {
            return illegal("the sizes of CLEAR must be above zero");
        }
        self.files.close_all()?;
        self.clear();
        Ok(())
    }

    pub(super) fn clear_with_video(
        &mut self,
        unused: Option<i32>,
        memory: Option<u16>,
        stack: Option<u16>,
        video: Number,
    ) -> Flow<()> {
        let bytes @ 0..=0x20000 = video.round() else {
            return illegal("the screen can have up to 131072 bytes");
        };
        self.clear_statement(unused, memory, stack)?;
        self.screen.set_video_memory(bytes as usize);
        Ok(())
    }

    pub(super) fn new_program(&mut self) -> Flow<()> {
        self.files.close_all()?;
        self.tracing = false;
        if self.is_direct() {
            return request(Request::New);
        }
        self.change_and_finish(|program| *program = Program::default())
    }

    pub(super) fn save(&mut self, name: Bytes, format: Option<SaveAs>) -> Flow<()> {
        if let Some(channel) = self.device_channel(&name)? {
            return self.emit(channel, &self.program.listed_text(EVERY_LINE));
        }
        let format = format.map(|format| match format {
            SaveAs::Ascii => Format::Ascii,
            SaveAs::Protected => Format::Protected,
        });
        if self.is_direct() {
            let path = self.typed_path(&name)?;
            // The prompt may take the name for either.
            self.files.require_closed(&path)?;
            self.files.require_closed(&format!("{path}.BAS"))?;
            return request(Request::Save(path, format));
        }
        let file = self.program.saved(format.unwrap_or(Format::Tokenised));
        let file = first_faithful([file], &self.program, &self.settings.codepage)?;
        self.write_program(&name, &file)
    }

    pub(super) fn write_program(&mut self, name: &[u8], file: &[u8]) -> Flow<()> {
        let path = self.program_path(name)?;
        self.files.require_closed(&path)?;
        if let Some(note) = self.host.disk.back_up(&path, file)? {
            self.note(&note);
        }
        self.write_file(name, file)
    }

    pub(super) fn write_file(&mut self, name: &[u8], bytes: &[u8]) -> Flow<()> {
        let path = self.program_path(name)?;
        self.files.require_closed(&path)?;
        let mut file = self.host.disk.open(&path, Access::Create)?;
        Ok(file.write_all(bytes)?)
    }
}
