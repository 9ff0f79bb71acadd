//! `rbasic compare`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::options::CodepageOption;
use super::{Status, files};
use crate::app::outcome;
use crate::app::report::wants_colour;
use crate::language::codepage::harmless;
use crate::tools::compare::{self, Comparison, Paper};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if all lines are the same, 1 if not, 2 for an unreadable file."
)]
pub struct CompareArgs {
    /// The program, as you typed it
    program: PathBuf,

    /// The printed listing: another program, a damaged scan, or a whole article
    listing: PathBuf,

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
        let names = [&self.program, &self.listing].map(|path| harmless(&path.to_string_lossy()));
        let (typed, printed) = (files::read(&self.program)?, files::read(&self.listing)?);
        let program = files::load(&names[0], &typed, codepage)?;
        let listing = files::accept(
            &names[1],
            compare::read_listing(&printed, &program, codepage),
        )?;
        let mut comparison = Comparison::new(names, [&program, &listing], codepage);
        if self.hide_same {
            comparison.hide_same();
        }
        let shown = match self.format {
            Format::Text => compare::text(&comparison, paper()),
            Format::Json => compare::json(&comparison),
            Format::Html => compare::html(&comparison),
        };
        files::print(shown.as_bytes())?;
        Ok(match comparison.is_same() {
            true => ExitCode::SUCCESS,
            false => outcome::FAILURE.into(),
        })
    }
}

fn paper() -> Paper {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size);
    let columns = size.and_then(Result::ok).map(|(columns, _)| columns.into());
    Paper {
        width: columns.filter(|&columns| columns > 0),
        colour: wants_colour(&io::stdout()),
    }
}
