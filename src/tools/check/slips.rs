//! Characters that a scanner or a tired eye mistakes: O for 0, l for 1, a point for a comma.

use std::ops::Range;

use super::data;
use super::draft::Draft;
use super::guess::{Guess, slip};
use super::rule::Rule;
use super::spelling::{near_keywords, respelt, upper};
use super::survey::Survey;
use super::types::mismatch;
use crate::language::syntax::{
    Expr, ExprKind, Fact, Function, Keyword, StatementKind as S, Want, parse,
};
use crate::listing::lookalikes::as_digits;
use crate::tools::walk::{Part, Use, parts};

/// The runs of letters, digits and points that touch the stretch.
fn runs(text: &[u8], stretch: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let inside = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'.';
    let mut end = 0;
    let chunks = text.chunk_by(move |a, b| inside(a) == inside(b));
    chunks.filter_map(move |chunk| {
        let run = end..end + chunk.len();
        end = run.end;
        (inside(&chunk[0]) && run.start < stretch.end && stretch.start < run.end).then_some(run)
    })
}

/// Every slip that might be the cause of a syntax error in the stretch.
pub fn in_stretch(text: &[u8], stretch: Range<usize>, survey: &Survey<'_>) -> Vec<Guess> {
    let mut guesses = Vec::new();
    for run in runs(text, stretch).filter(|run| run.len() <= 20) {
        let typed = &text[run.clone()];
        if let Some(digits) = as_digits(typed) {
            let variable = survey.set.contains_key(&*upper(typed));
            guesses.push(slip(run.clone(), digits, !variable));
        }
        // The lexer cuts `1NPUT` in two, so the search for misspelt words does not see it.
        if typed[0].is_ascii_digit() {
            let word = run.start..run.end + usize::from(text.get(run.end) == Some(&b'$'));
            let near = near_keywords(&upper(&text[word.clone()]));
            let alike = near.into_iter().filter(|&(_, cost)| cost <= 1);
            guesses.extend(alike.map(|(keyword, _)| {
                slip(
                    word.clone(),
                    respelt(text, word.clone(), keyword).text,
                    true,
                )
            }));
        }
        for (at, _) in typed.iter().enumerate().filter(|(_, byte)| **byte == b'.') {
            let mut meant = String::from_utf8_lossy(typed).into_owned();
            meant.replace_range(at..=at, ",");
            guesses.push(slip(run.clone(), meant, true));
        }
    }
    guesses
}

/// The first slip from `from` on that the parser lets through, such as `LOCATE 25.30` or `A=l0`.
pub fn silent(draft: &Draft, from: usize, survey: &Survey<'_>) -> Option<Guess> {
    let (text, line) = (draft.text(), draft.parsed());
    let mut guesses = Vec::new();
    for statement in &line.statements {
        if let S::Data(_) = statement.kind {
            guesses.extend(data::slips(text, statement, survey));
        }
        for part in parts(&statement.kind) {
            guesses.extend(match part {
                Part::Read(used) if !survey.is_set(used) => letters_for_digits(text, used, survey)
                    .or_else(|| misspelt_function(text, used, survey)),
                Part::Read(used) | Part::Set(used) | Part::Pointed(used) => point_in_subscript(text, used, survey),
                Part::Value(Want::Byte, value)
                    if matches!(statement.kind, S::Command(verb, _) if verb.is(Fact::WholeNumbers)) =>
                {
                    point_for_comma(text, value)
                }
                Part::Value(_, value) => lone_point(text, value),
                _ => None,
            });
        }
    }
    guesses.retain(|guess| guess.edit.range.start >= from);
    guesses.sort_by_key(|guess| guess.edit.range.start);
    let parses = |guess: &Guess| parse(&guess.edit.applied(text)).faults.len() <= line.faults.len();
    guesses.into_iter().take(8).find(parses)
}

/// An unset variable that is spelt like a number, or is glued to the end of one.
fn letters_for_digits(text: &[u8], used: Use<'_>, survey: &Survey<'_>) -> Option<Guess> {
    let run = runs(text, used.name.span.range()).next()?;
    let typed = &text[run.clone()];
    let digits = as_digits(typed).filter(|_| !used.is_array() && used.name.sigil.is_none())?;
    let small_l = typed.contains(&b'l') && text.iter().any(u8::is_ascii_uppercase);
    // A capital I or an S is as likely a variable whose assignment was lost.
    let lone_o = typed == b"O" && !survey.set.contains_key("O");
    let safe = small_l || lone_o || typed[0].is_ascii_digit();
    safe.then(|| slip(run, digits, true))
}

/// `SQT(2)` is an array, and `INKEY` a variable, unless nothing else in the program knows of them.
fn misspelt_function(text: &[u8], used: Use<'_>, survey: &Survey<'_>) -> Option<Guess> {
    let name = used.name;
    if survey.dimensions.contains_key(&(&*name.text, name.sigil))
        || survey.merges
        || name.text.len() < 2
    {
        return None;
    }
    let fits = |&(keyword, cost): &(Keyword, u8)| {
        let takes_operands = match Function::takes_operands(keyword) {
            Some(takes_operands) => takes_operands,
            None if keyword == Keyword::Using => false,
            None if matches!(keyword, Keyword::Tab | Keyword::Spc) => true,
            None => return false,
        };
        let edited = respelt(text, name.span.range(), keyword).applied(text);
        cost <= 4
            && takes_operands == used.is_array()
            && (used.is_array() || name.text.len() >= 4)
            && parse(&edited).faults.is_empty()
    };
    let mut near = near_keywords(&upper(&text[name.span.range()]));
    near.retain(fits);
    near.sort_by_key(|&(_, cost)| cost);
    let &(keyword, cost) = near.first()?;
    let edit = respelt(text, name.span.range(), keyword);
    let mismatches = |text: &[u8]| {
        let statements = parse(text).statements;
        statements
            .iter()
            .filter_map(|s| mismatch(&s.kind, survey))
            .count()
    };
    let (before, after) = (mismatches(text), mismatches(&edit.applied(text)));
    // FR(1) may well be an array whose assignment was lost.
    let telling = after < before || name.text.len() >= if used.is_array() { 3 } else { 5 };
    let unrivalled = near.get(1).is_none_or(|next| next.1 > cost);
    let elsewhere = survey.shares_variables || survey.set.contains_key(&*name.text);
    (after <= before).then_some(Guess {
        edit,
        rule: Rule::MisspeltKeyword,
        cost,
        safe: telling && unrivalled && !elsewhere,
    })
}

fn point_in_subscript(text: &[u8], used: Use<'_>, survey: &Survey<'_>) -> Option<Guess> {
    let indices = used.indices?;
    let counts = survey
        .dimensions
        .get(&(&*used.name.text, used.name.sigil))?;
    let one_short = counts.iter().eq([&(indices.len() + 1)]);
    indices
        .iter()
        .find_map(|index| point_for_comma(text, index))
        .filter(|_| one_short)
}

/// A point alone is the number 0, but not one that anybody prints after a string.
fn lone_point(text: &[u8], value: &Expr) -> Option<Guess> {
    let range = value.span.range();
    let (before, after) = (&text[..range.start], &text[range.end..]);
    (text[range.clone()] == *b"." && before.ends_with(b"\"")).then(|| {
        slip(
            range,
            ",".into(),
            after.trim_ascii_start().starts_with(b"\""),
        )
    })
}

/// A fraction in a place that takes whole numbers.
fn point_for_comma(text: &[u8], value: &Expr) -> Option<Guess> {
    let typed = str::from_utf8(&text[value.span.range()]).ok()?;
    let (whole, fraction) = typed.split_once('.')?;
    let is_digits = |part: &str| part.trim().parse::<u16>().is_ok();
    (matches!(value.kind, ExprKind::Number(_)) && is_digits(whole) && is_digits(fraction))
        .then(|| slip(value.span.range(), typed.replace('.', ","), true))
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn slips_that_parse_are_found() {
        assert_eq!(
            found("10 LOCATE 25.30:A=l0:PRINT 2O;SQT(A)\n20 DIM B(3,3):B(1.2)=O:DATA 1,2O"),
            [
                "10 scanning-slip: 25.30",
                "10 scanning-slip: l0",
                "10 scanning-slip: 2O",
                "10 misspelt-keyword: SQT",
                "20 scanning-slip: 1.2",
                "20 scanning-slip: O",
                "20 scanning-slip: 2O"
            ]
        );
    }

    #[test]
    fn real_names_and_fractions_are_left_alone() {
        let listing = "10 O=1:l0=2:SQT(1)=O:PRINT l0;SQT(1);25.30:SOUND 440.5,1:READ A$:DATA 1O,B";
        assert!(found(listing).is_empty());
    }
}
