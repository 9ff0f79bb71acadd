//! LIST, DELETE, RENUM, EDIT and AUTO.

use std::ops::RangeInclusive;

use super::Machine;
use super::args::Args;
use super::ending::{Ending, Request};
use super::files::Channel;
use super::signal::{Flow, illegal, request};
use crate::language::codepage::CTRL_Z;
use crate::language::program::EVERY_LINE;

/// Unless told otherwise, lines are numbered 10, 20, 30.
const USUAL_STEP: u16 = 10;

impl Machine {
    fn line_operand(&self, args: &Args, index: usize) -> Option<u16> {
        args.line(index)
            .or(args.word(index).map(|_dot| self.current_line))
    }

    pub(super) fn line_range(&self, args: &Args, index: usize) -> RangeInclusive<u16> {
        let first = self
            .line_operand(args, index)
            .unwrap_or(*EVERY_LINE.start());
        first
            ..=self
                .line_operand(args, index + 1)
                .unwrap_or(*EVERY_LINE.end())
    }

    pub(super) fn list(&mut self, args: &Args, to_printer: bool) -> Flow<()> {
        let range = self.line_range(args, 0);
        let channel = match args.optional_string(2) {
            Some(name) => self.device_channel(name)?,
            None if to_printer => Some(Channel::Printer),
            None if self.is_direct() => return request(Request::List(range)),
            None => Some(Channel::Screen),
        };
        let text = self.program.listed_text(range);
        match channel {
            Some(channel) => self.emit(channel, &text)?,
            None => self.write_program(args.string(2), &[&text[..], &[CTRL_Z]].concat())?,
        }
        Err(Ending::Finished.into())
    }

    pub(super) fn delete(&mut self, args: &Args) -> Flow<()> {
        let range = self.line_range(args, 0);
        if !args.has(0) && !args.has(1) || self.program.range(range.clone()).next().is_none() {
            return illegal("DELETE needs a line or a range of lines that exist");
        }
        self.change_and_finish(|program| _ = program.remove(range))
    }

    pub(super) fn renum(&mut self, args: &Args) -> Flow<()> {
        let [first, from, step] = [0, 1, 2].map(|index| self.line_operand(args, index));
        let renumbering = self.program.renumbered(
            first.unwrap_or(USUAL_STEP),
            from.unwrap_or(0),
            step.unwrap_or(USUAL_STEP),
        )?;
        for (target, line) in renumbering.dangling {
            self.screen
                .write(format!("Undefined line {target} in {line}\r").as_bytes());
        }
        self.change_and_finish(|program| *program = renumbering.program)
    }

    pub(super) fn edit_line(&mut self, args: &Args) -> Flow<()> {
        let number = self.line_operand(args, 0).unwrap_or_default();
        self.layout.find(number)?;
        request(Request::Edit(number))
    }

    pub(super) fn auto(&mut self, args: &Args) -> Flow<()> {
        let first = self
            .line_operand(args, 0)
            .unwrap_or(if args.has(1) { 0 } else { USUAL_STEP });
        match args.line(1).unwrap_or(USUAL_STEP) {
            0 => illegal("the step must be 1 or more"),
            step => request(Request::Auto { first, step }),
        }
    }
}
