//! Where a subcommand's result goes: to the standard output, or to a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::CliResult;
use crate::app::files::write_error;
use crate::app::report::{Report, print_note};
use crate::hosts::storage::{replace_with_bak, write_new};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Args)]
pub struct Destination {
    /// Write to this file, which must be new
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Replace that file if it exists, and keep the old one as FILE.bak
    #[arg(long, requires = "output")]
    force: bool,
}

impl Destination {
    /// Fails if the file exists and may not be replaced. Call it before slow work, so that the work is not wasted.
    pub fn check_overwrite(&self) -> Result<(), Box<Report>> {
        match &self.output {
            Some(path) if !self.force && path.is_file() => {
                let report = Report::error(format!("{} exists already", path.display()));
                let help = "choose another name, or replace it with `--force`";
                Err(report.with_help(help).into())
            }
            _ => Ok(()),
        }
    }

    pub fn send(&self, bytes: &[u8]) -> CliResult {
        let Some(path) = &self.output else {
            return print(bytes);
        };
        self.write(path, bytes)
            .map_err(|error| write_error(path, error))?;
        Ok(ExitCode::SUCCESS)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if !self.force || !path.is_file() {
            return write_new(path, bytes);
        }
        let backup = replace_with_bak(path, bytes)?;
        print_note(format!(
            "the old {} is now {}",
            path.display(),
            backup.display()
        ));
        Ok(())
    }
}

/// Writes to the standard output. A closed pipe, as after `| head`, is not an error.
pub fn print(bytes: &[u8]) -> CliResult {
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
