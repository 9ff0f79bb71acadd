//! Real files. A listing is a stranger's code, so every change goes through cap-std and stays below the root.

mod read_only;
mod shell;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use cap_std::fs::{Dir, OpenOptions};

use super::dos_path::{self, DEFAULT_PRINTER};
use super::state;
use crate::language::error::{Code, Error, Result};
use crate::pc::host::{Access, Change, Directory, Disk, FolderEntry, Job, Stream};
use read_only::ReadOnly;

/// DOS counts no further.
const LARGEST_DISK: u64 = (1 << 31) - 1;

#[derive(Default)]
pub struct DiskOptions {
    pub root: PathBuf,
    /// Where else a file to be read is looked for.
    pub program_folder: Option<PathBuf>,
    pub printer: Option<PathBuf>,
    pub allow_shell: bool,
}

pub struct RootedDisk {
    options: DiskOptions,
    /// Where CHDIR has led, from the root.
    current: Vec<String>,
}

impl RootedDisk {
    pub fn new(mut options: DiskOptions) -> RootedDisk {
        options.root = options.root.canonicalize().unwrap_or(options.root);
        RootedDisk {
            options,
            current: Vec::new(),
        }
    }

    fn root(&self) -> Result<Dir> {
        Ok(Dir::open_ambient_dir(
            &self.options.root,
            cap_std::ambient_authority(),
        )?)
    }

    /// The path from the root. One that is absolute for this system, and leads elsewhere, stays absolute.
    fn locate(&self, path: &str) -> Result<PathBuf> {
        if !path.starts_with('/') {
            return Ok(dos_path::spelt_as_on_disk(
                &self.options.root,
                &dos_path::parts(path, &self.current)?,
            ));
        }
        Ok(Path::new(path)
            .strip_prefix(&self.options.root)
            .unwrap_or(Path::new(path))
            .into())
    }

    /// The file that is meant, if it lies beside the program. Its folders may have been lost since.
    fn beside_program(&self, path: &str) -> Option<PathBuf> {
        let (folder, parts) = (
            self.options.program_folder.as_ref()?,
            dos_path::parts(path, &[]).ok()?,
        );
        let candidates = [&parts[..], &parts[parts.len().saturating_sub(1)..]];
        let mut found = candidates
            .into_iter()
            .map(|parts| folder.join(dos_path::spelt_as_on_disk(folder, parts)));
        found.find(|path| path.is_file())?.canonicalize().ok()
    }

    fn explain(&self, error: io::Error, typed: &str, path: &Path) -> Error {
        let full = self.options.root.join(path);
        match error.kind() {
            // cap-std's own refusal has no number from the system.
            io::ErrorKind::PermissionDenied if error.raw_os_error().is_none() => outside(typed),
            io::ErrorKind::NotFound if !full.parent().is_some_and(Path::is_dir) => {
                Code::PATH_NOT_FOUND.because(format!("the folder of {typed} does not exist"))
            }
            io::ErrorKind::NotFound => {
                Code::FILE_NOT_FOUND.because(format!("there is no file {typed}"))
            }
            _ => Error::from(error).about(typed),
        }
    }

    /// Does something to a path, inside the root.
    fn inside<T>(&self, typed: &str, act: impl FnOnce(&Dir, &Path) -> io::Result<T>) -> Result<T> {
        let path = self.locate(typed)?;
        act(&self.root()?, &path).map_err(|error| self.explain(error, typed, &path))
    }

    fn matching(&self, pattern: &str) -> Result<Vec<PathBuf>> {
        let path = self.locate(pattern)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(&path);
        let names = dos_path::names_in(&self.options.root.join(folder)).into_iter();
        Ok(names
            .filter(|found| dos_path::matches(&name, found))
            .map(|found| folder.join(found))
            .collect())
    }

    fn kill(&self, pattern: &str) -> Result<()> {
        let mut paths = if pattern.contains(['*', '?']) {
            self.matching(pattern)?
        } else {
            Vec::new()
        };
        paths.retain(|path| !self.options.root.join(path).is_dir());
        if paths.is_empty() {
            paths.push(self.locate(pattern)?);
        }
        let root = self.root()?;
        let remove = |path: &PathBuf| {
            let explain = |error| self.explain(error, pattern, path);
            if root
                .symlink_metadata(path)
                .map_err(explain)?
                .permissions()
                .readonly()
            {
                return Err(write_protected(path.display()));
            }
            root.remove_file(path).map_err(explain)
        };
        // As on DOS, a file that is spared does not save the rest.
        paths.iter().map(remove).fold(Ok(()), Result::and)
    }

    fn rename(&self, old: &str, new: &str) -> Result<()> {
        self.inside(old, |root, path| root.symlink_metadata(path))?;
        let old = self.locate(old)?;
        if self
            .inside(new, |root, path| root.symlink_metadata(path))
            .is_ok()
        {
            return Err(Code::FILE_EXISTS.because(format!("{new} exists already")));
        }
        self.inside(new, |root, new| root.rename(old, root, new))
    }

    fn enter(&mut self, typed: &str) -> Result<()> {
        let path = self.inside(typed, |root, path| {
            root.open_dir(Path::new(".").join(path))
                .map(|_| path.to_owned())
        })?;
        self.current = path
            .iter()
            .map(|part| part.to_string_lossy().into())
            .collect();
        Ok(())
    }
}

fn outside(typed: &str) -> Error {
    let cause = format!(
        "{typed} is outside the folder that the program may change; `--root DIR` moves that folder"
    );
    Code::PERMISSION_DENIED.because(cause)
}

fn write_protected(name: impl Display) -> Error {
    Code::PERMISSION_DENIED.because(format!("{name} is read-only"))
}

impl Disk for RootedDisk {
    fn open(&mut self, typed: &str, access: Access) -> Result<Box<dyn Stream>> {
        dos_path::refuse_wildcards(typed)?;
        let mut path = self.locate(typed)?;
        if matches!(access, Access::Read | Access::Update)
            && !self.options.root.join(&path).exists()
            && let Some(beside) = self.beside_program(typed)
        {
            path = beside
                .strip_prefix(&self.options.root)
                .unwrap_or(&beside)
                .into();
            if path.is_absolute() {
                return Ok(Box::new(ReadOnly(File::open(path)?, outside(typed))));
            }
        }
        let full = self.options.root.join(&path);
        // A device or a named pipe could block for ever.
        if full.exists() && !full.is_file() {
            return Err(Code::PATH_ACCESS.because(format!("{typed} is not a plain file")));
        }
        // The system would let the superuser through.
        if access != Access::Read
            && full
                .metadata()
                .is_ok_and(|file| file.permissions().readonly())
        {
            return match access {
                Access::Update => Ok(Box::new(ReadOnly(
                    File::open(full)?,
                    write_protected(typed),
                ))),
                _ => Err(write_protected(typed)),
            };
        }
        let mut writing = OpenOptions::new();
        writing
            .read(true)
            .write(true)
            .create(true)
            .truncate(access == Access::Create);
        let opened = match access {
            Access::Read => File::open(full),
            _ => self
                .root()?
                .open_with(&path, &writing)
                .map(cap_std::fs::File::into_std),
        };
        Ok(Box::new(
            opened.map_err(|error| self.explain(error, typed, &path))?,
        ))
    }

    fn back_up(&mut self, typed: &str, new: &[u8]) -> Result<Option<String>> {
        let path = self.locate(typed)?;
        // Nothing outside the root can be overwritten.
        if !self.root()?.exists(&path) {
            return Ok(None);
        }
        state::back_up(&self.options.root.join(path), &[new])
    }

    fn list(&mut self, pattern: &str) -> Result<Directory> {
        let is_folder = |path: &Path| self.options.root.join(path).is_dir();
        let whole_folder = dos_path::everything_in(pattern);
        let paths = self.matching(if is_folder(&self.locate(pattern)?) {
            &whole_folder
        } else {
            pattern
        })?;
        let entries = paths.iter().map(|path| FolderEntry {
            name: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            is_folder: is_folder(path),
        });
        Ok(Directory {
            current: format!("C:\\{}", self.current.join("\\").to_uppercase()),
            entries: entries.collect(),
            free_bytes: fs4::available_space(&self.options.root)
                .map_or(0, |free| free.min(LARGEST_DISK)),
        })
    }

    fn change(&mut self, change: Change<'_>) -> Result<()> {
        let changed = match change {
            Change::Kill(pattern) => return self.kill(pattern),
            Change::Rename(old, new) => return self.rename(old, new),
            Change::MakeFolder(typed) => self.inside(typed, |root, path| root.create_dir(path)),
            Change::RemoveFolder(typed) => self.inside(typed, |root, path| root.remove_dir(path)),
            Change::EnterFolder(typed) => self.enter(typed),
        };
        changed.map_err(|error| match error.code {
            Code::FILE_NOT_FOUND => Code::PATH_NOT_FOUND.into(),
            _ => error,
        })
    }

    fn folder(&self) -> PathBuf {
        let root = &self.options.root;
        let folder = root.join(dos_path::spelt_as_on_disk(root, &self.current));
        let here = std::env::current_dir().unwrap_or_default();
        folder.strip_prefix(here).unwrap_or(&folder).into()
    }

    fn printer(&mut self) -> Result<(String, Box<dyn Write>)> {
        let (path, opened) = match &self.options.printer {
            Some(path) => (
                path.clone(),
                File::options().append(true).create(true).open(path),
            ),
            None => {
                let opened = self.root()?.open_with(
                    DEFAULT_PRINTER,
                    OpenOptions::new().append(true).create(true),
                );
                (
                    self.options.root.join(DEFAULT_PRINTER),
                    opened.map(cap_std::fs::File::into_std),
                )
            }
        };
        let name = path.display().to_string();
        let file = opened.map_err(|error| {
            Code::DEVICE_FAULT.because(format!("cannot print to {name}: {error}"))
        })?;
        Ok((name, Box::new(file)))
    }

    fn shell(&mut self, command: &str) -> Result<Job> {
        if !self.options.allow_shell {
            return Err(
                Code::PERMISSION_DENIED.because("SHELL runs commands only under `--allow-shell`")
            );
        }
        let folder = self.current.iter().collect::<PathBuf>();
        shell::run(command, &self.options.root.join(folder))
    }
}
