//! Copies of unsaved work, in the user's state folder.
//!
//! The copy is brought up to date before every wait, so it outlives any kind of ending. A locked
//! marker lies beside it until the user has been told of it.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use crate::hosts::state;
use crate::hosts::user_file::write_atomically;

const MARKER: &str = "untold";

#[derive(Default)]
pub struct Recovery {
    copy: Option<(PathBuf, File)>,
}

impl Recovery {
    /// Writes the copy, and gives its path.
    pub fn update(&mut self, text: &[u8]) -> io::Result<PathBuf> {
        if let Some((path, _)) = &self.copy {
            return write_atomically(path, text).map(|()| path.clone());
        }
        let path = state::keep(text)?;
        let marker = File::create(path.with_extension(MARKER))?;
        // Without locks, the worst outcome is that another prompt names this file early.
        let _ = marker.try_lock();
        self.copy = Some((path.clone(), marker));
        Ok(path)
    }

    /// Leaves the copy for good, once the user knows of it. The next update starts another.
    pub fn hand_over(&mut self) {
        if let Some((path, _)) = self.copy.take() {
            let _ = fs::remove_file(path.with_extension(MARKER));
        }
    }

    pub fn discard(&mut self) {
        if let Some((path, _)) = &self.copy {
            let _ = fs::remove_file(path);
        }
        self.hand_over();
    }
}

/// The copies left by prompts that ended without a word. Each is given once.
pub fn take_untold() -> Vec<PathBuf> {
    let entries = state::recovery_folder().into_iter().flat_map(fs::read_dir);
    let mut copies = Vec::new();
    for path in entries.flatten().flatten().map(|entry| entry.path()) {
        if path.extension() == Some(MARKER.as_ref())
            && File::open(&path).is_ok_and(|marker| marker.try_lock().is_ok())
            && fs::remove_file(&path).is_ok()
        {
            copies.extend(Some(path.with_extension("bas")).filter(|copy| copy.exists()));
        }
    }
    copies.sort();
    copies
}
