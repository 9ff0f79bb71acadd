//! CHECK, FIX and COMPARE, on the program in memory.

use std::rc::Rc;

use super::document::Doubt;
use super::words::misuse;
use super::{Answer, Repl};
use crate::app::comparing::{Printed, paper};
use crate::app::findings::{counted, report, tally};
use crate::app::report::{Excerpt, Report};
use crate::listing::Reading;
use crate::tools::check::{Diagnostic, diagnose, fixed_program};
use crate::tools::compare;

impl Repl {
    fn faults(&self) -> Vec<Diagnostic> {
        diagnose(&Reading::of(self.machine.program()), &self.machine.settings)
    }

    pub(super) fn check(&mut self) -> Answer {
        let faults = self.faults();
        let placed = |it: &Diagnostic| (it.entry.number, report(it, None, &self.codepage));
        let mut reports: Vec<_> = faults.iter().map(placed).collect();
        for (number, line) in self.machine.program().lines() {
            let doubts = self.document.doubts.iter();
            let doubts = doubts.filter(|doubt| Rc::ptr_eq(&doubt.line, line));
            reports.extend(doubts.map(|doubt| (Some(number), self.doubted(number, doubt))));
        }
        reports.sort_by_key(|&(number, _)| number);
        let shown = |(_, report): &(_, Report)| report.render(self.output.colour) + "\n";
        let mut text = reports.iter().map(shown).collect::<String>() + &tally(&faults, "FIX");
        if let doubts @ 1.. = reports.len() - faults.len() {
            text += &format!("; the scan leaves {}", counted(doubts, "doubt"));
        }
        self.page(&text);
        Ok(())
    }

    fn doubted(&self, number: u16, doubt: &Doubt) -> Report {
        let reading = |rival: &Vec<u8>| match &rival[..] {
            b"" => "nothing".into(),
            b" " => "a blank".into(),
            _ => format!("`{}`", self.codepage.decode(rival)),
        };
        let rivals = Vec::from_iter(doubt.rivals.iter().map(reading)).join(" or ");
        let (subject, span) = match doubt.column {
            0 => ("the line number", 0..0),
            column => ("it", column - 1..column),
        };
        Report {
            severity: miette::Severity::Advice,
            code: Some("doubt".into()),
            message: format!("on the page, {}", doubt.reason),
            help: (!rivals.is_empty()).then(|| format!("{subject} may be {rivals}")),
            excerpt: Some(Excerpt::new(
                Some(number),
                doubt.line.text(),
                span.into(),
                &self.codepage,
            )),
        }
    }

    pub(super) fn fix(&mut self) -> Answer {
        let fixed = fixed_program(self.machine.program());
        let state = if fixed == *self.machine.program() {
            "Nothing is safe to repair"
        } else {
            let before = self.change(|program| *program = fixed);
            self.show_change(&before, usize::MAX);
            "After the repairs"
        };
        self.output
            .say(&format!("{state}: {}", tally(&self.faults(), "FIX")));
        Ok(())
    }

    /// `names` are in quotes, with commas between them.
    pub(super) fn compare(&mut self, names: &str) -> Answer {
        let mut between = names.split('"').step_by(2);
        if !between.all(|text| ["", ","].contains(&text.trim())) {
            return Err(misuse("COMPARE"));
        }
        let paths = names
            .split('"')
            .skip(1)
            .step_by(2)
            .map(|it| self.source(it));
        let printed = Printed::of(paths.collect());
        let mut comparison =
            printed.compare("the program", self.machine.program(), &self.codepage)?;
        comparison.hide_same();
        self.page(&compare::text(&comparison, paper()));
        Ok(())
    }
}
