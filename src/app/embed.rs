//! The library's interface: one run of one program, on input and output in memory.

use std::rc::Rc;

use super::ending::trouble;
use crate::hosts::{NoDisk, SeededClock, Silence, TextConsole, drive, screen_text};
use crate::language::codepage::Codepage;
use crate::listing;
use crate::pc::host::Host;
use crate::runtime::{Machine, Settings};

/// A run of a program, to be set up and then [started](Run::start).
///
/// It touches no file, terminal or real clock, so the same run always gives the same [`Outcome`].
/// A statement that needs a file raises a BASIC error.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    listing: Vec<u8>,
    input: String,
    seed: u64,
    max_steps: Option<u64>,
}

/// What a [`Run`] left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// What the program printed, with its input echoed, as `rbasic` writes it to a pipe.
    pub output: String,
    /// The 25 rows of the last screen.
    pub screen: String,
    /// Why the run did not end normally, such as `Syntax error in 20`.
    pub error: Option<String>,
}

impl Run {
    /// Takes the content of a program file: text in any of the usual encodings, or tokenised.
    pub fn new(listing: impl AsRef<[u8]>) -> Run {
        Run {
            listing: listing.as_ref().to_vec(),
            input: String::new(),
            seed: 0,
            max_steps: None,
        }
    }

    /// The keys to type. A line end is Enter.
    pub fn input(self, input: impl Into<String>) -> Run {
        Run {
            input: input.into(),
            ..self
        }
    }

    /// Sets the clock, and with it what `RANDOMIZE TIMER` does, like `--seed`.
    pub fn seed(self, seed: u64) -> Run {
        Run { seed, ..self }
    }

    /// Stops after this many statements. Without it, a program that loops for ever never returns.
    pub fn max_steps(self, steps: u64) -> Run {
        Run {
            max_steps: Some(steps),
            ..self
        }
    }

    /// Runs the program to its end.
    pub fn start(self) -> Outcome {
        let codepage = Codepage::default();
        let console = TextConsole::new(&self.input, codepage.clone());
        let output = Rc::clone(&console.output);
        let host = Host {
            console: Box::new(console),
            clock: Box::new(SeededClock::new(self.seed, false)),
            disk: Box::new(NoDisk),
            audio: Box::new(Silence),
        };
        let settings = Settings {
            max_steps: self.max_steps,
            ..Settings::default()
        };
        let mut machine = Machine::new(host, settings);
        let error = match listing::load(&self.listing, &codepage) {
            Err(error) => Some(format!("{error}: {}", error.hint())),
            Ok(loaded) => {
                machine.edit(|program| *program = loaded.program);
                machine.start();
                trouble(&drive(&mut machine, None))
            }
        };
        Outcome {
            output: output.take(),
            screen: screen_text(&machine.screen, &codepage),
            error,
        }
    }
}
