//! Makes sense of a command line that is nearly right.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser};

use super::{Cli, play};
use crate::app::report::Report;

fn subcommands() -> Vec<String> {
    Cli::command()
        .get_subcommands()
        .map(|command| command.get_name().to_owned())
        .collect()
}

/// A subcommand's flags may also stand before it. Wrong usage ends the process here.
pub fn parse() -> Cli {
    let mut args: Vec<OsString> = std::env::args_os().collect();
    let as_typed = Cli::try_parse_from(&args);
    let after_flags = args
        .get(1)
        .is_some_and(|first| first.as_encoded_bytes().starts_with(b"-"));
    let runs_a_file = as_typed.as_ref().is_ok_and(|cli| cli.extra.is_empty());
    if after_flags && !runs_a_file {
        let names = subcommands();
        if let Some(at) = args
            .iter()
            .skip(1)
            .position(|arg| names.iter().any(|name| **name == *arg))
        {
            args[1..=at + 1].rotate_right(1);
            return Cli::parse_from(args);
        }
    }
    as_typed.unwrap_or_else(|error| error.exit())
}

/// The program that a name stands for. As in GW-BASIC, `.bas` may be left out.
pub fn program_path(path: PathBuf, extra: &[OsString]) -> Result<PathBuf, Box<Report>> {
    let name = path.display().to_string();
    let report = match extra.first() {
        Some(word) => Report::error(format!(
            "unexpected argument {} after {name}",
            word.display()
        ))
        .with_help(
            meant(&name)
                .unwrap_or("`rbasic FILE` runs one program; `rbasic --help` has the rest".into()),
        ),
        None if path.exists() => return Ok(path),
        None => match (with_extension(&path), meant(&name)) {
            (Some(found), _) => return Ok(found),
            (None, Some(help)) => {
                Report::error(format!("cannot read {name}: there is no such file")).with_help(help)
            }
            (None, None) => return Ok(path),
        },
    };
    Err(report.into())
}

fn with_extension(path: &Path) -> Option<PathBuf> {
    ["bas", "BAS"]
        .map(|extension| path.with_added_extension(extension))
        .into_iter()
        .find(|path| path.is_file())
}

fn meant(name: &str) -> Option<String> {
    if let Some(bundled) = play::bundled(name) {
        return Some(format!(
            "`rbasic play {}` plays the bundled program",
            bundled.0
        ));
    }
    let near = subcommands()
        .into_iter()
        .find(|command| strsim::osa_distance(command, name) <= 1)?;
    Some(format!("did you mean `rbasic {near}`?"))
}
