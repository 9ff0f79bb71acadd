//! Words that are nearly keywords.

use super::draft::Edit;
use super::guess::Guess;
use super::rule::Rule;
use super::survey::Survey;
use crate::language::syntax::{Keyword as K, Lexeme, Token};
use crate::listing::lookalikes::blur;

/// When two keywords fit, these are the likelier.
#[rustfmt::skip]
const EVERYDAY: &[K] = &[
    K::And, K::Chr, K::Cls, K::Color, K::Data, K::Def, K::Dim, K::Else, K::End, K::For, K::Gosub,
    K::Goto, K::If, K::Input, K::Int, K::Left, K::Len, K::Let, K::Locate, K::Mid, K::Next, K::On, K::Or,
    K::Print, K::Read, K::Rem, K::Return, K::Right, K::Rnd, K::Step, K::Stop, K::Tab, K::Then, K::To,
    K::Wend, K::While,
];

pub fn upper(word: &[u8]) -> String {
    String::from_utf8_lossy(word).to_ascii_uppercase()
}

/// How many letters, up to two, are lost, added, changed or swapped. Look-alikes count as none.
pub fn slips_between(word: &str, other: &str) -> Option<usize> {
    // Two slips change at most four members of the set, and these tests are far the quicker.
    if word.len().abs_diff(other.len()) > 2 || (letters(word) ^ letters(other)).count_ones() > 4 {
        None
    } else if word.bytes().map(blur).eq(other.bytes().map(blur)) {
        Some(0)
    } else {
        Some(strsim::osa_distance(word, other)).filter(|&slips| slips <= 2)
    }
}

/// The keywords that a word in capitals may be a slip for, each with the cost of that guess.
pub fn near_keywords(word: &str) -> Vec<(K, u8)> {
    let near = |&keyword: &K| {
        let name = keyword.word();
        if keyword.name() == word || name.len() < 2 {
            return None;
        }
        let cost = match slips_between(word, name)? {
            0 => 0,
            1 => 2,
            2 if word.len() >= 5 && name.len() >= 5 => 8,
            _ => return None,
        };
        // Anything at all parses after these two.
        let greedy = matches!(keyword, K::Rem | K::Data);
        Some((
            keyword,
            cost + u8::from(greedy) + 2 * u8::from(cost > 0 && !EVERYDAY.contains(&keyword)),
        ))
    };
    K::ALL.iter().filter_map(near).collect()
}

/// The set of the word's letters, as bits. Those that look alike share one.
fn letters(word: &str) -> u64 {
    word.bytes()
        .fold(0, |set, byte| set | 1 << (blur(byte) % 64))
}

/// The keyword, in the case in which the word was typed.
pub fn respelt(text: &[u8], word: std::ops::Range<usize>, keyword: K) -> Edit {
    let lower = !text[word.clone()].iter().any(u8::is_ascii_uppercase);
    let name = keyword.word();
    Edit::new(
        word,
        if lower {
            name.to_ascii_lowercase()
        } else {
            name.into()
        },
    )
}

pub fn guesses(text: &[u8], suspects: &[Lexeme], survey: &Survey<'_>) -> Vec<Guess> {
    let is_word = |lexeme: &Lexeme| matches!(lexeme.token, Token::Name | Token::Keyword(_));
    let mut guesses = Vec::new();
    let mut add = |range, keyword, cost, safe| {
        let (edit, rule) = (respelt(text, range, keyword), Rule::MisspeltKeyword);
        guesses.push(Guess {
            edit,
            rule,
            cost,
            safe,
        });
    };
    for (at, lexeme) in suspects
        .iter()
        .enumerate()
        .filter(|(_, lexeme)| is_word(lexeme))
    {
        let mut range = lexeme.span.range();
        // A number takes a D or an E as its exponent, even from the next word: `0 DHEN`.
        if matches!(text[..range.start], [.., b' ', b'D' | b'E' | b'd' | b'e']) {
            range.start -= 1;
        }
        let word = upper(&text[range.clone()]);
        let known =
            lexeme.token != Token::Name || survey.set.contains_key(word.trim_end_matches('$'));
        for (keyword, cost) in near_keywords(&word) {
            let safe = !known && (cost <= 3 || cost == 4 && word.len() >= 4);
            if !known || word.len() > 1 && cost <= 3 {
                add(range.clone(), keyword, cost + 6 * u8::from(known), safe);
            }
        }
        if let Some(next) = suspects.get(at + 1).filter(|next| is_word(next))
            && let Some(keyword) = K::from_name(&(word + &upper(&text[next.span.range()])))
        {
            add(lexeme.span.to(next.span).range(), keyword, 1, true);
        }
    }
    guesses
}
