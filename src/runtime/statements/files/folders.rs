//! FILES, KILL, NAME and the folder statements.

use super::Files;
use crate::language::codepage::harmless;
use crate::pc::host::{Change, FolderEntry};
use crate::runtime::statements::prelude::*;

/// Each name of FILES takes this many columns, or a multiple of it.
const NAME_COLUMNS: usize = 18;

impl Files {
    pub(in crate::runtime) fn require_closed(&self, path: &str) -> Result<()> {
        match self.with_name(path).next() {
            Some(file) => {
                fail!(FILE_ALREADY_OPEN, "a file named {} is open", file.name)
            }
            None => Ok(()),
        }
    }
}

impl Machine {
    pub(in crate::runtime) fn kill(&mut self, path: Bytes) -> Flow<()> {
        let path = self.path(&path)?;
        self.files.require_closed(&path)?;
        if path.contains(['*', '?']) {
            for entry in self.host.disk.list(&path)?.entries {
                self.files.require_closed(&entry.name)?;
            }
        }
        Ok(self.host.disk.change(Change::Kill(&path))?)
    }

    pub(in crate::runtime) fn rename(&mut self, old: Bytes, new: Bytes) -> Flow<()> {
        let (old, new) = (self.path(&old)?, self.path(&new)?);
        self.files.require_closed(&old)?;
        Ok(self.host.disk.change(Change::Rename(&old, &new))?)
    }

    pub(in crate::runtime) fn change_folder(&mut self, change: Folder, path: Bytes) -> Flow<()> {
        let path = self.path(&path)?;
        Ok(self.host.disk.change(match change {
            Folder::Enter => Change::EnterFolder(&path),
            Folder::Make => Change::MakeFolder(&path),
            Folder::Remove => Change::RemoveFolder(&path),
        })?)
    }

    pub(in crate::runtime) fn list_files(&mut self, wanted: Option<Bytes>) -> Flow<()> {
        let pattern = self.path(wanted.as_deref().unwrap_or(b"*.*"))?;
        let directory = self.host.disk.list(&pattern)?;
        if directory.entries.is_empty() && wanted.is_some() {
            return fail!(FILE_NOT_FOUND, "nothing matches {pattern}");
        }
        // Menus read this back with SCREEN, so every row and column is the original's.
        self.screen.fresh_line();
        self.show_text(&(harmless(&directory.current) + "\r"))?;
        for name in directory.entries.iter().map(shown) {
            let start = self.screen.column().next_multiple_of(NAME_COLUMNS);
            if start + name.chars().count() >= self.screen.width() {
                self.screen.fresh_line();
            } else {
                self.show_text(&" ".repeat(start - self.screen.column()))?;
            }
            self.show_text(&name)?;
        }
        self.screen.fresh_line();
        self.show_text(&format!(" {} Bytes free\r\r", directory.free_bytes))
    }
}

/// In DOS's eight and three columns. A name that does not fit them is left as it is.
fn shown(entry: &FolderEntry) -> String {
    let name = harmless(&entry.name);
    let kind = if entry.is_folder { "<DIR>" } else { "" };
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    if stem.chars().count() > 8 || extension.chars().count() > 3 {
        return format!("{name} {kind}");
    }
    let dot = if extension.is_empty() { ' ' } else { '.' };
    format!("{stem:8}{dot}{extension:3}{kind:5}").to_ascii_uppercase()
}
