//! The `Ok` prompt.

mod colouring;
mod completion;
mod direct;
mod document;
mod editor;
mod entry;
mod files;
mod halts;
mod lines;
mod looking;
mod output;
mod outside_editor;
mod recovery;
mod repairing;
#[cfg(feature = "recover")]
mod scans;
mod searching;
mod stops;
mod undo;
mod words;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::{io, mem};

use crate::app::outcome::{self, Message};
use crate::app::report::{Report, tell, wants_colour};
use crate::hosts::terminal::Terminal;
use crate::hosts::{Pipe, Signals, Stdout, state, stdin_script};
use crate::language::codepage::{Codepage, harmless};
use crate::language::error::{Code, Error};
use crate::language::program::{Line, Program};
use crate::language::syntax::upper_case;
use crate::pc::host::{Console, Interruption};
use crate::pc::screen::Screen;
use crate::runtime::{Ending, Failure, Machine};
use crate::tools::debugger::Debugger;
use document::Document;
use lines::{Keyboard, Lines};
use output::Output;
use recovery::Recovery;
use undo::History;

/// What a command comes to.
type Answer<T = ()> = Result<T, Box<Report>>;

pub struct Repl {
    machine: Machine,
    lines: Lines,
    output: Output,
    codepage: Codepage,
    signals: Signals,
    document: Document,
    /// The program as it was when the recovery file was last brought up to date.
    copied: Program,
    recovery: Recovery,
    /// The line that the next prompt offers for editing.
    offer: String,
    labels_shown: Option<[String; 10]>,
    history: History,
    debugger: Debugger,
    /// The screen as it was when the debugger halted the run.
    halted_screen: Option<Screen>,
}

impl Repl {
    /// Without a terminal it reads a pipe. `build` makes the machine around the console that is given.
    pub fn new(
        terminal: Option<Terminal>,
        codepage: Codepage,
        signals: Signals,
        build: impl FnOnce(Box<dyn Console>) -> Machine,
    ) -> io::Result<Repl> {
        let state = state::folder();
        let colour = terminal.is_some() && wants_colour(&io::stdout());
        let lines = match terminal {
            Some(terminal) => {
                let keyboard = Keyboard::new(
                    terminal,
                    state.as_deref(),
                    codepage.clone(),
                    signals.clone(),
                    colour,
                )?;
                Lines::Typed(Box::new(keyboard))
            }
            None => Lines::Piped(Rc::new(RefCell::new(Pipe::new(
                stdin_script(),
                Stdout::new(signals.clone()),
                codepage.clone(),
                signals.clone(),
            )))),
        };
        Ok(Repl {
            machine: build(lines.console()),
            lines,
            output: Output { colour },
            codepage,
            signals,
            document: Document::default(),
            copied: Program::default(),
            recovery: Recovery::default(),
            offer: String::new(),
            labels_shown: None,
            history: History::default(),
            debugger: Debugger::default(),
            halted_screen: None,
        })
    }

    /// Serves the prompt until SYSTEM, the end of input or a signal, and gives the machine back.
    pub fn serve(mut self, runs_first: bool) -> (Ending, Machine) {
        if self.lines.is_live() {
            self.greet();
        }
        self.history = History::default();
        let mut outcome = match runs_first {
            true => self.carry_out("RUN"),
            false => self.ok(),
        };
        let ending = loop {
            match outcome {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(ending)) => break ending,
                Err(Interruption::Break) if self.lines.is_live() => {}
                Err(Interruption::EndOfInput) => break Ending::Finished,
                Err(interruption) => break Ending::Interrupted(interruption, None),
            }
            outcome = self.turn();
        };
        self.announce(&ending);
        self.machine
            .close_files()
            .unwrap_or_else(|error| report(&error));
        self.put_aside();
        (ending, self.machine)
    }

    fn turn(&mut self) -> Result<ControlFlow<Ending>, Interruption> {
        let offer = mem::take(&mut self.offer);
        let row = self.next_line("", &offer)?;
        // Storing an offered line unchanged would clear the variables for nothing.
        let command = if row == offer {
            None
        } else {
            self.take_listing(row)?
        };
        match command.filter(|command| !command.trim().is_empty()) {
            Some(command) => self.carry_out(&command),
            None => Ok(ControlFlow::Continue(())),
        }
    }

    fn carry_out(&mut self, command: &str) -> Result<ControlFlow<Ending>, Interruption> {
        match self.run_command(command) {
            Ok(ending @ Ending::System) => return Ok(ControlFlow::Break(ending)),
            Ok(Ending::Interrupted(cause, line)) if cause != Interruption::Break => {
                return Ok(ControlFlow::Break(Ending::Interrupted(cause, line)));
            }
            Ok(ending) => self.conclude(&ending),
            Err(report) => report.show(),
        }
        match self.offer.is_empty() {
            true => self.ok(),
            false => Ok(ControlFlow::Continue(())),
        }
    }

    /// After KEY ON, the function keys' labels stand above it whenever they are news.
    fn ok(&mut self) -> Result<ControlFlow<Ending>, Interruption> {
        let is_on = self.lines.is_live() && self.machine.screen.has_key_line();
        let labels = is_on.then(|| self.key_texts());
        if mem::replace(&mut self.labels_shown, labels) != self.labels_shown {
            self.labels_shown
                .iter()
                .for_each(|it| self.output.key_line(it));
        }
        if !self.output.ok() {
            self.signals.check()?;
            return Err(Interruption::OutputClosed);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// What F1 to F10 type. Each ends at its first Enter.
    fn key_texts(&self) -> [String; 10] {
        self.machine.key_labels().map(|label| {
            let mut parts = label.split(|&byte| byte == b'\r');
            let text = self.codepage.decode(parts.next().unwrap_or_default());
            harmless(&text) + parts.next().map_or("", |_| "\r")
        })
    }

    fn greet(&self) {
        let version = env!("CARGO_PKG_VERSION");
        self.output.say(&format!(
            "rbasic {version}. HELP lists the commands, and SYSTEM leaves."
        ));
        for path in recovery::take_untold() {
            tell(format!(
                "An unsaved program from last time is kept in {}",
                path.display()
            ));
        }
    }

    fn next_line(&mut self, prompt: &str, offer: &str) -> Result<String, Interruption> {
        if !self.lines.is_flowing() {
            self.copy_unsaved();
            self.lines
                .prepare(self.machine.host.disk.folder(), self.key_texts());
        }
        self.lines.read(prompt, offer, &self.output)
    }

    fn conclude(&mut self, ending: &Ending) {
        match ending {
            Ending::Halted => self.announce_halt(),
            _ => self.announce(ending),
        }
        if let Ending::Failed(Failure {
            error,
            number: Some(number),
            ..
        }) = ending
            && error.code == Code::SYNTAX
            && self.lines.is_live()
        {
            self.output.ok();
            self.offer_line(*number);
        }
    }

    fn announce(&self, ending: &Ending) {
        match outcome::message(ending, &self.codepage) {
            Message::None => {}
            Message::Plain(line) => tell(line),
            Message::Report(report) => report.show(),
        }
    }

    /// A pipe cannot edit, so there the line is only shown.
    fn offer_line(&mut self, number: u16) {
        let Some(line) = self.machine.program().get(number) else {
            return;
        };
        let shown = self.shown(number, line);
        self.machine.set_current_line(number);
        if self.lines.is_live() {
            self.offer = shown
        } else {
            self.output.listed(&shown)
        }
    }

    /// With its colours and its line end.
    fn listed(&self, number: u16, line: &Line) -> String {
        self.output.styled(&self.shown(number, line)) + "\n"
    }

    fn page(&mut self, text: &str) {
        self.lines.page(text, &self.output);
    }

    fn page_or(&mut self, text: String, if_empty: String) -> Answer {
        self.page(&if text.is_empty() {
            harmless(&if_empty)
        } else {
            text
        });
        Ok(())
    }

    fn shown(&self, number: u16, line: &Line) -> String {
        self.codepage
            .decode(&Line::new(&upper_case(line.text())).numbered(number))
    }
}

fn report(error: &Error) {
    Report::from(error).show();
}
