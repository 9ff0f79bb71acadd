//! The line editor at the prompt, which is rustyline.
//!
//! rustyline reads ahead into a buffer of its own, where a program's INPUT would never find the
//! keys. So Enter does not accept a line here. It starts a recording of the keys that follow, and
//! makes the terminal report the end of input as soon as there are no more.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::DefaultHistory;
use rustyline::{
    Cmd, ColorMode, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext,
    EventHandler, KeyCode, KeyEvent, Modifiers, Movement, RepeatCount,
};

use super::colouring::coloured;
use super::completion::complete;
use crate::hosts::terminal::end_reads_after;

const HISTORY_LENGTH: usize = 1000;

pub enum Edited {
    /// A line, and the keys that came right behind it.
    Line(String, String),
    Cancelled,
    Ended,
}

pub struct Editor {
    rustyline: rustyline::Editor<Assistant, DefaultHistory>,
    recorder: Recorder,
    history: Option<PathBuf>,
}

impl Editor {
    pub fn new(history: Option<PathBuf>, colour: bool) -> io::Result<Editor> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .color_mode(if colour {
                ColorMode::Enabled
            } else {
                ColorMode::Disabled
            })
            // A paste then takes the same way whether or not the terminal can mark one.
            .bracketed_paste(false)
            .max_history_size(HISTORY_LENGTH);
        let rustyline = config.and_then(|config| rustyline::Editor::with_config(config.build()));
        let mut rustyline = rustyline.map_err(io::Error::other)?;
        let recorder = Recorder::default();
        if cfg!(unix) {
            rustyline.bind_sequence(
                Event::Any,
                EventHandler::Conditional(Box::new(recorder.clone())),
            );
        }
        // History is a comfort: the prompt works without it.
        let _ = history.as_ref().map(|path| rustyline.load_history(path));
        Ok(Editor {
            rustyline,
            recorder,
            history,
        })
    }

    /// `offer` is the text to start from.
    pub fn read(&mut self, prompt: &str, offer: &str) -> Edited {
        let outcome = self.rustyline.readline_with_initial(prompt, (offer, ""));
        match (self.recorder.take(), outcome) {
            (Some((line, keys)), _) => Edited::Line(line, keys),
            (None, Ok(line)) => Edited::Line(line, String::new()),
            (None, Err(ReadlineError::Interrupted)) => Edited::Cancelled,
            // A byte that is not UTF-8.
            (None, Err(ReadlineError::Io(error))) if error.kind() == io::ErrorKind::InvalidData => {
                Edited::Cancelled
            }
            (None, Err(_)) => Edited::Ended,
        }
    }

    pub fn complete_in(&mut self, folder: PathBuf) {
        self.rustyline.set_helper(Some(Assistant { folder }));
    }

    pub fn remember(&mut self, line: &str) {
        let _ = self.rustyline.add_history_entry(line);
        let _ = self
            .history
            .as_ref()
            .map(|path| self.rustyline.append_history(path));
    }
}

/// From Enter on, the line and the keys after it.
#[derive(Clone, Default)]
struct Recorder(Arc<Mutex<Option<(String, String)>>>);

impl Recorder {
    fn take(&self) -> Option<(String, String)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl ConditionalEventHandler for Recorder {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        let mut recording = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = *event.get(0)?;
        match (&mut *recording, character(key)) {
            (Some((_, keys)), typed) => {
                if keys.is_empty() {
                    // This is a paste, which may come in several parts.
                    end_reads_after(1);
                }
                keys.extend(typed);
                Some(Cmd::Noop)
            }
            (None, Some('\r' | '\n')) => {
                *recording = Some((context.line().into(), String::new()));
                end_reads_after(0);
                Some(Cmd::Move(Movement::EndOfBuffer))
            }
            (None, _) => (key.0 == KeyCode::BracketedPasteStart).then_some(Cmd::Noop),
        }
    }
}

fn character(key: KeyEvent) -> Option<char> {
    match key {
        KeyEvent(KeyCode::Char(letter @ 'A'..='Z'), Modifiers::CTRL) => {
            Some((letter as u8 & 31).into())
        }
        KeyEvent(KeyCode::Char(character), Modifiers::NONE) => Some(character),
        KeyEvent(KeyCode::Enter, _) => Some('\r'),
        KeyEvent(KeyCode::Tab, _) => Some('\t'),
        KeyEvent(KeyCode::Backspace, _) => Some('\x08'),
        _ => None,
    }
}

struct Assistant {
    folder: PathBuf,
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(complete(&line[..at], &self.folder))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        coloured(line).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

impl rustyline::validate::Validator for Assistant {}

impl rustyline::Helper for Assistant {}
