//! The terminal as a device: its size, its modes and job control.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{env, panic, thread};

use crossterm::terminal;
#[cfg(unix)]
use rustix::{process, termios};

use super::releases::STOP_REPORTING;
use crate::hosts::signals::Signals;
use crate::pc::host::Interruption;

pub const SHOW_CURSOR: &str = "\x1b[?25h";
pub const HIDE_CURSOR: &str = "\x1b[?25l";
/// A terminal that knows this pair shows all that comes between at one moment.
pub const BEGIN_FRAME: &str = "\x1b[?2026h";
pub const END_FRAME: &str = "\x1b[?2026l";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
    /// The width and height of one cell, if the terminal tells.
    pub pixels: Option<(usize, usize)>,
}

/// Shows the text in reverse, cut off at the edge, and leaves the cursor and its colours as they were.
pub fn as_notice(text: &str) -> String {
    format!("\x1b7\x1b[?7l\x1b[0;7m{text}\x1b[0m\x1b[?7h\x1b8")
}

pub fn size() -> Size {
    let window = terminal::window_size().ok();
    let cells = window.as_ref().map(|window| (window.columns, window.rows));
    let cells = cells.or_else(|| terminal::size().ok());
    // A serial line or a bare pseudo-terminal says 0 by 0.
    let (columns, rows) = cells
        .filter(|cells| cells.0 > 0 && cells.1 > 0)
        .unwrap_or((80, 24));
    let cell = window.map(|window| {
        (
            (window.width / columns).into(),
            (window.height / rows).into(),
        )
    });
    Size {
        columns: columns.into(),
        rows: rows.into(),
        pixels: cell.filter(|cell| cell.0 > 0 && cell.1 > 0),
    }
}

/// Whether both ends are a terminal that can move its cursor.
pub fn is_usable() -> bool {
    let dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb && is_ours()
}

/// A job in the background, as under `timeout`, would be stopped for changing the modes.
#[cfg(unix)]
fn is_ours() -> bool {
    let foreground = termios::tcgetpgrp(io::stdin()).ok();
    foreground.is_none_or(|group| group == process::getpgrp())
}

#[cfg(windows)]
fn is_ours() -> bool {
    crossterm::ansi_support::supports_ansi()
}

/// Does what Ctrl-Z does outside raw mode, and returns after `fg`.
pub fn suspend() -> io::Result<()> {
    #[cfg(unix)]
    process::kill_current_process_group(process::Signal::TSTP)?;
    Ok(())
}

/// A panic's message comes before any destructor runs, and must be readable.
pub fn restore_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if terminal::is_raw_mode_enabled().unwrap_or(false) {
            let _ = terminal::disable_raw_mode();
            let _ = writeln!(
                io::stdout(),
                "{STOP_REPORTING}{END_FRAME}{SHOW_CURSOR}\x1b[0m\x1b[999B"
            );
        }
        report(panic);
    }));
}

/// Makes a read from the terminal give up after so many tenths of a second of silence, as at the
/// end of a file. It lasts until the modes are next set.
pub fn end_reads_after(tenths: u8) {
    #[cfg(unix)]
    if let Ok(mut modes) = termios::tcgetattr(io::stdin()) {
        modes.special_codes[termios::SpecialCodeIndex::VMIN] = 0;
        modes.special_codes[termios::SpecialCodeIndex::VTIME] = tenths;
        let _ = termios::tcsetattr(io::stdin(), termios::OptionalActions::Now, &modes);
    }
    #[cfg(not(unix))]
    let _ = tenths;
}

/// Runs a line editor that heeds no signal but a resize, and ends its input if the process is told to end.
pub fn while_reading<T>(signals: &Signals, read: impl FnOnce() -> T) -> T {
    let (reading, watch) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while watch.recv_timeout(super::PATIENCE) == Err(RecvTimeoutError::Timeout) {
                if matches!(signals.check(), Err(Interruption::Terminated(_))) {
                    end_reads_after(0);
                    #[cfg(unix)]
                    let _ = process::kill_process(process::getpid(), process::Signal::WINCH);
                }
            }
        });
        let _reading = reading;
        read()
    })
}
