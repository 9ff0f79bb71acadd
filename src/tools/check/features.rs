//! Sound BASIC that will not do here what it did on a PC.

use std::collections::HashSet;

use super::diagnostic::Diagnostic;
use super::survey::Survey;
use super::walk::{Part, parts};
use crate::language::syntax::{
    Arg, Expr, ExprKind, Function, Span, Statement, StatementKind as S, Verb,
};
use crate::runtime::Routine;

pub fn check(survey: &Survey<'_>, natives: &[Routine], found: &mut Vec<Diagnostic>) {
    let mut named = HashSet::new();
    for (draft, statement) in &survey.statements {
        for (span, feature) in unsupported(statement, natives) {
            if named.insert(feature) {
                let message = format!("rbasic does not support {feature}");
                let help = "a run stops at each use, unless ON ERROR traps it".to_owned();
                found.push(
                    draft
                        .error(span, "unsupported", message)
                        .warning()
                        .help(help),
                );
            }
        }
    }
    found.extend(first_delay_loop(survey));
}

fn unsupported(statement: &Statement, natives: &[Routine]) -> Vec<(Span, &'static str)> {
    let function = |part| match part {
        Part::Value(
            _,
            Expr {
                kind: ExprKind::Call(function, _),
                span,
            },
        ) => Some((
            *span,
            match function {
                Function::Usr => "machine code (USR)",
                Function::Inp => "hardware ports (INP)",
                Function::Ioctl => "device drivers (IOCTL)",
                _ => return None,
            },
        )),
        _ => None,
    };
    let mut features: Vec<_> = parts(&statement.kind)
        .into_iter()
        .filter_map(function)
        .collect();
    if let S::Command(verb, args) = &statement.kind {
        features.extend(
            unsupported_command(*verb, args, natives).map(|feature| (statement.span, feature)),
        );
    }
    features
}

fn unsupported_command(verb: Verb, args: &[Arg], natives: &[Routine]) -> Option<&'static str> {
    let is_port = |arg: &Arg| match arg {
        Arg::Value(
            _,
            Expr {
                kind: ExprKind::String(name),
                ..
            },
        ) => {
            matches!(
                name.to_ascii_uppercase()[..],
                [b'C', b'O', b'M', b'1'..=b'4', b':', ..]
            )
        }
        _ => false,
    };
    match (verb, args.first()?) {
        (Verb::Call, Arg::Variable(routine))
            if natives
                .iter()
                .all(|native| *native.name != *routine.name.text) =>
        {
            Some("machine code (CALL)")
        }
        (Verb::Out, _) => Some("hardware ports (OUT)"),
        (Verb::Wait, _) => Some("hardware ports (WAIT)"),
        (Verb::Ioctl, _) => Some("device drivers (IOCTL)"),
        (Verb::Open | Verb::OpenShort, _) if args.iter().any(is_port) => Some("serial ports (COM)"),
        (
            Verb::Screen,
            Arg::Value(
                _,
                Expr {
                    kind: ExprKind::Number(Ok(mode)),
                    ..
                },
            ),
        ) => matches!(mode.round(), 3..=6 | 10).then_some("SCREEN 3 to 6 and 10"),
        _ => None,
    }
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
            let help = "run with `--speed xt` or `--speed at` for the pace of the time".to_owned();
            return Some(
                draft
                    .error(statement.span, "delay-loop", message)
                    .warning()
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
