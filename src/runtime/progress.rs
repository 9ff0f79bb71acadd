//! How far a statement had got when it had to wait.
//!
//! INPUT keeps the answer so far, and PLAY the rest of its string. An expression cannot be left half
//! walked, so one that wants a key is begun again when the key has come. Up to that point it is given
//! what it read before, and prints nothing.

use std::time::Duration;

use super::Machine;
use super::signal::{Flow, illegal};
use crate::pc::keyboard::Key;
use crate::pc::macro_language::Scanner;

#[derive(Default)]
pub struct Progress {
    pub waits_for: Option<Awaited>,
    /// The text and the cursor.
    pub answer: Option<(Vec<u8>, usize)>,
    pub music: Vec<Part>,
    /// Those that have yet to sound.
    pub beeps: usize,
    pub is_beeping: bool,
    pub is_replaying: bool,
    read: Vec<Option<Key>>,
    replayed: usize,
}

/// What one voice has left of a PLAY.
pub struct Part {
    pub voice: usize,
    pub scanner: Scanner,
    /// When the voice can take its next note.
    pub ready: Option<Duration>,
    /// When the voices were all free to begin.
    pub start: Option<Duration>,
}

#[derive(Clone, Copy)]
pub enum Awaited {
    Key,
    Time(Duration),
}

impl Progress {
    pub fn clear(&mut self) {
        // The list keeps its room, so that INKEY$ allocates nothing.
        self.read = std::mem::take(self).read;
        self.read.clear();
    }

    pub fn rewind(&mut self) {
        (self.replayed, self.is_replaying) = (0, true);
    }
}

impl Machine {
    /// Reads a key or a byte only the first time that the statement gets here.
    pub(super) fn read_once(
        &mut self,
        read: impl FnOnce(&mut Self) -> Flow<Option<Key>>,
    ) -> Flow<Option<Key>> {
        if self.is_looking {
            return illegal("a look must not use up a key or a byte of a file");
        }
        let index = self.progress.replayed;
        if index == self.progress.read.len() {
            // The next burst starts with a clean record.
            self.end_burst();
            let key = read(self)?;
            self.progress.read.truncate(index);
            self.progress.read.push(key);
        }
        self.progress.replayed = index + 1;
        Ok(self.progress.read[index])
    }
}
