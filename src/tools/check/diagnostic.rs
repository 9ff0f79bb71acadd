//! One finding.

use std::ops::Range;

use crate::listing::{Entry, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The line cannot do what was meant.
    Error,
    Warning,
}

pub struct Diagnostic {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    /// Whether `--fix` repairs it.
    pub fixable: bool,
    pub entry: Entry,
    /// In the entry's text.
    pub span: Range<usize>,
}

impl Diagnostic {
    pub(super) fn new(
        entry: &Entry,
        span: Range<usize>,
        code: &'static str,
        message: String,
    ) -> Self {
        Diagnostic {
            code,
            severity: Severity::Error,
            message,
            help: None,
            fixable: false,
            entry: entry.clone(),
            span,
        }
    }

    /// Where the mark starts in the file.
    pub fn place(&self) -> Place {
        self.entry.origin.place(self.span.start)
    }

    pub(super) fn warning(self) -> Self {
        self.error_if(false)
    }

    pub(super) fn error_if(mut self, certain: bool) -> Self {
        self.severity = if certain {
            Severity::Error
        } else {
            Severity::Warning
        };
        self
    }

    pub(super) fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    pub(super) fn fixable(mut self, fixable: bool) -> Self {
        self.fixable = fixable;
        self
    }
}
