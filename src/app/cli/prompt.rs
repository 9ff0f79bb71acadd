//! `rbasic` alone, with `-i` and with `--break`.

use std::path::Path;

use super::options::RunOptions;
use super::{Status, console};
use crate::app::outcome;
use crate::app::repl::Repl;
use crate::app::report::Report;
use crate::hosts::Signals;

/// `program` is a file's name and what it holds.
pub fn open(program: Option<(&Path, &[u8])>, runs: bool, options: &RunOptions) -> Status {
    if options.screen {
        return Err(Report::error("--screen needs a program to run").into());
    }
    let path = program.map(|(path, _)| path);
    let signals = Signals::watch();
    let terminal = console::terminal(options, &signals)?;
    let machine = |console| options.machine(console, path);
    let mut repl = Repl::new(terminal, options.codepage().clone(), signals, machine)
        .map_err(console::no_terminal)?;
    if let Some((path, file)) = program {
        repl.load(path, file.to_vec())?;
    }
    repl.debug_with(options.debugger(path)?, &options.breakpoints)?;
    let (ending, mut machine) = repl.serve(runs);
    if let Err(report) = options.media.finish(&mut machine) {
        drop(machine);
        report.show();
        return Ok(outcome::FAILURE.into());
    }
    Ok(outcome::status(&ending).into())
}
