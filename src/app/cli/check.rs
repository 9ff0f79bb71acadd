//! `rbasic check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value, json};

use super::Status;
use super::options::{CodepageOption, MachineOption};
use super::output::{self, Format};
use crate::app::findings::{counted, report, tally};
use crate::app::report::{Report, tell, wants_colour};
use crate::app::{files, outcome};
use crate::hosts::user_file::replace_with_backup;
use crate::language::codepage::harmless;
use crate::language::error::Error;
use crate::listing;
use crate::runtime::Settings;
use crate::tools::check::{Diagnostic, Output, Rule, Severity, diagnose, fixed};
use crate::tools::sweep;

#[derive(Args)]
pub struct CheckArgs {
    #[arg(required_unless_present = "explain", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print the listing with the safe repairs made; what is left goes to the standard error
    #[arg(long)]
    fix: bool,

    /// Make the safe repairs in the file itself, and keep the old one as FILE.bak
    #[arg(long)]
    write: bool,

    /// Say what a code such as missing-line means, or what all of them do
    #[arg(long, value_name = "CODE", num_args = 0..=1, default_missing_value = "", conflicts_with = "files")]
    explain: Option<String>,

    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    machine: MachineOption,

    #[command(flatten)]
    text: CodepageOption,
}

/// What was found in one file.
struct Findings {
    name: String,
    /// Or why there are none, and the exit status for that.
    diagnostics: Result<Vec<Diagnostic>, (Box<Report>, u8)>,
}

impl CheckArgs {
    pub fn run(self) -> Status {
        if let Some(code) = &self.explain {
            return explain(code);
        }
        let prints_listing = self.fix && !self.write;
        if prints_listing && self.files.len() > 1 {
            let report = Report::error("`--fix` prints one listing at a time");
            return Err(report.with_help("`--write` repairs several files").into());
        }
        let colour = match prints_listing {
            true => wants_colour(&io::stderr()),
            false => wants_colour(&io::stdout()),
        };
        let say = |text: String| match prints_listing {
            true => io::stderr().write_all(text.as_bytes()).or(Ok(())),
            false => output::print(text.as_bytes()).map(drop),
        };
        let mut status = 0;
        let mut objects = Vec::new();
        for path in self.files.iter().cloned().map(files::find) {
            let findings = Findings {
                name: path.display().to_string(),
                diagnostics: self.examine(&path),
            };
            status = status.max(findings.status());
            match (&findings.diagnostics, self.format) {
                (_, Format::Json) => objects.extend(findings.json().iter().map(Value::to_string)),
                (Ok(all), Format::Text) => {
                    for diagnostic in all {
                        let report = report(diagnostic, Some(&findings.name), &self.text.codepage);
                        say(report.render(colour) + "\n")?;
                    }
                    let state = if prints_listing {
                        " after the repairs"
                    } else {
                        ""
                    };
                    say(format!(
                        "{}{state}: {}\n",
                        harmless(&findings.name),
                        tally(all, "`--fix`")
                    ))?;
                }
                (Err((report, _)), Format::Text) => report.show(),
            }
        }
        if self.format == Format::Json {
            say(format!("{{\"diagnostics\":[{}]}}\n", objects.join(",")))?;
        }
        Ok(ExitCode::from(status))
    }

    /// The diagnostics that are left after any repairs.
    fn examine(&self, path: &Path) -> Result<Vec<Diagnostic>, (Box<Report>, u8)> {
        let (name, codepage) = (path.display(), &self.text.codepage);
        let unusable = |report| (report, outcome::USAGE);
        let refusal = |verb: &str, error: Error| {
            let report = Report::error(format!("cannot {verb} {name}: {}", error.hint()));
            (Box::new(report), outcome::FAILURE)
        };
        let settings = Settings {
            model: self.machine.model,
            routines: sweep::ROUTINES,
            ..Settings::default()
        };
        let diagnosed = |bytes: &[u8]| match listing::read(bytes, codepage) {
            Ok(reading) => Ok(diagnose(&reading, &settings)),
            Err(error) => Err(refusal("check", error)),
        };
        let bytes = files::read(path).map_err(unusable)?;
        let found = diagnosed(&bytes)?;
        let repairs = found.iter().filter(|found| found.fixable).count();
        let output = match (self.write, self.fix) {
            (true, _) if repairs > 0 => Output::AsStored,
            (false, true) => Output::PlainText,
            _ => return Ok(found),
        };
        let repaired = fixed(&bytes, codepage, output).map_err(|error| refusal("repair", error))?;
        if self.write {
            let backup = replace_with_backup(path, &bytes, &repaired)
                .map_err(|error| unusable(output::unwritable(path, error)))?;
            let (repairs, backup) = (counted(repairs, "repair"), backup.display());
            tell(format!("{name}: made {repairs}; the old file is {backup}"));
        } else {
            output::print(&repaired).map_err(unusable)?;
        }
        diagnosed(&repaired)
    }
}

impl Findings {
    fn status(&self) -> u8 {
        match &self.diagnostics {
            Ok(all) if all.iter().any(|one| one.severity == Severity::Error) => outcome::FAILURE,
            Ok(_) => 0,
            Err((_, status)) => *status,
        }
    }

    fn json(&self) -> Vec<Value> {
        let object = |diagnostic: &Diagnostic| {
            let Diagnostic { entry, span, .. } = diagnostic;
            json!({
                "code": diagnostic.rule.code(),
                "severity": diagnostic.severity.name(),
                "message": harmless(&diagnostic.message),
                "line": entry.number,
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

fn explain(code: &str) -> Status {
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
