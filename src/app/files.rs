//! Reading the files that the user names.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::bundled::bundled;
use crate::app::report::{Report, tell};
use crate::hosts::user_file::folder_of;
use crate::language::codepage::Codepage;
use crate::language::error::{self, Error};
use crate::language::program::Program;
use crate::listing::{self, Listing};

/// The file that a name means to LOAD, SAVE and the command line: the name itself, or else as DOS
/// would read it, in either case and with `.BAS` added.
pub fn find(path: PathBuf) -> PathBuf {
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

/// What a file holds, or else the bundled program of that name.
pub fn contents(path: &Path) -> io::Result<Vec<u8>> {
    File::open(path)
        .and_then(listing::bounded_bytes)
        .or_else(|error| match path.to_str().and_then(bundled) {
            Some((.., listing)) if !find(path.into()).is_file() => Ok(listing.to_vec()),
            _ => Err(error),
        })
}

pub fn read(path: &Path) -> Result<Vec<u8>, Box<Report>> {
    contents(path).map_err(|error| unreadable(&path.to_string_lossy(), error))
}

/// The program that the command line names: the name that it was found under, and its bytes.
pub fn open(path: PathBuf) -> Result<(String, Vec<u8>), Box<Report>> {
    let path = find(path);
    Ok((path.display().to_string(), read(&path)?))
}

pub fn unreadable(name: &str, cause: impl Display) -> Box<Report> {
    Report::error(format!("cannot read {name}: {cause}")).into()
}

/// Loads a program, and names the guesses that it took.
pub fn load(name: &str, bytes: &[u8], codepage: &Codepage) -> Result<Program, Box<Report>> {
    accept(name, listing::load(bytes, codepage))
}

/// Reports how loading went.
pub fn accept(name: &str, loaded: error::Result<Listing>) -> Result<Program, Box<Report>> {
    let loaded = loaded.map_err(|error| unloadable(name, &error))?;
    tell_notes(name, loaded.notes);
    Ok(loaded.program)
}

pub fn tell_notes(name: impl Display, notes: Vec<String>) {
    for note in notes {
        tell(format!("{name}: {note}"));
    }
}

pub fn unloadable(name: &str, error: &Error) -> Report {
    Report::error(format!("cannot load {name}: {error}")).with_help(error.hint())
}
