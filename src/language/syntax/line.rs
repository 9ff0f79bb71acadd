//! The run of statements in a line, and the jumps that IF and ELSE make within it.

use super::keyword::Keyword as K;
use super::parser::{Parsed, Parser};
use super::span::Span;
use super::tree::{Arg, Statement, StatementKind, Want};

pub const NEEDS_TANDY: &str = "this needs a Tandy or a PCjr: run with `--machine tandy`";

impl Parser<'_> {
    pub fn statements(&mut self) {
        // The IFs that no ELSE has answered yet.
        let mut open_ifs: Vec<usize> = Vec::new();
        while self.peek().is_some() {
            let (index, start) = (self.line.statements.len(), self.span());
            if self.eat(":") {
                self.head = index;
            } else if self.eat("ELSE") {
                // The original stores ELSE with a colon before it.
                self.head = index;
                self.push(Ok(StatementKind::Else), start, Some(K::Else));
                if let Some(open_if) = open_ifs.pop() {
                    self.set_otherwise(open_if, index + 1);
                    self.head = self.line.statements[open_if].head;
                }
                self.branch();
            } else if self.eat("IF") {
                open_ifs.push(index);
                let test = self.if_test();
                self.push(test, start, Some(K::If));
                if self.eat("THEN") || self.eat("GOTO") {
                    self.branch();
                }
            } else {
                let faults_before = self.line.faults.len();
                self.statement();
                self.stray_text(faults_before);
                self.misses_tandy = false;
            }
        }
        if self.line.statements.is_empty() {
            self.push(Ok(StatementKind::Remark), self.span(), None);
        }
        for open_if in open_ifs {
            self.set_otherwise(open_if, self.line.statements.len());
        }
    }

    pub fn push(&mut self, parsed: Parsed<StatementKind>, start: Span, keyword: Option<K>) {
        let kind = parsed.unwrap_or_else(|mut broken| {
            if self.misses_tandy {
                broken.fault.cause = NEEDS_TANDY.into();
            }
            self.recover(&broken);
            StatementKind::Broken(broken)
        });
        let (span, head) = (self.span_from(start), self.head);
        self.line.statements.push(Statement {
            kind,
            span,
            keyword,
            head,
        });
    }

    fn set_otherwise(&mut self, index: usize, target: usize) {
        if let StatementKind::If { otherwise, .. } = &mut self.line.statements[index].kind {
            *otherwise = target;
        }
    }

    /// Text after a whole statement is a fault of its own, since the statement runs first.
    fn stray_text(&mut self, faults_before: usize) {
        if self.line.faults.len() == faults_before
            && let Err(broken) = self.end()
        {
            self.push(Err(broken), self.span(), None);
        }
        // Recovery stops at THEN, since a NEXT or WEND after it still closes its loop.
        if self.eat("THEN") {
            self.branch();
        }
    }

    /// After THEN or ELSE, a bare number is a jump.
    fn branch(&mut self) {
        if let Ok(target) = self.line_ref() {
            self.push(Ok(StatementKind::Goto(target)), target.span, None);
            self.stray_text(self.line.faults.len());
        }
    }

    fn if_test(&mut self) -> Parsed<StatementKind> {
        let condition = self.expression()?;
        self.eat(",");
        if self.sees("THEN") || self.sees("GOTO") {
            Ok(StatementKind::If {
                condition,
                otherwise: 0,
            })
        } else {
            Err(self
                .expected("THEN or GOTO")
                .after([Arg::Value(Want::Number, condition)]))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::language::syntax::{StatementKind, parse};

    fn faults(text: &str) -> Vec<(u8, &str)> {
        let line = parse(text.as_bytes());
        line.faults
            .iter()
            .map(|fault| (fault.code.0, &text[fault.span.range()]))
            .collect()
    }

    #[test]
    fn each_else_answers_the_nearest_if() {
        let line = parse(b"IF A THEN IF B THEN 10 ELSE 20 ELSE 30");
        let targets = line
            .statements
            .iter()
            .filter_map(|statement| match statement.kind {
                StatementKind::If { otherwise, .. } => Some(otherwise),
                _ => None,
            });
        assert_eq!(targets.collect::<Vec<_>>(), [6, 4]);
    }

    #[test]
    fn every_fault_in_a_line_is_found_once() {
        assert_eq!(
            faults("A=:PRIMT 1:B=2)"),
            [(22, ":"), (2, "PRIMT"), (2, ")")]
        );
        assert_eq!(faults("IFF A THEN PRINT )"), [(2, "IFF"), (2, ")")]);
        assert_eq!(faults("A=1 THEN 10"), [(2, "THEN")]);
    }

    #[test]
    fn unreserved_words_need_no_break() {
        assert_eq!(
            faults(r#"OPEN "F" FOR OUTPUT AS#1:FIELD 1,2ASA$:OPTION BASE1"#),
            []
        );
    }

    #[test]
    fn deep_nesting_is_a_fault() {
        assert_eq!(faults(&format!("A={}1", "(".repeat(1000)))[0].0, 7);
        assert_eq!(faults(&format!("A=1{}", "+1".repeat(1000)))[0].0, 7);
    }
}
