//! Running one program to its end.

use std::path::Path;

use super::console::console;
use super::options::RunOptions;
use super::{CliResult, output, prompt};
use crate::app::files;
use crate::app::outcome;
use crate::app::report::{Report, print_note};
use crate::hosts::screen_text;
use crate::language::error::Code;
use crate::runtime::Ending;

pub fn file(path: &Path, options: &RunOptions) -> CliResult {
    program(
        &path.display().to_string(),
        &files::read(path)?,
        Some(path),
        options,
    )
}

pub fn program(name: &str, bytes: &[u8], path: Option<&Path>, options: &RunOptions) -> CliResult {
    if !options.breakpoints.is_empty() {
        let path = path.unwrap_or(Path::new(name));
        return prompt::open(Some((path, bytes)), prompt::Start::Run, options);
    }
    let codepage = options.codepage();
    #[cfg(feature = "recover")]
    let scanned = read_scan(bytes, path, options)?;
    #[cfg(not(feature = "recover"))]
    let scanned: Option<Vec<u8>> = None;
    let bytes = scanned.as_deref().unwrap_or(bytes);
    let settings = options.listing.settings_for(name, bytes)?;
    let source = files::load(name, bytes, &settings)?;
    let mut debugger = options.debugger(path)?;
    let mut session = options.session(console(options)?, path, settings);
    session.start(source);
    let ending = session.run(debugger.hook(None));
    let closed = session.close();
    let saved = options.media.finish(&mut session.machine);
    let last_screen = options
        .screen
        .then(|| screen_text(&*session.machine.devices.screen, codepage));
    let mut notes = Vec::from_iter(debugger.flush_trace());
    notes.extend(session.machine.take_notes());
    notes.extend(options.media.take_note());
    let message = outcome::message(&ending, &session, Some(name));
    // This restores the terminal.
    drop(session);
    if let Some(text) = last_screen {
        output::print(text.as_bytes())?;
    }
    notes.iter().for_each(print_note);
    message.show();
    if path.is_some()
        && matches!(&ending, Ending::Failed(failure) if failure.error.code == Code::SYNTAX)
    {
        print_note(match scanned {
            Some(_) => format!("After `rbasic -i {name}`, CHECK lists all such errors."),
            None => format!("`rbasic check {name}` lists all such errors."),
        });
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

/// The listing on the page, if the file is a picture.
#[cfg(feature = "recover")]
fn read_scan(
    bytes: &[u8],
    path: Option<&Path>,
    options: &RunOptions,
) -> Result<Option<Vec<u8>>, Box<Report>> {
    use crate::app::pages::read_program;
    use crate::tools::recover::{PageSettings, PictureFormat, named};

    let Some(path) = path.filter(|_| PictureFormat::of(bytes).is_some()) else {
        return Ok(None);
    };
    let settings = PageSettings::for_machine(options.listing.model);
    let (recovery, text) = read_program(path, options.codepage(), settings)?;
    let mut notes = vec![recovery.summary()];
    if recovery.doubted().next().is_some() {
        let lines = named(recovery.doubted().map(|line| line.number));
        notes.push(format!(
            "look at {lines} (with `-i`, REVIEW steps through them)"
        ));
    }
    files::print_file_notes(path.display(), notes);
    Ok(Some(text))
}
