//! What Tab offers: file names inside quotes, keywords outside.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rustyline::completion::Pair;

use super::words::WORDS;
use crate::language::codepage::harmless;
use crate::language::syntax::Keyword;
use crate::listing::zones::has_odd_quotes;

/// Where the word before the cursor starts, and what it may become.
pub fn complete(typed: &str, here: &Path) -> (usize, Vec<Pair>) {
    if has_odd_quotes(typed.as_bytes()) {
        let path = typed.rsplit('"').next().unwrap_or_default();
        let name = path
            .rsplit(std::path::is_separator)
            .next()
            .unwrap_or_default();
        let folder = Path::new(".")
            .join(here)
            .join(&path[..path.len() - name.len()]);
        return (typed.len() - name.len(), files(&folder, name));
    }
    let start = typed
        .trim_end_matches(|c: char| c.is_ascii_alphabetic())
        .len();
    if start == typed.len() {
        // Nothing to complete: it is a tab, as after the number of a pasted line.
        return (start, vec![pair("\t", "")]);
    }
    let word = typed[start..].to_ascii_uppercase();
    let may_be_command = ["", "HELP"].contains(&&*typed[..start].trim().to_ascii_uppercase());
    let names = Keyword::ALL.iter().map(|keyword| keyword.name()).chain(
        WORDS
            .iter()
            .map(|word| word.name)
            .filter(|_| may_be_command),
    );
    let names: BTreeSet<&str> = names.filter(|name| name.starts_with(&word)).collect();
    (
        start,
        names.into_iter().map(|name| pair(name, "")).collect(),
    )
}

fn files(folder: &Path, start: &str) -> Vec<Pair> {
    let entries = fs::read_dir(folder);
    let offer = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let hidden = name.starts_with('.') && start.is_empty();
        let typable = harmless(&name) == name && !name.contains('"');
        let fits = name.to_lowercase().starts_with(&start.to_lowercase());
        let end = if entry.path().is_dir() { "/" } else { "\"" };
        (fits && typable && !hidden).then(|| pair(&name, end))
    };
    let mut offers: Vec<Pair> = entries
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(offer)
        .collect();
    offers.sort_by(|one, other| one.display.cmp(&other.display));
    offers
}

fn pair(name: &str, end: &str) -> Pair {
    Pair {
        display: name.into(),
        replacement: format!("{name}{end}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn completed(typed: &str) -> Vec<String> {
        let (start, offers) = complete(typed, Path::new(""));
        let whole = |offer: Pair| format!("{}{}", &typed[..start], offer.replacement);
        offers.into_iter().map(whole).collect()
    }

    #[test]
    fn keywords_are_completed_in_either_case() {
        assert_eq!(completed("10 a$=ink"), ["10 a$=INKEY$"]);
        assert_eq!(completed("go"), ["GOSUB", "GOTO"]);
    }

    #[test]
    fn commands_are_completed_only_where_they_can_stand() {
        assert_eq!(completed("ste"), ["STEP"]);
        assert_eq!(completed("help unb"), ["help UNBREAK"]);
        assert!(completed("10 unb").is_empty());
    }

    #[cfg(unix)]
    #[test]
    fn file_names_are_completed_unless_they_hold_an_escape() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["Game one.bas", "game\x1b[2J", "other"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let load = format!("LOAD \"{}/", folder.path().display());
        assert_eq!(
            completed(&format!("{load}ga")),
            [format!("{load}Game one.bas\"")]
        );
    }
}
