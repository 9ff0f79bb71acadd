//! What the prompt itself prints.

use std::io::{self, Write};

use super::colouring::coloured;
use crate::language::codepage::harmless;

pub struct Output {
    pub colour: bool,
}

impl Output {
    pub fn say(&self, text: &str) {
        self.row(text.trim_end());
    }

    pub fn row(&self, text: &str) {
        let _ = writeln!(io::stdout(), "{text}");
    }

    /// A line of BASIC.
    pub fn listed(&self, line: &str) {
        self.row(&self.styled(line));
    }

    pub fn styled(&self, line: &str) -> String {
        let rows = line
            .split('\n')
            .map(|row| row.split('\t').map(harmless).collect::<Vec<_>>().join("\t"));
        let line = rows.collect::<Vec<_>>().join("\n");
        if self.colour { coloured(&line) } else { line }
    }

    pub fn key_line(&self, texts: &[String]) {
        let label = |(number, text): (usize, &String)| {
            let label = format!("{:6.6}", text.replace('\r', "←"));
            match self.colour {
                true => format!("{}\x1b[7m{label}\x1b[0m", number % 10),
                false => format!("{}{label}", number % 10),
            }
        };
        self.row(&(1..).zip(texts).map(label).collect::<Vec<_>>().join(" "));
    }

    /// Tells whether anybody is still reading.
    pub fn ok(&self) -> bool {
        writeln!(io::stdout(), "Ok").is_ok()
    }
}
