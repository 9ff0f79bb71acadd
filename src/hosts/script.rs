//! Keys that come from a pipe, a file or memory.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use crate::language::codepage::Codepage;
use crate::language::limits;
use crate::pc::host::Interruption;
use crate::pc::keyboard::Key;

/// Beyond this, the end of a line is not worth waiting for.
const LONGEST_LINE: usize = 1 << 20;

/// Gives what comes within that time.
type Source = Box<dyn FnMut(Duration) -> io::Result<Arrival>>;

pub enum Arrival {
    Bytes(Vec<u8>),
    NotYet,
    End,
}

#[derive(Default)]
pub struct Script {
    bytes: VecDeque<u8>,
    /// Until it ends.
    source: Option<Source>,
    after_return: bool,
    pub is_redirected: bool,
}

impl Script {
    pub fn from_source(source: Source, is_redirected: bool) -> Script {
        Script {
            source: Some(source),
            is_redirected,
            ..Script::default()
        }
    }

    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Script {
        Script {
            bytes: bytes.into().into(),
            ..Script::default()
        }
    }

    /// The next key, or `None` if it has not come within that time.
    pub fn key(
        &mut self,
        codepage: &Codepage,
        patience: Duration,
    ) -> Result<Option<Key>, Interruption> {
        loop {
            let ended = self.source.is_none();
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
            None if self.source.is_none() && !self.bytes.is_empty() => self.bytes.len(),
            None => return self.read_more(patience).map(|_| None),
        };
        let line = self.bytes.drain(..length).collect();
        self.after_return = self.bytes.pop_front() == Some(b'\r');
        Ok(Some(line))
    }

    /// Tells whether anything has come, be it the end.
    pub fn read_more(&mut self, patience: Duration) -> Result<bool, Interruption> {
        let source = self.source.as_mut().ok_or(Interruption::EndOfInput)?;
        match source(patience) {
            Ok(Arrival::Bytes(chunk)) => self.bytes.extend(chunk),
            Ok(Arrival::NotYet) => return Ok(false),
            Ok(Arrival::End) => self.source = None,
            Err(error) => {
                return Err(Interruption::Failed(format!(
                    "cannot read the input: {error}"
                )));
            }
        }
        Ok(true)
    }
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
        let mut script = Script::from_bytes("é\r\n\n\0H");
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
