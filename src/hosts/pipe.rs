//! The console without a terminal: plain UTF-8 out, scripted keys in.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::script::Script;
use super::scripted_keys::ScriptedKeys;
use super::signals::Signals;
use super::text::add_transcript;
use crate::language::codepage::Codepage;
use crate::pc::host::{Asking, Clock, Console, Interruption, Poll, Wait};
use crate::pc::keyboard::Stroke;
use crate::pc::screen::Screen;

const LONGEST_DELAY: Duration = Duration::from_millis(50);
const BUFFER_SIZE: usize = 32 << 10;

pub struct Pipe<W> {
    keys: ScriptedKeys,
    output: W,
    signals: Signals,
    unwritten: String,
    last_write: Instant,
}

impl<W: Write> Pipe<W> {
    pub fn new(script: Script, output: W, codepage: Codepage, signals: Signals) -> Pipe<W> {
        Pipe {
            keys: ScriptedKeys::new(script, codepage),
            output,
            signals,
            unwritten: String::new(),
            last_write: Instant::now(),
        }
    }

    /// A line for the prompt. One that is not UTF-8 is in the code page.
    pub fn line(&mut self) -> Result<String, Interruption> {
        loop {
            self.signals.check()?;
            if let Some(line) = self.keys.script.line(LONGEST_DELAY)? {
                return Ok(match str::from_utf8(&line) {
                    Ok(text) => text.trim_start_matches('\u{feff}').into(),
                    Err(_) => self.keys.codepage.decode(&line),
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
        add_transcript(&mut self.unwritten, screen, &self.keys.codepage);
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

    fn key(&mut self) -> Result<Option<Stroke>, Interruption> {
        self.signals.check()?;
        Ok(self.keys.typed.take().map(Stroke::from))
    }

    fn ask(&mut self, asking: Asking) -> Result<(), Interruption> {
        self.keys.ask(asking)
    }

    fn poll(
        &mut self,
        poll: &Poll<'_>,
        clock: &mut dyn Clock,
    ) -> Result<Option<Wait>, Interruption> {
        self.keys.poll(poll, clock)
    }

    /// Whatever goes wrong here does so again when the program asks.
    fn wait(&mut self, _: Wait) {
        let _ = self.keys.script.read_more(LONGEST_DELAY);
    }

    fn is_live(&self) -> bool {
        false
    }

    fn is_redirected(&self) -> bool {
        self.keys.script.is_redirected
    }
}
