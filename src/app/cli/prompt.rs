//! Opens the prompt: for `rbasic` without a file, for `-i`, for `--break` and for `rbasic review`.

use std::path::Path;
use std::process::ExitCode;

use super::options::RunOptions;
use super::{CliResult, console};
use crate::app::outcome;
use crate::app::repl::Repl;
use crate::app::report::{Report, print_note};
use crate::hosts::Signals;

/// What happens before the first prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Prompt,
    Run,
    Review,
}

/// `program` is the path and the bytes of a file to load first.
pub fn open(program: Option<(&Path, &[u8])>, start: Start, options: &RunOptions) -> CliResult {
    if options.screen {
        return Err(Report::error("--screen needs a program to run").into());
    }
    let path = program.map(|(path, _)| path);
    let signals = Signals::watch();
    let terminal = console::terminal(options, &signals)?;
    let session = |console| options.session(console, path, options.listing.settings());
    let mut repl = Repl::new(
        terminal,
        &options.listing.settings(),
        options.listing.model,
        signals,
        session,
    )
    .map_err(console::terminal_error)?;
    if let Some((path, file)) = program {
        repl.load(path, file.to_vec())?;
        if start == Start::Review && repl.review_file(path)? {
            return Ok(ExitCode::SUCCESS);
        }
    }
    repl.debug_with(options.debugger(path)?, &options.breakpoints)?;
    let (ending, mut session) = repl.run_prompt(start == Start::Run);
    let saved = options.media.finish(&mut session.machine);
    // This restores the terminal.
    drop(session);
    options.media.take_note().into_iter().for_each(print_note);
    if let Err(report) = saved {
        report.show();
        return Ok(outcome::FAILURE.into());
    }
    Ok(outcome::status(&ending).into())
}
