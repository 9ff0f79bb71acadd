//! Reads a statement or a call by the first row of its table that fits.

use super::choices::*;
use super::functions::functions;
use super::keyword::Keyword;
use super::parser::{Parsed, Parser};
use super::pattern::{Part, part, pattern};
use super::statements::statements;
use super::tree::{Arg, ExprKind, StatementKind, Want};
use super::vocabulary::{Fact, Function, Verb};

macro_rules! grammar {
    ($($name:ident => $handler:ident($($part:tt)*) $(-> $result:ident)? $(is $($fact:expr),+)?;)*) => {
        &[$((Self::$name, pattern!($($part)*))),*]
    };
}

impl Verb {
    const GRAMMAR: &[(Verb, &[Part])] = statements!(grammar);
}

impl Function {
    const GRAMMAR: &[(Function, &[Part])] = functions!(grammar);

    /// Whether the keyword alone starts a function, and if so whether brackets may follow it.
    pub fn takes_operands(keyword: Keyword) -> Option<bool> {
        let is_start = |parts: &[Part]| match parts {
            [_, Part::Guard(_), Part::Sign("$"), ..] => false,
            [Part::Word(word) | Part::Sign(word), ..] => *word == keyword.name(),
            [Part::Operand(Want::Word(words)), ..] => words.contains(&keyword.name()),
            _ => false,
        };
        let found = Function::GRAMMAR.iter().find(|row| is_start(row.1));
        found.map(|(_, parts)| parts.len() > 1)
    }
}

impl Parser<'_> {
    /// Tells whether a row fitted.
    pub fn command(&mut self, keyword: Option<Keyword>) -> bool {
        let mut rows = Verb::GRAMMAR.iter();
        let Some(&(verb, mut parts)) = rows.find(|row| self.fits(row.1) && self.knows(row.0))
        else {
            return false;
        };
        let item = &parts[1..];
        loop {
            let start = self.span();
            let args = self.operands_of(parts, verb.facts());
            let command = args.map(|args| StatementKind::Command(verb, args));
            self.push(command, start, keyword);
            if !verb.is(Fact::List) || !self.eat(",") {
                return true;
            }
            parts = item;
        }
    }

    fn knows(&mut self, verb: Verb) -> bool {
        let is_tandy = verb.is(Fact::Tandy);
        self.line.has_tandy_form |= is_tandy;
        self.misses_tandy |= is_tandy && !self.knows_tandy;
        self.knows_tandy || !is_tandy
    }

    pub fn call(&mut self) -> Option<Parsed<ExprKind>> {
        let &(function, parts) = Function::GRAMMAR.iter().find(|row| self.fits(row.1))?;
        self.line.reads_keys |= function.is(Fact::ReadsKeys);
        let mut args = self.operands_of(parts, function.facts());
        if let Err(broken) = &mut args
            && !function.is(Fact::Eager)
            && let [Arg::Value(want, _)] | [Arg::Word(_), Arg::Value(want, _)] = &mut *broken.before
        {
            *want = Want::Any;
        }
        Some(args.map(|args| ExprKind::Call(function, args)))
    }

    fn operands_of(&mut self, parts: &[Part], facts: &[Fact]) -> Parsed<Vec<Arg>> {
        let test = facts.contains(&Fact::Graphic).then_some(Arg::NeedsGraphics);
        self.operands(parts).map_err(|broken| broken.after(test))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::syntax::TANDY_WORDS;

    #[test]
    fn every_row_starts_with_a_keyword() {
        let patterns = Verb::GRAMMAR.iter().map(|row| row.1);
        for parts in patterns.chain(Function::GRAMMAR.iter().map(|row| row.1)) {
            let words = match &parts[0] {
                Part::Word(word) | Part::Sign(word) => std::slice::from_ref(word),
                Part::Operand(Want::Word(words)) => words,
                _ => &["neither a word nor a choice"],
            };
            let is_tandy = |word: &str| TANDY_WORDS.iter().any(|row| row.0 == word);
            let is_known = |word: &&str| Keyword::from_name(word).is_some() || is_tandy(word);
            assert!(words.iter().all(is_known), "{words:?}");
        }
    }
}
