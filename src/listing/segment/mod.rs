//! The one place that decides where a line starts and ends.
//!
//! `walk` goes once through the rows. `number`, `buried`, `joint`, `wording` and `wrapping`
//! gather the evidence, and `policy` says how much of it is enough.

mod buried;
mod guide;
mod joint;
mod number;
mod paste;
mod pieces;
mod policy;
#[cfg(test)]
mod tests;
mod walk;
mod wording;
mod wrapping;

pub use joint::Gap;
pub use paste::Paste;
pub use pieces::{Piece, Role, Segments};
pub use wording::{breaks_off, is_prose, starts_like_code, starts_midway, starts_with_statement};

use super::decode::Text;
use crate::language::error::{Code, Result};
use crate::language::program::Program;
use guide::{Guide, TypedCopy};
use policy::Policy;
use walk::walk;

/// The lines of a file. The file itself shows whether it is a program or an article.
/// In an article, a `typed` copy of the program settles what the page leaves open.
pub fn file(text: &Text, typed: Option<&Program>) -> Result<Segments> {
    let mut segments = walk(text, Policy::Program, Guide::None);
    if let Some(row) = segments
        .tally
        .first_stray
        .filter(|_| segments.tally.is_unnumbered())
    {
        return Err(Code::DIRECT_IN_FILE.because(format!(
            "row {row} has no line number; GW-BASIC needs one on every line, unlike QBasic"
        )));
    }
    if segments.tally.is_article() {
        segments = walk(text, Policy::Article, Guide::None);
        if let Some(program) = typed {
            let copy = TypedCopy::new(program, &text.bytes, &segments);
            segments = walk(text, Policy::Article, Guide::Typed(copy));
        }
    }
    Ok(segments)
}

/// The same for garbled text, where a lost number does not mean QBasic.
pub fn scanned(text: &Text) -> Segments {
    match walk(text, Policy::Program, Guide::None) {
        segments if segments.tally.is_article() => walk(text, Policy::Article, Guide::None),
        segments => segments,
    }
}

/// The lines of rows that were typed or pasted at the prompt, to be added to a program.
pub fn paste(text: &Text, program: &Program) -> Segments {
    walk(text, Policy::Paste, Guide::Existing(program))
}
