//! The prompt's own commands. They are not reserved, so `FIND=3` is an assignment.

use super::{Answer, Repl};
use crate::app::help;
use crate::app::report::Report;
use crate::language::error::Code;
use crate::language::syntax::{StatementKind, parse, parse_variable};
use crate::listing::zones::has_odd_quotes;
use crate::runtime::Ending;

pub struct Word {
    pub name: &'static str,
    /// Whether the text after it has the right shape.
    takes: fn(&str) -> bool,
    action: Action,
}

enum Action {
    Does(fn(&mut Repl, &str) -> Answer),
    Runs(fn(&mut Repl) -> Answer<Ending>),
}

const fn word(name: &'static str, takes: fn(&str) -> bool, action: Action) -> Word {
    Word {
        name,
        takes,
        action,
    }
}

#[rustfmt::skip]
pub const WORDS: [Word; 17] = {
    use Action::{Does, Runs};
    [
        word("BREAK", |it| it.is_empty() || it.starts_with(char::is_numeric), Does(Repl::set_breakpoint)),
        word("UNBREAK", |it| it.is_empty() || is_line(it), Does(Repl::remove_breakpoints)),
        word("WATCH", |it| it.is_empty() || is_variable(it), Does(Repl::set_watch)),
        word("UNWATCH", |it| it.is_empty() || is_variable(it), Does(Repl::remove_watches)),
        word("STEP", str::is_empty, Runs(Repl::step)),
        word("OVER", str::is_empty, Runs(Repl::step_over)),
        word("VARS", |it| !it.contains(' '), Does(Repl::show_variables)),
        word("STACK", str::is_empty, Does(|repl, _| repl.show_stack())),
        word("FIND", |it| !it.is_empty(), Does(Repl::find)),
        word("XREF", |it| !it.replacen("FN ", "", 1).contains(' '), Does(Repl::cross_refer)),
        word("CHECK", str::is_empty, Does(|repl, _| repl.check())),
        word("FIX", str::is_empty, Does(|repl, _| repl.fix())),
        word("COMPARE", |it| it.starts_with('"') && it.len() > 2, Does(Repl::compare)),
        word("UNDO", str::is_empty, Does(|repl, _| repl.undo())),
        word("REDO", str::is_empty, Does(|repl, _| repl.redo())),
        word("EDIT", str::is_empty, Does(|repl, _| repl.edit_outside())),
        word("HELP", |_| true, Does(Repl::help)),
    ]
};

fn is_line(text: &str) -> bool {
    text.parse::<u16>().is_ok()
}

fn is_variable(text: &str) -> bool {
    parse_variable(text.trim_end_matches("()").as_bytes()).is_ok()
}

/// The command that a row starts with, and the text after it.
pub fn split(row: &str) -> Option<(&'static Word, &str)> {
    let row = row.trim();
    let (name, rest) = row.split_at(row.find([' ', '\t', '"']).unwrap_or(row.len()));
    let word = WORDS.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
    let is_basic = match &parse(row.as_bytes()).statements[0].kind {
        StatementKind::Let(..) => true,
        _ => word.name == "EDIT" && !rest.is_empty(),
    };
    (!is_basic).then_some((word, rest.trim_start()))
}

/// In a paste, anything less may be the wrapped rest of a line, such as `STEP 2` or `FIND THE GOLD"`.
pub fn is_whole_command(row: &str) -> bool {
    let is_whole = |(word, rest): (&Word, &str)| {
        (word.takes)(rest) && (rest.starts_with('"') || !has_odd_quotes(rest.as_bytes()))
    };
    split(row).is_some_and(is_whole)
}

impl Word {
    pub fn run(&self, repl: &mut Repl, rest: &str) -> Answer<Ending> {
        match self.action {
            _ if !(self.takes)(rest) => Err(misuse(self.name)),
            Action::Does(action) => action(repl, rest).map(|()| Ending::Finished),
            Action::Runs(action) => action(repl),
        }
    }
}

pub fn misuse(name: &str) -> Box<Report> {
    let forms = help::forms(name).join(", or ");
    Code::SYNTAX.because(format!("type {forms}")).into()
}

impl Repl {
    fn help(&mut self, word: &str) -> Answer {
        let text = if word.is_empty() {
            Some(help::overview())
        } else {
            help::topic(word).or_else(|| help::topic(word.split(' ').next()?))
        };
        let unknown = || {
            Code::SYNTAX.because(format!(
                "HELP knows nothing of {word}; HELP alone lists the keywords"
            ))
        };
        self.page(&text.ok_or_else(unknown)?);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_has_help() {
        for Word { name, .. } in WORDS {
            assert!(help::overview().contains(name), "{name}");
            assert!(!help::forms(name).is_empty(), "{name}");
        }
    }

    #[test]
    fn an_assignment_is_no_command() {
        for row in [
            "FIND=3",
            "find = 3",
            "WATCH (1)=2",
            "VARS$=\"\"",
            "BREAKS",
            "EDIT 10",
        ] {
            assert!(split(row).is_none(), "{row}");
        }
        for row in [
            "FIND A=3",
            "find\"=\"",
            "HELP =",
            "BREAK 10 IF A=1",
            " step ",
            "EDIT",
        ] {
            assert!(is_whole_command(row), "{row}");
        }
        for row in ["STEP 2", "FIND THE GOLD\"", "WATCH OUT", "CHECK THE MAP"] {
            assert!(!is_whole_command(row), "{row}");
        }
    }
}
