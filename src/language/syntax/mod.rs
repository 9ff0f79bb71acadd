//! From the text of one line to its statements.
//!
//! Parsing never fails. A fault becomes a [`Broken`] node, which is an error only when it is reached.

pub mod choices;
mod command;
mod data;
mod definition;
mod expression;
mod functions;
mod keyword;
mod lexer;
mod line;
mod parser;
mod pattern;
mod print;
mod rules;
mod span;
mod statement;
mod statements;
mod tree;
mod vocabulary;

pub use data::{Datum, split_data};
pub(crate) use functions::functions;
pub use keyword::{Keyword, TANDY_WORDS};
pub use lexer::{Lexeme, Token, lex, upper_case};
pub use line::NEEDS_TANDY;
pub use parser::{parse, parse_expression, parse_for_pc, parse_variable};
pub use span::Span;
pub(crate) use statements::statements;
pub use tree::*;
pub use vocabulary::{Fact, Function, Verb, unsupported_feature};
