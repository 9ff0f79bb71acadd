//! `rbasic recover`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::options::CodepageOption;
use super::pages::PageOptions;
use super::{Status, files};
use crate::app::outcome;
use crate::app::report::{Report, tell};
use crate::hosts::user_file::{replace_with_backup, write_new};
use crate::tools::recover::{self, Recovery};

/// How many line numbers a note names.
const NAMED: usize = 40;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if a listing was found, 1 if not, 2 for a file that cannot be read or written."
)]
pub struct RecoverArgs {
    /// The pages in order: PNG, JPEG, TIFF or PDF, or text from an OCR program or an article
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write to this file, which must be new
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace that file if it exists, and keep the old one as FILE.bak
    #[arg(long, requires = "output")]
    force: bool,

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
        if let Some(path) = self
            .output
            .as_ref()
            .filter(|path| !self.force && path.is_file())
        {
            let report = Report::error(format!("{} exists already", path.display()));
            return Err(report
                .with_help("choose another name, or replace it with `--force`")
                .into());
        }
        let codepage = &self.text.codepage;
        let recovery = self
            .pages
            .read(&self.files, self.format == Format::Html, codepage)?;
        let shown = match self.format {
            Format::Text => recover::listing(&recovery, self.checksums, codepage),
            Format::Json => recover::json(&recovery, codepage),
            Format::Html => recover::html(&recovery, codepage),
        };
        match &self.output {
            Some(_) if recovery.lines.is_empty() => {}
            Some(path) => self.write(path, shown.as_bytes()).map_err(|error| {
                Report::error(format!("cannot write {}: {error}", path.display()))
            })?,
            None => _ = files::print(shown.as_bytes())?,
        }
        self.tell_result(&recovery);
        Ok(if recovery.lines.is_empty() {
            outcome::FAILURE.into()
        } else {
            ExitCode::SUCCESS
        })
    }

    fn write(&self, path: &std::path::Path, bytes: &[u8]) -> io::Result<()> {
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

    fn tell_result(&self, recovery: &Recovery) {
        if !recovery.variants.is_empty() {
            let numbers = named(recovery.variants.iter().map(|line| line.number));
            tell(format!(
                "left out as variants, since they use the listing's numbers again: {numbers} \
                (`--region` reads them alone)"
            ));
        }
        if recovery.doubted().next().is_some() && self.format == Format::Text {
            let numbers = named(recovery.doubted().map(|line| line.number));
            tell(format!("look at {numbers} (`--format html` shows where)"));
        }
        tell(recovery.summary());
    }
}

pub fn named(numbers: impl Iterator<Item = u32>) -> String {
    let numbers: Vec<String> = numbers.map(|number| number.to_string()).collect();
    match numbers.split_at(numbers.len().min(NAMED)) {
        ([only], _) => format!("line {only}"),
        (all, []) => format!("lines {}", all.join(", ")),
        (first, rest) => format!("lines {} and {} more", first.join(", "), rest.len()),
    }
}
