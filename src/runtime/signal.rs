//! Whatever cuts a statement short.

use std::borrow::Cow;

use super::ending::{Ending, Pause, Request};
use super::positions::Position;
use crate::language::error::{Code, Error, fail};
use crate::language::syntax::Span;
use crate::pc::host::Interruption;

/// Boxed, so that the good case stays small.
pub type Flow<T> = Result<T, Box<Signal>>;

#[derive(Debug)]
pub enum Signal {
    Error(Raised),
    Interruption(Interruption),
    End(Ending),
    /// The statement is not over. `progress` says how far it has got.
    Wait(Pause),
}

impl Signal {
    pub fn is_end_of_input(&self) -> bool {
        matches!(self, Signal::Interruption(Interruption::EndOfInput))
    }
}

#[derive(Clone, Debug)]
pub struct Raised {
    pub error: Error,
    /// The statement to blame, if not the one in progress: a bad DATA item is an error in its own line.
    pub blame: Option<Position>,
    /// The place in that line, if less than the whole statement.
    pub span: Option<Span>,
}

impl Raised {
    fn new(error: Error, blame: Option<Position>, span: Option<Span>) -> Raised {
        Raised { error, blame, span }
    }

    pub fn blaming(position: Position, error: Error) -> Raised {
        Raised::new(error, Some(position), None)
    }

    pub fn at(span: Span, error: Error) -> Raised {
        Raised::new(error, None, Some(span))
    }
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        Raised::new(error, None, None)
    }
}

impl From<Raised> for Box<Signal> {
    #[cold]
    fn from(raised: Raised) -> Self {
        Box::new(Signal::Error(raised))
    }
}

impl From<Error> for Box<Signal> {
    #[cold]
    fn from(error: Error) -> Self {
        Raised::from(error).into()
    }
}

impl From<Code> for Box<Signal> {
    #[cold]
    fn from(code: Code) -> Self {
        Error::from(code).into()
    }
}

impl From<std::io::Error> for Box<Signal> {
    fn from(error: std::io::Error) -> Self {
        Error::from(error).into()
    }
}

impl From<Interruption> for Box<Signal> {
    fn from(interruption: Interruption) -> Self {
        Box::new(Signal::Interruption(interruption))
    }
}

impl From<Ending> for Box<Signal> {
    fn from(ending: Ending) -> Self {
        Box::new(Signal::End(ending))
    }
}

/// The commonest error: an operand that the keyword does not take.
#[cold]
pub fn illegal<T>(cause: impl Into<Cow<'static, str>>) -> Flow<T> {
    Err(Code::ILLEGAL_CALL.because(cause).into())
}

pub fn unsupported<T>(what: &str) -> Flow<T> {
    fail!(UNSUPPORTED, "{what} is not supported")
}

/// Hands the statement to the prompt.
pub fn request<T>(request: Request) -> Flow<T> {
    Err(Ending::Request(request).into())
}
