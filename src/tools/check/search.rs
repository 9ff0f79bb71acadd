//! Guesses what a faulty statement was meant to be, by trying small edits on the parser.

use std::ops::Range;

use super::draft::{Draft, Edit};
use super::guess::Guess;
use super::rule::Rule;
use super::survey::Survey;
use super::{slips, spelling};
use crate::language::syntax::{Keyword, Lexeme, Token, lex, parse};
use crate::listing::zones::has_odd_quotes;

/// How many tokens before a fault may be its cause.
const LOOK_BACK: usize = 24;

/// Signs that are mistaken for each other, or that other languages use.
const SWAPS: [(&[u8], &str, bool); 16] = [
    (b"\x18", "^", true),
    (b"**", "^", true),
    (b"\xf3", "<=", true),
    (b"\xf2", ">=", true),
    (b"\xf6", "/", true),
    (b"==", "=", true),
    (b"!=", "<>", true),
    (b"{", "(", true),
    (b"}", ")", true),
    (b":", ";", false),
    (b",", ";", false),
    (b";", ",", false),
    (b",", ":", false),
    (b"-", "=", false),
    (b"+", "=", false),
    (b"'", "\"", false),
];

/// The cheapest edit that removes the line's fault with this index, or else gets further past it.
pub fn best_guess(draft: &Draft, index: usize, survey: &Survey<'_>) -> Option<Guess> {
    let (text, faults) = (draft.text(), &draft.parsed().faults);
    let fault = faults[index].span.range();
    let lexemes = lex(text);
    let suspects = suspects(&lexemes, fault.start);
    let stretch = suspects.first()?.span.range().start..suspects.last()?.span.range().end;
    let mut guesses = slips::in_stretch(text, stretch.clone(), survey);
    guesses.extend(spelling::guesses(text, suspects, survey));
    guesses.extend(punctuation(text, suspects, &fault));

    let mut working: Vec<(bool, Guess)> = Vec::new();
    for guess in guesses {
        let left = parse(&guess.edit.applied(text)).faults;
        let edit_end = guess.edit.range.start + guess.edit.text.len();
        let old_place = (fault.end + guess.edit.text.len()).saturating_sub(guess.edit.range.len());
        let next = left.get(index).map(|next| next.span.range().start);
        let moved_on = next.is_none_or(|next| next > old_place.max(edit_end));
        let cured = left.len() < faults.len() && left.len() >= index;
        if moved_on
            && (cured || guess.safe && guess.rule != Rule::Syntax && left.len() == faults.len())
        {
            working.push((!cured, guess));
        }
    }
    let rank = |(partial, guess): &(bool, Guess)| guess.cost + 4 * u8::from(*partial);
    working.sort_by_key(rank);
    let rivalled = matches!(&working[..], [best, next, ..] if rank(best) == rank(next) && !best.0);
    let (partial, mut best) = working.into_iter().next()?;
    // A short word is near too many keywords to be trusted on half a success.
    if partial && best.cost > 1 && best.edit.range.len() < 4 {
        return None;
    }
    // After a lost quote, what looks like code may be the text of a string.
    best.safe &= !rivalled && (best.rule == Rule::MisspeltKeyword || !has_odd_quotes(text));
    Some(best)
}

/// The tokens from the start of the faulty statement to just past the fault.
fn suspects(lexemes: &[Lexeme], fault: usize) -> &[Lexeme] {
    let at = lexemes.partition_point(|lexeme| lexeme.span.range().start < fault);
    let starts_anew = |lexeme: &Lexeme| {
        matches!(
            lexeme.token,
            Token::Symbol(b':') | Token::Keyword(Keyword::Else)
        )
    };
    let start = lexemes[..at].iter().rposition(starts_anew).unwrap_or(0);
    &lexemes[start.max(at.saturating_sub(LOOK_BACK))..lexemes.len().min(at + 2)]
}

fn punctuation(text: &[u8], suspects: &[Lexeme], fault: &Range<usize>) -> Vec<Guess> {
    let mut guesses = Vec::new();
    let mut add = |range: Range<usize>, text: &str, cost, safe| {
        let (edit, rule) = (Edit::new(range, text), Rule::Syntax);
        guesses.push(Guess {
            edit,
            rule,
            cost,
            safe,
        });
    };
    let mut before = None;
    for lexeme in suspects {
        let Range { start, end } = lexeme.span.range();
        if start < fault.start {
            before = Some(lexeme);
        }
        for (typed, meant, safe) in SWAPS {
            if text[start..].starts_with(typed) && (safe || start == fault.start || typed == b"-") {
                add(
                    start..start + typed.len(),
                    meant,
                    if safe { 4 } else { 7 },
                    safe,
                );
            }
        }
        let last = matches!(text[end..].trim_ascii_start(), [] | [b':', ..]);
        match lexeme.token {
            Token::Symbol(b';') if start == fault.start => {
                add(start..end, if last { "" } else { ":" }, 4, true)
            }
            Token::Symbol(_) if start == fault.start => add(start..end, "", 8, false),
            _ => {}
        }
        // One lost quote turns the rest of the line inside out.
        if let Token::Keyword(Keyword::Print | Keyword::Input) | Token::Symbol(b';' | b'=') =
            lexeme.token
            && has_odd_quotes(text)
        {
            let start = text.len() - text[end..].trim_ascii_start().len();
            add(start..start, "\"", 6, false);
        }
    }
    let end = before.map_or(fault.start, |before| before.span.range().end);
    let at_keyword = |lexeme: &Lexeme| {
        lexeme.span.range() == *fault && matches!(lexeme.token, Token::Keyword(_))
    };
    let keyword_follows = suspects.iter().any(at_keyword);
    if before.is_some() {
        let then = if end < fault.start { " THEN" } else { " THEN " };
        add(end..end, then, 5, keyword_follows);
        add(end..end, ")", 8, false);
        add(
            end..end,
            ";",
            5,
            before.is_some_and(|before| before.token == Token::String),
        );
        add(end..end, ":", if keyword_follows { 6 } else { 9 }, false);
        add(end..end, ",", 10, false);
    }
    guesses
}

#[cfg(test)]
mod tests {
    use crate::language::codepage::Codepage;
    use crate::listing::read;
    use crate::tools::check::diagnose;

    #[test]
    fn the_likeliest_edit_is_suggested() {
        for (line, help, safe) in [
            ("IF A=1 THEM 10", "did you mean `THEN`?", true),
            ("IF A=1 DHEN 10", "did you mean `THEN`?", true),
            ("G0T0 10", "did you mean `GOTO`?", true),
            ("GOTO 1O", "did you mean `10`?", true),
            ("POKE 25.30", "did you mean `25,30`?", true),
            ("A=1;B=2", "did you mean `:`?", true),
            ("A=2**3", "did you mean `^`?", true),
            ("PR INT 1", "did you mean `PRINT`?", true),
            ("IF A=1 PRINT A", "is `THEN` missing here?", true),
            ("INPUT \"N\" A", "is `;` missing here?", true),
            ("A=(1+2*3", "is `)` missing here?", false),
            ("A=1+2)*3", "is this `)` one too many?", false),
            ("A=1 PRINT A", "is `:` missing here?", false),
            ("HOME", "GW-BASIC has no HOME; use CLS", false),
        ] {
            let listing = format!("5 A=0\n10 {line}");
            let found = diagnose(
                &read(listing.as_bytes(), &Codepage::default()).unwrap(),
                &Default::default(),
            );
            assert_eq!(
                (found[0].help.as_deref(), found[0].fixable),
                (Some(help), safe),
                "{line}"
            );
        }
    }
}
