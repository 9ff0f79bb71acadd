//! What the prompt itself prints.

use std::io::{self, Write};

use super::colouring::coloured;
use crate::language::codepage::harmless;

pub struct Output {
    pub colour: bool,
}

impl Output {
    pub fn say(&self, text: &str) {
        let _ = writeln!(io::stdout(), "{}", text.trim_end());
    }

    /// A line of BASIC.
    pub fn listed(&self, line: &str) {
        let rows = line
            .split('\n')
            .map(|row| row.split('\t').map(harmless).collect::<Vec<_>>().join("\t"));
        let line = rows.collect::<Vec<_>>().join("\n");
        let _ = writeln!(
            io::stdout(),
            "{}",
            if self.colour { coloured(&line) } else { line }
        );
    }

    /// Tells whether anybody is still reading.
    pub fn ok(&self) -> bool {
        writeln!(io::stdout(), "Ok").is_ok()
    }
}
