//! How a run ends, as its caller sees it.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::language::error::Error;
use crate::language::program::{Format, Line};
use crate::language::syntax::Span;
use crate::pc::host::Interruption;

/// A line number here is that of the statement in progress, and `None` in a direct statement.
#[derive(Debug)]
pub enum Ending {
    Finished,
    System,
    Stopped(Option<u16>),
    Interrupted(Interruption, Option<u16>),
    StepLimit(Option<u16>),
    Failed(Failure),
    Request(Request),
}

/// An error that the program did not trap.
#[derive(Debug)]
pub struct Failure {
    pub error: Error,
    pub number: Option<u16>,
    pub line: Rc<Line>,
    pub span: Span,
}

/// A statement for the prompt to carry out, since it knows the user's files and unsaved work.
/// All but `Edit` and `Auto` come from direct statements only. `Machine::proceed` goes on after it.
#[derive(Debug)]
pub enum Request {
    Auto {
        first: u16,
        step: u16,
    },
    Edit(u16),
    List(RangeInclusive<u16>),
    Load {
        path: String,
        run: bool,
    },
    Merge(String),
    New,
    /// The format, if `,A` or `,P` was given.
    Save(String, Option<Format>),
}
