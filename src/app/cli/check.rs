//! `rbasic check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};

use super::CliResult;
use super::options::ListingOptions;
use super::output::{self, Destination, TextOrJson};
use crate::app::diagnostics::{pluralise, reports, summary_line};
use crate::app::report::{Report, print_note, wants_colour};
use crate::app::{files, outcome};
use crate::hosts::storage::replace_with_bak;
use crate::language::codepage::harmless;
use crate::language::error::Error;
use crate::listing;
use crate::tools::check::{Diagnostic, FixOutput, Rule, Severity, diagnose, fixed};

#[derive(Args)]
pub struct CheckArgs {
    #[arg(required_unless_present = "explain", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print the listing with the safe repairs made, or write it to `-o FILE`; the remaining problems go
    /// to the standard error
    #[arg(long)]
    fix: bool,

    #[command(flatten)]
    destination: Destination,

    /// Make the safe repairs in the file itself, and keep the old one as FILE.bak
    #[arg(long)]
    write: bool,

    /// Say what a code such as missing-line means, or what all of them do
    #[arg(long, value_name = "CODE", num_args = 0..=1, default_missing_value = "", conflicts_with = "files")]
    explain: Option<String>,

    #[arg(long, value_enum, default_value_t = TextOrJson::Text)]
    format: TextOrJson,

    #[command(flatten)]
    options: ListingOptions,
}

/// The result of checking one file.
struct CheckedFile {
    name: String,
    /// An `Err` has the reason why the file could not be checked, and the exit status for that.
    diagnostics: Result<Vec<Diagnostic>, (Box<Report>, u8)>,
}

impl CheckArgs {
    pub fn run(self) -> CliResult {
        if let Some(code) = &self.explain {
            return explain(code);
        }
        let prints_listing = self.fix && !self.write;
        if prints_listing && self.files.len() > 1 {
            let report = Report::error("`--fix` prints one listing at a time");
            return Err(report.with_help("`--write` repairs several files").into());
        }
        if self.destination.output.is_some() && !prints_listing {
            let report = Report::error("`-o` names the file for the listing that `--fix` prints");
            return Err(report
                .with_help("use it with `--fix`, and without `--write`")
                .into());
        }
        self.destination.check_overwrite()?;
        let colour = match prints_listing {
            true => wants_colour(&io::stderr()),
            false => wants_colour(&io::stdout()),
        };
        let print = |text: String| match prints_listing {
            true => io::stderr().write_all(text.as_bytes()).or(Ok(())),
            false => output::print(text.as_bytes()).map(drop),
        };
        let mut status = 0;
        let mut objects = Vec::new();
        for path in self.files.iter().cloned().map(files::find) {
            let checked = CheckedFile {
                name: path.display().to_string(),
                diagnostics: self.check_file(&path),
            };
            status = status.max(checked.status());
            match (&checked.diagnostics, self.format) {
                (_, TextOrJson::Json) => {
                    objects.extend(checked.json().iter().map(Value::to_string))
                }
                (Ok(all), TextOrJson::Text) => {
                    for (_, report) in reports(all, Some(&checked.name), &self.options.codepage) {
                        print(report.render(colour) + "\n")?;
                    }
                    let suffix = if prints_listing {
                        " after the repairs"
                    } else {
                        ""
                    };
                    print(format!(
                        "{}{suffix}: {}\n",
                        harmless(&checked.name),
                        summary_line(all, "`--fix`")
                    ))?;
                }
                (Err((report, _)), TextOrJson::Text) => report.show(),
            }
        }
        if self.format == TextOrJson::Json {
            print(format!("{{\"diagnostics\":[{}]}}\n", objects.join(",")))?;
        }
        Ok(ExitCode::from(status))
    }

    /// Checks a file and makes the repairs that the flags ask for. Returns the diagnostics that remain.
    fn check_file(&self, path: &Path) -> Result<Vec<Diagnostic>, (Box<Report>, u8)> {
        let (name, codepage) = (path.display(), &self.options.codepage);
        let usage_error = |report| (report, outcome::USAGE);
        let failure = |verb: &str, error: Error| {
            let report = Report::error(format!("cannot {verb} {name}: {}", error.hint()));
            (Box::new(report), outcome::FAILURE)
        };
        let bytes = files::read(path).map_err(usage_error)?;
        let settings = self
            .options
            .settings_for(&name.to_string(), &bytes)
            .map_err(|report| (report, outcome::FAILURE))?;
        let dialect = settings.model.dialect;
        let check_bytes = |bytes: &[u8]| match listing::read(bytes, codepage, dialect) {
            Ok(source) => Ok(diagnose(&source, &settings)),
            Err(error) => Err(failure("check", error)),
        };
        let found = check_bytes(&bytes)?;
        let repairs = found.iter().filter(|found| found.fixable).count();
        let output = match (self.write, self.fix) {
            (true, _) if repairs > 0 => FixOutput::AsStored,
            (false, true) => FixOutput::PlainText,
            _ => return Ok(found),
        };
        let repaired =
            fixed(&bytes, codepage, output, dialect).map_err(|error| failure("repair", error))?;
        if self.write {
            listing::saving::require_no_disk_image(&bytes, dialect)
                .map_err(|error| failure("repair", error))?;
            let backup = replace_with_bak(path, &repaired)
                .map_err(|error| usage_error(files::write_error(path, error)))?;
            let (repairs, backup) = (pluralise(repairs, "repair"), backup.display());
            print_note(format!("{name}: made {repairs}; the old file is {backup}"));
        } else {
            self.destination.send(&repaired).map_err(usage_error)?;
        }
        check_bytes(&repaired)
    }
}

impl CheckedFile {
    fn status(&self) -> u8 {
        match &self.diagnostics {
            Ok(all) if all.iter().any(|it| it.severity == Severity::Error) => outcome::FAILURE,
            Ok(_) => 0,
            Err((_, status)) => *status,
        }
    }

    fn json(&self) -> Vec<Value> {
        let object = |diagnostic: &Diagnostic| {
            let Diagnostic {
                entry: source_line,
                span,
                ..
            } = diagnostic;
            json!({
                "code": diagnostic.rule.code(),
                "severity": diagnostic.severity.name(),
                "message": harmless(&diagnostic.message),
                "line": source_line.number,
                "help": diagnostic.help,
                "file": harmless(&self.name),
                "row": diagnostic.place().row,
                "column": diagnostic.place().column,
                "length": span.len(),
                "fixable": diagnostic.fixable,
                "edit": diagnostic.edit.as_ref().map(|text| json!({
                    "row": diagnostic.place().row,
                    "column": diagnostic.place().column,
                    "length": span.len(),
                    "text": text,
                })),
            })
        };
        match &self.diagnostics {
            Ok(all) => all.iter().map(object).collect(),
            Err((report, _)) => vec![json!({
                "code": Rule::Unreadable.code(),
                "severity": "error",
                "message": report.to_string(),
                "line": null,
                "help": null,
                "file": harmless(&self.name),
                "row": null,
                "column": null,
                "length": null,
                "fixable": false,
                "edit": null,
            })],
        }
    }
}

fn explain(code: &str) -> CliResult {
    let entry = |rule: &Rule| {
        let text = textwrap::indent(&textwrap::fill(rule.explanation(), 75), "    ");
        format!("{} ({})\n{text}\n", rule.code(), rule.severity().name())
    };
    let rules = Rule::ALL
        .iter()
        .filter(|rule| code.is_empty() || rule.code() == code);
    match rules.map(entry).collect::<String>() {
        text if text.is_empty() => {
            let report = Report::error(format!("no rule has the code `{code}`"));
            Err(report.with_help("`--explain` alone lists them all").into())
        }
        text => output::print(text.as_bytes()),
    }
}
