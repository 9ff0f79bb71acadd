//! A person at a terminal. Output runs inline until the program treats the screen as a grid.

mod colours;
#[cfg(unix)]
mod decoder;
mod fitting;
mod full_screen;
mod graphics;
mod grid;
mod inline;
mod keyboard;
mod keys;
mod mosaic;
mod phrases;
mod releases;
mod window;
mod writer;

use std::time::{Duration, Instant};
use std::{io, mem, thread};

use crossterm::event::KeyCode;
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

pub use colours::is_colour_refused;
pub use graphics::Graphics;
pub use window::{end_reads_after, is_usable, size as window_size, while_reading};

use super::signals::Signals;
use super::watching::{FRAME, Frames, Idleness};
use crate::language::codepage::Codepage;
use crate::pc::host::{Clock, Console, Interruption, Poll, Throttle, Wait};
use crate::pc::keyboard::Stroke;
use crate::pc::screen::Screen;
use colours::Depth;
use full_screen::FullScreen;
use inline::Inline;
use keyboard::Keyboard;
use keys::key_for;
use releases::Releases;
use window::Size;
use writer::Writer;

/// How often a busy program's keys are fetched.
const KEY_INTERVAL: Duration = Duration::from_millis(4);
/// How soon a waiting program notices that the window has been resized.
const PATIENCE: Duration = Duration::from_millis(100);
/// How long a terminal is given to say what it can show. A later reply still counts.
const REPLY_TIME: Duration = Duration::from_millis(700);
/// Inline output cannot be dropped. Past this many bytes the program waits for the terminal.
const BACKLOG: usize = 1 << 16;

pub struct Terminal {
    codepage: Codepage,
    depth: Depth,
    graphics: Graphics,
    has_asked: bool,
    signals: Signals,
    keyboard: Keyboard,
    releases: Releases,
    has_asked_for_releases: bool,
    /// Whether the terminal has been told to report them.
    reports_releases: bool,
    writer: Writer,
    /// What has yet to go to the writer.
    out: String,
    inline: Inline,
    full_screen: Option<FullScreen>,
    /// The screen's revision when the prompt last took over. A picture returns once that changes.
    left_at: u64,
    /// The revision of a screen that is not worth drawing again.
    held_back: Option<u64>,
    size: Size,
    is_raw: bool,
    frames: Frames,
    next_keys: Instant,
    next_size: Instant,
    idleness: Idleness,
}

impl Terminal {
    pub fn new(codepage: Codepage, graphics: Graphics, signals: Signals) -> io::Result<Terminal> {
        window::restore_on_panic();
        let (depth, now) = (Depth::detect(), Instant::now());
        Ok(Terminal {
            codepage,
            depth,
            graphics: graphics.unless_multiplexed(),
            has_asked: false,
            signals,
            keyboard: Keyboard::default(),
            releases: Releases::default(),
            has_asked_for_releases: false,
            reports_releases: false,
            writer: Writer::start()?,
            out: String::new(),
            inline: Inline::new(depth),
            full_screen: None,
            left_at: 0,
            held_back: None,
            size: window::size(),
            is_raw: false,
            frames: Frames::default(),
            // A program that ends sooner leaves what was typed ahead to the shell.
            next_keys: now + FRAME,
            next_size: now,
            idleness: Idleness::default(),
        })
    }

    /// Gives the terminal back, with the last screen on show and the cursor on a fresh line below.
    /// It is taken again when next needed.
    fn release(&mut self) -> io::Result<()> {
        if mem::take(&mut self.reports_releases) {
            self.out.push_str(releases::STOP_REPORTING);
        }
        self.inline.finish(&mut self.out);
        if let Some(full_screen) = self.full_screen.take() {
            full_screen.finish(&mut self.out);
        }
        let written = self.flush().and_then(|()| self.writer.wait());
        if mem::take(&mut self.is_raw) {
            disable_raw_mode()?;
        }
        written
    }

    /// Lets the prompt have the terminal. What runs next starts inline again.
    pub fn step_aside(&mut self, screen: &mut Screen) -> io::Result<()> {
        screen.start_afresh();
        (self.left_at, self.held_back) = (screen.revision(), None);
        self.release()
    }

    /// Draws nothing until the screen changes, or the program waits for a key.
    pub fn hold_back(&mut self, screen: &Screen) {
        self.held_back = Some(screen.revision());
    }

    /// Shows a question of the prompt's until a key comes. Break and signals give none, and the keys
    /// that go down count as Enter and the space bar.
    pub fn ask_for_key(&mut self, question: &str) -> Option<char> {
        self.inline
            .show_notice(Some(question.into()), &mut self.out);
        let mut is_open = self.acquire().and_then(|()| self.flush()).is_ok();
        while is_open && self.keyboard.keys.is_empty() {
            is_open = self.listen(PATIENCE).is_ok()
                && !mem::take(&mut self.keyboard.wants_break)
                && !matches!(self.signals.check(), Err(Interruption::Terminated(_)));
        }
        let _ = self.release();
        match self.keyboard.keys.pop_front()? {
            key if key.code == KeyCode::Down => Some('\r'),
            key if key.code == KeyCode::PageDown => Some(' '),
            key => keys::character(key),
        }
    }

    /// Queues keys that the prompt has read and that belong to a program.
    pub fn type_ahead(&mut self, keys: impl Iterator<Item = char>) {
        keys.for_each(|key| self.keyboard.accept(key_for(key)));
    }

    /// The reverse: the keys that no program has asked for.
    pub fn take_typed_ahead(&mut self) -> impl Iterator<Item = char> {
        (self.keyboard.wants_break, self.keyboard.wants_suspend) = (false, false);
        self.keyboard.keys.drain(..).filter_map(keys::character)
    }

    fn acquire(&mut self) -> io::Result<()> {
        if !mem::replace(&mut self.is_raw, true) {
            enable_raw_mode()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.send(mem::take(&mut self.out))
    }

    fn draw(&mut self, screen: &mut Screen, at_once: bool) -> io::Result<()> {
        self.acquire()?;
        let now = Instant::now();
        if now >= self.next_size {
            self.measure();
        }
        if self.held_back == Some(screen.revision()) {
            return Ok(());
        }
        let has_picture = screen.canvas().is_some() && screen.revision() != self.left_at;
        if has_picture
            && self.graphics == Graphics::Auto
            && !mem::replace(&mut self.has_asked, true)
        {
            self.inquire(graphics::QUESTIONS)?;
        }
        let notice = self.keyboard.lever.notice(now);
        if !screen.is_addressed() && !has_picture {
            self.inline
                .follow(screen, &self.codepage, self.size.columns, &mut self.out);
            self.inline.show_notice(notice, &mut self.out);
        } else {
            let full_screen = self.full_screen.get_or_insert_with(|| {
                self.inline.finish(&mut self.out);
                FullScreen::new(self.depth, self.size, &mut self.out)
            });
            full_screen.follow(screen, notice);
        }
        let is_due = self.frames.is_due(now);
        if at_once || self.out.len() > BACKLOG || is_due && self.writer.is_ready()? {
            let start = Instant::now();
            if let Some(full_screen) = &mut self.full_screen {
                let graphics = self.graphics.given(&self.keyboard.replies);
                full_screen.draw(screen, &self.codepage, graphics, self.size, &mut self.out);
            }
            self.frames.note_frame(start);
            self.flush()?;
        }
        Ok(())
    }

    fn measure(&mut self) {
        self.size = window::size();
        self.size.pixels = self.size.pixels.or(self.keyboard.replies.cell_size);
        self.next_size = Instant::now() + PATIENCE / 2;
    }

    /// The replies come by the same way as keys, so none of those is lost meanwhile.
    /// Every terminal answers the last question, about its attributes.
    fn inquire(&mut self, questions: &str) -> io::Result<()> {
        self.acquire()?;
        self.out.extend([questions, "\x1b[c"]);
        self.keyboard.replies.complete = false;
        self.flush()?;
        let deadline = Instant::now() + REPLY_TIME;
        while !self.keyboard.replies.complete && Instant::now() < deadline {
            self.keyboard.listen(FRAME)?;
        }
        self.measure();
        Ok(())
    }

    fn listen(&mut self, patience: Duration) -> io::Result<()> {
        self.acquire()?;
        self.keyboard.listen(patience)?;
        self.next_keys = Instant::now() + KEY_INTERVAL;
        if mem::take(&mut self.keyboard.wants_suspend) {
            self.release()?;
            window::suspend()?;
            self.signals.was_stopped();
            self.acquire()?;
        } else if self.signals.was_stopped() {
            // By a signal from outside. The shell has had the terminal since, and changed its modes.
            disable_raw_mode().and_then(|()| enable_raw_mode())?;
            self.full_screen = None;
        }
        Ok(())
    }

    /// A terminal fails when its window has been closed, and a signal then says so.
    fn interruption(&self, error: &io::Error) -> Interruption {
        thread::sleep(FRAME);
        self.signals
            .check()
            .err()
            .unwrap_or_else(|| Interruption::Failed(error.to_string()))
    }
}

impl Console for Terminal {
    fn show(&mut self, screen: &mut Screen, now: bool) -> Result<(), Interruption> {
        self.draw(screen, now)
            .map_err(|error| self.interruption(&error))
    }

    fn before_clear(&mut self, screen: &mut Screen) -> Result<(), Interruption> {
        self.frames.note_complete();
        let shown = self.show(screen, false);
        self.frames.note_cleared();
        shown
    }

    fn key(&mut self) -> Result<Option<Stroke>, Interruption> {
        let now = Instant::now();
        if self.keyboard.keys.is_empty() && now >= self.next_keys {
            self.listen(Duration::ZERO)
                .map_err(|error| self.interruption(&error))?;
        }
        self.signals.check()?;
        if mem::take(&mut self.keyboard.wants_break) {
            return Err(Interruption::Break);
        }
        let mut keys = std::iter::from_fn(|| self.keyboard.keys.pop_front());
        let Some(stroke) = keys.find_map(|key| keys::translate(key, &self.codepage)) else {
            return Ok(self.releases.take_due(now));
        };
        self.idleness.note_key();
        if !self.reports_releases && cfg!(unix) {
            self.releases.expect(stroke, now);
        }
        Ok(Some(stroke))
    }

    /// The protocol changes how every key is sent, so it is only used for a program that gains by it.
    fn want_releases(&mut self) {
        if cfg!(unix) && !mem::replace(&mut self.has_asked_for_releases, true) {
            // The next look for a key meets the same error, and reports it.
            let _ = self.inquire(releases::QUESTION);
        }
        if self.keyboard.replies.releases && !mem::replace(&mut self.reports_releases, true) {
            self.out.push_str(releases::REPORT);
        }
    }

    fn throttle(&self) -> Throttle {
        self.keyboard.lever.throttle
    }

    fn poll(&mut self, poll: &Poll<'_>, _: &mut dyn Clock) -> Result<Option<Wait>, Interruption> {
        Ok(self.idleness.poll(poll))
    }

    fn wait(&mut self, wait: Wait) {
        self.held_back = None;
        let patience = if wait == Wait::Briefly {
            FRAME
        } else {
            PATIENCE
        };
        if self.keyboard.keys.is_empty() && self.listen(patience).is_err() {
            // The next look for a key meets the same error, and reports it.
            self.next_keys = Instant::now();
        }
    }

    fn is_live(&self) -> bool {
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // After a panic the terminal has been restored already, and shows the message.
        if !thread::panicking() {
            let _ = self.release();
        }
    }
}
