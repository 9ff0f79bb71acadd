//! BREAK, WATCH, STEP and OVER, and what a halt shows.

use std::mem;

use super::words::misuse;
use super::{Answer, Repl};
use crate::app::comparing::paper;
use crate::app::report::{Report, tell};
use crate::hosts::{TextConsole, drive};
use crate::language::codepage::lacks;
use crate::language::error::{Code, Error};
use crate::language::syntax::{Sink, StatementKind, parse, upper_case};
use crate::runtime::{Ending, Spot};
use crate::tools::debugger::{Cause, Change, Condition, Debugger, Stride, Watch};
use crate::tools::xref::Xref;

impl Repl {
    pub fn debug_with(&mut self, debugger: Debugger, breakpoints: &[u16]) -> Answer {
        self.debugger = debugger;
        let mut lines = breakpoints.iter();
        lines.try_for_each(|&line| self.break_at(line, None))
    }

    pub(super) fn set_breakpoint(&mut self, text: &str) -> Answer {
        if text.is_empty() {
            return self.show_stops();
        }
        let digits = text.find(|it: char| !it.is_ascii_digit());
        let (line, rest) = text.split_at(digits.unwrap_or(text.len()));
        let condition = match &upper_case(&self.encoded(rest.trim_start())?)[..] {
            [] => None,
            [b'I', b'F', test @ ..] => Some(Condition::new(test.trim_ascii())?),
            _ => return Err(misuse("BREAK")),
        };
        self.break_at(line.parse().map_err(|_| misuse("BREAK"))?, condition)
    }

    fn break_at(&mut self, line: u16, condition: Option<Condition>) -> Answer {
        if self.machine.program().get(line).is_none() {
            let cause = format!("there is no line {line} to stop at");
            return Err(Code::UNDEFINED_LINE.because(cause).into());
        }
        self.debugger.breakpoints.insert(line, condition);
        Ok(())
    }

    pub(super) fn remove_breakpoints(&mut self, line: &str) -> Answer {
        match line.parse() {
            Ok(line) if self.debugger.breakpoints.remove(&line).is_some() => {}
            Ok(line) => return Err(not_set(format!("line {line} has no breakpoint"))),
            Err(_) => self.debugger.breakpoints.clear(),
        }
        Ok(())
    }

    pub(super) fn set_watch(&mut self, text: &str) -> Answer {
        if text.is_empty() {
            return self.show_stops();
        }
        let watch = self.watch(text)?;
        self.debugger.watches.retain(|old| old.name != watch.name);
        self.debugger.watches.push(watch);
        Ok(())
    }

    pub(super) fn remove_watches(&mut self, text: &str) -> Answer {
        if text.is_empty() {
            self.debugger.watches.clear();
            return Ok(());
        }
        let Watch { name, .. } = self.watch(text)?;
        match self.debugger.watches.iter().position(|it| it.name == name) {
            Some(index) => drop(self.debugger.watches.remove(index)),
            None => return Err(not_set(format!("{name} is not watched"))),
        }
        Ok(())
    }

    /// A name that the program has only for an array means that.
    fn watch(&mut self, text: &str) -> Answer<Watch> {
        let xref = Xref::of(self.machine.program());
        let names = Vec::from_iter(xref.find(text).map(|(name, _)| name));
        if names.is_empty() {
            tell(format!("The program has no {text}"));
        }
        let is_array = !names.is_empty() && names.iter().all(|name| name.ends_with("()"));
        let ending = if is_array && !text.contains('(') {
            "()"
        } else {
            ""
        };
        Ok(Watch::new(
            &self.encoded(&format!("{text}{ending}"))?,
            &mut self.machine,
        )?)
    }

    /// As the commands that would set them.
    fn show_stops(&mut self) -> Answer {
        let mut text = String::new();
        for (line, condition) in &self.debugger.breakpoints {
            let test = |it: &Condition| format!(" IF {}", self.codepage.decode(&it.text));
            let test = condition.as_ref().map(test).unwrap_or_default();
            text += &format!("BREAK {line}{test}\n");
        }
        for watch in &self.debugger.watches {
            text += &format!("WATCH {}\n", watch.name);
        }
        self.page_or(text, "No breakpoint or watch is set".into())
    }

    pub(super) fn forget_stops(&mut self) {
        let breakpoints = mem::take(&mut self.debugger.breakpoints);
        if breakpoints.len() + mem::take(&mut self.debugger.watches).len() > 0 {
            tell("The breakpoints and watches have gone with their program");
        }
    }

    fn encoded(&self, text: &str) -> Result<Vec<u8>, Error> {
        let foreign = |it| Code::SYNTAX.because(lacks(self.codepage.number(), it));
        let byte = |it| self.codepage.encode(it).ok_or_else(|| foreign(it));
        text.chars().map(byte).collect()
    }

    pub(super) fn step(&mut self) -> Answer<Ending> {
        self.go(Stride::Statement)
    }

    pub(super) fn step_over(&mut self) -> Answer<Ending> {
        let _ = self.machine.continuation();
        self.go(Stride::Over(self.machine.depth()))
    }

    /// Where no run has stopped, it starts one, unless that would clear variables.
    fn go(&mut self, stride: Stride) -> Answer<Ending> {
        match self.machine.continuation() {
            Ok(_) => self.execute(b"CONT", Some(stride)).inspect(|ending| {
                if matches!(ending, Ending::Finished) {
                    tell("The program has ended");
                }
            }),
            Err(error) if self.machine.is_halted() => Err(error.into()),
            Err(_) if self.machine.shapes().next().is_none() => {
                self.execute(b"RUN", Some(Stride::Nothing))
            }
            Err(error) => {
                let advice = "no run has stopped; set a BREAK and RUN, or CLEAR and STEP";
                Err(error.code.because(advice).into())
            }
        }
    }

    /// A step does not draw it again just for being the next.
    pub(super) fn bring_back_screen(&mut self, is_shown: bool) {
        let can_go_on = self.machine.continuation().is_ok() && self.machine.is_halted();
        if let Some(screen) = self.halted_screen.as_ref().filter(|_| can_go_on) {
            self.machine.screen.bring_back(screen);
            if !is_shown {
                self.lines.hold_back(&self.machine.screen);
            }
        }
    }

    /// At a halt, a row that only prints is a look: it sees the program's screen, and leaves no trace.
    pub(super) fn print_at_halt(&mut self, text: &[u8]) -> Option<Ending> {
        let parsed = parse(text);
        let prints = |kind: &StatementKind| matches!(kind, StatementKind::Print(Sink::Screen, _));
        let is_look = parsed.statements.iter().all(|it| prints(&it.kind)) && !parsed.reads_keys;
        let machine = &mut self.machine;
        let halted = self.halted_screen.as_ref();
        let halted = halted.filter(|_| is_look && machine.is_halted())?;
        let (screen, console) = (
            machine.screen.clone(),
            TextConsole::new("", self.codepage.clone()),
        );
        let printed = console.output.clone();
        let console = mem::replace(&mut machine.host.console, Box::new(console));
        machine.screen.bring_back(halted);
        machine.screen.is_frozen = true;
        machine.start_direct(text);
        let ending = machine.glance(|machine| drive(machine, None));
        (machine.screen, machine.host.console) = (screen, console);
        self.page(&printed.take());
        Some(ending)
    }

    pub(super) fn announce_halt(&mut self) {
        let upcoming = self.machine.continuation().ok().flatten();
        let mut changer = None;
        for cause in self.debugger.take_causes() {
            match cause {
                Cause::Breakpoint => {}
                Cause::BadCondition(line, error) => {
                    let message = format!("{error} in the condition of BREAK {line}");
                    Report::error(message).with_help(error.hint()).show();
                }
                Cause::Change(change, by) => {
                    let Change { name, old, new } = &*change;
                    let (old, new, line) = (self.written(old), self.written(new), by.number);
                    tell(format!("{name} changed from {old} to {new} in {line}"));
                    changer = Some(by);
                }
            }
        }
        changer.iter().for_each(|spot| self.show_spot(spot));
        match upcoming {
            Some(spot) => {
                tell(format!("Break in {}", spot.number));
                self.show_spot(&spot);
            }
            None => tell("Break at the end of the program"),
        }
    }

    /// The whole line, cut into rows that fit, with marks under the statement.
    fn show_spot(&self, spot: &Spot) {
        let line = self
            .shown(spot.number, &spot.line)
            .replace(['\t', '\n'], " ");
        let (text, span) = (spot.line.text(), spot.statement().span.range());
        let length = |bytes| self.codepage.decode(&upper_case(bytes)).chars().count();
        let start = line.chars().count() - length(&text[span.start..]);
        let marks = " ".repeat(start) + &"^".repeat(length(&text[span]).max(1));
        let width = paper().width.unwrap_or(usize::MAX).max(2) - 1;
        let (line, marks) = (Vec::from_iter(line.chars()), Vec::from_iter(marks.chars()));
        let mut marks = marks.chunks(width);
        for row in line.chunks(width) {
            tell(String::from_iter(row));
            if let Some(marks) = marks.next().filter(|marks| marks.contains(&'^')) {
                tell(String::from_iter(marks));
            }
        }
    }
}

fn not_set(message: String) -> Box<Report> {
    let help = "BREAK alone lists what is set";
    Report::error(message).with_help(help).into()
}
