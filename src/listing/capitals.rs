//! Whether a listing was written for a keyboard that had only capitals.

use crate::language::program::Program;
use crate::language::syntax::{Keyword as K, Token, lex};

/// It has no text in small letters, and compares answers with words in capitals.
pub fn wants_capitals(program: &Program) -> bool {
    let (mut has_capitals, mut compares_capitals, mut compares_variables) = (false, false, false);
    for (_, line) in program.lines() {
        // The word that the statement starts with, and the string variables since then.
        let (mut leader, mut variables) = (None, 0);
        for lexeme in lex(line.text()) {
            let spelling = &line.text()[lexeme.span.range()];
            let is_test = matches!(leader, Some(K::If | K::While | K::Instr));
            match lexeme.token {
                Token::Keyword(
                    word @ (K::If | K::While | K::Instr | K::Data | K::Play | K::Draw | K::Open),
                ) => (leader, variables) = (Some(word), 0),
                Token::Keyword(K::Then | K::Else | K::Rem) | Token::Symbol(b':' | b'\'') => {
                    leader = None
                }
                // Nobody reads these strings.
                _ if matches!(leader, Some(K::Play | K::Draw | K::Open)) => {}
                Token::Verbatim if leader != Some(K::Data) => {}
                Token::String | Token::Verbatim => {
                    if spelling.iter().any(u8::is_ascii_lowercase) {
                        return false;
                    }
                    let is_word = spelling.iter().any(u8::is_ascii_uppercase);
                    has_capitals |= is_word;
                    compares_capitals |= is_word && is_test;
                }
                Token::Name if is_test && spelling.ends_with(b"$") => {
                    variables += 1;
                    compares_variables |= variables > 1;
                }
                _ => {}
            }
        }
    }
    compares_capitals || compares_variables && has_capitals
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wants(listing: &str) -> bool {
        let loaded = crate::listing::load(listing.as_bytes(), &Default::default());
        wants_capitals(&loaded.unwrap().program)
    }

    #[test]
    fn capitals_are_wanted_where_small_letters_would_be_refused() {
        for listing in [
            "10 input a$:if a$=\"YES\" then 10 ' or no",
            "10 PLAY \"cde\":ON INSTR(\"NSEW\",INPUT$(1)) GOTO 10",
            "10 INPUT A$:READ W$:IF A$<>W$ THEN 10\n20 DATA NORTH",
        ] {
            assert!(wants(listing), "{listing}");
        }
    }

    #[test]
    fn other_listings_get_what_is_typed() {
        for listing in [
            "10 INPUT \"NAME\";A$:IF A$=\"\" THEN PRINT \"WHO?\"",
            "10 INPUT \"Again\";A$:IF A$=\"YES\" THEN 10",
            "10 IF INKEY$=\"Y\" THEN READ A$\n20 DATA yes",
        ] {
            assert!(!wants(listing), "{listing}");
        }
    }
}
