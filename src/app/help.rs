//! HELP, which shows parts of docs/language.md.

use textwrap::Options;

use crate::language::syntax::Keyword;

const MANUAL: &str = include_str!("../../docs/language.md");
/// One short of the screen, since a terminal may wrap a full row.
const WIDTH: usize = 79;

/// What to type at the prompt, and every keyword.
pub fn overview() -> String {
    let block = MANUAL.split("```").nth(1).unwrap_or_default();
    let commands = block.lines().skip(1).collect::<Vec<_>>().join("\n");
    let keywords = Keyword::ALL.iter().map(|keyword| keyword.word());
    let keywords = keywords.collect::<Vec<_>>().join(" ");
    format!("{commands}\n\n{}", wrap(&keywords, "", ""))
}

/// The entries for a keyword or a sign, or else the section whose heading starts with the word.
pub fn topic(word: &str) -> Option<String> {
    let word = word.trim().trim_matches('"').to_ascii_uppercase();
    let word = match word.trim_end_matches(['$', '#', '(', ')']) {
        "" => &word,
        stem => stem,
    };
    let found = |belongs: fn(&str, &str) -> bool| {
        let entries = MANUAL.lines().filter_map(Entry::from_row);
        let entries = entries.filter(|entry| entry.forms.iter().any(|form| belongs(form, word)));
        Some(entries.map(|entry| entry.shown()).collect::<String>()).filter(|text| !text.is_empty())
    };
    found(is_about)
        .or_else(|| found(|form, word| keywords_in(form).any(|keyword| keyword == word)))
        .or_else(|| section(word))
}

/// The ways to type a command.
pub fn forms(word: &str) -> Vec<&'static str> {
    let entries = MANUAL.lines().filter_map(Entry::from_row);
    let forms = entries.flat_map(|entry| entry.forms);
    forms.filter(|form| is_about(form, word)).collect()
}

/// A row of one of the manual's tables.
struct Entry {
    forms: Vec<&'static str>,
    meaning: &'static str,
}

impl Entry {
    fn from_row(row: &'static str) -> Option<Entry> {
        let (forms, meaning) = row.strip_prefix("| `")?.split_once("` | ")?;
        Some(Entry {
            forms: forms.split("`, `").collect(),
            meaning: meaning.strip_suffix(" |")?,
        })
    }

    fn shown(&self) -> String {
        let forms: String = self.forms.iter().map(|form| wrap(form, "", "")).collect();
        forms + &wrap(self.meaning, "    ", "    ")
    }
}

fn keywords_in(form: &str) -> impl Iterator<Item = &str> {
    form.split(|c: char| !c.is_ascii_uppercase())
        .filter(|word| !word.is_empty())
}

/// A form is about its first keyword, the one after ON, or with no keyword its sign.
fn is_about(form: &str, word: &str) -> bool {
    let leading = if form.starts_with("ON ") { 2 } else { 1 };
    let mut keywords = keywords_in(form).take(leading).peekable();
    if keywords.peek().is_none() {
        return form.trim_matches(|c: char| c.is_ascii_lowercase() || " .".contains(c)) == word;
    }
    keywords.any(|keyword| keyword == word)
}

fn section(word: &str) -> Option<String> {
    let mut sections = MANUAL.split("\n## ").skip(1);
    let section = sections.find(|section| {
        let heading = section.split_whitespace().next();
        heading.is_some_and(|heading| heading.eq_ignore_ascii_case(word))
    })?;
    let mut shown = String::new();
    let mut prose = String::new();
    for row in section.lines().skip(1).chain([""]) {
        if row.is_empty() || row.starts_with("- ") {
            let indent = if prose.starts_with("- ") { "  " } else { "" };
            shown += &wrap(&std::mem::take(&mut prose), "", indent);
        }
        match Entry::from_row(row) {
            Some(entry) => shown += &entry.shown(),
            None if row.is_empty() || row.starts_with('|') => {}
            None => prose = format!("{prose}{} ", row.trim()),
        }
    }
    Some(shown)
}

/// Whole rows, without the manual's backticks.
fn wrap(text: &str, first_indent: &str, later_indent: &str) -> String {
    let options = Options::new(WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(later_indent)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    match text.replace('`', "").trim() {
        "" => String::new(),
        text => textwrap::fill(text, options) + "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_keyword_has_an_entry_that_fits_the_screen() {
        for keyword in Keyword::ALL {
            let name = keyword.name();
            let text = topic(name).unwrap_or_else(|| panic!("no entry for {name}"));
            let mut forms = text.lines().filter(|row| !row.starts_with(' '));
            assert!(forms.any(|form| form.contains(name)), "{name}: {text}");
            assert!(text.lines().all(|row| row.len() < 80), "{name}: {text}");
        }
    }

    #[test]
    fn the_overview_fits_one_screen_with_the_prompt() {
        let text = overview();
        assert!(text.contains("LIST [10-50]") && text.contains("STRING$"));
        assert!(text.lines().count() <= 22, "{text}");
        assert!(text.lines().all(|row| row.len() < 80), "{text}");
    }

    #[test]
    fn case_and_the_dollar_do_not_count() {
        assert_eq!(topic("left"), topic("LEFT$"));
        assert_eq!(topic("primt"), None);
        assert_eq!(topic(""), None);
    }

    #[test]
    fn a_word_with_several_uses_shows_them_all() {
        let text = topic("timer").unwrap();
        assert!(text.contains("ON TIMER(seconds)") && text.contains("since midnight"));
        assert!(!topic("for").unwrap().contains("OPEN"));
    }

    #[test]
    fn signs_and_sections_are_topics() {
        assert_eq!(topic("^").unwrap(), "a ^ b\n    Power.\n");
        assert!(topic("$").unwrap().starts_with("name$"));
        assert!(topic("?").unwrap().starts_with("PRINT"));
        assert!(topic("types").unwrap().contains("three variables"));
        let differences = topic("differences").unwrap();
        assert!(differences.contains("\n- DATE$= and"));
    }
}
