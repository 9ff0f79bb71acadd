//! Makes sense of a command line that is nearly right.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, Parser};

use super::Cli;
use crate::app::bundled::bundled;
use crate::app::files;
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

/// The program that a name stands for. Only `rbasic play` runs a bundled one, but `-i` may open it.
pub fn program_path(
    path: PathBuf,
    extra: &[OsString],
    may_be_bundled: bool,
) -> Result<PathBuf, Box<Report>> {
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
        None => match (files::find(path), meant(&name)) {
            (path, Some(help))
                if !(path.exists() || may_be_bundled && bundled(&name).is_some()) =>
            {
                Report::error(format!("cannot read {name}: there is no such file")).with_help(help)
            }
            (path, _) => return Ok(path),
        },
    };
    Err(report.into())
}

fn meant(name: &str) -> Option<String> {
    if let Some(bundled) = bundled(name) {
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
