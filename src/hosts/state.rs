//! The user's state folder: history, recovery files and backups. Nobody else may look into it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::language::error::{Code, Result};
use crate::language::limits;
use crate::listing;

/// The folder, if it can be had.
pub fn folder() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    let folder = base.state_dir().unwrap_or_else(|| base.data_dir());
    private(folder.join("rbasic")).ok()
}

pub fn recovery_folder() -> Option<PathBuf> {
    private(folder()?.join("recovery")).ok()
}

fn private(folder: PathBuf) -> io::Result<PathBuf> {
    fs::create_dir_all(&folder)?;
    #[cfg(unix)]
    fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(folder)
}

/// Writes a new file in the recovery folder, or failing that in a new temporary one.
pub fn keep(bytes: &[u8]) -> io::Result<PathBuf> {
    let time = chrono::Local::now().format("%Y%m%d-%H%M-").to_string();
    let write = |folder: PathBuf| {
        let mut name = tempfile::Builder::new();
        let name = name.prefix(&time).rand_bytes(4).suffix(".bas");
        let mut file = name.tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        io::Result::Ok(file.keep()?.1)
    };
    if let Some(Ok(path)) = recovery_folder().map(write) {
        return Ok(path);
    }
    let temporary = tempfile::TempDir::with_prefix("rbasic-")?;
    let path = write(private(temporary.path().into())?)?;
    let _ = temporary.keep();
    Ok(path)
}

/// Keeps what SAVE is about to overwrite, unless it is one of the `known` contents.
/// Gives the words that tell the user where it is.
pub fn back_up(path: &Path, known: &[&[u8]]) -> Result<Option<String>> {
    // Anything else loses nothing, or will refuse to be written.
    let is_at_risk =
        |old: fs::Metadata| old.is_file() && old.len() > 0 && !old.permissions().readonly();
    if !path.metadata().is_ok_and(is_at_risk) {
        return Ok(None);
    }
    let name = path.file_name().unwrap_or_default().display();
    let refusal = |cause: io::Error| {
        Code::FILE_EXISTS.because(format!(
            "nothing was saved, since what {name} holds now cannot be backed up: {cause}"
        ))
    };
    let old = File::open(path)
        .and_then(listing::bounded_bytes)
        .map_err(refusal)?;
    if known.contains(&&old[..]) {
        return Ok(None);
    } else if old.len() > limits::FILE_SIZE {
        return Err(refusal(io::ErrorKind::FileTooLarge.into()));
    }
    let backup = keep(&old).map_err(refusal)?;
    Ok(Some(format!(
        "What {name} held before is kept in {}",
        backup.display()
    )))
}
