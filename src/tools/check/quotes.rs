//! Lost quotes that the parser lets through.

use super::diagnostic::Diagnostic;
use super::draft::Draft;
use super::rule::Rule;
use super::survey::Survey;
use crate::language::syntax::{Span, StatementKind, lex, parse};
use crate::listing::zones::{Zone, zone_after};

/// With more open strings than this, leaving out the last quote is the author's habit.
const SLIPS: usize = 2;

pub fn check(survey: &Survey<'_>, found: &mut Vec<Diagnostic>) {
    let open: Vec<(&Draft, Span)> = survey.drafts.iter().filter_map(open_string).collect();
    for &(draft, span) in &open {
        let swallows = swallows_code(&draft.text()[span.range()]);
        if swallows || open.len() <= SLIPS && draft.parsed().faults.is_empty() {
            let warning = draft.report(
                Rule::UnclosedString,
                span,
                "this string has no closing quote",
            );
            let help = "it runs to the end of the line, and takes in any code on the way";
            found.push(warning.help(help));
        }
    }
    for (draft, statement) in &survey.statements {
        if let StatementKind::Data(items) = &statement.kind
            && let Some(index) = items.iter().position(|item| item.broken)
        {
            let message = format!("item {} goes on after its closing quote", index + 1);
            let help = "READ stops there with a syntax error; is a comma or a quote lost?";
            found.push(
                draft
                    .report(Rule::Syntax, statement.span, message)
                    .help(help),
            );
        }
    }
}

fn open_string(draft: &Draft) -> Option<(&Draft, Span)> {
    let last = lex(draft.text()).pop()?;
    (zone_after(draft.text()) == Zone::String).then_some((draft, last.span))
}

fn swallows_code(string: &[u8]) -> bool {
    string
        .iter()
        .rposition(|&byte| byte == b':')
        .is_some_and(|colon| {
            let rest = parse(&string[colon + 1..]);
            rest.faults.is_empty() && !matches!(rest.statements[0].kind, StatementKind::Remark)
        })
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn an_open_string_is_named_unless_it_is_a_habit() {
        assert_eq!(found("10 PRINT \"A;B"), ["10 unclosed-string: \"A;B"]);
        assert_eq!(
            found("10 ?\"A\n20 ?\"B:\n30 ?\"C:GOTO 10"),
            ["30 unclosed-string: \"C:GOTO 10"]
        );
    }

    #[test]
    fn text_after_a_quoted_datum_is_an_error() {
        assert_eq!(
            found("10 DATA \"A\".\"B\""),
            ["10 syntax: DATA \"A\".\"B\""]
        );
    }
}
