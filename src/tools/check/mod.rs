//! Finds the faults of a listing without running it.
//!
//! Typing and scanning slips are mended first, in a draft. The other checks read that draft,
//! so that one mistyped FOR is not also a stray NEXT and a variable that is never set.

mod buried;
mod data;
mod diagnostic;
mod dialects;
mod draft;
mod features;
mod fix;
mod flow;
mod guess;
mod loading;
mod loops;
mod mend;
mod names;
mod numbering;
mod quotes;
mod rule;
mod search;
mod slips;
mod spelling;
mod survey;
mod types;

pub use diagnostic::Diagnostic;
pub use fix::{Output, fixed, fixed_program};
pub use rule::{Rule, Severity};

use crate::language::error::Code;
use crate::listing::{Entry, Reading};
use crate::runtime::{Failure, Settings};
use mend::Trust;
use survey::Survey;

/// Every error and warning, in the order of the file. The settings are those of the run to come.
pub fn diagnose(reading: &Reading, settings: &Settings) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let drafts = mend::drafts(reading, Trust::EveryGuess, &mut found);
    fix::withdraw_offers(reading, &mut found);
    found.extend(loading::check(reading));
    let survey = Survey::of(&drafts);
    buried::check(reading, &survey, &mut found);
    loops::check(&survey, &mut found);
    flow::check(&survey, &mut found);
    types::check(&survey, &mut found);
    names::check(&survey, &mut found);
    numbering::check(&survey, &mut found);
    quotes::check(&survey, &mut found);
    features::check(&survey, settings, &mut found);
    found.sort_by_key(|diagnostic| (diagnostic.entry.start, diagnostic.span.start));
    found
}

/// What may have been meant by a line that has stopped a run, or has just been typed.
pub fn suggestion(failure: &Failure) -> Option<String> {
    let reading = Reading {
        entries: vec![Entry::alone(failure.number.or(Some(0)), &failure.line)],
        ..Reading::default()
    };
    let mut found = Vec::new();
    mend::drafts(&reading, Trust::EveryGuess, &mut found);
    let is_before = |one: &&Diagnostic| one.span.start <= failure.span.range().end;
    let nearest = found
        .iter()
        .filter(is_before)
        .max_by_key(|one| one.span.start)?;
    let help = nearest
        .help
        .as_ref()
        .filter(|_| failure.error.code == Code::SYNTAX)?;
    Some(format!("{}; {help}", nearest.message))
}

/// The diagnostics of a listing, each as `line code: marked text`.
#[cfg(test)]
fn found(listing: &str) -> Vec<String> {
    let page = crate::language::codepage::Codepage::default();
    let reading = crate::listing::read(listing.as_bytes(), &page).unwrap();
    let brief = |diagnostic: Diagnostic| {
        let marked = page.decode(&diagnostic.entry.line.text()[diagnostic.span]);
        let line = diagnostic.entry.number.unwrap_or(0);
        format!("{line} {}: {marked}", diagnostic.rule.code())
    };
    diagnose(&reading, &Settings::default())
        .into_iter()
        .map(brief)
        .collect()
}
