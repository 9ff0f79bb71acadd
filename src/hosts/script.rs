//! Keys that come from a pipe, a file or memory.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::language::codepage::Codepage;
use crate::language::limits;
use crate::pc::host::{Interruption, Key};

/// Beyond this, the end of a line is not worth waiting for.
const LONGEST_LINE: usize = 1 << 20;

enum Source {
    /// The standard input, which is left alone until the program wants a key.
    Untouched,
    /// A thread reads it, so that a signal or a slow writer does not hold up the run.
    Reading(Receiver<io::Result<Vec<u8>>>),
    Ended,
}

pub struct Script {
    bytes: VecDeque<u8>,
    source: Source,
    after_return: bool,
    pub is_redirected: bool,
}

impl Script {
    pub fn from_stdin() -> Script {
        Script {
            bytes: VecDeque::new(),
            source: Source::Untouched,
            after_return: false,
            is_redirected: !is_stdin_a_device(),
        }
    }

    pub fn from_text(text: &str) -> Script {
        Script {
            bytes: text.bytes().collect(),
            source: Source::Ended,
            after_return: false,
            is_redirected: true,
        }
    }

    /// The next key, or `None` if it has not come within that time.
    pub fn key(
        &mut self,
        codepage: &Codepage,
        patience: Duration,
    ) -> Result<Option<Key>, Interruption> {
        loop {
            let ended = matches!(self.source, Source::Ended);
            if let Some((key, length)) = first_key(self.bytes.make_contiguous(), ended, codepage) {
                self.bytes.drain(..length);
                let after_return =
                    std::mem::replace(&mut self.after_return, key == Key::Char(b'\r'));
                match key {
                    Key::Char(b'\n') if after_return => {}
                    Key::Char(b'\n') => return Ok(Some(Key::Char(b'\r'))),
                    key => return Ok(Some(key)),
                }
            } else if !self.read_more(patience)? {
                return Ok(None);
            }
        }
    }

    /// The next line as it was written, without its end, or `None` if it has not all come yet.
    pub fn line(&mut self, patience: Duration) -> Result<Option<Vec<u8>>, Interruption> {
        if !self.bytes.is_empty() && std::mem::take(&mut self.after_return) {
            self.bytes.pop_front_if(|byte| *byte == b'\n');
        }
        let length = match self.bytes.iter().position(|byte| b"\r\n".contains(byte)) {
            Some(length) => length,
            None if self.bytes.len() > LONGEST_LINE => {
                let cause = format!(
                    "a line of input is past the limit of {} characters",
                    limits::LINE_LENGTH
                );
                return Err(Interruption::Failed(cause));
            }
            None if matches!(self.source, Source::Ended) && !self.bytes.is_empty() => {
                self.bytes.len()
            }
            None => return self.read_more(patience).map(|_| None),
        };
        let line = self.bytes.drain(..length).collect();
        self.after_return = self.bytes.pop_front() == Some(b'\r');
        Ok(Some(line))
    }

    fn read_more(&mut self, patience: Duration) -> Result<bool, Interruption> {
        let received = match &self.source {
            Source::Ended => return Err(Interruption::EndOfInput),
            Source::Reading(chunks) => chunks.recv_timeout(patience),
            Source::Untouched => {
                // Input that is there from the start must not depend on how soon the thread runs.
                let chunks = read_stdin();
                let received = chunks.recv_timeout(Duration::from_millis(250));
                self.source = Source::Reading(chunks);
                received
            }
        };
        match received {
            Ok(Ok(chunk)) => self.bytes.extend(chunk),
            Ok(Err(error)) => {
                return Err(Interruption::Failed(format!(
                    "cannot read the input: {error}"
                )));
            }
            Err(RecvTimeoutError::Timeout) => return Ok(false),
            Err(RecvTimeoutError::Disconnected) => self.source = Source::Ended,
        }
        Ok(true)
    }
}

#[cfg(unix)]
fn is_stdin_a_device() -> bool {
    use rustix::fs::{FileType, fstat};
    fstat(io::stdin()).is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode).is_char_device())
}

#[cfg(not(unix))]
fn is_stdin_a_device() -> bool {
    io::IsTerminal::is_terminal(&io::stdin())
}

fn read_stdin() -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = sync_channel(1);
    std::thread::spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            let chunk = match io::stdin().read(&mut buffer) {
                Ok(0) => return,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.map(|length| buffer[..length].to_vec()),
            };
            if sender.send(chunk).is_err() {
                return;
            }
        }
    });
    receiver
}

/// UTF-8 goes through the code page, and any other byte stands for itself.
/// A zero starts a two-byte code, as in INKEY$.
fn first_key(bytes: &[u8], ended: bool, codepage: &Codepage) -> Option<(Key, usize)> {
    let start = &bytes[..bytes.len().min(4)];
    let chunk = start.utf8_chunks().next()?;
    let incomplete = str::from_utf8(start).is_err_and(|error| error.error_len().is_none());
    match (chunk.valid().chars().next(), start) {
        (_, &[0, code, ..]) => Some((Key::Extended(code), 2)),
        (_, [0]) if !ended => None,
        (Some(character), _) => Some((
            Key::Char(codepage.encode(character).unwrap_or(b'?')),
            character.len_utf8(),
        )),
        (None, _) if incomplete && !ended => None,
        (None, _) => Some((Key::Char(start[0]), 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_accents_and_arrows_become_keys() {
        let mut script = Script::from_text("é\r\n\n\0H");
        let keys = std::iter::from_fn(|| script.key(&Codepage::default(), Duration::ZERO).ok()?);
        let expected = [
            Key::Char(0x82),
            Key::Char(13),
            Key::Char(13),
            Key::Extended(72),
        ];
        assert_eq!(keys.collect::<Vec<_>>(), expected);
    }
}
