//! The `Ok` prompt.

mod colouring;
mod completion;
mod direct;
mod document;
mod editor;
mod entry;
mod files;
mod lines;
mod output;
mod recovery;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::{io, mem};

use crate::app::outcome::{self, Message};
use crate::app::report::{Report, tell, wants_colour};
use crate::hosts::terminal::Terminal;
use crate::hosts::{Pipe, Signals, Stdout, state, stdin_script};
use crate::language::codepage::Codepage;
use crate::language::error::{Code, Error};
use crate::language::program::{Line, Program};
use crate::language::syntax::upper_case;
use crate::pc::host::{Console, Interruption};
use crate::runtime::{Ending, Failure, Machine};
use document::Document;
use lines::{Keyboard, Lines};
use output::Output;
use recovery::Recovery;

pub struct Repl {
    machine: Machine,
    lines: Lines,
    output: Output,
    codepage: Codepage,
    signals: Signals,
    document: Document,
    /// The program as it was last loaded or saved.
    saved: Program,
    /// The program as it was when the recovery file was last brought up to date.
    copied: Program,
    recovery: Recovery,
    /// The line that the next prompt offers for editing.
    offer: String,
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
            saved: Program::default(),
            copied: Program::default(),
            recovery: Recovery::default(),
            offer: String::new(),
        })
    }

    /// Serves the prompt until SYSTEM, the end of input or a signal, and gives the machine back.
    pub fn serve(mut self) -> (Ending, Machine) {
        if self.lines.is_live() {
            self.greet();
        }
        self.output.ok();
        let ending = loop {
            match self.turn() {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(ending)) => break ending,
                Err(Interruption::Break) if self.lines.is_live() => {}
                Err(Interruption::EndOfInput) => break Ending::Finished,
                Err(interruption) => break Ending::Interrupted(interruption, None),
            }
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
        let Some(command) = command.filter(|command| !command.trim().is_empty()) else {
            return Ok(ControlFlow::Continue(()));
        };
        match self.run_command(&command) {
            Ok(ending @ Ending::System) => return Ok(ControlFlow::Break(ending)),
            Ok(Ending::Interrupted(cause, line)) if cause != Interruption::Break => {
                return Ok(ControlFlow::Break(Ending::Interrupted(cause, line)));
            }
            Ok(ending) => self.conclude(&ending),
            Err(error) => report(&error),
        }
        if self.offer.is_empty() && !self.output.ok() {
            self.signals.check()?;
            return Err(Interruption::OutputClosed);
        }
        Ok(ControlFlow::Continue(()))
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
            self.lines.complete_in(self.machine.host.disk.folder());
        }
        self.lines.read(prompt, offer, &self.output)
    }

    fn conclude(&mut self, ending: &Ending) {
        self.announce(ending);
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

    fn shown(&self, number: u16, line: &Line) -> String {
        self.codepage
            .decode(&Line::new(&upper_case(line.text())).numbered(number))
    }
}

fn report(error: &Error) {
    Report::from(error).show();
}
