//! Makes the draft: reports each line's slips and syntax errors, and mends those it can.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::diagnostic::Diagnostic;
use super::draft::Draft;
use super::guess::Guess;
use super::rule::Rule;
use super::search::best_guess;
use super::survey::Survey;
use super::{dialects, slips};
use crate::language::codepage::Codepage;
use crate::language::error::Code;
use crate::language::limits;
use crate::language::syntax::{Fault, Span, StatementKind as S};
use crate::listing::Reading;

/// Guesses in one line. Past these it is not BASIC, and guessing would only cost time.
const GUESSES: usize = 8;

/// Which guesses go into the draft.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    EveryGuess,
    SafeGuesses,
}

pub fn drafts(reading: &Reading, trust: Trust, found: &mut Vec<Diagnostic>) -> Vec<Draft> {
    let program = reading.program();
    let mut standing = BTreeMap::new();
    for entry in &reading.entries {
        if let Some(number) = entry.number
            && program
                .get(number)
                .is_some_and(|line| Rc::ptr_eq(line, &entry.line))
        {
            standing.insert(number, Draft::new(number, entry));
        }
    }
    let drafts: Vec<Draft> = standing.into_values().collect();
    // Slips that parse are judged last, by the names that the mended lines set.
    let drafts = each_line(&drafts, trust, found, Mender::syntax_errors);
    each_line(&drafts, trust, found, Mender::silent_slips)
}

fn each_line(
    drafts: &[Draft],
    trust: Trust,
    found: &mut Vec<Diagnostic>,
    pass: fn(&mut Mender, &Survey<'_>),
) -> Vec<Draft> {
    let survey = Survey::of(drafts);
    let mend = |draft: &Draft| {
        let mut mender = Mender {
            draft: draft.clone(),
            trust,
            done: 0,
            found: Vec::new(),
        };
        pass(&mut mender, &survey);
        found.extend(mender.found);
        mender.draft
    };
    drafts.iter().map(mend).collect()
}

struct Mender {
    draft: Draft,
    trust: Trust,
    /// How much of the line has been dealt with.
    done: usize,
    found: Vec<Diagnostic>,
}

impl Mender {
    fn syntax_errors(&mut self, survey: &Survey<'_>) {
        let mut passed = 0;
        while let Some(fault) = self.draft.parsed().faults.get(passed).cloned() {
            let hint = dialects::for_fault(self.draft.text(), &fault);
            let guess = (hint.is_none() && self.found.len() < GUESSES)
                .then(|| best_guess(&self.draft, passed, survey))
                .flatten();
            let mended = match guess {
                Some(guess) if guess.rule != Rule::Syntax || !self.is_ignored(&fault) => {
                    self.take(guess, Some(&fault))
                }
                _ if self.is_ignored(&fault) => {
                    let message = "GW-BASIC ignores this text after the line number";
                    let help = "if it is a statement, a colon belongs before it";
                    let warning = self.draft.report(Rule::IgnoredText, fault.span, message);
                    self.found.push(warning.help(help));
                    false
                }
                _ => {
                    self.found.push(Diagnostic {
                        help: hint,
                        ..self.plain_error(&fault)
                    });
                    false
                }
            };
            passed += usize::from(!mended);
        }
    }

    /// `GOSUB 100 DRAW BOX` is an old way to write a remark: no run ever reads past the number.
    fn is_ignored(&self, fault: &Fault) -> bool {
        let at = fault.span.range().start;
        let mut statements = self.draft.parsed().statements.array_windows();
        let text = self.draft.text();
        statements.any(|[jump, stray]| {
            matches!(jump.kind, S::Goto(_) | S::Gosub(_))
                && stray.span.range().start == at
                && !text[jump.span.range().end..at].contains(&b':')
        })
    }

    fn plain_error(&self, fault: &Fault) -> Diagnostic {
        let rule = match fault.code {
            Code::OUT_OF_MEMORY => Rule::Limit,
            _ => Rule::Syntax,
        };
        self.draft.report(rule, fault.span, &*fault.cause)
    }

    fn silent_slips(&mut self, survey: &Survey<'_>) {
        while self.found.len() < GUESSES
            && let Some(guess) = slips::silent(&self.draft, self.done, survey)
        {
            let (start, text) = (guess.edit.range.start, guess.edit.text.len());
            self.done = guess.edit.range.end;
            if self.take(guess, None) {
                self.done = start + text;
            }
        }
    }

    /// Reports the guess, and tells whether it went into the draft.
    fn take(&mut self, guess: Guess, fault: Option<&Fault>) -> bool {
        let Guess { edit, rule, .. } = &guess;
        let typed = Codepage::default().decode(&self.draft.text()[edit.range.clone()]);
        let (typed, meant) = (typed.trim(), edit.text.trim());
        let message = match (*rule, fault) {
            (Rule::Syntax, Some(fault)) => fault.cause.to_string(),
            (Rule::MisspeltKeyword, _) => format!("`{typed}` is not a keyword that fits here"),
            _ => format!("`{typed}` looks like a slip for `{meant}`"),
        };
        let help = match (typed, meant) {
            ("", _) => format!("is `{meant}` missing here?"),
            (_, "") => format!("is this `{typed}` one too many?"),
            _ => format!("did you mean `{meant}`?"),
        };
        let fits = self.draft.text().len() + edit.text.len() <= limits::LINE_LENGTH;
        // An unset O is worth 0 anyway.
        let is_certain = fault.is_some() || guess.safe && !typed.eq_ignore_ascii_case("O");
        let finding = self
            .draft
            .report(*rule, Span::from(edit.range.clone()), message);
        self.found.push(Diagnostic {
            edit: Some(edit.text.clone()),
            fixable: guess.safe && fits,
            ..finding.doubtful_if(!is_certain).help(help)
        });
        let trusted = guess.safe || self.trust == Trust::EveryGuess && fault.is_some();
        if trusted && fits {
            self.draft.apply(edit);
        }
        trusted && fits
    }
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn every_fault_is_marked_where_it_was_typed() {
        assert_eq!(
            found("10 COLOUR 2:PRNT 1:A=*:GOTO 99"),
            [
                "10 misspelt-keyword: COLOUR",
                "10 misspelt-keyword: PRNT",
                "10 syntax: *",
                "10 missing-line: 99"
            ]
        );
    }

    #[test]
    fn one_slip_is_one_error() {
        assert_eq!(
            found("10 FRO I=1 TO 3\n20 PRINT I\n30 NEXT I"),
            ["10 misspelt-keyword: FRO"]
        );
    }
}
