//! Sound BASIC that will not do here what it did on a PC.

use std::collections::HashSet;

use super::diagnostic::Diagnostic;
use super::rule::Rule;
use super::survey::Survey;
use super::walk::{Part, parts};
use crate::language::syntax::{
    Arg, ExprKind, Fact, Span, Statement, StatementKind as S, Verb, Want, unsupported_feature,
};
use crate::runtime::Routine;

pub fn check(survey: &Survey<'_>, natives: &[Routine], found: &mut Vec<Diagnostic>) {
    let mut named = HashSet::new();
    for (draft, statement) in &survey.statements {
        for (span, feature) in unsupported(statement, natives) {
            let word = draft.text()[span.range()]
                .iter()
                .take_while(|byte| byte.is_ascii_alphabetic());
            let word: String = word
                .map(|byte| char::from(byte.to_ascii_uppercase()))
                .collect();
            let message = format!("rbasic does not support {feature} ({word})");
            if named.insert(message.clone()) {
                let help = "a run stops at each use, unless ON ERROR traps it";
                found.push(draft.report(Rule::Unsupported, span, message).help(help));
            }
        }
    }
    found.extend(first_delay_loop(survey));
}

fn unsupported(statement: &Statement, natives: &[Routine]) -> Vec<(Span, &'static str)> {
    let call = |part| match part {
        Part::Value(_, value) if let ExprKind::Call(function, _) = value.kind => {
            Some((value.span, unsupported_feature(function.facts())?))
        }
        _ => None,
    };
    let mut features: Vec<_> = parts(&statement.kind)
        .into_iter()
        .filter_map(call)
        .collect();
    if let S::Command(verb, args) = &statement.kind {
        let by_operand = || {
            args.iter()
                .find_map(|arg| unsupported_operand(*verb, arg, natives))
        };
        let feature = unsupported_feature(verb.facts()).or_else(by_operand);
        features.extend(feature.map(|feature| (statement.span, feature)));
        features.extend(
            is_foreign_mode(*verb, args).then_some((statement.span, "modes 3 to 6 and 10")),
        );
    }
    features
}

fn unsupported_operand(verb: Verb, arg: &Arg, natives: &[Routine]) -> Option<&'static str> {
    match arg {
        Arg::Variable(Want::Routine, routine) => {
            let is_native = natives
                .iter()
                .any(|native| *native.name == *routine.name.text);
            (!is_native).then_some("machine code")
        }
        Arg::Value(_, value) if let ExprKind::String(name) = &value.kind => {
            let is_port = matches!(
                name.to_ascii_uppercase()[..],
                [b'C', b'O', b'M', b'1'..=b'4', b':', ..]
            );
            (is_port && verb.is(Fact::Opens)).then_some("serial ports")
        }
        _ => None,
    }
}

fn is_foreign_mode(verb: Verb, args: &[Arg]) -> bool {
    let mode = args.first().and_then(Arg::value).map(|mode| &mode.kind);
    verb == Verb::Screen
        && matches!(mode, Some(ExprKind::Number(Ok(mode))) if matches!(mode.round(), 3..=6 | 10))
}

fn first_delay_loop(survey: &Survey<'_>) -> Option<Diagnostic> {
    let mut statements = survey
        .statements
        .iter()
        .filter(|(_, s)| !matches!(s.kind, S::Remark))
        .peekable();
    while let Some((draft, statement)) = statements.next() {
        if let (S::For(_), S::Next(_)) = (&statement.kind, &statements.peek()?.1.kind) {
            let message = "this empty loop was a pause on a PC, but takes no time here";
            let help = "run with `--speed xt` or `--speed at` for the pace of the time";
            return Some(
                draft
                    .report(Rule::DelayLoop, statement.span, message)
                    .help(help),
            );
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn each_feature_is_named_once() {
        assert_eq!(
            found("10 OUT 1,2:OUT 3,4:A=USR(0):SCREEN 5:SCREEN 9:OPEN \"com1:\" AS 1:CALL A"),
            [
                "OUT 1,2",
                "USR(0)",
                "SCREEN 5",
                "OPEN \"com1:\" AS 1",
                "CALL A"
            ]
            .map(|marked| format!("10 unsupported: {marked}"))
        );
    }

    #[test]
    fn an_empty_loop_is_a_lost_pause() {
        assert_eq!(
            found("10 FOR T=1 TO 500\n20 NEXT"),
            ["10 delay-loop: FOR T=1 TO 500"]
        );
    }
}
