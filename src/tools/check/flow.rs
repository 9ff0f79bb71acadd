//! Follows the jumps: lines that are missing, and lines that nothing leads to.

use super::diagnostic::Diagnostic;
use super::draft::Draft;
use super::rule::{Rule, Severity};
use super::survey::{Survey, mentioned_lines};
use crate::language::syntax::{Fact, Span, StatementKind as S, Want};
use crate::tools::walk::{ends_flow, targets};

pub fn check(survey: &Survey<'_>, found: &mut Vec<Diagnostic>) {
    missing_lines(survey, found);
    if survey.merges {
        return;
    }
    let reached = reached(survey);
    let is_dead = |draft: &Draft| {
        let start = survey.starts[&draft.number];
        !reached[start..start + draft.parsed().statements.len()].contains(&true)
    };
    for diagnostic in found
        .iter_mut()
        .filter(|found| found.severity == Severity::Error)
    {
        let number = diagnostic.entry.number;
        let index = survey
            .drafts
            .binary_search_by_key(&number, |draft| Some(draft.number));
        if diagnostic.help.is_none() && index.is_ok_and(|index| is_dead(&survey.drafts[index])) {
            diagnostic.help = Some("nothing leads to this line, so the fault stops no run".into());
        }
    }
    for run in survey.drafts.chunk_by(|a, b| is_dead(a) == is_dead(b)) {
        let mut code = run
            .iter()
            .filter(|draft| is_dead(draft) && does_something(draft));
        if let Some(first) = code.next() {
            let message = match code.next_back() {
                Some(last) => format!("nothing leads to lines {} to {}", first.number, last.number),
                None => format!("nothing leads to line {}", first.number),
            };
            let warning = first.report(
                Rule::Unreachable,
                Span::from(0..first.text().len()),
                message,
            );
            found.push(warning.help("is a jump to it lost or mistyped?"));
        }
    }
}

fn missing_lines(survey: &Survey<'_>, found: &mut Vec<Diagnostic>) {
    for (draft, statement) in &survey.statements {
        for (_, target) in targets(&statement.kind) {
            let number = target.number;
            if survey.starts.contains_key(&number) {
                continue;
            }
            let below = survey.starts.range(..number).next_back().map(|line| line.0);
            let help = match (
                below,
                survey.starts.range(number..).next().map(|line| line.0),
            ) {
                _ if survey.merges => Some("that is no fault if MERGE brings it in".into()),
                (Some(below), Some(above)) => {
                    Some(format!("the nearest lines are {below} and {above}"))
                }
                (below, above) => below
                    .or(above)
                    .map(|line| format!("the nearest line is {line}")),
            };
            let error = draft.report(
                Rule::MissingLine,
                target.span,
                format!("there is no line {number}"),
            );
            found.push(Diagnostic {
                help,
                ..error.doubtful_if(survey.merges)
            });
        }
    }
}

/// Remarks, DATA and a closing END need no way in.
fn does_something(draft: &Draft) -> bool {
    draft
        .parsed()
        .statements
        .iter()
        .any(|statement| match statement.kind {
            S::Command(verb, _) => !verb.is(Fact::Idle),
            S::Remark | S::Data(_) => false,
            _ => true,
        })
}

/// For each statement, whether a run can get there. Where a line is damaged, it errs toward yes.
fn reached(survey: &Survey<'_>) -> Vec<bool> {
    let mut reached = vec![false; survey.statements.len()];
    let mut pending = vec![0];
    let start_of = |number: u16| {
        survey
            .starts
            .range(number..)
            .next()
            .map(|(_, &start)| start)
    };
    while let Some(index) = pending.pop() {
        if reached.get(index) != Some(&false) {
            continue;
        }
        reached[index] = true;
        let (draft, statement) = survey.statements[index];
        let first = survey.starts[&draft.number];
        if index == first && !draft.parsed().faults.is_empty() {
            pending.extend(mentioned_lines(draft).filter_map(start_of));
        }
        let targets = targets(&statement.kind);
        let lost = targets
            .iter()
            .any(|(_, target)| !survey.starts.contains_key(&target.number));
        let jumps = targets.iter().filter(|(want, _)| *want != Want::DataLine);
        pending.extend(jumps.filter_map(|(_, target)| start_of(target.number)));
        pending.extend(survey.loop_ends.get(&index));
        match statement.kind {
            S::If { otherwise, .. } => pending.extend([index + 1, first + otherwise]),
            S::Else if draft.parsed().faults.is_empty() => {
                pending.push(first + draft.parsed().statements.len());
            }
            _ if ends_flow(&statement.kind) && !lost && draft.parsed().faults.is_empty() => {}
            _ => pending.push(index + 1),
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn every_kind_of_target_must_exist() {
        let listing = "10 ON ERROR GOTO 0:ON 1 GOSUB 10,11:RESTORE 12:IF 1 THEN 13 ELSE RESUME 14";
        let missing = [11, 12, 13, 14].map(|line| format!("10 missing-line: {line}"));
        assert_eq!(found(listing), missing);
    }

    #[test]
    fn a_run_of_dead_lines_is_one_warning() {
        let listing = "10 ON ERROR GOTO 60:IF 1 THEN 40 ELSE END\n20 CLS\n30 BEEP\n40 END\n50 DATA 1\n60 RESUME";
        assert_eq!(found(listing), ["20 unreachable: CLS"]);
        assert!(found("10 WHILE 0:END\n20 WEND\n30 CLS").is_empty());
    }
}
