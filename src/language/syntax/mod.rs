//! From the text of one line to its statements.
//!
//! Parsing never fails. A fault becomes a [`Broken`] node, which is an error only when it is reached.

mod command;
mod data;
mod declaration;
mod expression;
mod keyword;
mod lexer;
mod line;
mod parser;
mod pattern;
mod print;
mod span;
mod statement;
mod tree;
mod verb;

pub use data::{Datum, split_data};
pub use keyword::Keyword;
pub use lexer::{Lexeme, Token, lex, upper_case};
pub use parser::{parse, parse_variable};
pub use span::Span;
pub use tree::{
    Arg, Broken, Comparison, Definition, Expr, ExprKind, Fault, ForLoop, LineRef, Name, Operator,
    ParsedLine, PrintItem, Sink, Statement, StatementKind, Variable, Want,
};
pub use verb::{Function, Verb};
