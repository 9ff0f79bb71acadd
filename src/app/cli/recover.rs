//! `rbasic recover`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::Status;
use super::options::CodepageOption;
use super::output::Destination;
use crate::app::outcome;
use crate::app::pages::PageOptions;
use crate::app::report::tell;
use crate::tools::recover::{self, Recovery, named};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if a listing was found, 1 if not, 2 for a file that cannot be read or written."
)]
pub struct RecoverArgs {
    /// The pages in order: PNG, JPEG, TIFF or PDF, or text from an OCR program or an article
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    destination: Destination,

    /// How to show the listing
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Keep COMPUTE!'s two letters before each line, so that `rbasic check` can verify your corrections
    #[arg(long)]
    checksums: bool,

    #[command(flatten)]
    pages: PageOptions,

    #[command(flatten)]
    text: CodepageOption,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The program
    #[default]
    Text,
    /// Each line with its doubts and their places
    Json,
    /// A proof sheet: each line under its strip of the scan
    Html,
}

impl RecoverArgs {
    pub fn run(self) -> Status {
        self.destination.require_free()?;
        let codepage = &self.text.codepage;
        let recovery = self
            .pages
            .read(&self.files, self.format == Format::Html, codepage)?;
        let shown = match self.format {
            Format::Text => recover::listing(&recovery, self.checksums, codepage),
            Format::Json => recover::json(&recovery, codepage),
            Format::Html => recover::html(&recovery, codepage),
        };
        if self.destination.output.is_none() || !recovery.lines.is_empty() {
            self.destination.send(shown.as_bytes())?;
        }
        self.tell_result(&recovery);
        Ok(if recovery.lines.is_empty() {
            outcome::FAILURE.into()
        } else {
            ExitCode::SUCCESS
        })
    }

    fn tell_result(&self, recovery: &Recovery) {
        if let Some(note) = recovery.variants_note() {
            tell(format!("{note} (`--region` reads them alone)"));
        }
        if recovery.doubted().next().is_some() && self.format == Format::Text {
            let numbers = named(recovery.doubted().map(|line| line.number));
            tell(format!("look at {numbers} (`--format html` shows where)"));
        }
        tell(recovery.summary());
    }
}
