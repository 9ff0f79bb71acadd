//! CHECK, FIX and COMPARE, on the program in memory.

use super::commands::usage_error;
use super::{CommandResult, Repl};
use crate::app::comparing::{PrintedListing, stdout_layout};
use crate::app::diagnostics::{pluralise, reports, summary_line};
use crate::app::doubts::{ScanDoubt, in_program};
use crate::app::report::{Excerpt, Report};
use crate::listing::SourceFile;
use crate::tools::check::{Diagnostic, diagnose, fixed_program};
use crate::tools::compare;

impl Repl {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        diagnose(
            &SourceFile::of(self.session.machine.program()),
            &self.session.machine.settings,
        )
    }

    pub(super) fn check(&mut self) -> CommandResult {
        let diagnostics = self.diagnostics();
        let mut reports = reports(&diagnostics, None, &self.codepage);
        let faults = reports.len();
        let doubts = &self.document.doubts;
        let open = in_program(doubts, self.session.machine.program()).into_iter();
        reports.extend(
            open.map(|(number, at)| (Some(number), self.doubt_report(number, &doubts[at]))),
        );
        reports.sort_by_key(|&(number, _)| number);
        let render = |(_, report): &(_, Report)| report.render(self.output.colour) + "\n";
        let mut text =
            reports.iter().map(render).collect::<String>() + &summary_line(&diagnostics, "FIX");
        if let doubts @ 1.. = reports.len() - faults {
            text += &format!("; the scan has {}", pluralise(doubts, "doubt"));
        }
        self.page(&text);
        Ok(())
    }

    fn doubt_report(&self, number: u16, doubt: &ScanDoubt) -> Report {
        let describe = |text: &Vec<u8>| self.describe_reading(text);
        let alternatives = Vec::from_iter(doubt.alternatives.iter().map(describe)).join(" or ");
        let (subject, span) = match doubt.column {
            0 => ("the line number", 0..0),
            column => ("it", column - 1..column),
        };
        Report {
            severity: miette::Severity::Advice,
            code: Some("doubt".into()),
            message: format!("on the page, {}", doubt.reason),
            help: (!alternatives.is_empty()).then(|| format!("{subject} may be {alternatives}")),
            excerpt: Some(Excerpt::new(
                Some(number),
                doubt.line.text(),
                span.into(),
                &self.codepage,
            )),
        }
    }

    pub(super) fn fix(&mut self) -> CommandResult {
        let fixed = fixed_program(self.session.machine.program());
        let heading = if fixed == *self.session.machine.program() {
            "Nothing is safe to repair"
        } else {
            let before = self.edit_with_undo(|program| *program = fixed);
            self.show_diff(&before, usize::MAX);
            "After the repairs"
        };
        self.output.print_trimmed(&format!(
            "{heading}: {}",
            summary_line(&self.diagnostics(), "FIX")
        ));
        Ok(())
    }

    /// `names` is a list of quoted file names, separated by commas.
    pub(super) fn compare(&mut self, names: &str) -> CommandResult {
        let mut between = names.split('"').step_by(2);
        if !between.all(|text| ["", ","].contains(&text.trim())) {
            return Err(usage_error("COMPARE"));
        }
        let paths = names
            .split('"')
            .skip(1)
            .step_by(2)
            .map(|it| self.path_to_read(it));
        let printed = PrintedListing::new(paths.collect());
        let mut diff = printed.compare(
            "the program",
            self.session.machine.program(),
            &self.codepage,
        )?;
        diff.hide_same();
        self.page(&compare::text(&diff, stdout_layout()));
        Ok(())
    }
}
