//! Entering program lines: typed, pasted, or numbered by AUTO.

use std::mem;
use std::rc::Rc;

use super::words::is_whole_command;
use super::{Repl, report};
use crate::app::report::tell;
use crate::language::error::Code;
use crate::language::limits;
use crate::language::program::Line;
use crate::language::syntax::upper_case;
use crate::listing::{self, Entry, Paste, Repair, RepairKind};
use crate::pc::host::Interruption;
use crate::runtime::{Ending, Failure};

impl Repl {
    /// Stores the listing that starts at a row, and gives the first row that is no part of it.
    pub(super) fn take_listing(&mut self, mut row: String) -> Result<Option<String>, Interruption> {
        let mut paste = Paste::new(is_whole_command);
        let rest = loop {
            if paste.is_full_before(&row) {
                self.enter(&paste.finish());
            }
            if !paste.take(&row, || self.lines.rows_ahead()) {
                break Ok(Some(row));
            } else if !self.lines.is_flowing() {
                break Ok(None);
            }
            match self.lines.read("", "", &self.output) {
                Ok(next) => row = next,
                Err(interruption) => break Err(interruption),
            }
        };
        self.enter(&paste.finish());
        rest
    }

    fn enter(&mut self, rows: &str) {
        if rows.is_empty() {
            return;
        }
        let mut reading = match listing::read_pasted(rows, &self.codepage, self.machine.program()) {
            Ok(reading) => reading,
            Err(error) => return report(&error),
        };
        for refusal in reading.repairs.iter().filter_map(Repair::refusal) {
            report(&refusal);
        }
        // At the prompt, typing a line again is the way to change it.
        let is_guess = |repair: &Repair| {
            !matches!(
                repair.kind,
                RepairKind::Repeated(_) | RepairKind::Refused(_)
            )
        };
        reading.repairs.retain(is_guess);
        for note in reading.notes() {
            tell(note);
        }
        let mut replaced = Vec::new();
        for Entry { number, line, .. } in reading.entries {
            let Some(number) = number else { continue };
            let old = self.machine.program().get(number).cloned();
            self.store(number, line.text());
            if old.is_some() || self.machine.program().get(number).is_some() {
                replaced.push((number, old));
            }
            // A paste is one change, but on a pipe every line comes without a pause.
            if !self.lines.is_live() {
                self.history.add(mem::take(&mut replaced), None);
            }
        }
        self.history.add(replaced, None);
    }

    /// A number alone deletes. A line with a fault is stored all the same, to be mended.
    fn store(&mut self, number: u16, text: &[u8]) {
        if text.trim_ascii().is_empty() {
            if self.machine.program().get(number).is_none() {
                let cause = format!("there is no line {number} to delete");
                return report(&Code::UNDEFINED_LINE.because(cause));
            }
            self.machine.mend(|program| program.remove(number..=number));
            return;
        }
        let line = Rc::new(Line::new(&upper_case(text)));
        self.machine.mend(|program| program.share(number, &line));
        self.machine.set_current_line(number);
        if let Some(fault) = line.parsed().faults.first() {
            self.announce(&Ending::Failed(Failure {
                error: fault.error(),
                number: Some(number),
                span: fault.span,
                line: Rc::clone(&line),
            }));
        }
    }

    /// An empty line ends it, as Ctrl-C does. A star warns that the number is in use.
    pub(super) fn auto(&mut self, first: u16, step: u16) {
        for number in (first..=limits::LAST_LINE_NUMBER).step_by(step.into()) {
            let mark = if self.machine.program().get(number).is_some() {
                '*'
            } else {
                ' '
            };
            match self.next_line(&format!("{number}{mark}"), "") {
                Ok(text) if !text.trim().is_empty() => self.enter(&format!("{number} {text}")),
                _ => return,
            }
        }
    }
}
