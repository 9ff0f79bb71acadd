//! The notation of `statements.rs` and `functions.rs`, and the one routine that reads operands by it.
//!
//! | In a pattern | Reads | The handler gets |
//! |---|---|---|
//! | `TO`, `"CHR$"`, `,`, `( … )` | that word or sign | nothing |
//! | `{row: Byte}` | an operand of that kind; see [`Want`] | its value |
//! | `{row: Byte?}` | the same, unless a comma or TO stands in its place | an `Option` |
//! | `{state in Switch}` | one of the words in `choices.rs` | that enum |
//! | `{merge = MERGE}` | the word, if it is there | a `bool` |
//! | `[ … ]` | what is inside, if its first part is there | an `Option` of each operand |
//! | `{if "#"}`, `{if sees_line}` | nothing; the row fits only if that follows, or that rule holds | nothing |
//! | `{end}` | what that rule of `rules.rs` does | nothing |
//!
//! A row fits if its first part is there, and the bare words, choices and `if` right after it.

use super::choices::{Choice, Right};
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Expr, ExprKind, Variable, Want};

pub enum Part {
    Word(&'static str),
    Sign(&'static str),
    Operand(Want),
    /// The same, unless a comma or TO stands in its place.
    Skippable(Want),
    Flag(&'static str),
    Optional(&'static [Part]),
    Brackets(&'static [Part]),
    Guard(fn(&mut Parser<'_>) -> bool),
    Rule(fn(&mut Parser<'_>) -> Parsed<()>),
}

#[rustfmt::skip]
macro_rules! part {
    ([$($inner:tt)*]) => { Part::Optional(pattern!($($inner)*)) };
    (($($inner:tt)*)) => { Part::Brackets(pattern!($($inner)*)) };
    ({if $sign:literal}) => { Part::Guard(|parser| parser.sees($sign)) };
    ({if $rule:ident}) => { Part::Guard(|parser| parser.$rule()) };
    ({$rule:ident}) => { Part::Rule(|parser| parser.$rule()) };
    ({$name:ident = $word:ident}) => { Part::Flag(stringify!($word)) };
    ({$name:ident = $sign:literal}) => { Part::Flag($sign) };
    ({$name:ident: $kind:ident $($skip:tt)?}) => { part!(@operand Want::$kind, $($skip)?) };
    ({$name:ident in $choice:ident $($skip:tt)?}) => { part!(@operand Want::Word($choice::WORDS), $($skip)?) };
    (@operand $want:expr,) => { Part::Operand($want) };
    (@operand $want:expr, ?) => { Part::Skippable($want) };
    (-) => { Part::Sign("-") };
    ($word:ident) => { Part::Word(stringify!($word)) };
    ($sign:literal) => { Part::Sign($sign) };
    ($sign:tt) => { Part::Sign(stringify!($sign)) };
}

macro_rules! pattern { ($($part:tt)*) => { &[$(part!($part)),*] } }

pub(super) use {part, pattern};

impl Part {
    fn operand_count(&self) -> usize {
        match self {
            Part::Operand(_) | Part::Skippable(_) | Part::Flag(_) => 1,
            Part::Optional(parts) | Part::Brackets(parts) => {
                parts.iter().map(Part::operand_count).sum()
            }
            _ => 0,
        }
    }
}

impl Parser<'_> {
    /// Whether the text starts as the pattern does. Nothing is taken.
    pub fn fits(&mut self, pattern: &[Part]) -> bool {
        let start = self.at;
        let mut lead = pattern
            .iter()
            .enumerate()
            .map_while(|(index, part)| match *part {
                Part::Word(word) => Some(self.eat(word)),
                Part::Sign(word) if index == 0 => Some(self.eat(word)),
                Part::Operand(Want::Word(words)) => Some(words.iter().any(|word| self.eat(word))),
                Part::Guard(holds) => Some(holds(self)),
                _ => None,
            });
        let fits = lead.all(|is_there| is_there);
        self.at = start;
        fits
    }

    /// If it meets a fault, the operands that were read so far go with the fault.
    pub fn operands(&mut self, pattern: &[Part]) -> Parsed<Vec<Arg>> {
        let mut args = Vec::new();
        match self.follow(pattern, &mut args) {
            Ok(()) => Ok(args),
            Err(broken) => Err(broken.after(args)),
        }
    }

    fn follow(&mut self, pattern: &[Part], args: &mut Vec<Arg>) -> Parsed<()> {
        for part in pattern {
            match *part {
                Part::Word(word) | Part::Sign(word) => self.expect(word)?,
                Part::Skippable(_) if self.sees(",") || self.sees("TO") => args.push(Arg::Omitted),
                Part::Operand(want) | Part::Skippable(want) => self.operand_of(want, args)?,
                Part::Flag(word) => args.push(Arg::Flag(word, self.eat(word))),
                Part::Optional(parts) if self.starts(&parts[0]) => self.follow(parts, args)?,
                Part::Optional(_) => {
                    args.resize_with(args.len() + part.operand_count(), || Arg::Omitted)
                }
                Part::Brackets(parts) => {
                    self.expect("(")?;
                    self.follow(parts, args)?;
                    self.expect(")")?;
                }
                Part::Guard(_) => {}
                Part::Rule(rule) => rule(self)?,
            }
        }
        Ok(())
    }

    fn starts(&self, part: &Part) -> bool {
        match part {
            Part::Word(word) | Part::Sign(word) => self.sees(word),
            Part::Brackets(_) => self.sees("("),
            Part::Operand(Want::Point) => self.sees("(") || self.sees("STEP"),
            Part::Operand(Want::Line) => self.sees_line() || self.sees("."),
            Part::Operand(Want::Handler) => self.sees_line(),
            _ => !self.ends_operand_at(0),
        }
    }

    fn operand_of(&mut self, want: Want, args: &mut Vec<Arg>) -> Parsed<()> {
        let arg = match want {
            Want::File | Want::OpenFile => {
                self.eat("#");
                Arg::Value(want, self.expression()?)
            }
            Want::Prompt | Want::Question => {
                Arg::Value(Want::String, self.prompt(want == Want::Question)?)
            }
            Want::Variable | Want::StringVariable | Want::Declared | Want::Existing => {
                Arg::Variable(want, self.variable()?)
            }
            Want::Routine => Arg::Variable(want, Variable::plain(self.name()?)),
            Want::Array | Want::DeclaredArray => Arg::Array(want, self.name()?),
            Want::Line if self.eat(".") => Arg::CurrentLine,
            Want::Line | Want::Target | Want::Handler | Want::DataLine => {
                Arg::Line(want, self.line_ref()?)
            }
            Want::Word(words) => match words.iter().position(|word| self.eat(word)) {
                Some(index) => Arg::Word(index),
                None => return Err(self.expected(&words.join(" or "))),
            },
            Want::Point => return self.follow(pattern!({is_relative = STEP} {at: Pair}), args),
            Want::Pair => return self.follow(pattern!(({x: Single}, {y: Single})), args),
            Want::Corner => return self.follow(pattern!(({x: Integer}, {y: Integer})), args),
            Want::Rights => return self.follow(pattern!({first in Right} {both = WRITE}), args),
            Want::Range => return self.range(args),
            Want::Variables => return self.items(pattern!({target: Variable}), args),
            Want::Fields if !self.eat(",") => return Ok(()),
            Want::Fields => {
                return self.items(pattern!({width: Byte} AS {target: StringVariable}), args);
            }
            _ => Arg::Value(want, self.expression()?),
        };
        args.push(arg);
        Ok(())
    }

    fn items(&mut self, item: &[Part], args: &mut Vec<Arg>) -> Parsed<()> {
        self.several(|parser| parser.follow(item, args)).map(drop)
    }

    /// Whether there is a dash, and then the lines before and after it.
    fn range(&mut self, args: &mut Vec<Arg>) -> Parsed<()> {
        self.follow(pattern!([{first: Line}]), args)?;
        let has_dash = self.eat("-");
        args.insert(args.len() - 1, Arg::Flag("-", has_dash));
        if !has_dash {
            args.push(Arg::Omitted);
            return Ok(());
        }
        self.follow(pattern!([{last: Line}]), args)
    }

    fn prompt(&mut self, mut question_mark: bool) -> Parsed<Expr> {
        let (span, mut text) = (self.span(), Vec::new());
        if self.peek() == Some(Token::String) {
            text = self.string().into_vec();
            if self.eat(",") {
                question_mark = false;
            } else {
                self.expect(";")?;
            }
        }
        if question_mark {
            text.extend(b"? ");
        }
        let kind = ExprKind::String(text.into());
        Ok(Expr { kind, span })
    }
}
