//! The console without a terminal: plain UTF-8 out, scripted keys in.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::script::Script;
use super::signals::Signals;
use crate::language::codepage::Codepage;
use crate::pc::host::{Console, Interruption, Key, Wait};
use crate::pc::screen::{Piece, Screen};

const LONGEST_DELAY: Duration = Duration::from_millis(50);
const BUFFER_SIZE: usize = 32 << 10;

pub struct Pipe<W> {
    script: Script,
    output: W,
    codepage: Codepage,
    signals: Signals,
    unwritten: String,
    last_write: Instant,
}

impl<W: Write> Pipe<W> {
    pub fn new(script: Script, output: W, codepage: Codepage, signals: Signals) -> Pipe<W> {
        Pipe {
            script,
            output,
            codepage,
            signals,
            unwritten: String::new(),
            last_write: Instant::now(),
        }
    }

    /// A line for the prompt. One that is not UTF-8 is in the code page.
    pub fn line(&mut self) -> Result<String, Interruption> {
        loop {
            self.signals.check()?;
            if let Some(line) = self.script.line(LONGEST_DELAY)? {
                return Ok(match str::from_utf8(&line) {
                    Ok(text) => text.trim_start_matches('\u{feff}').into(),
                    Err(_) => self.codepage.decode(&line),
                });
            }
        }
    }

    fn write(&mut self) -> io::Result<()> {
        self.last_write = Instant::now();
        let written = self.output.write_all(self.unwritten.as_bytes());
        self.unwritten.clear();
        written.and_then(|()| self.output.flush())
    }
}

impl<W: Write> Console for Pipe<W> {
    fn show(&mut self, screen: &mut Screen, now: bool) -> Result<(), Interruption> {
        for piece in screen.take_transcript() {
            match piece {
                Piece::Glyph(cell) => self.unwritten.push(self.codepage.glyph(cell.byte)),
                Piece::NewLine => self.unwritten.push('\n'),
                Piece::Bell => {}
            }
        }
        let waiting = self.unwritten.len();
        if waiting == 0
            || !now && waiting < BUFFER_SIZE && self.last_write.elapsed() < LONGEST_DELAY
        {
            return Ok(());
        }
        self.write().map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Interruption::OutputClosed,
            _ => Interruption::Failed(format!("cannot write the output: {error}")),
        })
    }

    fn key(&mut self, wait: Wait) -> Result<Option<Key>, Interruption> {
        self.signals.check()?;
        match wait {
            Wait::No => Ok(None),
            Wait::Briefly => self.script.key(&self.codepage, Duration::from_millis(1)),
            Wait::Patiently => self.script.key(&self.codepage, LONGEST_DELAY),
        }
    }

    fn is_live(&self) -> bool {
        false
    }

    fn is_redirected(&self) -> bool {
        self.script.is_redirected
    }
}

/// The 25 rows as text, without the blanks at their ends.
pub fn screen_text(screen: &Screen, codepage: &Codepage) -> String {
    let rows = screen.rows().map(|row| {
        let text: String = row.iter().map(|cell| codepage.glyph(cell.byte)).collect();
        text.trim_end_matches(' ').to_owned() + "\n"
    });
    rows.collect()
}
