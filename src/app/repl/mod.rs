//! The `Ok` prompt.

mod breakpoints;
mod commands;
mod completion;
mod direct;
mod document;
mod external_editor;
mod files;
mod highlighting;
mod input;
mod inspecting;
mod line_editor;
mod line_entry;
mod output;
mod repairing;
mod replacing;
mod review;
#[cfg(feature = "recover")]
mod scans;
mod searching;
mod stepping;
mod undo;

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::{io, mem};

use crate::app::outcome;
use crate::app::report::{Report, print_note, wants_colour};
use crate::app::session::Session;
use crate::devices::host::{Console, Interruption};
use crate::devices::screen::Screen;
use crate::hosts::storage::recovery::{self, RecoveryFile};
use crate::hosts::storage::state;
use crate::hosts::terminal::Terminal;
use crate::hosts::{Pipe, Signals, Stdout, stdin_script};
use crate::language::codepage::{Codepage, harmless};
use crate::language::error::{Code, Error};
use crate::language::program::{Line, Program};
use crate::language::syntax::Dialect;
use crate::runtime::{Ending, Failure, Model, Settings};
use crate::tools::debugger::Debugger;
use document::Document;
use input::{PromptInput, TerminalInput};
use output::PromptOutput;
use undo::UndoHistory;

/// The result of a command at the prompt.
type CommandResult<T = ()> = Result<T, Box<Report>>;

pub struct Repl {
    session: Session,
    input: PromptInput,
    output: PromptOutput,
    codepage: Codepage,
    /// From `--machine`. Without it, LOAD tells the machine from the file.
    chosen_model: Option<&'static Model>,
    signals: Signals,
    document: Document,
    /// The program as it was when the recovery file was last brought up to date.
    last_autosaved: Program,
    recovery: RecoveryFile,
    /// The text that the next prompt starts with, for the user to edit.
    prefill: String,
    labels_shown: Option<[String; 10]>,
    history: UndoHistory,
    debugger: Debugger,
    /// The screen as it was when the debugger halted the run.
    halted_screen: Option<Box<dyn Screen>>,
}

impl Repl {
    /// Without a terminal, the prompt reads from a pipe. `new_session` gets the console that programs must use.
    pub fn new(
        terminal: Option<Terminal>,
        settings: &Settings,
        chosen_model: Option<&'static Model>,
        signals: Signals,
        new_session: impl FnOnce(Box<dyn Console>) -> Session,
    ) -> io::Result<Repl> {
        let (codepage, dialect) = (settings.codepage.clone(), settings.model.dialect);
        let state = state::folder().ok();
        let colour = terminal.is_some() && wants_colour(&io::stdout());
        let input = match terminal {
            Some(terminal) => {
                let terminal_input = TerminalInput::new(
                    terminal,
                    state.as_deref(),
                    codepage.clone(),
                    signals.clone(),
                    colour,
                    dialect,
                )?;
                PromptInput::Terminal(Box::new(terminal_input))
            }
            None => PromptInput::Pipe(Rc::new(RefCell::new(Pipe::new(
                stdin_script(),
                Stdout::new(signals.clone()),
                codepage.clone(),
                signals.clone(),
            )))),
        };
        Ok(Repl {
            session: new_session(input.console()),
            input,
            output: PromptOutput { colour, dialect },
            codepage,
            chosen_model,
            signals,
            document: Document::empty(dialect),
            last_autosaved: Program::new(dialect),
            recovery: RecoveryFile::default(),
            prefill: String::new(),
            labels_shown: None,
            history: UndoHistory::default(),
            debugger: Debugger::default(),
            halted_screen: None,
        })
    }

    /// Reads and runs commands until SYSTEM, the end of input or a signal, and returns the session.
    pub fn run_prompt(mut self, runs_first: bool) -> (Ending, Session) {
        if self.input.is_interactive() {
            self.print_greeting();
        }
        self.history = UndoHistory::default();
        let mut flow = match runs_first {
            true => self.run_and_report("RUN"),
            false => self.print_ok(),
        };
        let ending = loop {
            match flow {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(ending)) => break ending,
                Err(Interruption::Break) if self.input.is_interactive() => {}
                Err(Interruption::EndOfInput) => break Ending::Finished,
                Err(interruption) => break Ending::Interrupted(interruption, None),
            }
            flow = self.read_and_run();
        };
        self.report_ending(&ending);
        self.session
            .close()
            .unwrap_or_else(|error| print_error(&error));
        self.session
            .machine
            .take_notes()
            .into_iter()
            .for_each(print_note);
        self.preserve_unsaved();
        (ending, self.session)
    }

    fn dialect(&self) -> &'static Dialect {
        self.session.machine.program().dialect()
    }

    /// Returns the model that was in use.
    fn switch_model(&mut self, model: &'static Model) -> &'static Model {
        let old = self.session.machine.settings.model;
        if old.name != model.name {
            self.session.machine.switch_model(model);
            self.output.dialect = model.dialect;
            self.input.set_dialect(model.dialect);
        }
        old
    }

    fn read_and_run(&mut self) -> Result<ControlFlow<Ending>, Interruption> {
        let prefill = mem::take(&mut self.prefill);
        let row = self.next_line("", &prefill)?;
        // A prefilled line that was not edited is ignored, since storing it would needlessly clear the variables.
        let command = if row == prefill {
            None
        } else {
            self.store_listing(row)?
        };
        match command.filter(|command| !command.trim().is_empty()) {
            Some(command) => self.run_and_report(&command),
            None => Ok(ControlFlow::Continue(())),
        }
    }

    fn run_and_report(&mut self, command: &str) -> Result<ControlFlow<Ending>, Interruption> {
        match self.run_command(command) {
            Ok(ending @ Ending::System) => return Ok(ControlFlow::Break(ending)),
            Ok(Ending::Interrupted(cause, line)) if cause != Interruption::Break => {
                return Ok(ControlFlow::Break(Ending::Interrupted(cause, line)));
            }
            Ok(ending) => self.finish_run(&ending),
            Err(failure) => failure.show(),
        }
        match self.prefill.is_empty() {
            true => self.print_ok(),
            false => Ok(ControlFlow::Continue(())),
        }
    }

    /// Prints `Ok`. After KEY ON, the function keys' labels are printed above it if they have changed.
    fn print_ok(&mut self) -> Result<ControlFlow<Ending>, Interruption> {
        let is_on =
            self.input.is_interactive() && self.session.machine.devices.screen.has_key_line();
        let labels = is_on.then(|| self.key_texts());
        if mem::replace(&mut self.labels_shown, labels) != self.labels_shown {
            self.labels_shown
                .iter()
                .for_each(|it| self.output.print_key_labels(it));
        }
        if !self.output.print_ok() {
            self.signals.check()?;
            return Err(Interruption::OutputClosed);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The texts that F1 to F10 type, each cut off after its first Enter.
    fn key_texts(&self) -> [String; 10] {
        self.session.machine.computer.key_labels().map(|label| {
            let mut parts = label.split(|&byte| byte == b'\r');
            let text = self.codepage.decode(parts.next().unwrap_or_default());
            harmless(&text) + parts.next().map_or("", |_| "\r")
        })
    }

    fn print_greeting(&self) {
        let version = env!("CARGO_PKG_VERSION");
        self.output.print_trimmed(&format!(
            "rbasic {version}. HELP lists the commands, and SYSTEM exits."
        ));
        for path in recovery::take_unannounced() {
            print_note(format!(
                "An unsaved program from last time is kept in {}",
                path.display()
            ));
        }
    }

    fn next_line(&mut self, prompt: &str, prefill: &str) -> Result<String, Interruption> {
        if !self.input.has_pending_input() {
            self.autosave();
            self.input.prepare(
                self.session.machine.devices.host.disk.folder(),
                self.key_texts(),
            );
        }
        self.input.read(prompt, prefill, &self.output)
    }

    /// Reports how a run ended. On a terminal, a line with a syntax error is opened for editing, as in GW-BASIC.
    fn finish_run(&mut self, ending: &Ending) {
        match ending {
            Ending::Halted => self.report_halt(),
            _ => self.report_ending(ending),
        }
        if let Ending::Failed(Failure {
            error,
            number: Some(number),
            ..
        }) = ending
            && error.code == Code::SYNTAX
            && self.input.is_interactive()
        {
            self.output.print_ok();
            self.edit_line(*number);
        }
    }

    fn report_ending(&self, ending: &Ending) {
        outcome::message(ending, &self.session, None).show();
    }

    /// Opens a line for editing at the next prompt. On a pipe that is impossible, so the line is only printed.
    fn edit_line(&mut self, number: u16) {
        let Some(line) = self.session.machine.program().get(number) else {
            return;
        };
        let text = self.line_text(number, line);
        self.session.machine.interpreter.current_line = number;
        if self.input.is_interactive() {
            self.prefill = text
        } else {
            self.output.print_basic(&text)
        }
    }

    /// A line as LIST prints it: highlighted, and ending in a newline.
    fn listing_row(&self, number: u16, line: &Line) -> String {
        self.output.styled(&self.line_text(number, line)) + "\n"
    }

    fn page(&mut self, text: &str) {
        self.input.page(text, &self.output);
    }

    /// Pages `text`, or `if_empty` if there is no text.
    fn page_or(&mut self, text: String, if_empty: String) -> CommandResult {
        self.page(&if text.is_empty() {
            harmless(&if_empty)
        } else {
            text
        });
        Ok(())
    }

    fn line_text(&self, number: u16, line: &Line) -> String {
        self.codepage.decode(&line.upper_case().numbered(number))
    }
}

fn print_error(error: &Error) {
    Report::from(error).show();
}
