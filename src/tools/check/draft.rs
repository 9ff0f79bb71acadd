//! A line that is being mended, and still knows where each of its characters came from.

use std::ops::Range;
use std::rc::Rc;

use super::diagnostic::Diagnostic;
use super::rule::Rule;
use crate::language::program::Line;
use crate::language::syntax::{ParsedLine, Span};
use crate::listing::Entry;

#[derive(Clone)]
pub struct Draft {
    pub number: u16,
    pub line: Rc<Line>,
    pub entry: Entry,
    /// Each edit so far: the stretch that it replaced, and the length of what it put there.
    edits: Vec<(Range<usize>, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Edit {
        let text = text.into();
        Edit { range, text }
    }

    pub fn applied(&self, text: &[u8]) -> Vec<u8> {
        let Range { start, end } = self.range;
        [&text[..start], self.text.as_bytes(), &text[end..]].concat()
    }
}

impl Draft {
    pub fn new(number: u16, entry: &Entry) -> Draft {
        Draft {
            number,
            line: Rc::clone(&entry.line),
            entry: entry.clone(),
            edits: Vec::new(),
        }
    }

    pub fn text(&self) -> &[u8] {
        self.line.text()
    }

    pub fn parsed(&self) -> &ParsedLine {
        self.line.parsed()
    }

    pub fn apply(&mut self, edit: &Edit) {
        self.line = Rc::new(Line::new(&edit.applied(self.text())));
        self.edits.push((edit.range.clone(), edit.text.len()));
    }

    /// A finding at a span of the mended text.
    pub fn report(&self, rule: Rule, span: Span, message: impl Into<String>) -> Diagnostic {
        let Range { mut start, mut end } = span.range();
        for (old, length) in self.edits.iter().rev() {
            let new_end = old.start + length;
            let moved = |at: usize| at - new_end + old.end;
            start = if start >= new_end {
                moved(start)
            } else {
                start.min(old.start)
            };
            if end > old.start {
                end = moved(end.max(new_end));
            }
        }
        Diagnostic::new(rule, &self.entry, start..end.max(start), message)
    }
}
