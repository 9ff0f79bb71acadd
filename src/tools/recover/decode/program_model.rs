//! Scores a line by the dialect's grammar, and by the names and line numbers in the rest of the listing.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::ngrams::NgramModel;
use crate::language::syntax::{Dialect, Statement, StatementKind, Token, lex, parse};
use crate::listing::with_keywords_split;
use crate::listing::zones::{Zone, zone_after};
use crate::tools::recover::lattice::Cost;

const FAULT: Cost = 4.0;
const OPEN_STRING: Cost = 2.0;
const OPEN_BRACKET: Cost = 2.0;
const NEW_NAME: Cost = 1.5;
const MISSING_LINE: Cost = 3.0;

pub struct ProgramModel {
    pub dialect: &'static Dialect,
    pub ngrams: NgramModel,
    pub numbers: BTreeSet<u32>,
    /// How often each is named. An array's name has its bracket.
    names: FxHashMap<Vec<u8>, i32>,
    targets: FxHashMap<u32, i32>,
}

#[derive(Default)]
struct Mentions {
    names: Vec<Vec<u8>>,
    targets: Vec<u32>,
    /// The offsets of its syntax errors.
    faults: Vec<usize>,
    bare_data: Vec<usize>,
    odd_numbers: usize,
}

impl Mentions {
    fn of(text: &[u8], dialect: &'static Dialect) -> Mentions {
        let line = parse(text, dialect);
        let spaced = (!line.errors.is_empty())
            .then(|| with_keywords_split(text, dialect))
            .flatten();
        let faults = line
            .errors
            .iter()
            .filter(|_| spaced.is_none())
            .map(|fault| fault.span.range().start);
        let mut mentions = Mentions {
            faults: faults.collect(),
            odd_numbers: line
                .statements
                .iter()
                .map(|one| odd_numbers(one, text))
                .sum(),
            bare_data: line
                .statements
                .iter()
                .flat_map(|one| bare_data(one, text))
                .collect(),
            ..Mentions::default()
        };
        let text = spaced.as_deref().unwrap_or(text);
        for lexeme in lex(text, dialect) {
            let range = lexeme.span.range();
            let bracket = usize::from(text.get(range.end) == Some(&b'('));
            match lexeme.token {
                Token::Name => mentions
                    .names
                    .push(text[range.start..range.end + bracket].to_ascii_uppercase()),
                Token::LineNumber(number @ 1..) => mentions.targets.push(number.into()),
                _ => {}
            }
        }
        mentions
    }
}

/// Where the strings of a DATA statement lack their commas.
fn bare_data(statement: &Statement, text: &[u8]) -> Vec<usize> {
    let range = match &statement.kind {
        StatementKind::Data(items) if items.iter().any(|item| item.has_trailing_text) => {
            statement.span.range()
        }
        _ => return Vec::new(),
    };
    let closing = range
        .clone()
        .filter(|&at| text[at] == b'"')
        .skip(1)
        .step_by(2);
    let is_bare = |&at: &usize| !matches!(text[at..range.end].trim_ascii_start(), [] | [b',', ..]);
    closing.map(|at| at + 1).filter(is_bare).collect()
}

/// How many items of a DATA statement without strings have digits and other signs, and are not numbers.
fn odd_numbers(statement: &Statement, text: &[u8]) -> usize {
    let text = String::from_utf8_lossy(&text[statement.span.range()]);
    let is_odd = |item: &&str| {
        item.contains(|it: char| it.is_ascii_digit())
            && item.contains(|it: char| it.is_ascii_punctuation() && it != '&')
            && item.trim().parse::<f64>().is_err()
    };
    match statement.kind {
        StatementKind::Data(_) if !text.contains('"') => text
            .trim_start_matches(char::is_alphabetic)
            .split(',')
            .filter(is_odd)
            .count(),
        _ => 0,
    }
}

/// Magazines print the names of keys in braces, which look much like other brackets.
fn unmatched_braces(text: &[u8]) -> usize {
    let brackets = Vec::from_iter(text.iter().filter(|byte| b"{}[]()".contains(byte)));
    let pairs = brackets
        .array_windows()
        .filter(|pair| **pair == [&b'{', &b'}'])
        .count();
    brackets.iter().filter(|byte| b"{}".contains(byte)).count() - 2 * pairs
}

/// Where a line first fails to be BASIC.
pub fn first_fault(text: &[u8], dialect: &'static Dialect) -> Option<usize> {
    let Mentions {
        faults, bare_data, ..
    } = Mentions::of(text, dialect);
    faults
        .into_iter()
        .chain(bare_data)
        .chain(text.is_empty().then_some(0))
        .min()
}

impl ProgramModel {
    pub fn new(dialect: &'static Dialect) -> ProgramModel {
        ProgramModel {
            dialect,
            ngrams: NgramModel::new(dialect),
            numbers: BTreeSet::new(),
            names: FxHashMap::default(),
            targets: FxHashMap::default(),
        }
    }

    /// Adds a line, or with -1 takes it out, so that it cannot vouch for itself.
    pub fn count(&mut self, text: &[u8], amount: i32) {
        self.ngrams.count(text, amount);
        let Mentions { names, targets, .. } = Mentions::of(text, self.dialect);
        names
            .into_iter()
            .for_each(|name| *self.names.entry(name).or_default() += amount);
        targets
            .into_iter()
            .for_each(|target| *self.targets.entry(target).or_default() += amount);
    }

    pub fn is_target(&self, number: u32) -> bool {
        self.targets.get(&number) > Some(&0)
    }

    /// The cost of a line, apart from its n-grams.
    pub fn cost_of(&self, text: &[u8]) -> Cost {
        let Mentions {
            mut names,
            targets,
            faults,
            bare_data,
            odd_numbers,
        } = Mentions::of(text, self.dialect);
        names.sort();
        names.dedup();
        let new_names = names
            .iter()
            .filter(|&name| self.names.get(name) <= Some(&0))
            .count();
        let missing = |&target: &u32| match (
            self.numbers.range(..=target).next_back(),
            self.numbers.range(target..).next(),
        ) {
            (Some(&below), _) if below == target => 0.0,
            (Some(_), Some(_)) => MISSING_LINE,
            // It may be on another page.
            _ => MISSING_LINE / 2.0,
        };
        let count = |bracket: u8| text.iter().filter(|&&byte| byte == bracket).count();
        let is_open = zone_after(text) == Zone::String;
        FAULT * ((faults.len() as f32).sqrt() + bare_data.len() as f32)
            + OPEN_STRING * f32::from(is_open)
            + FAULT * (unmatched_braces(text) + odd_numbers) as f32
            + OPEN_BRACKET * count(b'(').abs_diff(count(b')')) as f32
            + NEW_NAME * new_names as f32
            + targets.iter().map(missing).sum::<Cost>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machines::TEST_DIALECT;

    #[test]
    fn each_lost_comma_in_data_counts() {
        let cost = |text: &str| ProgramModel::new(TEST_DIALECT).cost_of(text.as_bytes());
        let costs = [
            r#"DATA "A","B","C""#,
            r#"DATA "A"."B","C""#,
            r#"DATA "A"."B"."C""#,
        ]
        .map(cost);
        assert_eq!(costs, [0.0, FAULT, 2.0 * FAULT]);
    }

    #[test]
    fn glued_keywords_are_no_fault() {
        assert_eq!(first_fault(b"FORI=1TO9:PRINTI:NEXT", TEST_DIALECT), None);
        assert_eq!(first_fault(b"A=(1+2", TEST_DIALECT), Some(6));
    }
}
