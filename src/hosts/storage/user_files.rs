//! Changes the files that the user or a program names. Paths are not restricted here; `disk` does that.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::atomic::{StagedFile, real_path, require_writable};
use super::backups::Backups;

/// Changes files on behalf of one writer, backing each up before its first change. Clones share the
/// backups.
#[derive(Clone)]
pub struct UserFiles(Rc<RefCell<Backups>>);

impl UserFiles {
    /// `writer` is a command-line option, or a program's path. With a `root`, each backup keeps its file's
    /// path relative to that root.
    pub fn new(writer: impl Into<PathBuf>, root: Option<PathBuf>) -> UserFiles {
        UserFiles(Rc::new(Backups::new(writer.into(), root).into()))
    }

    pub fn set_writer(&self, writer: PathBuf) {
        self.0.borrow_mut().writer = writer;
    }

    /// Ends a run. Returns the message that says how to restore what it replaced, if the user needs one.
    pub fn finish(&self) -> Option<String> {
        self.0.borrow_mut().finish()
    }

    /// The message that `finish` would return, without ending the run.
    pub fn notice(&self) -> Option<String> {
        self.0.borrow().notice()
    }

    fn back_up(&self, path: &Path) -> io::Result<()> {
        require_writable(path)?;
        self.0.borrow_mut().keep(path)
    }

    /// Writes a whole file atomically.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut replacement = self.replace(path)?;
        replacement.staged.file.write_all(bytes)?;
        replacement.commit()
    }

    /// Starts an atomic write of a file that is written in several parts.
    pub fn replace(&self, path: &Path) -> io::Result<Replacement> {
        let (staged, files) = (StagedFile::new(path)?, self.clone());
        Ok(Replacement { staged, files })
    }

    /// Creates or truncates a file in place, not atomically, because it must be readable while it grows.
    pub fn create(&self, path: &Path) -> io::Result<UserFile> {
        let real = real_path(path)?;
        self.back_up(&real)?;
        Ok(UserFile {
            file: File::create(path)?,
            path: real,
            is_writable: true,
            files: self.clone(),
        })
    }

    /// Opens a file for reading and writing. Reads come from `source` until the first write, which copies
    /// `source` to `path` if that does not exist. Without a `source`, the file is created at once.
    pub fn update(&self, path: &Path, source: Option<&Path>) -> io::Result<UserFile> {
        if source.is_none() {
            self.create(path)?;
        }
        Ok(UserFile {
            file: File::open(source.unwrap_or(path))?,
            path: real_path(path)?,
            is_writable: false,
            files: self.clone(),
        })
    }

    pub fn remove(&self, path: &Path) -> io::Result<()> {
        self.back_up(path)?;
        fs::remove_file(path)
    }

    /// The new name must be free. The backup lets the user find the file under its old one.
    pub fn rename(&self, old: &Path, new: &Path) -> io::Result<()> {
        let mut backups = self.0.borrow_mut();
        if old.is_dir() && !backups.is_new(old) {
            let cause = "only a folder that the program has just made can be renamed";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        backups.keep(old).and_then(|()| backups.keep(new))?;
        fs::rename(old, new)
    }

    pub fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)?;
        self.0.borrow_mut().keep(path)
    }

    /// The folder must be empty, so it needs no backup.
    pub fn remove_folder(&self, path: &Path) -> io::Result<()> {
        fs::remove_dir(path)
    }
}

/// The next version of a file. The old one stays unless it is committed.
pub struct Replacement {
    staged: StagedFile,
    files: UserFiles,
}

impl Replacement {
    pub fn file(&self) -> io::Result<File> {
        self.staged.file.try_clone()
    }

    pub fn commit(self) -> io::Result<()> {
        self.files.back_up(&self.staged.path)?;
        self.staged.commit()
    }
}

/// An open file that is backed up before it is written to.
pub struct UserFile {
    file: File,
    path: PathBuf,
    is_writable: bool,
    files: UserFiles,
}

impl UserFile {
    pub fn prepare_to_write(&mut self) -> io::Result<()> {
        // A file may stay open from one run to the next, so the backup is checked at every write.
        self.files.back_up(&self.path)?;
        if !self.is_writable {
            let position = self.file.stream_position()?;
            if !self.path.exists() {
                let mut copy = StagedFile::new(&self.path)?;
                self.file.rewind()?;
                io::copy(&mut self.file, &mut copy.file)?;
                copy.commit_as_new()?;
            }
            self.file = File::options().read(true).write(true).open(&self.path)?;
            self.file.seek(SeekFrom::Start(position))?;
            self.is_writable = true;
        }
        Ok(())
    }
}

impl Read for UserFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}

impl Seek for UserFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl Write for UserFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.prepare_to_write()?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// SAVE at the prompt. Returns the message that names the backup, unless `overwrite_expected` is set. In
/// that case a backup is still made, but the new work is saved even if the backup fails.
pub fn save(path: &Path, bytes: &[u8], overwrite_expected: bool) -> io::Result<Option<String>> {
    let (staged, mut backups) = (
        StagedFile::with(path, bytes)?,
        Backups::new("SAVE".into(), None),
    );
    match backups.keep_as(&staged.path, overwrite_expected) {
        Err(error) if !overwrite_expected => return Err(error),
        _ => staged.commit()?,
    }
    Ok(backups.finish())
}

/// For a file that holds only rbasic's own notes, and so needs no backup.
pub fn write_own(path: &Path, bytes: &[u8]) -> io::Result<()> {
    StagedFile::with(path, bytes)?.commit()
}

pub fn remove_own(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Fails if there is a file of that name by now.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    StagedFile::with(path, bytes)?.commit_as_new()
}

/// Replaces a plain file, and keeps the old one beside it as `FILE.bak`, or `FILE.bak2` and so on if that
/// is taken. Returns the backup's name.
pub fn replace_with_bak(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let (new, mut name) = (
        StagedFile::with(path, bytes)?,
        path.with_added_extension("bak"),
    );
    for number in 2.. {
        if name.symlink_metadata().is_err() {
            break;
        }
        name = path.with_added_extension(format!("bak{number}"));
    }
    let mut backup = StagedFile::new(&name)?;
    backup.file.set_permissions(metadata.permissions())?;
    io::copy(&mut File::open(path)?, &mut backup.file)?;
    backup.commit_as_new().and_then(|()| new.commit())?;
    Ok(name)
}

/// Only adds to the end, so nothing needs a backup.
pub fn open_for_appending(path: &Path) -> io::Result<File> {
    require_writable(path)?;
    File::options().append(true).create(true).open(path)
}
