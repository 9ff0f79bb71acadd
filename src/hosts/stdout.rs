//! The standard output, where a reader that has stalled cannot hold up a signal.

use std::io::{self, Write};

use super::signals::Signals;

pub struct Stdout {
    signals: Signals,
    /// Break is reported only once, and the run has more to write before it ends.
    has_given_up: bool,
}

impl Stdout {
    pub fn new(signals: Signals) -> Stdout {
        Stdout {
            signals,
            has_given_up: false,
        }
    }
}

impl Write for Stdout {
    /// Once a signal has come, what finds no room is dropped.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        while !has_room()? {
            self.has_given_up |= self.signals.is_pending();
            if self.has_given_up {
                return Ok(bytes.len());
            }
        }
        self.has_given_up = false;
        write_some(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Waits for it a little.
#[cfg(unix)]
fn has_room() -> io::Result<bool> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    const PATIENCE: Timespec = Timespec {
        tv_sec: 0,
        tv_nsec: 100_000_000,
    };

    let stdout = io::stdout();
    let ready = || poll(&mut [PollFd::new(&stdout, PollFlags::OUT)], Some(&PATIENCE));
    Ok(rustix::io::retry_on_intr(ready)? > 0)
}

/// No more than a pipe with room is sure to take.
#[cfg(unix)]
fn write_some(bytes: &[u8]) -> io::Result<usize> {
    let length = bytes.len().min(rustix::pipe::PIPE_BUF);
    Ok(rustix::io::write(io::stdout(), &bytes[..length])?)
}

#[cfg(not(unix))]
fn has_room() -> io::Result<bool> {
    Ok(true)
}

#[cfg(not(unix))]
fn write_some(bytes: &[u8]) -> io::Result<usize> {
    io::stdout().write(bytes)
}
