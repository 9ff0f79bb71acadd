//! Slips in DATA, which the parser lets through and only READ would trip over.

use std::ops::Range;

use super::guess::{Guess, slip};
use super::survey::Survey;
use crate::language::syntax::{Keyword, Statement};
use crate::listing::lookalikes::as_digits;

/// How many whole numbers make a lone fraction among them suspect.
const WHOLE_NUMBERS: usize = 8;

/// An item such as `1O` or `25.30` in a list of whole numbers.
pub fn slips(text: &[u8], statement: &Statement, survey: &Survey<'_>) -> Vec<Guess> {
    let Range { start, end } = statement.span.range();
    let mut at = start + Keyword::Data.name().len();
    let (mut wholes, mut fractions, mut misread) = (0, Vec::new(), Vec::new());
    for item in text[at..end].split(|&byte| byte == b',') {
        let unsigned = item
            .iter()
            .position(|byte| !b" -".contains(byte))
            .unwrap_or(item.len());
        let typed = item[unsigned..].trim_ascii_end();
        let range = at + unsigned..at + unsigned + typed.len();
        at += item.len() + 1;
        let spelling = String::from_utf8_lossy(typed);
        if spelling.parse::<u64>().is_ok() {
            wholes += 1;
        } else if spelling.replace(' ', "").parse::<f64>().is_ok() {
            fractions.push(slip(range, spelling.replace('.', ","), false));
        } else if let Some(digits) = as_digits(typed)
            // Hexadecimal is read into strings.
            && !(survey.reads_strings && typed.contains(&b'B'))
        {
            misread.push(slip(range, digits, !survey.reads_strings));
        } else {
            return Vec::new();
        }
    }
    let needed = if survey.reads_strings {
        2 * misread.len()
    } else {
        0
    };
    if wholes + fractions.len() <= needed {
        misread.clear();
    }
    if wholes >= WHOLE_NUMBERS && fractions.len() == 1 && survey.data_with_points == 1 {
        let has_comma = |guess: &Guess| guess.edit.text.find(',').is_some_and(|at| at > 0);
        misread.extend(fractions.into_iter().filter(has_comma));
    }
    misread
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn the_odd_item_is_named() {
        assert_eq!(
            found("10 DATA -1O,2,3,4,5,6,7,8,9, 25.30"),
            ["10 scanning-slip: 1O", "10 scanning-slip: 25.30"]
        );
        assert!(found("10 READ A$:DATA 1B,20,30,40:DATA 1.5,2,3:DATA IO,SO").is_empty());
    }
}
