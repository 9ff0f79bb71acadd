//! DEF FN, COMMON, and DEFINT with its kin.

use std::rc::Rc;

use super::parser::{Parsed, Parser};
use super::tree::{Arg, Definition, Expr, StatementKind, Variable, Want};
use crate::language::value::Kind;

impl Parser<'_> {
    pub fn letter_range(&mut self, kind: Kind) -> Parsed<StatementKind> {
        let first = self.letter()?;
        let last = if self.eat("-") { self.letter()? } else { first };
        if last < first {
            return Err(self.expected("the letters in alphabetical order"));
        }
        Ok(StatementKind::DefType { kind, first, last })
    }

    fn letter(&mut self) -> Parsed<u8> {
        match self.spelling() {
            [letter] if letter.is_ascii_alphabetic() => Ok(self.advance()[0].to_ascii_uppercase()),
            _ => Err(self.expected("a single letter")),
        }
    }

    pub fn definition(&mut self) -> Parsed<StatementKind> {
        let name = self.name()?;
        let mut parameters = Vec::new();
        if self.eat("(") {
            parameters = self.several(Self::name)?;
            self.expect(")")?;
        }
        // The original does not read the body until the function is called.
        let body = self
            .function_body()
            .unwrap_or_else(|broken| self.broken_expr(broken));
        Ok(StatementKind::DefFn(Rc::new(Definition {
            name,
            parameters,
            body,
        })))
    }

    fn function_body(&mut self) -> Parsed<Expr> {
        self.expect("=")?;
        let body = self.expression()?;
        self.end()?;
        Ok(body)
    }

    pub fn common(&mut self) -> StatementKind {
        let mut names = Vec::new();
        let fault = self.common_names(&mut names).err().map(|broken| {
            self.recover(&broken);
            broken.fault
        });
        StatementKind::Common(names, fault)
    }

    fn common_names(&mut self, names: &mut Vec<Arg>) -> Parsed<()> {
        let mut more = !self.at_statement_end();
        while more {
            let name = self.name()?;
            if self.sees("(") || self.sees("[") {
                // A number of dimensions may stand in the brackets, and means nothing.
                let round = self.advance() == b"(";
                if !round || !self.sees(")") {
                    self.expression()?;
                }
                if !self.eat("]") {
                    self.expect(")")?;
                }
                // With square ones the original keeps nothing.
                names.extend(round.then_some(Arg::Array(Want::Array, name)));
            } else {
                names.push(Arg::Variable(Want::Variable, Variable::plain(name)));
            }
            more = self.eat(",");
        }
        self.end()
    }
}
