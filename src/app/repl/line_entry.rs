//! Entering program lines: typed, pasted, or numbered by AUTO.

use std::mem;
use std::rc::Rc;

use super::commands::is_whole_command;
use super::{Repl, print_error};
use crate::app::report::print_note;
use crate::devices::host::Interruption;
use crate::language::error::Code;
use crate::language::limits;
use crate::language::program::Line;
use crate::listing::{self, Paste, Repair, RepairKind, SourceLine};
use crate::runtime::{Ending, Failure};

impl Repl {
    /// Stores the program lines that start at `row`, reading on through a paste. Returns the first row that
    /// is not part of them, which is a command.
    pub(super) fn store_listing(
        &mut self,
        mut row: String,
    ) -> Result<Option<String>, Interruption> {
        let mut paste = Paste::new(is_whole_command, self.dialect());
        let rest = loop {
            if paste.is_full_before(&row) {
                self.store_rows(&paste.finish());
            }
            if !paste.take(&row, || self.input.rows_ahead()) {
                break Ok(Some(row));
            } else if !self.input.has_pending_input() {
                break Ok(None);
            }
            match self.input.read("", "", &self.output) {
                Ok(next) => row = next,
                Err(interruption) => break Err(interruption),
            }
        };
        self.store_rows(&paste.finish());
        rest
    }

    fn store_rows(&mut self, rows: &str) {
        if rows.is_empty() {
            return;
        }
        let mut source =
            match listing::read_pasted(rows, &self.codepage, self.session.machine.program()) {
                Ok(source) => source,
                Err(error) => return print_error(&error),
            };
        for error in source.repairs.iter().filter_map(Repair::limit_error) {
            print_error(&error);
        }
        // A repeated number gets no note, since retyping a line is how it is changed at the prompt.
        let needs_note = |repair: &Repair| {
            !matches!(
                repair.kind,
                RepairKind::Repeated(_) | RepairKind::OverLimit(_)
            )
        };
        source.repairs.retain(needs_note);
        for note in source.notes() {
            print_note(note);
        }
        self.document.add_foreign(&source.entries);
        let mut replaced = Vec::new();
        for SourceLine { number, line, .. } in source.entries {
            let Some(number) = number else { continue };
            let old = self.session.machine.program().get(number).cloned();
            self.store_line(number, line.text());
            if old.is_some() || self.session.machine.program().get(number).is_some() {
                replaced.push((number, old));
            }
            // A paste is one undo step. All input on a pipe looks like one paste, so there each line is a step.
            if !self.input.is_interactive() {
                self.history.add(mem::take(&mut replaced), None);
            }
        }
        self.history.add(replaced, None);
    }

    /// Empty text deletes the line. A line with a syntax error is reported but still stored, so that it can be edited.
    pub(super) fn store_line(&mut self, number: u16, text: &[u8]) {
        if text.trim_ascii().is_empty() {
            if self.session.machine.program().get(number).is_none() {
                let cause = format!("there is no line {number} to delete");
                return print_error(&Code::UNDEFINED_LINE.because(cause));
            }
            self.session
                .machine
                .live_edit(|program| program.remove(number..=number));
            return;
        }
        let line = Rc::new(Line::new(text, self.dialect()).upper_case());
        self.session
            .machine
            .live_edit(|program| program.share(number, &line));
        self.session.machine.interpreter.current_line = number;
        if let Some(syntax_error) = line.parsed().errors.first() {
            self.report_ending(&Ending::Failed(Failure {
                error: syntax_error.to_error(),
                number: Some(number),
                span: syntax_error.span,
                line: Rc::clone(&line),
            }));
        }
    }

    /// AUTO. An empty line or Ctrl-C ends it. An asterisk warns that the line number is in use.
    pub(super) fn auto(&mut self, first: u16, step: u16) {
        for number in (first..=limits::LAST_LINE_NUMBER).step_by(step.into()) {
            let mark = if self.session.machine.program().get(number).is_some() {
                '*'
            } else {
                ' '
            };
            match self.next_line(&format!("{number}{mark}"), "") {
                Ok(text) if !text.trim().is_empty() => self.store_rows(&format!("{number} {text}")),
                _ => return,
            }
        }
    }
}
