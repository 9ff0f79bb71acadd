//! `rbasic convert`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::Status;
use super::options::{CodepageOption, one_of};
use super::output::Destination;
use crate::app::report::Report;
use crate::app::{files, outcome};
use crate::listing;
use crate::tools::convert::{Target, convert};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if all is well; 1 if the result was written, but would not load as this \
    program; 2 for a file that cannot be read or written."
)]
pub struct ConvertArgs {
    /// A file, or a bundled program
    file: PathBuf,

    /// dos is text in the code page, with CR LF and Ctrl-Z
    #[arg(long, value_name = "FORM", ignore_case = true, value_parser = one_of(Target::NAMES))]
    to: Target,

    #[command(flatten)]
    destination: Destination,

    #[command(flatten)]
    text: CodepageOption,
}

impl ConvertArgs {
    pub fn run(self) -> Status {
        self.destination.require_free()?;
        let is_shown = self.destination.output.is_none() && io::stdout().is_terminal();
        if is_shown && self.to != Target::Utf8 {
            let report = Report::error("a terminal cannot show this form");
            return Err(report.with_help("name a file with `-o FILE`").into());
        }
        let ((name, bytes), codepage) = (files::open(self.file)?, &self.text.codepage);
        let reading = listing::read_whole(&bytes, codepage);
        let reading = reading.map_err(|error| files::unloadable(&name, &error))?;
        files::tell_notes(&name, reading.notes());
        let converted = convert(&reading, self.to, codepage);
        let status = self.destination.send(&converted.file)?;
        for obstacle in &converted.obstacles {
            Report::error(format!("{name} is converted, but {obstacle}")).show();
        }
        Ok(match converted.obstacles.is_empty() {
            true => status,
            false => outcome::FAILURE.into(),
        })
    }
}
