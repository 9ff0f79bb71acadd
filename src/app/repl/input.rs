//! Where the prompt's lines come from: a person at a terminal, or a pipe.
//! A program reads from the same place, so each key goes to whichever of the two reads next.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use textwrap::core::display_width;

use super::line_editor::{EditorResult, LineEditor};
use super::output::PromptOutput;
use crate::devices::host::{Clock, Console, Interruption, KeyRequest, Poll, Throttle, Wait};
use crate::devices::keyboard::{Key, Keystroke};
use crate::devices::screen::{Picture, Screen};
use crate::hosts::terminal::{Terminal, while_reading, window_size};
use crate::hosts::{Pipe, Signals, Stdout};
use crate::language::codepage::Codepage;
use crate::language::syntax::Dialect;
use crate::runtime::Machine;

const PAGER_PROMPT: &str = " Space: next page   Enter: next line   Q: stop ";

pub enum PromptInput {
    Terminal(Box<TerminalInput>),
    Pipe(Rc<RefCell<Pipe<Stdout>>>),
}

impl PromptInput {
    /// The console for programs.
    pub fn console(&self) -> Box<dyn Console> {
        match self {
            PromptInput::Terminal(input) => Box::new(Rc::clone(&input.terminal)),
            PromptInput::Pipe(pipe) => Box::new(Rc::clone(pipe)),
        }
    }

    /// `prefill` is the text that the line starts with. It is dropped if keys were typed ahead.
    pub fn read(
        &mut self,
        prompt: &str,
        prefill: &str,
        output: &PromptOutput,
    ) -> Result<String, Interruption> {
        match self {
            PromptInput::Terminal(input) => input.read(prompt, prefill, output),
            PromptInput::Pipe(pipe) => pipe.borrow_mut().line(),
        }
    }

    /// Sets the folder in which Tab completes file names, and the texts that the function keys type.
    pub fn prepare(&mut self, folder: PathBuf, key_texts: [String; 10]) {
        if let PromptInput::Terminal(input) = self {
            input.editor.prepare(folder, key_texts);
        }
    }

    pub fn set_dialect(&mut self, dialect: &'static Dialect) {
        if let PromptInput::Terminal(input) = self {
            input.editor.dialect = dialect;
        }
    }

    /// Prints text. On a terminal it waits for a key after each screenful.
    pub fn page(&mut self, text: &str, output: &PromptOutput) {
        match self {
            PromptInput::Terminal(input) if input.typed_ahead.is_empty() => {
                input.page(text, output)
            }
            _ => text
                .split_terminator('\n')
                .for_each(|row| output.print_row(row)),
        }
    }

    /// `None` on Break, or at the end of input. On a pipe, a line's first character is the key.
    pub fn ask_for_key(&mut self, question: &str) -> Option<char> {
        match self {
            PromptInput::Terminal(input) => (input.typed_ahead.pop_front()).or_else(|| {
                let mut terminal = input.terminal.borrow_mut();
                let key = terminal.ask_for_key(question);
                input.typed_ahead.extend(terminal.take_typed_ahead());
                key
            }),
            PromptInput::Pipe(pipe) => Some(
                pipe.borrow_mut()
                    .line()
                    .ok()?
                    .chars()
                    .next()
                    .unwrap_or('\r'),
            ),
        }
    }

    /// Does nothing on a pipe.
    pub fn show_picture(&self, picture: &Picture) {
        if let PromptInput::Terminal(input) = self {
            // The next attempt to read a key gets the same error.
            let _ = input.terminal.borrow_mut().show_picture(picture);
        }
    }

    /// Draws nothing on the terminal until the program changes `screen` or waits for a key.
    pub fn defer_drawing(&self, screen: &dyn Screen) {
        if let PromptInput::Terminal(input) = self {
            input.terminal.borrow_mut().suppress_drawing(screen);
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, PromptInput::Terminal(_))
    }

    /// False once the terminal's window has been closed.
    pub fn is_attended(&self) -> bool {
        !self.is_interactive() || io::stdout().is_terminal()
    }

    /// Whether more input follows the last line without a pause, as in a paste. A pipe always counts as such.
    pub fn has_pending_input(&self) -> bool {
        match self {
            PromptInput::Terminal(input) => !input.typed_ahead.is_empty(),
            PromptInput::Pipe(_) => true,
        }
    }

    /// The next few rows, if they have already arrived. For a pipe this is `None`, since a script may
    /// well have commands between its numbered lines.
    pub fn rows_ahead(&self) -> Option<Vec<String>> {
        const MAX_KEYS: usize = 2048;
        let PromptInput::Terminal(input) = self else {
            return None;
        };
        let text: String = input.typed_ahead.iter().take(MAX_KEYS).collect();
        Some(text.split(['\r', '\n']).map(Into::into).collect())
    }

    /// Hands the keyboard and the display to the program while `run` runs, and then takes them back.
    pub fn with_program_io<T>(
        &mut self,
        machine: &mut Machine,
        run: impl FnOnce(&mut Machine) -> T,
    ) -> T {
        if let PromptInput::Terminal(input) = self {
            input
                .terminal
                .borrow_mut()
                .type_ahead(input.typed_ahead.drain(..));
        }
        let result = run(machine);
        match self {
            PromptInput::Terminal(input) => input.reclaim_terminal(
                &machine.devices.keyboard.take_typed_ahead(),
                &mut *machine.devices.screen,
            ),
            PromptInput::Pipe(_) => {
                machine.devices.screen.fresh_line();
                let _ = machine
                    .devices
                    .host
                    .console
                    .show(&mut *machine.devices.screen, true);
            }
        }
        result
    }
}

pub struct TerminalInput {
    terminal: Rc<RefCell<Terminal>>,
    editor: LineEditor,
    signals: Signals,
    codepage: Codepage,
    /// Keys that have been read, but not used.
    typed_ahead: VecDeque<char>,
}

impl TerminalInput {
    pub fn new(
        terminal: Terminal,
        state: Option<&Path>,
        codepage: Codepage,
        signals: Signals,
        colour: bool,
        dialect: &'static Dialect,
    ) -> io::Result<TerminalInput> {
        Ok(TerminalInput {
            terminal: Rc::new(RefCell::new(terminal)),
            editor: LineEditor::new(state.map(|folder| folder.join("history")), colour, dialect)?,
            signals,
            codepage,
            typed_ahead: VecDeque::new(),
        })
    }

    fn read(
        &mut self,
        prompt: &str,
        prefill: &str,
        output: &PromptOutput,
    ) -> Result<String, Interruption> {
        let mut line = String::new();
        while let Some(key) = self.typed_ahead.pop_front() {
            match key {
                '\r' | '\n' => {
                    output.print_basic(&format!("{prompt}{line}"));
                    return Ok(line);
                }
                '\x03' => return Err(Interruption::Break),
                '\x04' if line.is_empty() => return Err(Interruption::EndOfInput),
                '\x08' => drop(line.pop()),
                _ if key == '\t' || !key.is_control() => line.push(key),
                _ => {}
            }
        }
        let prefill = if line.is_empty() { prefill } else { &line };
        match while_reading(&self.signals, || self.editor.read(prompt, prefill)) {
            EditorResult::Line(line, keys) => {
                self.editor.remember(&line);
                // A leading line feed is the second half of the CR LF that ended the line.
                let keys = keys.strip_prefix('\n').unwrap_or(&keys);
                self.typed_ahead.extend(keys.replace("\r\n", "\r").chars());
                Ok(line)
            }
            EditorResult::Cancelled => Err(Interruption::Break),
            EditorResult::EndOfInput => self.signals.check().and(Err(Interruption::EndOfInput)),
        }
    }

    fn page(&mut self, text: &str, output: &PromptOutput) {
        let size = window_size();
        // Two rows are reserved: for the pager's prompt, or at the end for `Ok` and the cursor.
        let page_height = size.rows.saturating_sub(2).max(1);
        let mut rows_left = page_height;
        for row in text.split_terminator('\n') {
            let height = display_width(row)
                .div_ceil(size.columns)
                .clamp(1, page_height);
            if height > rows_left {
                rows_left = match self.terminal.borrow_mut().ask_for_key(PAGER_PROMPT) {
                    Some(' ') => page_height,
                    Some('\r') => height,
                    Some(key) if key.is_ascii_graphic() && !"qQ".contains(key) => {
                        self.typed_ahead.push_back(key);
                        break;
                    }
                    _ => break,
                };
            }
            rows_left -= height;
            output.print_row(row);
        }
        self.typed_ahead
            .extend(self.terminal.borrow_mut().take_typed_ahead());
    }

    fn reclaim_terminal(&mut self, unread_keys: &[Key], screen: &mut dyn Screen) {
        let mut terminal = self.terminal.borrow_mut();
        let _ = terminal.release_to_prompt(screen);
        let character = |key: &Key| match *key {
            Key::Char(byte @ ..128) => Some(char::from(byte)),
            Key::Char(byte) => Some(self.codepage.glyph(byte)),
            Key::Extended(_) => None,
        };
        self.typed_ahead = unread_keys.iter().filter_map(character).collect();
        self.typed_ahead.extend(terminal.take_typed_ahead());
    }
}

impl<T: Console> Console for Rc<RefCell<T>> {
    fn show(&mut self, screen: &mut dyn Screen, now: bool) -> Result<(), Interruption> {
        self.borrow_mut().show(screen, now)
    }

    fn before_clear(&mut self, screen: &mut dyn Screen) -> Result<(), Interruption> {
        self.borrow_mut().before_clear(screen)
    }

    fn key(&mut self) -> Result<Option<Keystroke>, Interruption> {
        self.borrow_mut().key()
    }

    fn want_releases(&mut self) {
        self.borrow_mut().want_releases();
    }

    fn has_key_releases(&self) -> bool {
        self.borrow().has_key_releases()
    }

    fn throttle(&self) -> Throttle {
        self.borrow().throttle()
    }

    fn ask(&mut self, asking: KeyRequest) -> Result<(), Interruption> {
        self.borrow_mut().ask(asking)
    }

    fn poll(
        &mut self,
        poll: &Poll<'_>,
        clock: &mut dyn Clock,
    ) -> Result<Option<Wait>, Interruption> {
        self.borrow_mut().poll(poll, clock)
    }

    fn wait(&mut self, wait: Wait) {
        self.borrow_mut().wait(wait);
    }

    fn is_live(&self) -> bool {
        self.borrow().is_live()
    }

    fn is_redirected(&self) -> bool {
        self.borrow().is_redirected()
    }
}
