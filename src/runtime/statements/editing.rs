//! LIST, DELETE, RENUM, EDIT and AUTO.

use std::ops::RangeInclusive;

use super::files::Channel;
use super::prelude::*;
use crate::language::codepage::CTRL_Z;
use crate::language::program::EVERY_LINE;
use crate::runtime::ending::{Ending, Request};
use crate::runtime::signal::request;

/// Unless told otherwise, lines are numbered 10, 20, 30.
const USUAL_STEP: u16 = 10;

pub fn line_range((has_dash, (first, last)): Lines) -> RangeInclusive<u16> {
    let last = if has_dash { last } else { first };
    first.unwrap_or(*EVERY_LINE.start())..=last.unwrap_or(*EVERY_LINE.end())
}

impl Machine {
    pub(super) fn list(&mut self, lines: Lines, path: Option<Bytes>) -> Flow<()> {
        if let Some((last, _)) = self.program.range(line_range(lines)).last() {
            self.current_line = last;
        }
        if path.is_none() && self.is_direct() {
            return request(Request::List(line_range(lines)));
        }
        let text = self.program.listed_text(line_range(lines));
        match path {
            None => self.emit(Channel::Screen, &text)?,
            Some(path) if let Some(device) = self.device_channel(&path)? => {
                self.emit(device, &text)?
            }
            Some(path) => self.write_program(&path, &[&text[..], &[CTRL_Z]].concat())?,
        }
        Err(Ending::Finished.into())
    }

    pub(super) fn list_on_printer(&mut self, lines: Lines) -> Flow<()> {
        self.emit(
            Channel::Printer,
            &self.program.listed_text(line_range(lines)),
        )?;
        Err(Ending::Finished.into())
    }

    pub(super) fn delete(&mut self, lines: Lines) -> Flow<()> {
        let (range, (_, ends)) = (line_range(lines), lines);
        if ends == (None, None) || self.program.range(range.clone()).next().is_none() {
            return illegal("DELETE needs a line or a range of lines that exist");
        }
        self.change_and_finish(|program| _ = program.remove(range))
    }

    pub(super) fn renum(
        &mut self,
        first: Option<u16>,
        from: Option<u16>,
        step: Option<u16>,
    ) -> Flow<()> {
        let [first, step] = [first, step].map(|number| number.unwrap_or(USUAL_STEP));
        let renumbering = self.program.renumbered(first, from.unwrap_or(0), step)?;
        for (target, line) in renumbering.dangling {
            self.screen
                .write(format!("Undefined line {target} in {line}\r").as_bytes());
        }
        if !self.is_direct() {
            self.forget_stop();
        }
        self.renumber(renumbering.program);
        Err(Ending::Finished.into())
    }

    pub(super) fn edit_line(&mut self, line: u16) -> Flow<()> {
        self.positions.find(line)?;
        request(Request::Edit(line))
    }

    pub(super) fn auto(&mut self, first: Option<u16>, step: Option<u16>) -> Flow<()> {
        let first = first.unwrap_or(if step.is_some() { 0 } else { USUAL_STEP });
        match step.unwrap_or(USUAL_STEP) {
            0 => illegal("the step must be 1 or more"),
            step => request(Request::Auto { first, step }),
        }
    }
}
