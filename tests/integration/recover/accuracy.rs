//! A floor for the accuracy on hard print. tests/pages/make prints the pages.

use std::fs;

use super::report;
use crate::support::project;

/// Of a page's lines, how many may be misread, and how many of those without a doubt.
const MAX_WRONG: usize = 2;
const MAX_UNDOUBTED: usize = 1;

fn holds_for(kind: &str) {
    let without_blanks = |text: &str| text.replace(' ', "");
    let truth = fs::read_to_string(project(&format!("tests/pages/{kind}.bas"))).unwrap();
    let truth = Vec::from_iter(truth.lines().map(without_blanks));
    let report = report(fs::read(project(&format!("tests/pages/{kind}.jpg"))).unwrap());
    let lines = report["lines"].as_array().unwrap();
    let wrong = lines.iter().filter(|line| {
        !truth.contains(&without_blanks(&format!(
            "{}{}",
            line["number"],
            line["text"].as_str().unwrap()
        )))
    });
    let wrong = Vec::from_iter(wrong);
    let undoubted = wrong
        .iter()
        .filter(|line| line["doubts"][0].is_null())
        .count();
    assert_eq!(lines.len(), truth.len());
    assert!(
        wrong.len() <= MAX_WRONG && undoubted <= MAX_UNDOUBTED,
        "{wrong:#?}"
    );
}

#[test]
fn proportional_type() {
    holds_for("typeset");
}

#[test]
fn a_line_printer_on_ruled_paper() {
    holds_for("line_printer");
}

#[test]
fn a_printer_of_32_columns() {
    holds_for("narrow_printer");
}

#[test]
fn a_creased_photograph() {
    holds_for("photograph");
}
