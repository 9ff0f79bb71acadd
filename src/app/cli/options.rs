//! The flags of a run, and the machine that they describe.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use clap::Args;

use super::media::MediaOptions;
use crate::hosts::terminal::Graphics;
use crate::hosts::{DiskOptions, RootedDisk, SeededClock, WallClock};
use crate::language::codepage::Codepage;
use crate::pc::host::{Clock, Console, Host};
use crate::runtime::{Machine, Settings};
use crate::tools::sweep::ROUTINES;

#[derive(Args)]
pub struct CodepageOption {
    /// The DOS code page of programs and their files
    #[arg(long, value_name = "N", default_value = "437")]
    pub codepage: Codepage,
}

#[derive(Args)]
pub struct RunOptions {
    /// Slow down to an IBM PC/XT, a PC/AT, or N statements a second
    #[arg(long, value_name = "xt|at|max|N", default_value = "max", value_parser = speed)]
    speed: Speed,

    /// Make the run repeatable: the clock, and so RANDOMIZE TIMER, follows from N
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,

    /// Stop after N statements
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,

    /// Print only the 25 rows of the last screen
    #[arg(long)]
    pub screen: bool,

    /// How to show pictures on the terminal
    #[arg(long, value_name = "HOW", default_value = "auto")]
    pub graphics: Graphics,

    /// The folder that the program works in, and may write below [default: the current one]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    root: Option<PathBuf>,

    /// Add what LPRINT, LLIST and LPT1: print to this file [default: LPT1.TXT]
    #[arg(long, value_name = "FILE")]
    printer: Option<PathBuf>,

    /// Let the program run commands with SHELL
    #[arg(long)]
    allow_shell: bool,

    /// Hide the native routines, so that a program uses its own BASIC
    #[arg(long)]
    no_native: bool,

    #[command(flatten)]
    pub media: MediaOptions,

    #[command(flatten)]
    pub text: CodepageOption,
}

/// Statements a second, if limited.
#[derive(Clone, Copy)]
struct Speed(Option<NonZeroU32>);

/// docs/performance.md derives the presets.
fn speed(text: &str) -> Result<Speed, String> {
    match text.to_ascii_lowercase().as_str() {
        "xt" => Ok(Speed(NonZeroU32::new(650))),
        "at" => Ok(Speed(NonZeroU32::new(1600))),
        "max" => Ok(Speed(None)),
        number => match number.parse() {
            Ok(rate) => Ok(Speed(Some(rate))),
            Err(_) => Err(format!(
                "expected xt, at, max, or 1 to {} statements a second",
                u32::MAX
            )),
        },
    }
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or("there is no such folder")
}

impl RunOptions {
    pub fn codepage(&self) -> &Codepage {
        &self.text.codepage
    }

    /// A machine for the program in `file`, not yet loaded.
    pub fn machine(&self, console: Box<dyn Console>, file: Option<&Path>) -> Machine {
        let clock: Box<dyn Clock> = match self.seed {
            Some(seed) => Box::new(SeededClock::new(seed as u64, console.is_live())),
            None => Box::new(WallClock::new(console.is_live())),
        };
        let disk = Box::new(RootedDisk::new(DiskOptions {
            root: self.root.clone().unwrap_or(".".into()),
            program_folder: file
                .and_then(Path::parent)
                .map(|folder| Path::new(".").join(folder)),
            printer: self.printer.clone(),
            allow_shell: self.allow_shell,
        }));
        let audio = Box::new(self.media.loudspeaker(console.is_live()));
        let settings = Settings {
            codepage: self.codepage().clone(),
            max_steps: self.max_steps,
            speed: self.speed.0,
            routines: if self.no_native { &[] } else { ROUTINES },
        };
        Machine::new(
            Host {
                console,
                clock,
                disk,
                audio,
            },
            settings,
        )
    }
}
