//! Running one program to its end.

use std::path::Path;

use super::console::console;
use super::options::RunOptions;
use super::{Status, output, prompt};
use crate::app::ending::failed_entry;
use crate::app::files;
use crate::app::outcome::{self, Message};
use crate::app::report::{Report, tell};
use crate::hosts::{drive, screen_text};
use crate::language::error::Code;
use crate::listing::Entry;
use crate::runtime::Ending;

pub fn file(path: &Path, options: &RunOptions) -> Status {
    program(
        &path.display().to_string(),
        &files::read(path)?,
        Some(path),
        options,
    )
}

pub fn program(name: &str, bytes: &[u8], path: Option<&Path>, options: &RunOptions) -> Status {
    if !options.breakpoints.is_empty() {
        let path = path.unwrap_or(Path::new(name));
        return prompt::open(Some((path, bytes)), true, options);
    }
    let codepage = options.codepage();
    let loaded = files::load(name, bytes, codepage)?;
    let mut debugger = options.debugger(path)?;
    let mut machine = options.machine(console(options)?, path);
    machine.edit(|program| *program = loaded);
    machine.start();
    let ending = drive(&mut machine, debugger.watcher(None));
    let closed = machine.close_files();
    let saved = options.media.finish(&mut machine);
    let last_screen = options
        .screen
        .then(|| screen_text(&machine.screen, codepage));
    let mut notes = machine.take_notes();
    notes.extend(debugger.flush_trace());
    // This gives the terminal back.
    drop(machine);
    if let Some(text) = last_screen {
        output::print(text.as_bytes())?;
    }
    notes.iter().for_each(tell);
    match outcome::message(&ending, codepage) {
        Message::None => {}
        Message::Plain(line) => tell(line),
        Message::Report(mut report) => {
            if let (Some(excerpt), Ending::Failed(failure)) = (&mut report.excerpt, &ending) {
                let place = |entry: Entry| entry.origin.place(failure.span.range().start);
                excerpt.origin =
                    failed_entry(failure, bytes, codepage).map(|entry| (name.into(), place(entry)));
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
