//! Rows without a line number: direct statements, and what those ask of the prompt.

use std::mem;

use super::document::Document;
use super::{Answer, Repl, words};
use crate::app::report::tell;
use crate::hosts::drive;
use crate::language::error::Code;
use crate::language::program::Program;
use crate::language::syntax::{Keyword, Token, lex};
use crate::listing;
use crate::runtime::{Ending, Machine, Request};
use crate::tools::debugger::Stride;

impl Repl {
    /// Carries out a row that has no line number.
    pub(super) fn run_command(&mut self, row: &str) -> Answer<Ending> {
        match words::split(row) {
            Some((word, rest)) => word.run(self, rest),
            None if ["quit", "exit", "bye"].contains(&row.trim().to_ascii_lowercase().as_str()) => {
                Err(Code::SYNTAX
                    .because("SYSTEM leaves, and so does Ctrl-D")
                    .into())
            }
            None => self.execute(&listing::read_command(row, &self.codepage)?, None),
        }
    }

    pub(super) fn execute(&mut self, text: &[u8], stride: Option<Stride>) -> Answer<Ending> {
        let has = |keywords: &[Keyword]| {
            let is_wanted = |token| keywords.iter().any(|&it| token == Token::Keyword(it));
            lex(text).iter().any(|lexeme| is_wanted(lexeme.token))
        };
        if let Some(ending) = self.print_at_halt(text) {
            return Ok(ending);
        } else if has(&[Keyword::Cont, Keyword::Goto]) {
            self.bring_back_screen(stride.is_none());
        }
        let edits = has(&[Keyword::Delete, Keyword::Renum]);
        let mut ending = self.run(edits, stride, |machine| machine.start_direct(text));
        while let Ending::Request(request) = ending {
            ending = match request {
                Request::Save(name, format) => {
                    self.save(&name, format)?;
                    self.run(edits, None, Machine::go_on)
                }
                Request::Load { path, run: true } => {
                    self.load_named(&path)?;
                    self.run(false, None, Machine::start)
                }
                last => self.meet_request(last).map(|()| Ending::Finished)?,
            };
        }
        Ok(ending)
    }

    /// `edits` says that a change to the program is the user's wish. Any other comes from the
    /// program's own NEW, LOAD or CHAIN, and would take unsaved work with it.
    fn run(
        &mut self,
        edits: bool,
        stride: Option<Stride>,
        start: impl FnOnce(&mut Machine),
    ) -> Ending {
        if self.lines.is_live() {
            self.copy_unsaved();
        }
        let before = self.machine.program().clone();
        // A Ctrl-C during a long LIST was not meant for this run.
        let _ = self.signals.check();
        start(&mut self.machine);
        let ending = self.lines.lend(&mut self.machine, |machine| {
            let ending = drive(machine, self.debugger.watcher(stride));
            // Whoever is hunting a slip wants to mend the line that fails, and try it again.
            let is_in_program = matches!(ending, Ending::Failed(_)) && machine.upcoming().is_some();
            let halts = is_in_program && self.debugger.may_halt();
            if halts {
                machine.halt();
            }
            if halts || matches!(ending, Ending::Halted) {
                self.halted_screen = Some(machine.screen.clone());
            }
            ending
        });
        let notes = self.machine.take_notes().into_iter();
        notes.chain(self.debugger.flush_trace()).for_each(tell);
        if *self.machine.program() != before {
            let displaced = (!edits).then(|| {
                self.put_aside_earlier(&before);
                let mut document = Document::default();
                document.saved = self.machine.program().clone();
                mem::replace(&mut self.document, document)
            });
            self.record(&before, displaced);
        }
        ending
    }

    fn meet_request(&mut self, request: Request) -> Answer {
        match request {
            Request::Auto { first, step } => self.auto(first, step),
            Request::Edit(number) => self.offer_line(number),
            Request::List(range) => {
                let lines = self.machine.program().range(range);
                let rows = lines.map(|(number, line)| self.listed(number, line));
                self.page(&rows.collect::<String>());
            }
            Request::Load { path, .. } => self.load_named(&path)?,
            Request::Merge(name) => self.merge(&name)?,
            Request::New => self.replace(Program::default(), Document::default()),
            Request::Save(name, format) => self.save(&name, format)?,
        }
        Ok(())
    }
}
