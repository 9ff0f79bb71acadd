//! Applies a book's changes for one machine, such as `70,200 GET C$` or `20,90 Replace CLS with HOME`.

use super::lattice::{NOTHING, Sign};
use super::recovery::{Line, Recovery};
use crate::language::syntax::Dialect;
use crate::listing::starts_like_code;
use crate::runtime::Model;

/// A shorter word of a machine's title, such as ZX or II, does not name it.
const MIN_NAME: usize = 3;

/// What the signs stand for in Usborne's books, which print the key only once.
fn legend(sign: Sign) -> &'static str {
    match sign {
        Sign::Triangle => "VIC, PET and C64",
        Sign::Disc => "Apple",
        Sign::Square => "TRS-80",
        Sign::Star => "BBC and Electron",
        Sign::Outline | Sign::Letter => "Spectrum",
    }
}

/// A heading is only roughly read, so characters that look alike count as one.
fn folded(word: &str) -> String {
    word.to_ascii_lowercase()
        .replace('o', "0")
        .replace('s', "5")
        .replace(['i', 'l'], "1")
}

fn names(text: &str, model: &Model) -> bool {
    let words = |text: &str| {
        let joined = text.replace('-', "");
        let words = [text, &joined]
            .into_iter()
            .flat_map(|text| text.split(|it: char| !it.is_ascii_alphanumeric()));
        Vec::from_iter(words.map(folded))
    };
    let title = words(model.title);
    words(text)
        .iter()
        .any(|word| *word == folded(model.name) || word.len() >= MIN_NAME && title.contains(word))
}

enum Change {
    /// The variant's text from this offset.
    Set(usize),
    Replace(String, String),
    Remove,
}

/// The lines that a variant is about, and what it does to them. `None` if it is in other words.
fn parse(variant: &Line, dialect: &'static Dialect) -> Option<(Vec<u32>, Change)> {
    let text = String::from_utf8(variant.text()).ok()?;
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit() || ", ".contains(it));
    let more = text[..text.len() - rest.len()]
        .split(',')
        .map(str::trim)
        .filter(|it| !it.is_empty());
    let numbers = [Some(variant.number)]
        .into_iter()
        .chain(more.map(|it| it.parse().ok()));
    let (verb, object) = rest.split_once(' ').unwrap_or((rest, ""));
    let is_like =
        |word: &str, wanted: &str| strsim::levenshtein(&word.to_ascii_lowercase(), wanted) <= 1;
    let change = match verb {
        _ if is_like(verb, "replace") || is_like(verb, "change") => {
            let link = object
                .split(' ')
                .skip(1)
                .find(|word| *word == "to" || is_like(word, "with"))?;
            let (old, new) = object.split_once(&format!(" {link} "))?;
            Change::Replace(old.trim().into(), new.trim().into())
        }
        _ if ["leave", "omit"].contains(&&*verb.to_ascii_lowercase()) => Change::Remove,
        _ if starts_like_code(rest.as_bytes(), dialect) => Change::Set(text.len() - rest.len()),
        _ => return None,
    };
    Some((numbers.collect::<Option<_>>()?, change))
}

/// Variants that are for other machines, or that cannot be followed, stay among the variants.
pub fn apply(recovery: &mut Recovery, model: &Model) {
    let has_signs = recovery
        .variants
        .iter()
        .any(|variant| !variant.signs.is_empty());
    let mut heading = String::new();
    for variant in std::mem::take(&mut recovery.variants) {
        if !variant.heading.is_empty() {
            heading.clone_from(&variant.heading);
        }
        let is_meant = match has_signs {
            true => variant.signs.iter().any(|&sign| names(legend(sign), model)),
            false => names(&heading, model),
        };
        match is_meant.then(|| follow(&variant, &mut recovery.lines, model.dialect)) {
            Some(Some(numbers)) => recovery.changed.extend(numbers),
            Some(None) => recovery.unfollowed.push(variant),
            None => {
                recovery
                    .unmarked
                    .extend((has_signs && variant.signs.is_empty()).then_some(variant.number));
                recovery.variants.push(variant);
            }
        }
    }
    recovery.changed.sort_unstable();
    recovery.changed.dedup();
}

/// Changes all the lines that the variant names, or none.
fn follow(variant: &Line, lines: &mut Vec<Line>, dialect: &'static Dialect) -> Option<Vec<u32>> {
    let (numbers, change) = parse(variant, dialect)?;
    let changed = |&number: &u32| {
        let old = lines.iter().find(|line| line.number == number);
        Some(match &change {
            Change::Set(start) => Some(Line {
                number,
                ..without_start(variant, *start)
            }),
            Change::Replace(from, to) => Some(replaced(old?, from, to)?),
            Change::Remove => old.map(|_| None)?,
        })
    };
    let new: Vec<Option<Line>> = numbers.iter().map(changed).collect::<Option<_>>()?;
    lines.retain(|line| !numbers.contains(&line.number));
    for line in new.into_iter().flatten() {
        let at = lines.iter().rposition(|other| other.number < line.number);
        lines.insert(at.map_or(0, |at| at + 1), line);
    }
    Some(numbers)
}

/// The indices of the cells that hold the characters of its text.
fn printed_cells(line: &Line) -> Vec<usize> {
    (0..line.choice.len())
        .filter(|&at| line.choice[at] != NOTHING)
        .collect()
}

fn without_start(line: &Line, length: usize) -> Line {
    let mut line = line.clone();
    line.splice(0..printed_cells(&line)[length], b"");
    line
}

/// `None` if the line does not have the text.
fn replaced(line: &Line, old: &str, new: &str) -> Option<Line> {
    let (text, cells) = (String::from_utf8(line.text()).ok()?, printed_cells(line));
    let mut line = line.clone();
    let mut matches = text
        .rmatch_indices(old)
        .filter(|_| !old.is_empty())
        .peekable();
    matches.peek()?;
    for (at, _) in matches {
        line.splice(cells[at]..cells[at + old.len() - 1] + 1, new.as_bytes());
    }
    Some(line)
}
