//! Loops that do not pair up. One lost or stray NEXT shifts every pair around it, and is one finding.

use std::collections::{HashMap, HashSet};

use super::diagnostic::Diagnostic;
use super::rule::Rule;
use super::survey::Survey;
use crate::language::syntax::{Keyword, StatementKind as S};

/// How many open loops are searched for the one that a NEXT names.
const DEPTH: usize = 32;

pub fn check(survey: &Survey<'_>, found: &mut Vec<Diagnostic>) {
    let starts: HashMap<usize, usize> = survey
        .loop_ends
        .iter()
        .map(|(&start, &end)| (end, start))
        .collect();
    let counter = |index: usize| match &survey.statements[index].1.kind {
        S::For(for_loop) => Some(&*for_loop.counter.text),
        S::Next(Some(name)) => Some(&*name.text),
        _ => None,
    };
    let mut report = |index: usize, help: Option<String>| {
        let (draft, statement) = survey.statements[index];
        let (message, usual_help) = match statement.keyword {
            Some(Keyword::For) => ("FOR without NEXT", "no NEXT further down closes this loop"),
            Some(Keyword::While) => (
                "WHILE without WEND",
                "no WEND further down closes this loop",
            ),
            Some(Keyword::Next) => (
                "NEXT without FOR",
                "each FOR has just one NEXT, the first that fits",
            ),
            _ => (
                "WEND without WHILE",
                "each WHILE has just one WEND, the first that fits",
            ),
        };
        let finding = draft.report(Rule::UnmatchedLoop, statement.span, message);
        found.push(
            finding
                .doubtful_if(survey.merges)
                .help(help.unwrap_or(usual_help.into())),
        );
    };
    // The loops whose own NEXT went to an inner one, and the counters of those that a stray NEXT closed.
    let (mut robbed, mut cut_short) = (HashSet::new(), HashSet::new());
    let mut open = Vec::new();
    for (index, (_, statement)) in survey.statements.iter().enumerate() {
        let (start, named) = (starts.get(&index).copied(), counter(index));
        match (statement.keyword, start) {
            (Some(Keyword::For), _) => open.push(index),
            (Some(Keyword::While), _) if !survey.loop_ends.contains_key(&index) => {
                report(index, None)
            }
            (Some(Keyword::Next), None) if cut_short.remove(&named) => {}
            (Some(Keyword::Next | Keyword::Wend), None) => report(index, None),
            (Some(Keyword::Next), Some(start)) => {
                open.pop();
                let Some((own, _)) = counter(start)
                    .zip(named)
                    .filter(|(own, named)| own != named)
                else {
                    continue;
                };
                if let Some(&outer) = open
                    .iter()
                    .rev()
                    .take(DEPTH)
                    .find(|&&outer| counter(outer) == named)
                {
                    if !robbed.contains(&start) {
                        report(start, None);
                    }
                    robbed.insert(outer);
                } else {
                    if !cut_short.remove(&named) {
                        let line = survey.statements[start].0.number;
                        report(
                            index,
                            Some(format!("the open loop is FOR {own}, in line {line}")),
                        );
                    }
                    cut_short.insert(Some(own));
                }
            }
            _ => {}
        }
    }
    for start in open.into_iter().filter(|start| !robbed.contains(start)) {
        report(start, None);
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
