//! Where the prompt's lines come from: a person at a terminal, or a pipe.
//! A program reads from the same place, so each key goes to whoever asks next.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use textwrap::core::display_width;

use super::editor::{Edited, Editor};
use super::output::Output;
use crate::hosts::terminal::{Terminal, while_reading, window_size};
use crate::hosts::{Pipe, Signals, Stdout};
use crate::language::codepage::Codepage;
use crate::pc::host::{Asking, Clock, Console, Interruption, Poll, Throttle, Wait};
use crate::pc::keyboard::{Key, Stroke};
use crate::pc::screen::Screen;
use crate::runtime::Machine;

const MORE: &str = " Space: next page   Enter: next line   Q: stop ";

pub enum Lines {
    Typed(Box<Keyboard>),
    Piped(Rc<RefCell<Pipe<Stdout>>>),
}

impl Lines {
    /// The console for programs.
    pub fn console(&self) -> Box<dyn Console> {
        match self {
            Lines::Typed(keyboard) => Box::new(Rc::clone(&keyboard.terminal)),
            Lines::Piped(pipe) => Box::new(Rc::clone(pipe)),
        }
    }

    /// `offer` is text to start from. It gives way to keys that were typed ahead.
    pub fn read(
        &mut self,
        prompt: &str,
        offer: &str,
        output: &Output,
    ) -> Result<String, Interruption> {
        match self {
            Lines::Typed(keyboard) => keyboard.read(prompt, offer, output),
            Lines::Piped(pipe) => pipe.borrow_mut().line(),
        }
    }

    /// Sets the folder whose file names Tab offers, and what the function keys type.
    pub fn prepare(&mut self, folder: PathBuf, key_texts: [String; 10]) {
        if let Lines::Typed(keyboard) = self {
            keyboard.editor.prepare(folder, key_texts);
        }
    }

    /// Prints a text, and on a terminal waits after each window of it.
    pub fn page(&mut self, text: &str, output: &Output) {
        match self {
            Lines::Typed(keyboard) if keyboard.ahead.is_empty() => keyboard.page(text, output),
            _ => text.split_terminator('\n').for_each(|row| output.row(row)),
        }
    }

    /// Leaves the terminal as it is for as long as the screen stays so, and no key is wanted.
    pub fn hold_back(&self, screen: &Screen) {
        if let Lines::Typed(keyboard) = self {
            keyboard.terminal.borrow_mut().hold_back(screen);
        }
    }

    pub fn is_live(&self) -> bool {
        matches!(self, Lines::Typed(_))
    }

    /// False once the terminal's window has been closed.
    pub fn is_attended(&self) -> bool {
        !self.is_live() || io::stdout().is_terminal()
    }

    /// Whether more follows the last line without a pause, as in a paste.
    pub fn is_flowing(&self) -> bool {
        match self {
            Lines::Typed(keyboard) => !keyboard.ahead.is_empty(),
            Lines::Piped(_) => true,
        }
    }

    /// The next few rows, if they are here already. A script may well have commands between its
    /// numbered lines, so a pipe shows none.
    pub fn rows_ahead(&self) -> Option<Vec<String>> {
        const KEYS: usize = 2048;
        let Lines::Typed(keyboard) = self else {
            return None;
        };
        let text: String = keyboard.ahead.iter().take(KEYS).collect();
        Some(text.split(['\r', '\n']).map(Into::into).collect())
    }

    /// Lets a program have the keys and the display, and takes them back.
    pub fn lend<T>(&mut self, machine: &mut Machine, run: impl FnOnce(&mut Machine) -> T) -> T {
        if let Lines::Typed(keyboard) = self {
            keyboard
                .terminal
                .borrow_mut()
                .type_ahead(keyboard.ahead.drain(..));
        }
        let outcome = run(machine);
        match self {
            Lines::Typed(keyboard) => {
                keyboard.take_back(&machine.take_typed_ahead(), &mut machine.screen)
            }
            Lines::Piped(_) => {
                machine.screen.fresh_line();
                let _ = machine.host.console.show(&mut machine.screen, true);
            }
        }
        outcome
    }
}

pub struct Keyboard {
    terminal: Rc<RefCell<Terminal>>,
    editor: Editor,
    signals: Signals,
    codepage: Codepage,
    /// Keys that have been read, but not used.
    ahead: VecDeque<char>,
}

impl Keyboard {
    pub fn new(
        terminal: Terminal,
        state: Option<&Path>,
        codepage: Codepage,
        signals: Signals,
        colour: bool,
    ) -> io::Result<Keyboard> {
        Ok(Keyboard {
            terminal: Rc::new(RefCell::new(terminal)),
            editor: Editor::new(state.map(|folder| folder.join("history")), colour)?,
            signals,
            codepage,
            ahead: VecDeque::new(),
        })
    }

    fn read(&mut self, prompt: &str, offer: &str, output: &Output) -> Result<String, Interruption> {
        let mut line = String::new();
        while let Some(key) = self.ahead.pop_front() {
            match key {
                '\r' | '\n' => {
                    output.listed(&format!("{prompt}{line}"));
                    return Ok(line);
                }
                '\x03' => return Err(Interruption::Break),
                '\x04' if line.is_empty() => return Err(Interruption::EndOfInput),
                '\x08' => drop(line.pop()),
                _ if key == '\t' || !key.is_control() => line.push(key),
                _ => {}
            }
        }
        let offer = if line.is_empty() { offer } else { &line };
        match while_reading(&self.signals, || self.editor.read(prompt, offer)) {
            Edited::Line(line, keys) => {
                self.editor.remember(&line);
                // A line feed here is the second half of the line's own end.
                let keys = keys.strip_prefix('\n').unwrap_or(&keys);
                self.ahead.extend(keys.replace("\r\n", "\r").chars());
                Ok(line)
            }
            Edited::Cancelled => Err(Interruption::Break),
            Edited::Ended => self.signals.check().and(Err(Interruption::EndOfInput)),
        }
    }

    fn page(&mut self, text: &str, output: &Output) {
        let size = window_size();
        // The last row is for the question, or else the last two for `Ok` and the cursor.
        let window = size.rows.saturating_sub(2).max(1);
        let mut room = window;
        for row in text.split_terminator('\n') {
            let height = display_width(row).div_ceil(size.columns).clamp(1, window);
            if height > room {
                room = match self.terminal.borrow_mut().ask_for_key(MORE) {
                    Some(' ') => window,
                    Some('\r') => height,
                    Some(key) if key.is_ascii_graphic() && !"qQ".contains(key) => {
                        self.ahead.push_back(key);
                        break;
                    }
                    _ => break,
                };
            }
            room -= height;
            output.row(row);
        }
        self.ahead
            .extend(self.terminal.borrow_mut().take_typed_ahead());
    }

    fn take_back(&mut self, left: &[Key], screen: &mut Screen) {
        let mut terminal = self.terminal.borrow_mut();
        let _ = terminal.step_aside(screen);
        let character = |key: &Key| match *key {
            Key::Char(byte @ ..128) => Some(char::from(byte)),
            Key::Char(byte) => Some(self.codepage.glyph(byte)),
            Key::Extended(_) => None,
        };
        self.ahead = left.iter().filter_map(character).collect();
        self.ahead.extend(terminal.take_typed_ahead());
    }
}

impl<T: Console> Console for Rc<RefCell<T>> {
    fn show(&mut self, screen: &mut Screen, now: bool) -> Result<(), Interruption> {
        self.borrow_mut().show(screen, now)
    }

    fn before_clear(&mut self, screen: &mut Screen) -> Result<(), Interruption> {
        self.borrow_mut().before_clear(screen)
    }

    fn key(&mut self) -> Result<Option<Stroke>, Interruption> {
        self.borrow_mut().key()
    }

    fn want_releases(&mut self) {
        self.borrow_mut().want_releases();
    }

    fn throttle(&self) -> Throttle {
        self.borrow().throttle()
    }

    fn ask(&mut self, asking: Asking) -> Result<(), Interruption> {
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
