//! Statements about the program as a whole: RUN, CLEAR, NEW, LOAD, MERGE, CHAIN and SAVE.

use std::collections::HashSet;
use std::io::Write;
use std::rc::Rc;

use super::Machine;
use super::args::Args;
use super::ending::{Ending, Request};
use super::resolve::DefaultKinds;
use super::signal::{Flow, Raised, illegal, request};
use super::tree::Slot;
use super::user_functions::UserFunctions;
use crate::language::error::{Code, Error};
use crate::language::program::{EVERY_LINE, Format, Program};
use crate::language::syntax::{Arg, StatementKind, Variable};
use crate::language::value::Kind;
use crate::listing;
use crate::listing::saving::first_faithful;
use crate::pc::host::Access;

/// The variables that CHAIN hands on.
struct Common {
    scalars: HashSet<(Kind, Slot)>,
    arrays: HashSet<Slot>,
}

impl Machine {
    pub(super) fn is_direct(&self) -> bool {
        self.position >= self.layout.direct_start()
    }

    fn typed_path(&self, name: &[u8]) -> Flow<String> {
        match name {
            [] => Err(Code::BAD_FILE_NAME.because("the name is empty").into()),
            _ => Ok(self.settings.codepage.decode(name)),
        }
    }

    /// A program's name gets `.BAS` unless it has a dot.
    pub(super) fn program_path(&self, name: &[u8]) -> Flow<String> {
        let path = self.path(name)?;
        let has_dot = path
            .rsplit(['\\', '/'])
            .next()
            .is_some_and(|name| name.contains('.'));
        Ok(if has_dot { path } else { path + ".BAS" })
    }

    fn read_program(&mut self, name: &[u8]) -> Flow<Program> {
        self.files.flush()?;
        let path = self.program_path(name)?;
        let stream = match self.host.disk.open(&path, Access::Read) {
            // On DOS the dot would have been there, but a file may have come without one since.
            Err(error) if error.code == Code::FILE_NOT_FOUND => {
                let bare = self.path(name)?;
                self.host
                    .disk
                    .open(&bare, Access::Read)
                    .map_err(|_| error)?
            }
            opened => opened?,
        };
        let file = listing::bounded_bytes(stream).map_err(Error::from)?;
        let loaded =
            listing::load(&file, &self.settings.codepage).map_err(|error| error.about(&path))?;
        for note in &loaded.notes {
            self.note(format!("{path}: {note}"));
        }
        Ok(loaded.program)
    }

    /// Makes the next statement the first of that line, or of the program, as the program is now.
    fn start_at(&mut self, line: Option<u16>) -> Flow<()> {
        self.lay_out(b"");
        (self.position, self.paused_at) = (self.layout.direct_start(), None);
        self.next = line.map_or(Ok(0), |number| self.layout.find(number))?;
        Ok(())
    }

    /// A change to the program ends the run, since the place to go on at may be gone.
    pub(super) fn change_and_finish(&mut self, change: impl FnOnce(&mut Program)) -> Flow<()> {
        self.edit(change);
        Err(Ending::Finished.into())
    }

    pub(super) fn run_statement(&mut self, args: &Args) -> Flow<()> {
        if let Some(name) = args.optional_string(0) {
            return self.load(name, true, args.has(1));
        }
        self.next = args
            .line(0)
            .map_or(Ok(0), |number| self.layout.find(number))?;
        self.files.close_all()?;
        self.edit(|_| ());
        Ok(())
    }

    pub(super) fn load(&mut self, name: &[u8], run: bool, keep_files: bool) -> Flow<()> {
        if self.is_direct() {
            if !keep_files {
                self.files.close_all()?;
            }
            return request(Request::Load {
                path: self.typed_path(name)?,
                run,
            });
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

    pub(super) fn merge(&mut self, args: &Args) -> Flow<()> {
        if self.is_direct() {
            return request(Request::Merge(self.typed_path(args.string(0))?));
        }
        let loaded = self.read_program(args.string(0))?;
        self.change_and_finish(|program| program.merge(loaded))
    }

    pub(super) fn chain(&mut self, args: &Args) -> Flow<()> {
        let (merge, all) = (args.has(0), args.has(3));
        let mut program = self.program.clone();
        if args.has(4) {
            let range = self.line_range(args, 5);
            if program.get(*range.end()).is_none() {
                return illegal(format!(
                    "DELETE ends at line {}, which does not exist",
                    range.end()
                ));
            }
            program.remove(range);
        }
        let common = if all { None } else { Some(self.common()?) };
        let loaded = self.read_program(args.string(1))?;
        if merge {
            program.merge(loaded)
        } else {
            program = loaded
        }
        let first = args.optional_integer(2).map(|number| number as u16);
        if let Some(number) = first
            && program.get(number).is_none()
        {
            return Err(Code::UNDEFINED_LINE
                .because(format!("that program has no line {number}"))
                .into());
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
        let (layout, kinds) = (Rc::clone(&self.layout), self.resolved.kinds);
        for (position, statement) in layout.heads_from(0) {
            let StatementKind::Common(names, fault) = &statement.kind else {
                continue;
            };
            if let Some(fault) = fault {
                return Err(Raised {
                    error: fault.error(),
                    blame: Some(position),
                    span: Some(fault.span),
                }
                .into());
            }
            for name in names {
                match name {
                    Arg::Array(name) => {
                        arrays.insert(self.variables.array_slot(&name.text, kinds.of(name)))
                    }
                    Arg::Variable(Variable { name, .. }) => scalars.insert((
                        kinds.of(name),
                        self.variables.slot(&name.text, kinds.of(name)),
                    )),
                    _ => false,
                };
            }
        }
        Ok(Common { scalars, arrays })
    }

    /// The sizes that CLEAR may be given mean nothing here.
    pub(super) fn clear_statement(&mut self, args: &Args) -> Flow<()> {
        if args.integer(0) < 0
            || args.optional_integer(1) == Some(0)
            || args.optional_integer(2) == Some(0)
        {
            return illegal("the sizes of CLEAR must be above zero");
        }
        self.files.close_all()?;
        self.clear();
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

    pub(super) fn save(&mut self, args: &Args) -> Flow<()> {
        if let Some(channel) = self.device_channel(args.string(0))? {
            return self.emit(channel, &self.program.listed_text(EVERY_LINE));
        }
        let format = args.word(1).map(|word| {
            if word == "A" {
                Format::Ascii
            } else {
                Format::Protected
            }
        });
        if self.is_direct() {
            let path = self.typed_path(args.string(0))?;
            // The prompt may take the name for either.
            self.files.require_closed(&path)?;
            self.files.require_closed(&format!("{path}.BAS"))?;
            return request(Request::Save(path, format));
        }
        let file = self.program.saved(format.unwrap_or(Format::Tokenised));
        let file = first_faithful([file], &self.program, &self.settings.codepage)?;
        self.write_program(args.string(0), &file)
    }

    pub(super) fn write_program(&mut self, name: &[u8], file: &[u8]) -> Flow<()> {
        let path = self.program_path(name)?;
        self.files.require_closed(&path)?;
        if let Some(note) = self.host.disk.back_up(&path, file)? {
            self.note(note);
        }
        self.write_file(name, file)
    }

    pub(super) fn write_file(&mut self, name: &[u8], bytes: &[u8]) -> Flow<()> {
        let path = self.program_path(name)?;
        self.files.require_closed(&path)?;
        Ok(self
            .host
            .disk
            .open(&path, Access::Create)?
            .write_all(bytes)
            .map_err(Error::from)?)
    }
}
