//! Reading the files that the user names.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::bundled::find_bundled;
use super::session;
use crate::app::report::{Report, print_note};
use crate::hosts::storage::folder_of;
use crate::language::codepage::Codepage;
use crate::language::error::{self, Error};
use crate::language::program::Program;
use crate::listing::{self, Listing, SourceFile};
use crate::machines::default_model;
use crate::runtime::{Model, Settings};

/// Resolves a file name for LOAD, SAVE and the command line. If no file has exactly that name, it is
/// matched as under DOS: ignoring case, and with `.BAS` added. Without a match it is returned unchanged.
pub fn find(path: PathBuf) -> PathBuf {
    let mut candidates = ["", "bas", "BAS"]
        .map(|extension| path.with_added_extension(extension))
        .into_iter();
    if let Some(found) = candidates.find(|path| path.exists() && !path.is_dir()) {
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

/// Reads a file or, if there is no such file, the bundled program of that name.
pub fn read_file_or_bundled(path: &Path) -> io::Result<Vec<u8>> {
    File::open(path)
        .and_then(listing::read_with_limit)
        .or_else(|error| match path.to_str().and_then(find_bundled) {
            Some((.., listing)) if !find(path.into()).is_file() => Ok(listing.to_vec()),
            _ => Err(error),
        })
}

pub fn write_error(path: &Path, error: io::Error) -> Box<Report> {
    Report::error(format!("cannot write {}: {error}", path.display())).into()
}

pub fn read(path: &Path) -> Result<Vec<u8>, Box<Report>> {
    read_file_or_bundled(path).map_err(|error| read_error(&path.to_string_lossy(), error))
}

/// Finds and reads a program named on the command line. Returns its resolved name and its bytes.
pub fn open(path: PathBuf) -> Result<(String, Vec<u8>), Box<Report>> {
    let path = find(path);
    Ok((path.display().to_string(), read(&path)?))
}

pub fn read_error(name: &str, cause: impl Display) -> Box<Report> {
    Report::error(format!("cannot read {name}: {cause}")).into()
}

/// Chooses the model for a file, and says so if that is news to the user.
pub fn choose_model(
    name: &str,
    bytes: &[u8],
    chosen: Option<&'static Model>,
    codepage: &Codepage,
) -> Result<&'static Model, Box<Report>> {
    let (model, note) = session::choose_model(bytes, chosen, codepage).map_err(|error| {
        let help = format!(
            "`--machine {}` reads it as GW-BASIC all the same",
            default_model().name
        );
        Report::error(format!("{name}: {}", error.hint())).with_help(help)
    })?;
    print_file_notes(name, Vec::from_iter(note));
    Ok(model)
}

/// Loads a program, and prints a note for each guess that the loader made.
pub fn load(name: &str, bytes: &[u8], settings: &Settings) -> Result<SourceFile, Box<Report>> {
    let source = session::load(bytes, settings).map_err(|error| load_error(name, &error))?;
    print_file_notes(name, source.notes());
    Ok(source)
}

/// Prints the loader's notes and returns the program, or turns the loader's error into a report.
pub fn report_load(name: &str, loaded: error::Result<Listing>) -> Result<Program, Box<Report>> {
    let loaded = loaded.map_err(|error| load_error(name, &error))?;
    print_file_notes(name, loaded.notes);
    Ok(loaded.program)
}

pub fn print_file_notes(name: impl Display, notes: Vec<String>) {
    for note in notes {
        print_note(format!("{name}: {note}"));
    }
}

pub fn load_error(name: &str, error: &Error) -> Report {
    Report::error(format!("cannot load {name}: {error}")).with_help(error.hint())
}
