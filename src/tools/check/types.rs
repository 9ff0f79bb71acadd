//! Strings where numbers belong, and the reverse.

use super::diagnostic::Diagnostic;
use super::rule::Rule;
use super::survey::Survey;
use crate::language::syntax::{
    Arg, Expr, ExprKind as E, Operator, Span, StatementKind as S, Variable, Verb, Want,
};
use crate::language::value::Kind;
use crate::tools::walk::{Part, parts};

pub fn check(survey: &Survey<'_>, found: &mut Vec<Diagnostic>) {
    for (draft, statement) in &survey.statements {
        if let Some((span, is_string)) = mismatch(&statement.kind, survey) {
            let (message, help) = if is_string {
                (
                    "a string stands where a number belongs",
                    "is a `$` missing or one too many? VAL turns a string into a number",
                )
            } else {
                (
                    "a number stands where a string belongs",
                    "is a `$` missing or one too many? STR$ turns a number into a string",
                )
            };
            found.push(draft.report(Rule::TypeMismatch, span, message).help(help));
        }
    }
}

/// The first value of the wrong type in the statement, and whether it is a string.
pub fn mismatch(statement: &S, survey: &Survey<'_>) -> Option<(Span, bool)> {
    let mut judge = Judge {
        survey,
        mismatch: None,
    };
    judge.statement(statement);
    judge.mismatch
}

struct Judge<'a> {
    survey: &'a Survey<'a>,
    mismatch: Option<(Span, bool)>,
}

impl Judge<'_> {
    fn statement(&mut self, statement: &S) {
        for part in parts(statement) {
            if let Part::Value(want, value) = part {
                self.operands(value);
                if !matches!(want, Want::Any | Want::Tile) {
                    self.expect(Some(matches!(want, Want::String | Want::Source)), value);
                }
            }
        }
        let survey = self.survey;
        match statement {
            S::Let(variable, value) => self.expect(survey.is_string(&variable.name), value),
            S::DefFn(function) => self.expect(survey.is_string(&function.name), &function.body),
            S::For(for_loop) => {
                let counter = &for_loop.counter;
                self.compare(Some(false), survey.is_string(counter), counter.span);
            }
            S::Command(Verb::Swap, args)
                if let [Arg::Variable(_, one), Arg::Variable(_, other)] = &args[..] =>
            {
                self.compare(
                    survey.is_string(&one.name),
                    survey.is_string(&other.name),
                    other.name.span,
                );
            }
            S::Command(_, args) => {
                for arg in args {
                    if let Arg::Variable(Want::StringVariable, Variable { name, .. }) = arg {
                        self.compare(Some(true), survey.is_string(name), name.span);
                    }
                }
            }
            _ => {}
        }
    }

    fn operands(&mut self, value: &Expr) {
        match &value.kind {
            E::Binary(Operator::Plus | Operator::Compare(_), sides) => {
                self.expect(self.is_string(&sides[0]), &sides[1]);
            }
            E::Binary(_, sides) => sides.iter().for_each(|side| self.expect(Some(false), side)),
            E::UserCall(name, values) => {
                if let Some([function]) = self.survey.functions.get(&*name.text).map(Vec::as_slice)
                {
                    for (parameter, value) in function.parameters.iter().zip(values) {
                        self.expect(self.survey.is_string(parameter), value);
                    }
                }
            }
            _ => {}
        }
    }

    fn expect(&mut self, string: Option<bool>, value: &Expr) {
        self.compare(string, self.is_string(value), value.span);
    }

    fn compare(&mut self, wanted: Option<bool>, found: Option<bool>, span: Span) {
        if let (Some(wanted), Some(found)) = (wanted, found)
            && wanted != found
        {
            self.mismatch.get_or_insert((span, found));
        }
    }

    fn is_string(&self, value: &Expr) -> Option<bool> {
        match &value.kind {
            E::String(_) => Some(true),
            E::Variable(variable) => self.survey.is_string(&variable.name),
            E::UserCall(name, _) => self.survey.is_string(name),
            E::Negate(inner) => self.is_string(inner),
            // The right side is the short way down, and a difference between the two is found apart.
            E::Binary(Operator::Plus, sides) => self.is_string(&sides[1]),
            E::Call(function, _) => Some(function.result() == Some(Kind::String)),
            E::Number(_) | E::Not(_) | E::Binary(..) => Some(false),
            E::Broken(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn the_wrong_side_is_marked() {
        for (line, marked) in [
            ("A=\"X\"", "\"X\""),
            ("A$=\"X\"+1", "1"),
            ("IF INKEY$=1 THEN END", "1"),
            ("PRINT LEN(5)", "5"),
            ("PRINT 2*TIME$", "TIME$"),
            ("SWAP A,B$", "B$"),
            ("DEF FNA(X)=X:PRINT FNA(\"1\")", "\"1\""),
            ("DEFSTR S:S=1", "1"),
        ] {
            assert_eq!(
                found(&format!("10 {line}")),
                [format!("10 type-mismatch: {marked}")]
            );
        }
    }

    #[test]
    fn a_letter_whose_type_changes_is_not_judged() {
        assert!(found("10 S=1:DEFSTR S:S=\"X\":DEFINT S:S=2").is_empty());
    }
}
