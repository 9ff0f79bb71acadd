//! Where a subcommand's result goes: to the standard output, or to a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::Status;
use crate::app::report::{Report, tell};
use crate::hosts::user_file::{replace_with_backup, write_new};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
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
    /// Call it before work that would be in vain.
    pub fn require_free(&self) -> Result<(), Box<Report>> {
        match &self.output {
            Some(path) if !self.force && path.is_file() => {
                let report = Report::error(format!("{} exists already", path.display()));
                let help = "choose another name, or replace it with `--force`";
                Err(report.with_help(help).into())
            }
            _ => Ok(()),
        }
    }

    pub fn send(&self, bytes: &[u8]) -> Status {
        let Some(path) = &self.output else {
            return print(bytes);
        };
        self.write(path, bytes)
            .map_err(|error| unwritable(path, error))?;
        Ok(ExitCode::SUCCESS)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if !self.force || !path.is_file() {
            return write_new(path, bytes);
        }
        let backup = replace_with_backup(path, &std::fs::read(path)?, bytes)?;
        tell(format!(
            "the old {} is now {}",
            path.display(),
            backup.display()
        ));
        Ok(())
    }
}

pub fn unwritable(path: &Path, error: io::Error) -> Box<Report> {
    Report::error(format!("cannot write {}: {error}", path.display())).into()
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
