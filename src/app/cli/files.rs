//! Reading the files that the command line names, and writing to the standard output.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::Status;
use crate::app::report::{Report, tell};
use crate::language::codepage::Codepage;
use crate::language::error::{self, Error};
use crate::language::program::Program;
use crate::listing::{self, Listing};

pub fn read(path: &Path) -> Result<Vec<u8>, Box<Report>> {
    let read = File::open(path).and_then(listing::bounded_bytes);
    read.map_err(|error| Report::error(format!("cannot read {}: {error}", path.display())).into())
}

/// Loads a program, and names the guesses that it took.
pub fn load(name: &str, bytes: &[u8], codepage: &Codepage) -> Result<Program, Box<Report>> {
    accept(name, listing::load(bytes, codepage))
}

/// Reports how loading went.
pub fn accept(name: &str, loaded: error::Result<Listing>) -> Result<Program, Box<Report>> {
    let loaded = loaded.map_err(|error| unloadable(name, &error))?;
    for note in loaded.notes {
        tell(format!("{name}: {note}"));
    }
    Ok(loaded.program)
}

pub fn unloadable(name: &str, error: &Error) -> Report {
    Report::error(format!("cannot load {name}: {error}")).with_help(error.hint())
}

/// A reader that has gone away is no failure.
pub fn print(bytes: &[u8]) -> Status {
    match io::stdout()
        .write_all(bytes)
        .and_then(|()| io::stdout().flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Report::error(format!("cannot write the output: {error}")).into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}
