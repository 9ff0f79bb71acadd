//! The one place that decides where a line starts and ends.
//!
//! `segmenter` makes one pass over the rows. `line_number`, `buried`, `continuation`, `heuristics`
//! and `wrapping` collect the evidence, and `policy` decides how much evidence is enough.

mod buried;
mod continuation;
mod heuristics;
mod line_number;
mod paste;
mod policy;
mod reference;
mod segmentation;
mod segmenter;
#[cfg(test)]
mod tests;
mod wrapping;

pub use continuation::Separator;
pub use heuristics::{
    is_incomplete, is_prose, is_remark, is_valid_prefix, reads_as_words, starts_like_code,
    starts_mid_statement, starts_with_statement,
};
pub use paste::Paste;
pub use segmentation::{Segment, SegmentRole, Segmentation};

use super::decode::DecodedText;
use crate::language::error::{Code, Result};
use crate::language::program::Program;
use policy::Policy;
use reference::{ReferenceProgram, TypedCopy};
use segmenter::segment_text;

/// Segments a file, detecting from its content whether it is a plain program or an article that
/// contains one. For an article, a `typed` copy of the program is used to break ties.
pub fn file(text: &DecodedText, typed: Option<&Program>) -> Result<Segmentation> {
    let mut segmentation = segment_text(text, Policy::Program, ReferenceProgram::None);
    if let Some(row) = segmentation
        .stats
        .first_unnumbered_row
        .filter(|_| segmentation.stats.is_unnumbered())
    {
        return Err(Code::DIRECT_IN_FILE.because(format!(
            "row {row} has no line number; {} needs one on every line, unlike QBasic",
            text.dialect.name
        )));
    }
    if segmentation.stats.is_article() {
        segmentation = segment_text(text, Policy::Article, ReferenceProgram::None);
        if let Some(program) = typed {
            let copy = TypedCopy::new(program, &text.bytes, &segmentation);
            segmentation = segment_text(text, Policy::Article, ReferenceProgram::Typed(copy));
        }
    }
    Ok(segmentation)
}

/// Like `file`, but for OCR output, where missing line numbers do not mean that the program is
/// QBasic.
pub fn scanned(text: &DecodedText) -> Segmentation {
    match segment_text(text, Policy::Program, ReferenceProgram::None) {
        segmentation if segmentation.stats.is_article() => {
            segment_text(text, Policy::Article, ReferenceProgram::None)
        }
        segmentation => segmentation,
    }
}

/// Segments rows that were typed or pasted at the prompt, to be added to a program.
pub fn paste(text: &DecodedText, program: &Program) -> Segmentation {
    segment_text(text, Policy::Paste, ReferenceProgram::Existing(program))
}
