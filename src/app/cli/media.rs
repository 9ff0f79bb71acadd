//! The flags for pictures and sound, and the files that they ask for.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::app::files::write_error;
use crate::app::report::Report;
use crate::hosts::storage::UserFiles;
use crate::hosts::{NativeAudio, finish_sound, screenshot};
use crate::runtime::Machine;

#[derive(Args)]
pub struct MediaOptions {
    /// Save the last screen, text or graphics, as a picture
    #[arg(long, value_name = "FILE.png", value_parser = |text: &str| output_path(text, "png"))]
    screenshot: Option<PathBuf>,

    /// Record the sound
    #[arg(long, value_name = "FILE.wav", value_parser = |text: &str| output_path(text, "wav"))]
    pub wav: Option<PathBuf>,

    /// Make no sound; music still takes its time
    #[arg(long)]
    mute: bool,

    #[arg(skip = UserFiles::new("--screenshot and --wav", None))]
    files: UserFiles,
}

/// The extension is required so that `--wav game.bas` cannot overwrite a program.
fn output_path(text: &str, extension: &str) -> Result<PathBuf, String> {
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
    /// `is_live` is true when a user is at the terminal. Otherwise sound is not played, though it may be recorded.
    pub fn audio(&self, is_live: bool) -> NativeAudio {
        let recording = self.wav.as_ref().map(|path| self.files.replace(path));
        NativeAudio::new(is_live && !self.mute, recording)
    }

    /// Waits for the music to end, and writes the screenshot and the recording.
    pub fn finish(&self, machine: &mut Machine) -> Result<(), Box<Report>> {
        let picture = |path: &PathBuf| {
            self.files
                .write(path, &screenshot(&machine.devices.screen.picture()))
        };
        let saved = self.screenshot.as_ref().map_or(Ok(()), picture);
        let recorded = finish_sound(machine);
        report_write(&self.screenshot, saved).and(report_write(&self.wav, recorded))
    }

    /// A note on how to restore the files that were replaced. Call it after `finish`.
    pub fn take_note(&self) -> Option<String> {
        self.files.finish()
    }
}

fn report_write(path: &Option<PathBuf>, written: io::Result<()>) -> Result<(), Box<Report>> {
    let (Some(path), Err(error)) = (path, written) else {
        return Ok(());
    };
    Err(write_error(path, error))
}
