//! Reads operands by a pattern, such as `address , byte` for POKE.
//!
//! | In a pattern | Reads | Gives |
//! |---|---|---|
//! | `any string number integer byte address` | an expression | [`Arg::Value`] |
//! | `tile` | a string or a byte | [`Arg::Value`] |
//! | `tandy` | nothing: only a Tandy or a PCjr goes on here | a fault |
//! | `graphics` | nothing | [`Arg::NeedsGraphics`] |
//! | `file`, `open-file` | `#`, which may be left out, and a byte | [`Arg::Value`] |
//! | `variable`, `array` | a variable; an array's name | [`Arg::Variable`], [`Arg::Array`] |
//! | `digit` | the number of a USR routine | [`Arg::Omitted`] |
//! | `line` | a line number or `.` | [`Arg::Line`] or [`Arg::Word`] |
//! | `range` | `line - line`, either or both left out | two of those |
//! | `point` | `[STEP] ( number , number )` | three operands |
//! | `ON\|OFF` | one of the words | [`Arg::Word`] |
//! | `, ( ) = - $ #` | that sign | nothing |
//! | `[ … ]` | what is inside, if its first part is there | else [`Arg::Omitted`] for each operand |
//! | `byte?` | that operand, unless a comma or TO stands in its place | else [`Arg::Omitted`] |
//! | `.` | the end of the statement | nothing |
//! | `*` | and ignores the rest of the statement | nothing |

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Want};
use crate::language::error::Code;

fn parts(pattern: &'static str) -> impl Iterator<Item = &'static str> {
    let mut rest = pattern;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let length = rest
            .find([' ', '[', ']'])
            .map_or(rest.len(), |end| end.max(1));
        let part;
        (part, rest) = rest.split_at(length);
        (!part.is_empty()).then_some(part)
    })
}

fn is_word(part: &str) -> bool {
    part.starts_with(|first: char| first.is_ascii_uppercase() || first.is_ascii_digit())
}

fn operand_count(part: &str) -> usize {
    match part {
        "point" => 3,
        "range" => 2,
        _ => usize::from(part.starts_with(char::is_alphabetic)),
    }
}

impl Parser<'_> {
    pub fn operands(&mut self, pattern: &'static str) -> Parsed<Vec<Arg>> {
        self.collect(|parser, args| parser.follow(pattern, args))
    }

    /// Gathers operands by a rule. If it meets a fault, those gathered so far go with the fault.
    pub fn collect(
        &mut self,
        rule: impl FnOnce(&mut Self, &mut Vec<Arg>) -> Parsed<()>,
    ) -> Parsed<Vec<Arg>> {
        let mut args = Vec::new();
        match rule(self, &mut args) {
            Ok(()) => Ok(args),
            Err(broken) => Err(broken.after(args)),
        }
    }

    pub fn follow(&mut self, pattern: &'static str, args: &mut Vec<Arg>) -> Parsed<()> {
        let mut parts = parts(pattern).peekable();
        let mut groups_left_out = 0;
        while let Some(part) = parts.next() {
            match part {
                "[" if groups_left_out > 0 => groups_left_out += 1,
                "[" => groups_left_out = i32::from(!parts.peek().is_some_and(|p| self.starts(p))),
                "]" => groups_left_out = (groups_left_out - 1).max(0),
                _ if groups_left_out > 0 => {
                    args.extend((0..operand_count(part)).map(|_| Arg::Omitted))
                }
                _ if part.ends_with('?') && (self.sees(",") || self.sees("TO")) => {
                    args.push(Arg::Omitted)
                }
                _ => self.part(part.trim_end_matches('?'), args)?,
            }
        }
        Ok(())
    }

    fn starts(&self, part: &str) -> bool {
        match part {
            "point" => self.sees("(") || self.sees("STEP"),
            "digit" => self.peek() == Some(Token::Number),
            "variable" => self.peek() == Some(Token::Name),
            "line" => matches!(
                self.peek(),
                Some(Token::LineNumber(_) | Token::Symbol(b'.'))
            ),
            _ if part.starts_with(char::is_lowercase) => !self.ends_operand_at(0),
            _ => part.split('|').any(|word| self.sees(word)),
        }
    }

    fn part(&mut self, part: &'static str, args: &mut Vec<Arg>) -> Parsed<()> {
        let arg = match part {
            "any" => Arg::Value(Want::Any, self.expression()?),
            "string" => Arg::Value(Want::String, self.expression()?),
            "number" => Arg::Value(Want::Number, self.expression()?),
            "integer" => Arg::Value(Want::Integer, self.expression()?),
            "byte" => Arg::Value(Want::Byte, self.expression()?),
            "address" => Arg::Value(Want::Address, self.expression()?),
            "tile" => Arg::Value(Want::Tile, self.expression()?),
            "graphics" => Arg::NeedsGraphics,
            "tandy" => {
                let cause = "this form is for the Tandy and the PCjr, which are not supported";
                return Err(self.fault(Code::SYNTAX, cause));
            }
            "digit" => {
                self.advance();
                Arg::Omitted
            }
            "variable" => Arg::Variable(self.variable()?),
            "array" => Arg::Array(self.name()?),
            "line" if self.eat(".") => Arg::Word("."),
            "line" => Arg::Line(self.line_ref()?),
            "file" => return self.follow("[#] byte", args),
            "open-file" => {
                self.eat("#");
                Arg::Value(Want::OpenFile, self.expression()?)
            }
            "point" => return self.follow("[STEP] ( number , number )", args),
            "range" => return self.range(args),
            "." => return self.expect_statement_end(),
            "*" => {
                while !self.at_statement_end() {
                    self.advance();
                }
                return Ok(());
            }
            _ if is_word(part) => match part.split('|').find(|word| self.eat(word)) {
                Some(word) => Arg::Word(word),
                None => return Err(self.expected(&part.replace('|', " or "))),
            },
            sign => return self.expect(sign),
        };
        args.push(arg);
        Ok(())
    }

    fn range(&mut self, args: &mut Vec<Arg>) -> Parsed<()> {
        self.follow("[line]", args)?;
        if self.eat("-") {
            return self.follow("[line]", args);
        }
        args.push(match args.last() {
            Some(&Arg::Line(line)) => Arg::Line(line),
            Some(&Arg::Word(word)) => Arg::Word(word),
            _ => Arg::Omitted,
        });
        Ok(())
    }
}
