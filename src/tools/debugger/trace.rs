//! `--trace`: each line as it begins to run.

use std::io::{self, Write};

use crate::language::codepage::Codepage;
use crate::runtime::Spot;

pub struct Trace {
    file: Box<dyn Write>,
    /// The first one ends the trace, but not the run.
    failure: Option<io::Error>,
    is_over: bool,
}

impl Trace {
    pub fn new(file: impl Write + 'static) -> Trace {
        Trace {
            file: Box::new(io::BufWriter::new(file)),
            failure: None,
            is_over: false,
        }
    }

    pub(super) fn add(&mut self, spot: &Spot, codepage: &Codepage) {
        let line = codepage.decode(&spot.line.numbered(spot.number));
        self.attempt(|file| writeln!(file, "{}", line.replace('\n', " ")));
    }

    /// Gives a failure once.
    pub(super) fn flush(&mut self) -> Option<io::Error> {
        self.attempt(|file| file.flush());
        self.failure.take()
    }

    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if !self.is_over {
            self.failure = write(&mut self.file).err();
            self.is_over = self.failure.is_some();
        }
    }
}
