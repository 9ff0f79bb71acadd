//! Sound BASIC that will not do here what it did on a PC.

use std::collections::HashSet;

use super::diagnostic::Diagnostic;
use super::rule::Rule;
use super::survey::Survey;
use crate::language::syntax::{
    Arg, ExprKind, Fact, Span, Statement, StatementKind as S, Verb, Want, unsupported_feature,
};
use crate::pc::model::{MODELS, Model};
use crate::runtime::{Routine, Settings};
use crate::tools::walk::{Part, parts};

pub fn check(survey: &Survey<'_>, settings: &Settings, found: &mut Vec<Diagnostic>) {
    let mut named = HashSet::new();
    for (draft, statement) in &survey.statements {
        for (span, feature) in unsupported(statement, settings.routines) {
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
        if let Some(Model { name, .. }) = other_machine(statement, settings.model)
            && let message = format!("this statement needs `--machine {name}`")
            && named.insert(message.clone())
        {
            let help = "give that flag to the run, and to `check`";
            found.push(
                draft
                    .report(Rule::OtherMachine, statement.span, message)
                    .help(help),
            );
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
            (mode(*verb, args) == Some(10)).then_some((statement.span, "the monochrome mode 10")),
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

/// That of a SCREEN statement, if it is a constant.
fn mode(verb: Verb, args: &[Arg]) -> Option<u8> {
    match args.first()?.value()?.kind {
        ExprKind::Number(Ok(mode)) if verb == Verb::Screen => mode.round().try_into().ok(),
        _ => None,
    }
}

/// A machine that can run the statement, if this one cannot.
fn other_machine(statement: &Statement, model: &Model) -> Option<&'static Model> {
    let S::Command(verb, args) = &statement.kind else {
        return None;
    };
    if let Some(mode) = mode(*verb, args).filter(|&mode| model.mode(mode).is_none()) {
        return Model::with_mode(mode);
    }
    let lacks_it = verb.is(Fact::Tandy) && !model.has_tandy_basic;
    MODELS
        .into_iter()
        .find(|other| lacks_it && other.has_tandy_basic)
}

fn first_delay_loop(survey: &Survey<'_>) -> Option<Diagnostic> {
    let mut statements = survey
        .statements
        .iter()
        .filter(|(_, s)| !matches!(s.kind, S::Remark))
        .peekable();
    while let Some((draft, statement)) = statements.next() {
        if let (S::For(_), S::Next(_)) = (&statement.kind, &statements.peek()?.1.kind) {
            let message = "this empty loop is a pause only at a terminal";
            let help = "on a pipe it takes no time, unless `--speed` is given";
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
            found("10 OUT 1,2:A=USR(0):A=USR(1):SCREEN 10:SCREEN 9:OPEN \"com1:\" AS 1:CALL A"),
            ["USR(0)", "SCREEN 10", "OPEN \"com1:\" AS 1", "CALL A"]
                .map(|marked| format!("10 unsupported: {marked}"))
        );
    }

    #[test]
    fn the_first_statement_for_another_machine_is_named() {
        for statement in [
            "SCREEN 5",
            "CLEAR ,,,32768",
            "NOISE 1,8,9",
            "PLAY \"C\",\"E\"",
        ] {
            let expected = format!("10 other-machine: {statement}");
            assert_eq!(found(&format!("10 {statement}:SOUND ON")), [expected]);
        }
    }

    #[test]
    fn an_empty_loop_is_a_lost_pause() {
        assert_eq!(
            found("10 FOR T=1 TO 500\n20 NEXT"),
            ["10 delay-loop: FOR T=1 TO 500"]
        );
    }
}
