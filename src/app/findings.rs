//! What `check` has found, as reports.

use super::report::{Excerpt, Report};
use crate::language::codepage::Codepage;
use crate::tools::check::{Diagnostic, Severity};

pub fn report(diagnostic: &Diagnostic, file: Option<&str>, codepage: &Codepage) -> Report {
    let Diagnostic {
        entry,
        span,
        message,
        ..
    } = diagnostic;
    let mut excerpt = Excerpt::new(
        entry.number,
        entry.line.text(),
        span.clone().into(),
        codepage,
    );
    excerpt.origin = file.map(|name| (name.into(), diagnostic.place()));
    Report {
        severity: match diagnostic.severity {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        },
        code: Some(diagnostic.rule.code().into()),
        message: message.clone(),
        help: diagnostic.help.clone(),
        excerpt: Some(excerpt),
    }
}

/// `repairer` is the flag or the command that makes the safe repairs.
pub fn tally(all: &[Diagnostic], repairer: &str) -> String {
    let errors = all
        .iter()
        .filter(|one| one.severity == Severity::Error)
        .count();
    let (errors, warnings) = (
        counted(errors, "error"),
        counted(all.len() - errors, "warning"),
    );
    match all.iter().filter(|one| one.fixable).count() {
        0 if all.is_empty() => "no faults found".into(),
        0 => format!("{errors}, {warnings}"),
        fixable => format!("{errors}, {warnings}; {repairer} repairs {fixable} of them"),
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
