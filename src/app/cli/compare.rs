//! `rbasic compare`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::options::CodepageOption;
use super::{Status, output};
use crate::app::comparing::{Printed, paper};
use crate::app::{files, outcome};
use crate::tools::compare;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if all lines are the same, 1 if not, 2 for an unreadable file."
)]
pub struct CompareArgs {
    /// The program, as you typed it
    program: PathBuf,

    #[command(flatten)]
    printed: Printed,

    /// How to show the comparison
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Leave out the lines that are the same
    #[arg(long)]
    hide_same: bool,

    #[command(flatten)]
    text: CodepageOption,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// Side by side on a wide terminal, otherwise unified
    #[default]
    Text,
    /// Each line's status and both its versions
    Json,
    /// One self-contained page
    Html,
}

impl CompareArgs {
    pub fn run(self) -> Status {
        let codepage = &self.text.codepage;
        let (name, bytes) = files::open(self.program)?;
        let program = files::load(&name, &bytes, codepage)?;
        let mut comparison = self.printed.compare(&name, &program, codepage)?;
        if self.hide_same {
            comparison.hide_same();
        }
        let shown = match self.format {
            Format::Text => compare::text(&comparison, paper()),
            Format::Json => compare::json(&comparison),
            Format::Html => compare::html(&comparison),
        };
        output::print(shown.as_bytes())?;
        Ok(match comparison.is_same() {
            true => ExitCode::SUCCESS,
            false => outcome::FAILURE.into(),
        })
    }
}
