//! A run that the debugger has halted: showing where, keeping its screen, and STEP and OVER.

use std::mem;

use super::{Answer, Repl};
use crate::app::comparing::paper;
use crate::app::report::{Report, tell};
use crate::hosts::{TextConsole, drive};
use crate::language::syntax::{Sink, StatementKind, parse, upper_case};
use crate::runtime::{Ending, Spot};
use crate::tools::debugger::{Cause, Change, Stride};

impl Repl {
    pub(super) fn step(&mut self) -> Answer<Ending> {
        self.go(Stride::Statement)
    }

    pub(super) fn step_over(&mut self) -> Answer<Ending> {
        self.machine.catch_up();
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
        let machine = &mut self.machine;
        let halted = self.halted_screen.as_ref();
        let halted = halted.filter(|_| machine.is_halted() && only_prints(text))?;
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

fn only_prints(text: &[u8]) -> bool {
    let parsed = parse(text);
    let prints = |kind: &StatementKind| matches!(kind, StatementKind::Print(Sink::Screen, _));
    parsed.statements.iter().all(|it| prints(&it.kind)) && !parsed.reads_keys
}
