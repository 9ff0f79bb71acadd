//! What the prompt itself prints.

use std::io::{self, Write};
use std::ops::Range;

use super::highlighting::highlight_line;
use crate::hosts::terminal::window_size;
use crate::language::codepage::harmless;
use crate::language::syntax::Dialect;

pub struct PromptOutput {
    pub colour: bool,
    pub dialect: &'static Dialect,
}

impl PromptOutput {
    /// Prints text without its trailing whitespace.
    pub fn print_trimmed(&self, text: &str) {
        self.print_row(text.trim_end());
    }

    pub fn print_row(&self, text: &str) {
        let _ = writeln!(io::stdout(), "{text}");
    }

    /// Prints a line of BASIC.
    pub fn print_basic(&self, line: &str) {
        self.print_row(&self.styled(line));
    }

    /// Prints a line of BASIC with carets under some of its characters. A long line is cut around them.
    pub fn print_marked(&self, line: &str, marked: Range<usize>) {
        let width = window_size().columns.saturating_sub(1);
        let skipped = marked
            .end
            .saturating_sub(width.saturating_sub(width / 4))
            .min(marked.start);
        let shown: String = harmless(line).chars().skip(skipped).take(width).collect();
        match skipped {
            0 => self.print_basic(&shown),
            _ => self.print_row(&shown),
        }
        self.print_row(&(" ".repeat(marked.start - skipped) + &"^".repeat(marked.len())));
    }

    /// Makes the control characters of a line of BASIC harmless, and highlights it if colour is on.
    pub fn styled(&self, line: &str) -> String {
        let rows = line
            .split('\n')
            .map(|row| row.split('\t').map(harmless).collect::<Vec<_>>().join("\t"));
        let line = rows.collect::<Vec<_>>().join("\n");
        if self.colour {
            highlight_line(&line, self.dialect)
        } else {
            line
        }
    }

    pub fn print_key_labels(&self, texts: &[String]) {
        let label = |(number, text): (usize, &String)| {
            let label = format!("{:6.6}", text.replace('\r', "←"));
            match self.colour {
                true => format!("{}\x1b[7m{label}\x1b[0m", number % 10),
                false => format!("{}{label}", number % 10),
            }
        };
        self.print_row(&(1..).zip(texts).map(label).collect::<Vec<_>>().join(" "));
    }

    /// Returns false if the standard output has been closed.
    pub fn print_ok(&self) -> bool {
        writeln!(io::stdout(), "Ok").is_ok()
    }
}
