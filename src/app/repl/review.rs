//! REVIEW, which steps through the doubts of a scan.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use super::{CommandResult, Repl};
use crate::app::diagnostics::pluralise;
use crate::app::doubts::{ScanDoubt, in_program};
use crate::app::report::{Report, print_note};
use crate::language::limits;
use crate::language::program::Program;

const KEYS: &str = "Enter: right  T: type it  E: edit the line  Space: skip  B: back  Q: stop";

/// Everything that a decision changes, so that B can restore it.
#[derive(Clone)]
struct Snapshot {
    program: Program,
    doubts: Vec<ScanDoubt>,
    /// How many doubts have been skipped. They stay at the start of the queue.
    skipped: usize,
}

enum Answer {
    Right,
    Replace(Vec<u8>),
    EditLine,
    Skip,
    Back,
    Stop,
}

impl Repl {
    /// `rbasic review`. Returns whether the work is done, which for a picture it is not until the user saves it.
    pub fn review_file(&mut self, path: &Path) -> CommandResult<bool> {
        let had_doubts = !self.queue().is_empty();
        self.review()?;
        let is_text = self.document.layout.iter().any(|row| row.number.is_some());
        if is_text && had_doubts {
            self.save_to(path, None)?;
            print_note(format!("saved {}", path.display()));
        }
        Ok(is_text)
    }

    pub(super) fn review(&mut self) -> CommandResult {
        if self.queue().is_empty() {
            self.output.print_trimmed("There are no doubts. They come with a picture of a page, or from `rbasic recover -o`");
            return Ok(());
        }
        let (mut skipped, mut earlier) = (0, Vec::<Snapshot>::new());
        while let Some(&(number, at)) = self.queue().get(skipped) {
            let before = Snapshot {
                program: self.session.machine.program().clone(),
                doubts: self.document.doubts.clone(),
                skipped,
            };
            let heading = format!("{} to go", self.queue().len() - skipped);
            self.show_doubt(number, at, &heading);
            let outcome = match self.ask_about(at) {
                Ok(Answer::Stop) => break,
                Ok(Answer::Back) => {
                    if let Some(snapshot) = earlier.pop() {
                        self.edit_with_undo(|program| *program = snapshot.program);
                        (self.document.doubts, skipped) = (snapshot.doubts, snapshot.skipped);
                    }
                    continue;
                }
                Ok(Answer::Skip) => {
                    skipped += 1;
                    Ok(())
                }
                Ok(Answer::Right) => self.decide(number, at, None, skipped),
                Ok(Answer::Replace(text)) => self.decide(number, at, Some(&text), skipped),
                Ok(Answer::EditLine) => self.retype_line(number),
                Err(report) => Err(report),
            };
            match outcome {
                Ok(()) => earlier.push(before),
                Err(report) => print_note(report.message),
            }
        }
        self.output.print_trimmed(&match self.queue().len() {
            0 => "\nNo doubts are left".into(),
            left => format!("\n{} left for later", pluralise(left, "doubt")),
        });
        Ok(())
    }

    fn queue(&self) -> Vec<(u16, usize)> {
        in_program(&self.document.doubts, self.session.machine.program())
    }

    fn show_doubt(&mut self, number: u16, at: usize, heading: &str) {
        let doubt = &self.document.doubts[at];
        self.output
            .print_row(&format!("\nLine {number}, {heading}: {}", doubt.reason));
        if let Some(strip) = &doubt.strip {
            self.input.show_picture(strip);
        }
        let text = doubt.line.numbered(number);
        let start = text.len() - doubt.line.text().len();
        let marked = match doubt.column {
            0 => 0..number.to_string().len(),
            column => start + column - 1..start + column,
        };
        self.output
            .print_marked(&self.codepage.decode(&text), marked);
    }

    fn ask_about(&mut self, at: usize) -> CommandResult<Answer> {
        let alternatives = self.document.doubts[at].alternatives.clone();
        let offer = |(key, text): (u8, &Vec<u8>)| format!("{key}: {}", self.describe_reading(text));
        let offers = Vec::from_iter((1..).zip(&alternatives).map(offer));
        if !offers.is_empty() {
            let lead = if self.document.doubts[at].is_gap {
                "Just before it may be"
            } else {
                "It may be"
            };
            self.output
                .print_row(&format!("{lead}  {}", offers.join("   ")));
        }
        loop {
            return Ok(
                match self
                    .input
                    .ask_for_key(KEYS)
                    .map(|key| key.to_ascii_lowercase())
                {
                    None | Some('q' | '\x1b') => Answer::Stop,
                    Some('\r') => Answer::Right,
                    Some(' ') => Answer::Skip,
                    Some('b') => Answer::Back,
                    Some('e') => Answer::EditLine,
                    Some('t') => match self.next_line("It is: ", "") {
                        Ok(text) => Answer::Replace(self.encode(&text)?),
                        Err(_) => continue,
                    },
                    Some(key) => match (b'1'..)
                        .zip(&alternatives)
                        .find(|offer| key == char::from(offer.0))
                    {
                        Some((_, text)) => Answer::Replace(text.clone()),
                        None => continue,
                    },
                },
            );
        }
    }

    /// Resolves a doubt, and offers the same decision for the later ones about the same shape.
    fn decide(
        &mut self,
        number: u16,
        at: usize,
        text: Option<&[u8]>,
        skipped: usize,
    ) -> CommandResult {
        let shape = self.document.doubts[at].shape;
        self.resolve(number, at, text)?;
        let twins = |repl: &Repl| {
            let is_twin = |&(_, at): &(u16, usize)| {
                shape.is_some() && repl.document.doubts[at].shape == shape
            };
            Vec::from_iter(repl.queue().into_iter().skip(skipped).filter(is_twin))
        };
        let found = twins(self);
        if found.is_empty() {
            return Ok(());
        }
        let mut lines = Vec::from_iter(found.iter().map(|twin| twin.0.to_string()));
        lines.dedup();
        let decision = text.map_or("Keep them too".into(), |text| {
            format!("Make them {} too", self.describe_reading(text))
        });
        self.output.print_row(&format!(
            "The same shape has {}, in {} {}. {decision}?",
            pluralise(found.len(), "more doubt"),
            if lines.len() == 1 { "line" } else { "lines" },
            lines.join(", "),
        ));
        if matches!(
            self.input.ask_for_key("Y: yes  N: look at each"),
            Some('y' | 'Y')
        ) {
            while let Some(&(number, at)) = twins(self).first() {
                self.resolve(number, at, text)?;
            }
        }
        Ok(())
    }

    /// Without a text, the present reading is confirmed. The line's other doubts stay open.
    fn resolve(&mut self, number: u16, at: usize, text: Option<&[u8]>) -> CommandResult {
        let doubt = self.document.doubts[at].clone();
        match text {
            None => drop(self.document.doubts.remove(at)),
            Some(digits) if doubt.column == 0 => {
                let new = self.free_line_number(digits)?;
                self.change_line(at, [number, new], 0..0, b"")?;
            }
            Some(text) => {
                let start = doubt.column - 1;
                let end = (start + usize::from(!doubt.is_gap)).min(doubt.line.text().len());
                self.change_line(at, [number, number], start.min(end)..end, text)?;
            }
        }
        Ok(())
    }

    fn free_line_number(&self, digits: &[u8]) -> CommandResult<u16> {
        let digits = self.codepage.decode(digits);
        match digits.trim().parse() {
            Ok(number) if self.session.machine.program().get(number).is_some() => {
                Err(Report::error(format!("there is a line {number} already")).into())
            }
            Ok(number @ ..=limits::LAST_LINE_NUMBER) => Ok(number),
            _ => Err(Report::error(format!("`{digits}` is not a line number")).into()),
        }
    }

    /// The old line keeps its doubts, for UNDO. The new one gets copies of all but the one that is resolved.
    fn change_line(
        &mut self,
        at: usize,
        [old_number, number]: [u16; 2],
        part: Range<usize>,
        text: &[u8],
    ) -> CommandResult {
        let old = Rc::clone(&self.document.doubts[at].line);
        let new = [&old.text()[..part.start], text, &old.text()[part.end..]].concat();
        if new.len() > limits::LINE_LENGTH {
            return Err(Report::error(format!("line {number} would be too long")).into());
        }
        let line = Rc::new(old.with_text(&new));
        let others = self.document.doubts.iter().enumerate();
        let others = others.filter(|(other, doubt)| *other != at && Rc::ptr_eq(&doubt.line, &old));
        let moved = Vec::from_iter(others.map(|(_, doubt)| ScanDoubt {
            line: Rc::clone(&line),
            column: match doubt.column {
                column if column > part.end => column + text.len() - part.len(),
                column => column,
            },
            ..doubt.clone()
        }));
        self.document.doubts.extend(moved);
        // A new number counts as a renumbering, which would carry the resolved doubt over.
        let resolved = self.document.doubts.remove(at);
        self.edit_with_undo(|program| {
            program.remove(old_number..=old_number);
            program.share(number, &line);
        });
        self.document.doubts.push(resolved);
        self.output
            .print_row(self.listing_row(number, &line).trim_end());
        Ok(())
    }

    /// Whatever is entered resolves all the doubts of the line.
    fn retype_line(&mut self, number: u16) -> CommandResult {
        let line = self.session.machine.program().get(number).cloned();
        let text = line
            .map(|line| self.codepage.decode(line.text()))
            .unwrap_or_default();
        if let Ok(typed) = self.next_line(&format!("{number} "), &text) {
            let typed = self.encode(&typed)?;
            let before = self.session.machine.program().clone();
            self.store_line(number, &typed);
            self.record_undo_step(&before, None);
        }
        Ok(())
    }

    pub(super) fn describe_reading(&self, text: &[u8]) -> String {
        match text {
            b"" => "nothing".into(),
            b" " => "a space".into(),
            _ => format!("`{}`", self.codepage.decode(text)),
        }
    }
}
