//! Gathers what the terminal sends: keys, and replies to questions.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::keys::control;
use crate::hosts::lever::Lever;

/// What the terminal has said of itself so far.
#[derive(Default)]
pub struct Replies {
    pub kitty: bool,
    pub sixel: bool,
    pub releases: bool,
    /// Width and height in pixels.
    pub cell_size: Option<(usize, usize)>,
    pub complete: bool,
}

#[derive(Default)]
pub struct Keyboard {
    pub keys: VecDeque<KeyEvent>,
    pub replies: Replies,
    pub lever: Lever,
    /// Ctrl-C and Ctrl-Z, which do not wait their turn.
    pub wants_break: bool,
    pub wants_suspend: bool,
    #[cfg(unix)]
    undecoded: Vec<u8>,
}

impl Keyboard {
    pub fn accept(&mut self, key: KeyEvent) {
        if key == control('c') {
            self.keys.clear();
            (self.wants_break, self.lever.throttle.is_paused) = (true, false);
        } else if key == control('z') && cfg!(unix) {
            self.wants_suspend = true;
        } else if !self.moves_lever(key) {
            self.keys.push_back(key);
        }
    }

    fn moves_lever(&mut self, key: KeyEvent) -> bool {
        let with_alt = key
            .code
            .as_char()
            .filter(|_| key.modifiers == KeyModifiers::ALT);
        !key.is_release()
            && !matches!(key.code, KeyCode::Modifier(_))
            && self.lever.follow(with_alt)
    }

    /// Takes in what has come, after waiting up to `patience` for it. Fails after a hang-up.
    #[cfg(unix)]
    pub fn listen(&mut self, mut patience: Duration) -> io::Result<()> {
        /// The Esc key is told from the start of a sequence by the silence after it.
        const SEQUENCE_GAP: Duration = Duration::from_millis(25);

        while read(&mut self.undecoded, patience)? {
            self.decode();
            if self.undecoded.is_empty() {
                break;
            }
            patience = SEQUENCE_GAP;
        }
        if self.undecoded == b"\x1b" {
            self.undecoded.clear();
            self.accept(super::keys::key_for('\x1b'));
        } else if self.undecoded.len() == 2 && self.undecoded[0] == 0x1b {
            // Alt with a key that also opens a sequence.
            self.undecoded.clear();
        }
        Ok(())
    }

    #[cfg(unix)]
    fn decode(&mut self) {
        use super::decoder::{Input, Reply, decode};

        let mut used = 0;
        while let Some((input, length)) = decode(&self.undecoded[used..]) {
            used += length;
            match input {
                Some(Input::Key(key)) => self.accept(key),
                Some(Input::Reply(Reply::Kitty)) => self.replies.kitty = true,
                Some(Input::Reply(Reply::Releases)) => self.replies.releases = true,
                Some(Input::Reply(Reply::CellSize(width, height))) => {
                    self.replies.cell_size.get_or_insert((width, height));
                }
                Some(Input::Reply(Reply::Attributes { sixel })) => {
                    self.replies.sixel |= sixel;
                    self.replies.complete = true;
                }
                None => {}
            }
        }
        self.undecoded.drain(..used);
    }

    #[cfg(windows)]
    pub fn listen(&mut self, mut patience: Duration) -> io::Result<()> {
        while crossterm::event::poll(std::mem::take(&mut patience))? {
            if let Some(key) = crossterm::event::read()?.as_key_event() {
                self.accept(key);
            }
        }
        Ok(())
    }
}

/// Tells whether any bytes came in time.
#[cfg(unix)]
fn read(bytes: &mut Vec<u8>, patience: Duration) -> io::Result<bool> {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdin = io::stdin();
    let timeout = patience.try_into().map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&timeout)) {
        Ok(0) | Err(rustix::io::Errno::INTR) => return Ok(false),
        ready => ready?,
    };
    let mut chunk = [0; 4096];
    let length = rustix::io::read(&stdin, &mut chunk)?;
    bytes.extend(&chunk[..length]);
    match length {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(true),
    }
}
