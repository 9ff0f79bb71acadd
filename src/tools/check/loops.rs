//! Pairs each FOR with its NEXT and each WHILE with its WEND.
//!
//! GW-BASIC pairs them by their order in the text, whatever the jumps, so this check is exact.

use std::collections::HashMap;

use super::diagnostic::Diagnostic;
use super::survey::Survey;
use crate::language::syntax::{Keyword, StatementKind as S};

/// How many open loops are searched for the one that a NEXT names.
const DEPTH: usize = 32;

/// From the statement that opens each loop to the one that closes it.
pub type Loops = HashMap<usize, usize>;

pub fn check(survey: &Survey<'_>, found: &mut Vec<Diagnostic>) -> Loops {
    let mut loops = Loops::new();
    for words in [
        [Keyword::For, Keyword::Next],
        [Keyword::While, Keyword::Wend],
    ] {
        pair(survey, words, &mut loops, found);
    }
    loops
}

fn pair(
    survey: &Survey<'_>,
    [opener, closer]: [Keyword; 2],
    loops: &mut Loops,
    found: &mut Vec<Diagnostic>,
) {
    let counter = |index: usize| match &survey.statements[index].1.kind {
        S::For(for_loop) => Some(&*for_loop.counter.text),
        S::Next(Some(name)) => Some(&*name.text),
        _ => None,
    };
    let mut report = |index: usize, [this, other]: [Keyword; 2], help: String| {
        let (draft, statement) = survey.statements[index];
        let message = format!("{} without {}", this.name(), other.name());
        let error = draft.error(statement.span, "unmatched-loop", message);
        found.push(error.error_if(!survey.merges).help(help));
    };
    let unclosed = || format!("no {} further down closes this loop", closer.name());
    let mut open: Vec<usize> = Vec::new();
    for (index, (_, statement)) in survey.statements.iter().enumerate() {
        if statement.keyword == Some(opener) {
            open.push(index);
        } else if statement.keyword == Some(closer) {
            let closes = |&start: &usize| {
                counter(start)
                    .zip(counter(index))
                    .is_none_or(|(a, b)| a == b)
            };
            if let Some(inner) = open.iter().rev().take(DEPTH).position(closes) {
                for start in open.split_off(open.len() - inner) {
                    report(start, [opener, closer], unclosed());
                }
                loops.extend(open.pop().map(|start| (start, index)));
            } else if let Some(&start) = open.last() {
                let (name, line) = (
                    counter(start).unwrap_or_default(),
                    survey.statements[start].0.number,
                );
                report(
                    index,
                    [closer, opener],
                    format!("the open loop is FOR {name}, in line {line}"),
                );
                loops.insert(start, index);
            } else {
                let help = format!(
                    "each {} has just one {}, the first that fits",
                    opener.name(),
                    closer.name()
                );
                report(index, [closer, opener], help);
            }
        }
    }
    // A loop that a misnamed NEXT was meant to close has had its report.
    for start in open.into_iter().filter(|start| !loops.contains_key(start)) {
        report(start, [opener, closer], unclosed());
    }
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn the_odd_one_out_is_named() {
        for (line, odd) in [
            ("FOR I=1 TO 2:FOR J=1 TO 2:CLS:NEXT I", "FOR J=1 TO 2"),
            ("FOR I=1 TO 2:CLS:NEXT J", "NEXT J"),
            ("FOR I=1 TO 2:IF I THEN NEXT I ELSE NEXT", "NEXT"),
            ("WHILE 1:WHILE 0:WEND", "WHILE 1"),
            ("WEND", "WEND"),
        ] {
            assert_eq!(
                found(&format!("10 {line}")),
                [format!("10 unmatched-loop: {odd}")]
            );
        }
        assert!(found("10 FOR I=1 TO 2:FOR J=1 TO 2:CLS:NEXT J,I").is_empty());
    }
}
