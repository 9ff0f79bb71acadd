//! The console for an interactive terminal. Output is shown inline until the program treats the screen as a
//! grid, and full-screen from then on.

mod block_graphics;
mod colours;
#[cfg(unix)]
mod decoder;
mod full_screen;
mod graphics;
mod grid;
mod inline;
mod inline_picture;
mod keyboard;
mod keys;
#[cfg(unix)]
mod kitty_keys;
mod releases;
mod text_placement;
mod viewport;
mod window;
mod writer;

use std::time::{Duration, Instant};
use std::{io, mem, thread};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

pub use colours::is_colour_refused;
pub use graphics::Graphics;
pub use window::{end_reads_after, is_usable, size as window_size, while_reading};

use super::interactive::{FRAME, FrameLimiter, IdleDetector};
use super::signals::Signals;
use crate::devices::host::{Clock, Console, Interruption, Poll, Throttle, Wait};
use crate::devices::keyboard::Keystroke;
use crate::devices::screen::{Picture, Screen};
use crate::language::codepage::Codepage;
use colours::ColourDepth;
use full_screen::FullScreen;
use inline::Inline;
use keyboard::TerminalKeyboard;
use keys::key_for;
use releases::SimulatedReleases;
use window::Size;
use writer::Writer;

/// How often a busy program's keys are fetched.
const KEY_INTERVAL: Duration = Duration::from_millis(4);
/// How soon a waiting program notices that the window has been resized.
const IDLE_TIMEOUT: Duration = Duration::from_millis(100);
/// How long to wait for the reply to a query. A later reply is still used.
const REPLY_TIMEOUT: Duration = Duration::from_millis(700);
/// Inline output cannot be dropped. Past this many bytes the program waits for the terminal.
const MAX_BACKLOG: usize = 1 << 16;

pub struct Terminal {
    codepage: Codepage,
    depth: ColourDepth,
    graphics: Graphics,
    has_queried_graphics: bool,
    signals: Signals,
    keyboard: TerminalKeyboard,
    releases: SimulatedReleases,
    has_queried_releases: bool,
    /// Whether the terminal has been told to report key releases.
    reports_releases: bool,
    writer: Writer,
    /// What has yet to go to the writer.
    out: String,
    inline: Inline,
    full_screen: Option<FullScreen>,
    /// The screen's revision when the prompt last took over. A graphics screen is shown again once the
    /// revision changes.
    revision_at_prompt: u64,
    /// Nothing is drawn while the screen has this revision. See [`Self::suppress_drawing`].
    suppressed_revision: Option<u64>,
    size: Size,
    is_raw: bool,
    frame_limiter: FrameLimiter,
    next_key_read: Instant,
    next_size_check: Instant,
    idle_detector: IdleDetector,
}

impl Terminal {
    pub fn new(codepage: Codepage, graphics: Graphics, signals: Signals) -> io::Result<Terminal> {
        window::restore_on_panic();
        let (depth, now) = (ColourDepth::detect(), Instant::now());
        Ok(Terminal {
            keyboard: TerminalKeyboard::new(codepage.clone()),
            codepage,
            depth,
            graphics: graphics.unless_multiplexed(),
            has_queried_graphics: false,
            signals,
            releases: SimulatedReleases::default(),
            has_queried_releases: false,
            reports_releases: false,
            writer: Writer::start()?,
            out: String::new(),
            inline: Inline::new(depth),
            full_screen: None,
            revision_at_prompt: 0,
            suppressed_revision: None,
            size: window::size(),
            is_raw: false,
            frame_limiter: FrameLimiter::default(),
            // A program that ends sooner leaves what was typed ahead to the shell.
            next_key_read: now + FRAME,
            next_size_check: now,
            idle_detector: IdleDetector::default(),
        })
    }

    /// Leaves raw mode, with the last screen still visible and the cursor on a new line below it. `acquire`
    /// enters raw mode again when it is next needed.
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
    pub fn release_to_prompt(&mut self, screen: &mut dyn Screen) -> io::Result<()> {
        screen.leave_to_prompt();
        (self.revision_at_prompt, self.suppressed_revision) = (screen.grid().revision, None);
        self.release()
    }

    /// Draws nothing until the screen changes, or the program waits for a key.
    pub fn suppress_drawing(&mut self, screen: &dyn Screen) {
        self.suppressed_revision = Some(screen.grid().revision);
    }

    /// Shows a question for the prompt, and waits for a key. Returns `None` on Break or a signal. The down
    /// arrow counts as Enter, and Page Down as the space bar.
    pub fn ask_for_key(&mut self, question: &str) -> Option<char> {
        self.inline
            .show_notice(Some(question.into()), &mut self.out);
        let mut is_open = self.acquire().and_then(|()| self.flush()).is_ok();
        while is_open && self.keyboard.keys.is_empty() {
            is_open = self.read_input(IDLE_TIMEOUT).is_ok()
                && !mem::take(&mut self.keyboard.break_requested)
                && !matches!(self.signals.check(), Err(Interruption::Terminated(_)));
        }
        let _ = self.release();
        match self.keyboard.keys.pop_front()? {
            key if key.key == "ArrowDown" => Some('\r'),
            key if key.key == "PageDown" => Some(' '),
            key => keys::character(key),
        }
    }

    /// Shows a picture for the prompt, at the cursor.
    pub fn show_picture(&mut self, picture: &Picture) -> io::Result<()> {
        self.query_graphics()?;
        self.update_size();
        let graphics = self.graphics.resolve(&self.keyboard.replies);
        self.out += &inline_picture::draw(picture, graphics, self.depth, self.size);
        self.release()
    }

    /// Queues keys that the prompt has read and that belong to a program.
    pub fn type_ahead(&mut self, keys: impl Iterator<Item = char>) {
        keys.for_each(|key| self.keyboard.accept(key_for(key)));
    }

    /// The reverse of `type_ahead`: takes the keys that no program has read.
    pub fn take_typed_ahead(&mut self) -> impl Iterator<Item = char> {
        (
            self.keyboard.break_requested,
            self.keyboard.suspend_requested,
        ) = (false, false);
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

    fn draw(&mut self, screen: &mut dyn Screen, at_once: bool) -> io::Result<()> {
        self.acquire()?;
        let now = Instant::now();
        if now >= self.next_size_check {
            self.update_size();
        }
        if self.suppressed_revision == Some(screen.grid().revision) {
            return Ok(());
        }
        let has_picture =
            screen.is_graphics_mode() && screen.grid().revision != self.revision_at_prompt;
        if has_picture {
            self.query_graphics()?;
        }
        let notice = self.keyboard.speed_control.notice(now);
        if !screen.grid().is_addressed && !has_picture {
            self.inline
                .update(screen, &self.codepage, self.size.columns, &mut self.out);
            self.inline.show_notice(notice, &mut self.out);
        } else {
            let full_screen = self.full_screen.get_or_insert_with(|| {
                self.inline.finish(&mut self.out);
                FullScreen::new(self.depth, self.size, &mut self.out)
            });
            full_screen.update(screen, notice);
        }
        let is_due = self.frame_limiter.is_due(now);
        if at_once || self.out.len() > MAX_BACKLOG || is_due && self.writer.is_ready()? {
            let start = Instant::now();
            if let Some(full_screen) = &mut self.full_screen {
                let graphics = self.graphics.resolve(&self.keyboard.replies);
                full_screen.draw(screen, &self.codepage, graphics, self.size, &mut self.out);
            }
            self.frame_limiter.frame_drawn(start);
            self.flush()?;
        }
        Ok(())
    }

    fn query_graphics(&mut self) -> io::Result<()> {
        if self.graphics == Graphics::Auto && !mem::replace(&mut self.has_queried_graphics, true) {
            self.query(graphics::QUERIES)?;
        }
        Ok(())
    }

    fn update_size(&mut self) {
        self.size = window::size();
        self.size.pixels = self.size.pixels.or(self.keyboard.replies.cell_size);
        self.next_size_check = Instant::now() + IDLE_TIMEOUT / 2;
    }

    /// Sends queries and waits for the replies. They arrive mixed with key presses, which are queued as
    /// usual. A query for the device attributes goes last: every terminal answers it, so its reply marks
    /// the end.
    fn query(&mut self, queries: &str) -> io::Result<()> {
        self.acquire()?;
        self.out.extend([queries, "\x1b[c"]);
        self.keyboard.replies.complete = false;
        self.flush()?;
        let deadline = Instant::now() + REPLY_TIMEOUT;
        while !self.keyboard.replies.complete && Instant::now() < deadline {
            self.keyboard.read_input(FRAME)?;
        }
        self.update_size();
        Ok(())
    }

    fn read_input(&mut self, timeout: Duration) -> io::Result<()> {
        self.acquire()?;
        self.keyboard.read_input(timeout)?;
        self.next_key_read = Instant::now() + KEY_INTERVAL;
        if mem::take(&mut self.keyboard.suspend_requested) {
            self.release()?;
            window::suspend()?;
            self.signals.was_stopped();
            self.acquire()?;
        } else if self.signals.was_stopped() {
            // The process was stopped by a signal from outside. The shell has had the terminal since, and
            // changed its modes.
            disable_raw_mode().and_then(|()| enable_raw_mode())?;
            self.full_screen = None;
        }
        Ok(())
    }

    /// Terminal I/O fails when the window has been closed. A signal follows shortly, and is reported in
    /// preference to the error.
    fn interruption(&self, error: &io::Error) -> Interruption {
        thread::sleep(FRAME);
        self.signals
            .check()
            .err()
            .unwrap_or_else(|| Interruption::Failed(error.to_string()))
    }
}

impl Console for Terminal {
    fn show(&mut self, screen: &mut dyn Screen, now: bool) -> Result<(), Interruption> {
        self.draw(screen, now)
            .map_err(|error| self.interruption(&error))
    }

    fn before_clear(&mut self, screen: &mut dyn Screen) -> Result<(), Interruption> {
        self.frame_limiter.before_clear();
        let shown = self.show(screen, false);
        self.frame_limiter.after_clear();
        shown
    }

    fn key(&mut self) -> Result<Option<Keystroke>, Interruption> {
        let now = Instant::now();
        if self.keyboard.keys.is_empty() && now >= self.next_key_read {
            self.read_input(Duration::ZERO)
                .map_err(|error| self.interruption(&error))?;
        }
        self.signals.check()?;
        if mem::take(&mut self.keyboard.break_requested) {
            return Err(Interruption::Break);
        }
        let Some(keystroke) = self.keyboard.take() else {
            return Ok(self.releases.take_due(now));
        };
        self.idle_detector.key_pressed();
        if !self.reports_releases && cfg!(unix) {
            self.releases.key_pressed(keystroke, now);
        }
        Ok(Some(keystroke))
    }

    /// The kitty keyboard protocol changes how every key is sent, so it is only enabled for a program that
    /// needs key releases.
    fn want_releases(&mut self) {
        if cfg!(unix) && !mem::replace(&mut self.has_queried_releases, true) {
            // The next attempt to read a key gets the same error, and reports it.
            let _ = self.query(releases::QUERY);
        }
        if self.keyboard.replies.kitty_keyboard && !mem::replace(&mut self.reports_releases, true) {
            self.out.push_str(releases::START_REPORTING);
        }
    }

    fn has_key_releases(&self) -> bool {
        self.reports_releases || !cfg!(unix)
    }

    fn throttle(&self) -> Throttle {
        self.keyboard.speed_control.throttle
    }

    fn poll(&mut self, poll: &Poll<'_>, _: &mut dyn Clock) -> Result<Option<Wait>, Interruption> {
        Ok(self.idle_detector.poll(poll))
    }

    fn wait(&mut self, wait: Wait) {
        self.suppressed_revision = None;
        let timeout = if wait == Wait::Briefly {
            FRAME
        } else {
            IDLE_TIMEOUT
        };
        if self.keyboard.keys.is_empty() && self.read_input(timeout).is_err() {
            // The next attempt to read a key gets the same error, and reports it.
            self.next_key_read = Instant::now();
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
