//! Writing the user's own files, all at once or not at all. No root confines these.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Replaces a file. Its permissions stay, and so does a link to it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        // A device must be written to, never replaced.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        old => old.ok().map(|old| old.permissions()),
    };
    let path = behind_links(path)?;
    written_beside(&path, bytes, permissions)?.persist(&path)?;
    Ok(())
}

/// Fails if there is a file of that name by now.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = behind_links(path)?;
    written_beside(&path, bytes, None)?.persist_noclobber(&path)?;
    Ok(())
}

/// Replaces a plain file once its old content is safe under a name that was free, and gives that name.
pub fn replace_with_backup(path: &Path, old: &[u8], new: &[u8]) -> io::Result<PathBuf> {
    let metadata = fs::metadata(path)?;
    if metadata.permissions().readonly() || !metadata.is_file() {
        return Err(io::Error::other("it is read-only, or not a plain file"));
    }
    let mut backup = path.with_added_extension("bak");
    for number in 2.. {
        if backup.symlink_metadata().is_err() {
            break;
        }
        backup = path.with_added_extension(format!("bak{number}"));
    }
    written_beside(path, old, Some(metadata.permissions()))?.persist_noclobber(&backup)?;
    write_atomically(path, new)?;
    Ok(backup)
}

/// Where a chain of symbolic links leads, even if there is no file yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.read_link()) {
        (Ok(real), _) => Ok(real),
        // The system has followed the chain to its end, so it is no circle.
        (Err(error), Ok(target)) if error.kind() == io::ErrorKind::NotFound => {
            behind_links(&folder_of(path).join(target))
        }
        (Err(error), Ok(_)) => Err(error),
        (Err(_), Err(_)) => Ok(path.into()),
    }
}

fn written_beside(
    path: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<NamedTempFile> {
    // tempfile's own way to create one would keep a new file from all other users.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder_of(path), create)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}
