//! Running one program to its end.

use std::io;
use std::path::Path;

use super::options::RunOptions;
use super::{Status, files};
use crate::app::outcome::{self, Message};
use crate::app::report::{Report, tell};
use crate::hosts::terminal::{self, Terminal};
use crate::hosts::{Pipe, Signals, Stdout, drive, screen_text, stdin_script};
use crate::language::codepage::Codepage;
use crate::language::error::Code;
use crate::listing;
use crate::pc::host::Console;
use crate::runtime::{Ending, Failure};

pub fn file(path: &Path, options: &RunOptions) -> Status {
    program(
        &path.display().to_string(),
        &files::read(path)?,
        Some(path),
        options,
    )
}

pub fn program(name: &str, bytes: &[u8], path: Option<&Path>, options: &RunOptions) -> Status {
    let codepage = options.codepage();
    let loaded = files::load(name, bytes, codepage)?;
    let mut machine = options.machine(console(options)?, path);
    machine.edit(|program| *program = loaded);
    machine.start();
    let ending = drive(&mut machine);
    let closed = machine.close_files();
    let saved = options.media.finish(&mut machine);
    let last_screen = options
        .screen
        .then(|| screen_text(&machine.screen, codepage));
    let notes = machine.take_notes();
    // This gives the terminal back.
    drop(machine);
    if let Some(text) = last_screen {
        files::print(text.as_bytes())?;
    }
    notes.iter().for_each(tell);
    match outcome::message(&ending, codepage) {
        Message::None => {}
        Message::Plain(line) => tell(line),
        Message::Report(mut report) => {
            if let (Some(excerpt), Ending::Failed(failure)) = (&mut report.excerpt, &ending) {
                excerpt.origin = place_of(failure, bytes, codepage).map(|at| (name.into(), at));
            }
            report.show();
            if path.is_some()
                && matches!(&ending, Ending::Failed(failure) if failure.error.code == Code::SYNTAX)
            {
                tell(format!("`rbasic check {name}` lists every such fault."));
            }
        }
    }
    if let Err(error) = closed
        && !matches!(ending, Ending::Failed(_))
    {
        Report::from(&error).show();
        return Ok(outcome::FAILURE.into());
    }
    if let Err(report) = saved {
        report.show();
        return Ok(outcome::FAILURE.into());
    }
    Ok(outcome::status(&ending).into())
}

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

fn console(options: &RunOptions) -> Result<Box<dyn Console>, Box<Report>> {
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

/// Where the fault stands in the file, unless its line came from another by CHAIN.
fn place_of(failure: &Failure, bytes: &[u8], codepage: &Codepage) -> Option<listing::Place> {
    let entries = listing::read(bytes, codepage).ok()?.entries;
    let entry = entries
        .iter()
        .rfind(|entry| entry.number == failure.number && entry.line == failure.line)?;
    Some(entry.origin.place(failure.span.range().start))
}
