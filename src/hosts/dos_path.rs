//! DOS's idea of a path, on a system that has another.

use std::path::{Path, PathBuf};

use crate::language::error::{Code, Result};

pub const DEFAULT_PRINTER: &str = "LPT1.TXT";

/// The parts of a path from the root, given the current folder. Any `..` left over comes first.
/// Every drive is the root.
pub fn parts(path: &str, current: &[String]) -> Result<Vec<String>> {
    let path = match path.as_bytes() {
        [drive, b':', ..] if drive.is_ascii_alphabetic() => &path[2..],
        _ => path,
    };
    if path.contains([':', '"', '<', '>', '|']) {
        return Err(
            Code::BAD_FILE_NAME.because(format!("{path} is neither a file name nor a device"))
        );
    }
    let mut parts = if path.starts_with(['\\', '/']) {
        Vec::new()
    } else {
        current.to_vec()
    };
    for part in path.split(['\\', '/']).map(str::trim) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| last != "..") => drop(parts.pop()),
            ".." => parts.push(part.into()),
            _ => parts.push(without_padding(part)),
        }
    }
    Ok(parts)
}

/// DOS reads `"NAME    .DAT"` as NAME.DAT, and `"NAME."` as NAME.
fn without_padding(name: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, "")) if !stem.trim_matches('.').is_empty() => stem.trim_end().into(),
        Some((stem, extension)) => format!("{}.{extension}", stem.trim_end()),
        None => name.into(),
    }
}

/// The path below `base`, with each part that exists spelt as it is on disk.
pub fn spelt_as_on_disk(base: &Path, parts: &[String]) -> PathBuf {
    let mut path = PathBuf::new();
    for part in parts {
        let folder = base.join(&path);
        let exact = folder.join(part).symlink_metadata().is_ok();
        let found = if exact {
            None
        } else {
            same_name(&names_in(&folder), part)
        };
        path.push(found.as_ref().unwrap_or(part));
    }
    path
}

/// In any case, or cut to the eight and three characters that DOS kept of it.
pub fn same_name(names: &[String], name: &str) -> Option<String> {
    let name = name.to_uppercase();
    let (stem, extension) = name.split_once('.').unwrap_or((&name, ""));
    let short = format!("{stem:.8}.{extension:.3}");
    let spelt = |wanted: &str| {
        names
            .iter()
            .find(|found| found.to_uppercase() == wanted)
            .cloned()
    };
    spelt(&name).or_else(|| spelt(short.trim_end_matches('.')))
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    names.sort();
    names
}

/// The pattern for all that a folder holds.
pub fn everything_in(folder: &str) -> String {
    format!(
        "{folder}{}*.*",
        if folder.ends_with(':') { "" } else { "/" }
    )
}

pub fn refuse_wildcards(path: &str) -> Result<()> {
    match path.contains(['*', '?']) {
        true => Err(Code::BAD_FILE_NAME.because("the name of a file cannot hold * or ?")),
        false => Ok(()),
    }
}

/// Name and extension match apart, and `*` stands for the rest of either. Hidden files never match.
pub fn matches(pattern: &str, name: &str) -> bool {
    let halves = |name: &str| {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        [stem.to_uppercase(), extension.to_uppercase()]
    };
    let half_matches = |(pattern, half): (&String, String)| {
        let mut rest = half.chars();
        for wanted in pattern.chars() {
            match (wanted, rest.next()) {
                ('*', _) => return true,
                (wanted, found) if wanted != '?' && found != Some(wanted) => return false,
                _ => {}
            }
        }
        rest.next().is_none()
    };
    !name.starts_with('.') && halves(pattern).iter().zip(halves(name)).all(half_matches)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drives_and_backslashes_lead_from_the_root() {
        let current = ["GAMES".to_owned()];
        assert_eq!(parts(r"A:\DATA\x   .y", &current).unwrap(), ["DATA", "x.y"]);
        assert_eq!(parts("b:score.", &current).unwrap(), ["GAMES", "score"]);
        assert_eq!(parts(r"..\..\x", &current).unwrap(), ["..", "x"]);
    }

    #[test]
    fn wildcards_match_as_on_dos() {
        assert!(matches("*.*", "readme") && matches("G?ESS*.bas", "guess5.BAS"));
        assert!(!matches("*", "a.bas") && !matches("*.*", ".profile") && !matches("A.B", "A.BAS"));
    }
}
