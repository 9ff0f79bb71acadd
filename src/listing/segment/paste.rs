//! Tells the wrapped rest of a pasted line from a command that follows the listing.
//!
//! The rows come one at a time, and a command must run before the next is read.

use super::joint::{Break, Joint};
use super::number::is_numbered;
use super::policy::is_pasted;
use super::wording::faults;
use super::wrapping::indent;
use crate::language::limits;
use crate::language::syntax::{Keyword as K, Token, lex};
use crate::listing::proofreader;

/// Rows that are cut at the edge of a screen may go on with anything.
const SCREEN_WIDTH: usize = 80;
/// A listing with this many wrapped rows will have more.
const WRAPPED: usize = 2;
const BATCH: usize = 1 << 18;

/// Rows that came without a pause, from a numbered one on.
pub struct Paste {
    /// Whether a row is one of the prompt's own commands, which are not BASIC.
    is_prompt_word: fn(&str) -> bool,
    text: String,
    /// The last line so far, without its number.
    line: Vec<u8>,
    indent: usize,
    last_row_is_full: bool,
    fragments: usize,
}

impl Paste {
    pub fn new(is_prompt_word: fn(&str) -> bool) -> Paste {
        Paste {
            is_prompt_word,
            text: String::new(),
            line: Vec::new(),
            indent: 0,
            last_row_is_full: false,
            fragments: 0,
        }
    }

    /// Takes the row if it is part of the listing. `ahead` gives the rows that are waiting.
    pub fn take(&mut self, row: &str, ahead: impl Fn() -> Option<Vec<String>>) -> bool {
        let (bytes, indent) = (row.as_bytes(), indent(row.as_bytes()));
        let lettered = proofreader::split(bytes).filter(|_| faults(bytes) > 0);
        if let Some(line) = lettered
            .map(|(_, line)| line)
            .or(is_numbered(bytes).then_some(bytes))
        {
            let line = line.trim_ascii_start().iter().copied();
            (self.line, self.indent) = (line.skip_while(u8::is_ascii_digit).collect(), indent);
        } else if self.text.is_empty() {
            return false;
        } else if indent < bytes.len() {
            let is_placed = indent > self.indent
                || self.last_row_is_full
                || ahead()
                    .is_some_and(|rows| self.fragments >= WRAPPED || self.has_more_lines(&rows));
            let joint = Joint::new(&self.line, bytes, Break::Plain, true);
            if !is_pasted(&joint, self.is_command(row), is_placed) {
                return false;
            }
            self.fragments += 1;
            joint.gap(1).join(&mut self.line, bytes);
            self.line.truncate(limits::LINE_LENGTH);
        }
        self.last_row_is_full = row.chars().count() == SCREEN_WIDTH;
        self.text.extend([row, "\n"]);
        true
    }

    /// Whether to store what there is before taking this row, so that an endless pipe needs no more memory.
    pub fn is_full_before(&self, row: &str) -> bool {
        self.text.len() > BATCH && is_numbered(row.as_bytes()) || self.text.len() > 2 * BATCH
    }

    /// The rows so far. The paste starts anew.
    pub fn finish(&mut self) -> String {
        std::mem::replace(self, Paste::new(self.is_prompt_word)).text
    }

    /// Whether a numbered line comes before any command.
    fn has_more_lines(&self, rows: &[String]) -> bool {
        let next = rows
            .iter()
            .find(|row| is_numbered(row.as_bytes()) || self.is_command(row));
        next.is_some_and(|row| is_numbered(row.as_bytes()))
    }

    /// Whether the row is what people type at the prompt and seldom put in a program.
    fn is_command(&self, row: &str) -> bool {
        #[rustfmt::skip]
        const COMMANDS: &[K] = &[
            K::Auto, K::Cont, K::Delete, K::Edit, K::Files, K::List, K::Llist, K::Load, K::Merge, K::New,
            K::Renum, K::Run, K::Save, K::System, K::Troff, K::Tron,
        ];
        match lex(row.as_bytes()).first().map(|first| first.token) {
            Some(Token::Keyword(word))
                if COMMANDS.contains(&word) && faults(row.as_bytes()) == 0 =>
            {
                true
            }
            _ => (self.is_prompt_word)(row),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_joined(line: &str, row: &str) -> bool {
        let mut paste = Paste::new(|row| row.starts_with("HELP"));
        assert!(paste.take(line, || None));
        paste.take(row, || None)
    }

    #[test]
    fn fragments_are_joined() {
        for (line, row) in [
            ("10 IF A THEN", "KILL \"X\""),
            ("10 IF A THEN", "RUN"),
            ("10 IF A=1 AND", "B=2 THEN 20"),
            ("10 A=1:", "B=2"),
            ("10 A=1", ":B=2"),
            ("10 A=1", "   B=2"),
            ("10 PRINT \"HELLO", "WORLD\""),
            ("10 PRINT A;", "STR$(B)+"),
            ("10 A=1:PRI", "NT A"),
            ("10 REM the rules", "of the game"),
        ] {
            assert!(is_joined(line, row), "{line} | {row}");
        }
    }

    #[test]
    fn nothing_between_two_numbered_lines_is_run() {
        let takes = |ahead: &[&str]| {
            let mut paste = Paste::new(|row| row.starts_with("HELP"));
            paste.take("10 X=1", || None);
            paste.take("KILL \"X\"", || {
                Some(ahead.iter().map(|&row| row.into()).collect())
            })
        };
        assert!(takes(&["Page 47", "", "PRINT 1", "20 END"]));
        assert!(!takes(&["RUN", "20"]) && !takes(&[]));
    }

    #[test]
    fn commands_are_not() {
        for (line, row) in [
            ("10 PRINT \"A\";", "PRINT 2"),
            ("10 PRINT", "A=5"),
            ("10 PRINT \"A", "RUN"),
            ("10 PRINT \"A", "SAVE \"B\""),
            ("10 GOTO", "LIST"),
            ("10 PRINT (", "PRINT 2"),
            ("10 REM", "HELP PRINT"),
            ("10 REM", "  RUN"),
            ("10 A=1", "PRIMT A"),
            ("10", "PRINT 2"),
        ] {
            assert!(!is_joined(line, row), "{line} | {row}");
        }
    }
}
