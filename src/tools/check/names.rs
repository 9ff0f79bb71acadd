//! Variables that are never set, functions that are never defined, and wrong counts of operands.

use std::collections::HashSet;

use super::diagnostic::Diagnostic;
use super::dialects;
use super::draft::Draft;
use super::rule::Rule;
use super::spelling::{slips_between, upper};
use super::survey::Survey;
use crate::language::syntax::{ExprKind, Name, Token, lex};
use crate::language::value::Kind;
use crate::listing::lookalikes::as_digits;
use crate::tools::walk::{Part, Use, parts};

/// The names that are searched for a likeness. The bound keeps the check linear.
const SEARCHED: usize = 500;

pub fn check(survey: &Survey<'_>, found: &mut Vec<Diagnostic>) {
    let excused = in_faulty_lines(survey);
    let sees_all = !survey.merges && !survey.shares_variables;
    let is_unset =
        |used: Use<'_>| sees_all && !survey.is_set(used) && !excused.contains(&*used.name.text);
    let mut reported = HashSet::new();
    for (draft, statement) in &survey.statements {
        for part in parts(&statement.kind) {
            if let Part::Read(used) | Part::Set(used) | Part::Pointed(used) = part {
                found.extend(wrong_subscripts(draft, used, survey));
            }
            match part {
                Part::Value(_, value) => {
                    if let ExprKind::UserCall(name, values) = &value.kind
                        && !excused.contains(&*name.text)
                    {
                        found.extend(wrong_call(draft, name, values.len(), survey));
                    }
                }
                Part::Read(used) if is_unset(used) && reported.insert(shown(used)) => {
                    found.push(unset(draft, used, survey));
                }
                _ => {}
            }
        }
    }
}

/// A statement that could not be read may have been meant to set any name in it.
fn in_faulty_lines(survey: &Survey<'_>) -> HashSet<String> {
    let mut names = HashSet::new();
    for draft in survey
        .drafts
        .iter()
        .filter(|draft| !draft.parsed().faults.is_empty())
    {
        for lexeme in lex(draft.text())
            .iter()
            .filter(|lexeme| lexeme.token == Token::Name)
        {
            let name = upper(&draft.text()[lexeme.span.range()]);
            names.insert(name.trim_end_matches(['$', '%', '!', '#']).to_owned());
        }
    }
    names
}

fn shown(used: Use<'_>) -> String {
    spelt(&used.name.text, (used.is_array(), used.name.sigil))
}

fn spelt(text: &str, (array, sigil): (bool, Option<Kind>)) -> String {
    let sigil = sigil
        .map(|kind| kind.sigil().to_string())
        .unwrap_or_default();
    format!("{text}{sigil}{}", if array { "()" } else { "" })
}

fn unset(draft: &Draft, used: Use<'_>, survey: &Survey<'_>) -> Diagnostic {
    let text = &*used.name.text;
    let alike = |other: &str| {
        slips_between(text, other).is_some_and(|slips| slips <= usize::from(text.len() > 2))
    };
    let mut others = survey.set.iter().take(SEARCHED);
    let likeness = survey
        .set
        .get_key_value(text)
        .or_else(|| others.find(|(other, _)| alike(other)));
    let likeness = likeness.and_then(|(other, uses)| Some(spelt(other, *uses.first()?)));
    let number = as_digits(text.as_bytes()).filter(|_| text.len() > 1 && shown(used) == text);
    let help = match likeness.or(number) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if survey.is_string(used.name) == Some(true) => "it is always empty".into(),
        None => "it is always 0".into(),
    };
    let help = dialects::for_word(&draft.text()[used.name.span.range()]).unwrap_or(help);
    let message = format!("{} is read but never set", shown(used));
    draft
        .report(Rule::UnsetVariable, used.name.span, message)
        .help(help)
}

fn wrong_subscripts(draft: &Draft, used: Use<'_>, survey: &Survey<'_>) -> Option<Diagnostic> {
    let count = used.indices?.len();
    let counts = survey
        .dimensions
        .get(&(&*used.name.text, used.name.sigil))?;
    let wanted = counts
        .first()
        .filter(|&&wanted| wanted > 0 && count > 0 && !counts.contains(&count))?;
    let message = format!(
        "DIM gives {} {wanted} subscript(s), but here it has {count}",
        shown(used)
    );
    Some(draft.report(Rule::OperandCount, used.name.span, message))
}

fn wrong_call(draft: &Draft, name: &Name, count: usize, survey: &Survey<'_>) -> Option<Diagnostic> {
    let text = &name.text;
    let error = match survey.functions.get(&**text).map(Vec::as_slice) {
        Some([function]) if function.parameters.len() != count => {
            let wanted = function.parameters.len();
            let message = format!("FN{text} takes {wanted} value(s), but here it has {count}");
            draft.report(Rule::OperandCount, name.span, message)
        }
        Some(_) => return None,
        None => draft
            .report(
                Rule::UndefinedFunction,
                name.span,
                format!("FN{text} is never defined"),
            )
            .help("it needs a DEF FN; a variable's name cannot start with FN"),
    };
    Some(error.doubtful_if(survey.merges))
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn an_unset_variable_is_named_once() {
        let listing = "10 SCORE=1:A$=\"\":DIM B(3):PRINT SCOER;SCOER;A;B(1)";
        let unset = ["SCOER", "A", "B"].map(|name| format!("10 unset-variable: {name}"));
        assert_eq!(found(listing), unset);
    }

    #[test]
    fn values_come_in_many_ways() {
        let listing =
            "10 DEFINT I:COMMON C:I%=1:INPUT A:READ B(1):DEF FNF(X)=X:PRINT A;B(1);C;I;FNF(1)";
        assert!(found(listing).is_empty());
        assert!(found("10 PRINT A:CHAIN \"MENU\",,ALL").is_empty());
    }

    #[test]
    fn calls_and_subscripts_must_fit() {
        assert_eq!(
            found("10 DIM A(2,2):DEF FNF(X)=X:A(1)=FNF(1,2)+FNG(1)"),
            [
                "10 operand-count: A",
                "10 operand-count: F",
                "10 undefined-function: G"
            ]
        );
    }
}
