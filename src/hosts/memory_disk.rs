//! A disk in memory, which tells what has changed so that somebody else can keep it.
//!
//! A file's name is its path from the root, in capitals. A folder is an empty file whose name ends in `\`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::rc::Rc;

use super::dos_path::{self, DEFAULT_PRINTER};
use crate::language::error::{Code, Result, fail};
use crate::language::limits::FILE_SIZE;
use crate::pc::host::{Access, Change, Directory, Disk, FolderEntry, Job, Stream};

const MOST_FILES: usize = 1000;

#[derive(Default)]
struct Volume {
    files: BTreeMap<String, Vec<u8>>,
    changed: BTreeSet<String>,
}

impl Volume {
    fn free_bytes(&self) -> usize {
        FILE_SIZE.saturating_sub(self.files.values().map(Vec::len).sum())
    }

    /// The whole names of what lies directly in a folder.
    fn inside(&self, folder: &str) -> Vec<String> {
        let is_inside = |name: &&String| {
            let rest = name.strip_prefix(folder).unwrap_or_default();
            !rest.is_empty() && !rest.trim_end_matches('\\').contains('\\')
        };
        self.files.keys().filter(is_inside).cloned().collect()
    }

    fn has_folder(&self, folder: &str) -> bool {
        folder.is_empty() || self.files.contains_key(folder)
    }

    fn put(&mut self, name: String, bytes: Vec<u8>) -> Result<()> {
        let bare = name.trim_end_matches('\\');
        if !self.has_folder(split(bare).0) {
            return fail!(PATH_NOT_FOUND, "the folder of {bare} does not exist");
        }
        if bare.is_empty() || self.has_folder(&as_folder(bare)) {
            return fail!(PATH_ACCESS, "\\{bare} is a folder");
        }
        let is_crowded = self.files.len() >= MOST_FILES && !self.files.contains_key(&name);
        if is_crowded || bytes.len() > self.free_bytes() {
            return fail!(DISK_FULL, "{}", fullness());
        }
        self.changed.insert(name.clone());
        self.files.insert(name, bytes);
        Ok(())
    }

    fn take(&mut self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.files.remove(name).ok_or_else(|| missing(name))?;
        self.changed.insert(name.into());
        Ok(bytes)
    }
}

fn missing(name: &str) -> crate::language::error::Error {
    Code::FILE_NOT_FOUND.because(format!("there is no file {name}"))
}

fn fullness() -> String {
    format!(
        "the disk holds {MOST_FILES} files and {} MB",
        FILE_SIZE >> 20
    )
}

/// The folder with its `\`, and the rest.
fn split(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('\\').map_or(0, |at| at + 1))
}

fn as_folder(name: &str) -> String {
    format!("{name}\\").trim_start_matches('\\').into()
}

/// A clone is the same disk.
#[derive(Clone)]
pub struct MemoryDisk {
    volume: Rc<RefCell<Volume>>,
    current: Vec<String>,
}

impl MemoryDisk {
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> MemoryDisk {
        let in_capitals = |(name, bytes): (String, _)| (name.to_uppercase(), bytes);
        let volume = Volume {
            files: files.into_iter().map(in_capitals).collect(),
            ..Volume::default()
        };
        MemoryDisk {
            volume: Rc::new(volume.into()),
            current: Vec::new(),
        }
    }

    /// The files that have changed since the last call. One that has gone has no bytes.
    pub fn take_changes(&self) -> Vec<(String, Option<Vec<u8>>)> {
        let volume = &mut *self.volume.borrow_mut();
        let with_bytes = |name: String| (name.clone(), volume.files.get(&name).cloned());
        let changed = std::mem::take(&mut volume.changed);
        changed.into_iter().map(with_bytes).collect()
    }

    fn locate(&self, path: &str) -> Result<String> {
        let whole = dos_path::parts(path, &self.current)?
            .join("\\")
            .to_uppercase();
        let (folder, name) = split(&whole);
        Ok(self.find(folder, name).unwrap_or(whole))
    }

    fn find(&self, folder: &str, name: &str) -> Option<String> {
        let inside = self.volume.borrow().inside(folder);
        let names = Vec::from_iter(inside.iter().map(|whole| whole[folder.len()..].to_owned()));
        Some(folder.to_owned() + &dos_path::same_name(&names, name)?)
    }

    fn matching(&self, pattern: &str) -> Result<Vec<String>> {
        let whole = self.locate(pattern)?;
        let (folder, pattern) = split(&whole);
        let mut names = self.volume.borrow().inside(folder);
        names
            .retain(|name| dos_path::matches(pattern, name[folder.len()..].trim_end_matches('\\')));
        Ok(names)
    }

    fn existing_folder(&self, path: &str) -> Result<String> {
        let folder = as_folder(&self.locate(path)?);
        match self.volume.borrow().has_folder(&folder) {
            true => Ok(folder),
            false => Err(Code::PATH_NOT_FOUND.into()),
        }
    }

    fn holds(&self, name: &str) -> bool {
        self.volume.borrow().files.contains_key(name)
    }
}

impl Disk for MemoryDisk {
    fn open(&mut self, path: &str, access: Access) -> Result<Box<dyn Stream>> {
        dos_path::refuse_wildcards(path)?;
        let mut name = self.locate(path)?;
        // A data file that came with the program has lost its folders.
        if matches!(access, Access::Read | Access::Update) && !self.holds(&name) {
            name = self.find("", split(&name).1).unwrap_or(name);
        }
        match (access, self.holds(&name)) {
            (Access::Read, false) if self.volume.borrow().has_folder(split(&name).0) => {
                return Err(missing(path));
            }
            (Access::Create, _) | (_, false) => {
                self.volume.borrow_mut().put(name.clone(), Vec::new())?
            }
            (_, true) => {}
        }
        Ok(Box::new(OpenFile {
            volume: Rc::clone(&self.volume),
            name,
            position: 0,
        }))
    }

    fn back_up(&mut self, path: &str, new: &[u8]) -> Result<Option<String>> {
        let name = self.locate(path)?;
        let volume = &mut *self.volume.borrow_mut();
        let Some(old) = volume.files.get(&name).filter(|old| *old != new).cloned() else {
            return Ok(None);
        };
        volume.put(format!("{name}.BAK"), old)?;
        Ok(Some(format!("the old {name} is kept as {name}.BAK")))
    }

    fn list(&mut self, pattern: &str) -> Result<Directory> {
        let names = match self.existing_folder(pattern) {
            Ok(_) => self.matching(&dos_path::everything_in(pattern))?,
            Err(_) => self.matching(pattern)?,
        };
        let entry = |name: &String| FolderEntry {
            name: split(name.trim_end_matches('\\')).1.into(),
            is_folder: name.ends_with('\\'),
        };
        Ok(Directory {
            current: format!("C:\\{}", self.current.join("\\")),
            entries: names.iter().map(entry).collect(),
            free_bytes: self.volume.borrow().free_bytes() as u64,
        })
    }

    fn change(&mut self, change: Change<'_>) -> Result<()> {
        let volume = || self.volume.borrow_mut();
        match change {
            Change::Kill(pattern) => {
                let mut names = self.matching(pattern)?;
                names.retain(|name| !name.ends_with('\\'));
                names.first().ok_or_else(|| missing(pattern))?;
                names
                    .iter()
                    .try_for_each(|name| volume().take(name).map(drop))
            }
            Change::Rename(old, new) => {
                let (old, new) = (self.locate(old)?, self.locate(new)?);
                if self.holds(&old) && self.holds(&new) {
                    return fail!(FILE_EXISTS, "{new} exists already");
                }
                let bytes = volume().take(&old)?;
                let moved = volume().put(new, bytes.clone());
                moved.or_else(|error| volume().put(old, bytes).and(Err(error)))
            }
            Change::MakeFolder(path) => match self.locate(path)? {
                name if self.holds(&name) => fail!(PATH_ACCESS, "{name} exists already"),
                name => volume().put(as_folder(&name), Vec::new()),
            },
            Change::RemoveFolder(path) => match self.existing_folder(path)? {
                folder if volume().inside(&folder).is_empty() => volume().take(&folder).map(drop),
                _ => fail!(PATH_ACCESS, "{path} is not empty"),
            },
            Change::EnterFolder(path) => {
                let folder = self.existing_folder(path)?;
                self.current = folder.split_terminator('\\').map(String::from).collect();
                Ok(())
            }
        }
    }

    fn printer(&mut self) -> Result<(String, Box<dyn Write>)> {
        let mut file = self.open(&format!("\\{DEFAULT_PRINTER}"), Access::Append)?;
        file.seek(SeekFrom::End(0))?;
        Ok((DEFAULT_PRINTER.into(), file))
    }

    fn shell(&mut self, _: &str) -> Result<Job> {
        fail!(PERMISSION_DENIED, "SHELL is not supported in a web page")
    }
}

struct OpenFile {
    volume: Rc<RefCell<Volume>>,
    name: String,
    position: u64,
}

impl OpenFile {
    fn with_cursor<T>(
        &mut self,
        act: impl FnOnce(&mut Cursor<&mut Vec<u8>>) -> io::Result<T>,
    ) -> io::Result<T> {
        let files = &mut self.volume.borrow_mut().files;
        let mut cursor = Cursor::new(files.get_mut(&self.name).ok_or(io::ErrorKind::NotFound)?);
        cursor.set_position(self.position);
        let result = act(&mut cursor);
        self.position = cursor.position();
        result
    }
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(buffer))
    }
}

impl Seek for OpenFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(to))
    }
}

impl Write for OpenFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (free, end) = (
            self.volume.borrow().free_bytes(),
            self.position + bytes.len() as u64,
        );
        self.volume.borrow_mut().changed.insert(self.name.clone());
        self.with_cursor(
            |cursor| match end <= (cursor.get_ref().len() + free) as u64 {
                true => cursor.write(bytes),
                false => Err(io::Error::new(io::ErrorKind::StorageFull, fullness())),
            },
        )
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn disk() -> MemoryDisk {
        MemoryDisk::new([("Highscor.dat".into(), b"old".to_vec())])
    }

    fn text(disk: &mut MemoryDisk, path: &str) -> std::result::Result<String, Code> {
        let file = disk.open(path, Access::Read).map_err(|error| error.code)?;
        Ok(io::read_to_string(file).unwrap())
    }

    #[test]
    fn a_file_is_found_as_dos_named_it() {
        for path in ["highscor.DAT", r"B:\GAMES\HIGHSCOR.DAT", "HIGHSCORES.DATA"] {
            assert_eq!(text(&mut disk(), path).unwrap(), "old", "{path}");
        }
        assert_eq!(text(&mut disk(), "X"), Err(Code::FILE_NOT_FOUND));
        assert_eq!(text(&mut disk(), r"A\X"), Err(Code::PATH_NOT_FOUND));
    }

    #[test]
    fn folders_hold_files_and_changes_are_told_once() {
        let mut disk = disk();
        disk.change(Change::MakeFolder("a")).unwrap();
        disk.change(Change::Rename("highscor.dat", r"a\b")).unwrap();
        let refused = disk.change(Change::RemoveFolder("a")).unwrap_err();
        assert_eq!(refused.code, Code::PATH_ACCESS);
        disk.change(Change::EnterFolder("a")).unwrap();
        assert_eq!(disk.list("*.*").unwrap().entries[0].name, "B");
        let changes = [
            (r"A\", Some(vec![])),
            (r"A\B", Some(b"old".to_vec())),
            ("HIGHSCOR.DAT", None),
        ];
        assert_eq!(
            disk.take_changes(),
            changes.map(|(name, bytes)| (name.to_owned(), bytes))
        );
        assert_eq!(disk.take_changes(), []);
    }

    #[test]
    fn a_rename_that_fails_loses_nothing() {
        let mut disk = disk();
        assert!(disk.change(Change::Rename("highscor.dat", r"a\b")).is_err());
        assert_eq!(text(&mut disk, "highscor.dat").unwrap(), "old");
    }

    #[test]
    fn the_disk_fills_up() {
        let mut file = disk().open("big", Access::Update).unwrap();
        file.seek(SeekFrom::Start(FILE_SIZE as u64 - 4)).unwrap();
        assert_eq!(file.write(b"x").unwrap(), 1);
        assert_eq!(
            file.write(b"x").unwrap_err().kind(),
            io::ErrorKind::StorageFull
        );
    }
}
