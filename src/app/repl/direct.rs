//! Rows without a line number: HELP, direct statements, and what those ask of the prompt.

use super::Repl;
use super::document::Document;
use crate::app::help;
use crate::app::report::tell;
use crate::hosts::drive;
use crate::language::error::{Code, Result};
use crate::language::program::Program;
use crate::language::syntax::{Keyword, Token, lex};
use crate::listing;
use crate::runtime::{Ending, Machine, Request};

impl Repl {
    /// Carries out a row that has no line number.
    pub(super) fn run_command(&mut self, row: &str) -> Result<Ending> {
        match help_topic(row) {
            Some(word) => self.help(word).map(|()| Ending::Finished),
            None if ["quit", "exit", "bye"].contains(&row.trim().to_ascii_lowercase().as_str()) => {
                Err(Code::SYNTAX.because("SYSTEM leaves, and so does Ctrl-D"))
            }
            None => self.execute(&listing::read_command(row, &self.codepage)?),
        }
    }

    fn help(&self, word: &str) -> Result<()> {
        let text = if word.is_empty() {
            Some(help::overview())
        } else {
            help::topic(word).or_else(|| help::topic(word.split(' ').next()?))
        };
        let unknown = || {
            Code::SYNTAX.because(format!(
                "HELP knows nothing of {word}; HELP alone lists the keywords"
            ))
        };
        self.output.say(&text.ok_or_else(unknown)?);
        Ok(())
    }

    fn execute(&mut self, text: &[u8]) -> Result<Ending> {
        let edits = |token| matches!(token, Token::Keyword(Keyword::Delete | Keyword::Renum));
        let edits = lex(text).iter().any(|lexeme| edits(lexeme.token));
        let mut ending = self.run(edits, |machine| machine.start_direct(text));
        while let Ending::Request(request) = ending {
            ending = match request {
                Request::Save(name, format) => {
                    self.save(&name, format)?;
                    self.run(edits, Machine::go_on)
                }
                Request::Load { path, run: true } => {
                    self.load_named(&path)?;
                    self.run(false, Machine::start)
                }
                last => self.meet_request(last).map(|()| Ending::Finished)?,
            };
        }
        Ok(ending)
    }

    /// `edits` says that a change to the program is the user's wish. Any other comes from the
    /// program's own NEW, LOAD or CHAIN, and would take unsaved work with it.
    fn run(&mut self, edits: bool, start: impl FnOnce(&mut Machine)) -> Ending {
        if self.lines.is_live() {
            self.copy_unsaved();
        }
        let before = self.machine.program().clone();
        // A Ctrl-C during a long LIST was not meant for this run.
        let _ = self.signals.check();
        start(&mut self.machine);
        let ending = self.lines.lend(&mut self.machine, drive);
        for note in self.machine.take_notes() {
            tell(note);
        }
        if !edits && *self.machine.program() != before {
            self.put_aside_earlier(&before);
            (self.document, self.saved) = (Document::default(), self.machine.program().clone());
        }
        ending
    }

    fn meet_request(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Auto { first, step } => self.auto(first, step),
            Request::Edit(number) => self.offer_line(number),
            Request::List(range) => {
                for (number, line) in self.machine.program().range(range) {
                    self.output.listed(&self.shown(number, line));
                }
            }
            Request::Load { path, .. } => self.load_named(&path)?,
            Request::Merge(name) => self.merge(&name)?,
            Request::New => self.replace(Program::default(), Document::default()),
            Request::Save(name, format) => self.save(&name, format)?,
        }
        Ok(())
    }
}

/// The word after HELP, which may be empty. HELP is not reserved, so `HELP=1` is an assignment.
pub fn help_topic(row: &str) -> Option<&str> {
    let row = row.trim();
    let (word, topic) = row.split_once(' ').unwrap_or((row, ""));
    let assigns = topic.contains('=') && topic.trim().len() > 2;
    (word.eq_ignore_ascii_case("HELP") && !assigns).then(|| topic.trim())
}
