//! The flags for pictures and sound, and the files that they ask for.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::output::unwritable;
use crate::app::report::Report;
use crate::hosts::{Loudspeaker, finish_sound, screenshot};
use crate::runtime::Machine;

#[derive(Args)]
pub struct MediaOptions {
    /// Save the last screen, text or graphics, as a picture
    #[arg(long, value_name = "FILE.png", value_parser = |text: &str| output(text, "png"))]
    screenshot: Option<PathBuf>,

    /// Record the sound
    #[arg(long, value_name = "FILE.wav", value_parser = |text: &str| output(text, "wav"))]
    wav: Option<PathBuf>,

    /// Make no sound; music still takes its time
    #[arg(long)]
    mute: bool,
}

/// The extension is required so that `--wav game.bas` cannot overwrite a program.
fn output(text: &str, extension: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    if !path
        .extension()
        .is_some_and(|given| given.eq_ignore_ascii_case(extension))
    {
        return Err(format!("the name must end in .{extension}"));
    }
    if !Path::new(".")
        .join(&path)
        .parent()
        .is_some_and(Path::is_dir)
    {
        return Err("there is no such folder".into());
    }
    Ok(path)
}

impl MediaOptions {
    /// `live` says whether somebody is there.
    pub fn loudspeaker(&self, live: bool) -> Loudspeaker {
        Loudspeaker::new(live && !self.mute, self.wav.as_deref())
    }

    /// Lets the music end, and completes the files.
    pub fn finish(&self, machine: &mut Machine) -> Result<(), Box<Report>> {
        let picture = |path| fs::write(path, screenshot(&machine.screen.picture()));
        let saved = self.screenshot.as_ref().map_or(Ok(()), picture);
        let recorded = finish_sound(machine);
        blame(&self.screenshot, saved).and(blame(&self.wav, recorded))
    }
}

fn blame(path: &Option<PathBuf>, written: io::Result<()>) -> Result<(), Box<Report>> {
    let (Some(path), Err(error)) = (path, written) else {
        return Ok(());
    };
    Err(unwritable(path, error))
}
