//! `rbasic` alone, and `rbasic -i FILE`.

use std::path::Path;

use super::options::RunOptions;
use super::{Status, run};
use crate::app::outcome;
use crate::app::repl::Repl;
use crate::app::report::Report;
use crate::hosts::Signals;

pub fn open(file: Option<&Path>, options: &RunOptions) -> Status {
    if options.screen {
        return Err(Report::error("--screen needs a program to run").into());
    }
    let signals = Signals::watch();
    let terminal = run::terminal(options, &signals)?;
    let machine = |console| options.machine(console, file);
    let mut repl = Repl::new(terminal, options.codepage().clone(), signals, machine)
        .map_err(run::no_terminal)?;
    if let Some(path) = file {
        repl.load(path).map_err(|error| Report::from(&error))?;
    }
    let (ending, mut machine) = repl.serve();
    if let Err(report) = options.media.finish(&mut machine) {
        drop(machine);
        report.show();
        return Ok(outcome::FAILURE.into());
    }
    Ok(outcome::status(&ending).into())
}
