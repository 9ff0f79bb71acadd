//! The console that the flags and the standard streams call for.

use std::io;

use super::options::RunOptions;
use crate::app::report::Report;
use crate::hosts::terminal::{self, Terminal};
use crate::hosts::{Pipe, Signals, Stdout, stdin_script};
use crate::pc::host::Console;

/// The terminal, if a person is at one.
pub fn terminal(options: &RunOptions, signals: &Signals) -> Result<Option<Terminal>, Box<Report>> {
    let wanted = !options.screen && terminal::is_usable();
    let terminal = wanted.then(|| {
        Terminal::new(
            options.codepage().clone(),
            options.graphics,
            signals.clone(),
        )
    });
    terminal.transpose().map_err(no_terminal)
}

pub fn no_terminal(error: io::Error) -> Box<Report> {
    Report::error(format!("cannot use the terminal: {error}")).into()
}

pub fn console(options: &RunOptions) -> Result<Box<dyn Console>, Box<Report>> {
    let (script, codepage, signals) =
        (stdin_script(), options.codepage().clone(), Signals::watch());
    Ok(match terminal(options, &signals)? {
        Some(terminal) => Box::new(terminal),
        None if options.screen => Box::new(Pipe::new(script, io::sink(), codepage, signals)),
        None => Box::new(Pipe::new(
            script,
            Stdout::new(signals.clone()),
            codepage,
            signals,
        )),
    })
}
