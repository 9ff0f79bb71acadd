//! `rbasic recover`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::CliResult;
use super::options::ListingOptions;
use super::output::Destination;
use crate::app::pages::{ADVICE, PageOptions, doubts_of};
use crate::app::report::print_note;
use crate::app::{doubts, outcome};
use crate::listing;
use crate::machines::{default_model, identify};
use crate::tools::recover::{self, PageSettings, Recovery, named};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if a listing was found, 1 if not, 2 for a file that cannot be read or written."
)]
pub struct RecoverArgs {
    /// The pages in order: pictures or PDFs, or text from an OCR program or an article
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    destination: Destination,

    /// How to show the listing
    #[arg(long, value_enum, default_value_t)]
    format: RecoverFormat,

    /// Keep COMPUTE!'s two letters before each line, so that `rbasic check` can verify your corrections
    #[arg(long)]
    checksums: bool,

    #[command(flatten)]
    pages: PageOptions,

    #[command(flatten)]
    options: ListingOptions,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum RecoverFormat {
    /// The program
    #[default]
    Text,
    /// Each line with its uncertain characters and their positions
    Json,
    /// A proof sheet: each line under its strip of the scan
    Html,
}

impl RecoverArgs {
    pub fn run(self) -> CliResult {
        self.destination.check_overwrite()?;
        let codepage = &self.options.codepage;
        let program_file = self
            .destination
            .output
            .as_ref()
            .filter(|_| self.format == RecoverFormat::Text);
        let settings = PageSettings {
            keeps_pictures: self.format == RecoverFormat::Html || program_file.is_some(),
            ..PageSettings::for_machine(self.options.model)
        };
        let recovery = self.pages.read(&self.files, settings, codepage)?;
        let rendered = match self.format {
            RecoverFormat::Text => recover::listing(&recovery, self.checksums, codepage),
            RecoverFormat::Json => recover::json(&recovery, codepage),
            RecoverFormat::Html => recover::html(&recovery, codepage),
        };
        if self.destination.output.is_none() || !recovery.lines.is_empty() {
            self.destination.send(rendered.as_bytes())?;
        }
        let reviewable = program_file.filter(|path| path.is_file() && !recovery.lines.is_empty());
        let reviewable =
            reviewable.filter(|path| self.keep_doubts(path, rendered.as_bytes(), &recovery));
        self.print_summary(&recovery, reviewable);
        Ok(if recovery.lines.is_empty() {
            outcome::FAILURE.into()
        } else {
            ExitCode::SUCCESS
        })
    }

    /// Returns whether they were kept. The listing has been written by now, so a failure is only a note.
    fn keep_doubts(&self, path: &Path, text: &[u8], recovery: &Recovery) -> bool {
        let codepage = &self.options.codepage;
        let model = self
            .options
            .model
            .or_else(|| identify(text, codepage).model);
        let Ok(source) = listing::read(text, codepage, model.unwrap_or(default_model()).dialect)
        else {
            return false;
        };
        let program = source.program();
        let saved = doubts::save(path, &doubts_of(recovery, &program), &program, codepage);
        saved
            .inspect_err(|error| doubts::print_failure(path, error))
            .is_ok()
    }

    fn print_summary(&self, recovery: &Recovery, reviewable: Option<&PathBuf>) {
        recovery.notes(ADVICE).into_iter().for_each(print_note);
        if recovery.doubted().next().is_some() && self.format == RecoverFormat::Text {
            let numbers = named(recovery.doubted().map(|line| line.number));
            let advice = match reviewable {
                Some(path) => format!("`rbasic review {}` steps through them", path.display()),
                None => "`--format html` shows where".into(),
            };
            print_note(format!("look at {numbers} ({advice})"));
        }
        print_note(recovery.summary());
    }
}
