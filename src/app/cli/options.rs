//! The flags of a run, and the machine that they describe.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::media::MediaOptions;
use crate::app::files;
use crate::app::files::write_error;
use crate::app::report::{Report, print_note};
use crate::app::session::{Session, parse_speed};
use crate::devices::host::{Clock, Console, Disk, Host};
use crate::hosts::storage::UserFiles;
use crate::hosts::terminal::Graphics;
use crate::hosts::{DiskOptions, RootedDisk, SeededClock, WallClock};
use crate::language::codepage::Codepage;
use crate::listing::SourceFile;
use crate::machines::{MODELS, default_model};
use crate::runtime::{Caps, Model, Settings, Speed};
use crate::tools::debugger::{Debugger, Trace};
use crate::tools::sweep::ROUTINES;

/// The flags shared by every command that reads a listing.
#[derive(Args)]
pub struct ListingOptions {
    /// The computer that the listing was written for [default: the one that the listing points to, or pc]
    #[arg(long = "machine", value_name = "NAME", ignore_case = true,
        value_parser = one_of(MODELS.iter().map(|&model| (model.name, model))))]
    pub model: Option<&'static Model>,

    /// The DOS code page of programs and their files
    #[arg(long, value_name = "N", default_value = "437")]
    pub codepage: Codepage,
}

impl ListingOptions {
    /// For when there is no file to go by.
    pub fn settings(&self) -> Settings {
        self.settings_of(self.model.unwrap_or(default_model()))
    }

    /// For running or checking this file.
    pub fn settings_for(&self, name: &str, bytes: &[u8]) -> Result<Settings, Box<Report>> {
        files::choose_model(name, bytes, self.model, &self.codepage)
            .map(|model| self.settings_of(model))
    }

    /// For tools that work on the text alone, and so are of use for any machine's listing.
    pub fn settings_for_text(&self, name: &str, bytes: &[u8]) -> Settings {
        self.settings_for(name, bytes).unwrap_or_else(|report| {
            print_note(report);
            self.settings()
        })
    }

    pub fn load_text(&self, name: &str, bytes: &[u8]) -> Result<SourceFile, Box<Report>> {
        files::load(name, bytes, &self.settings_for_text(name, bytes))
    }

    fn settings_of(&self, model: &'static Model) -> Settings {
        Settings {
            codepage: self.codepage.clone(),
            routines: ROUTINES,
            ..Settings::new(model)
        }
    }
}

#[derive(Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub listing: ListingOptions,

    /// auto slows only delay loops and games; xt, at and N slow everything to an IBM PC/XT, a PC/AT, or N
    /// statements a second [default: auto at a terminal, else max]
    #[arg(long, value_name = "auto|xt|at|max|N", value_parser = parse_speed)]
    speed: Option<Speed>,

    /// Type letters as capitals; auto does so at a terminal, if the listing would not recognise lower case
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true,
        value_parser = one_of(Caps::NAMES))]
    caps: Caps,

    /// Let SIN, SQR, ^ and similar functions work in double precision, as GW-BASIC's /D does
    #[arg(long)]
    double: bool,

    /// Make the run repeatable: N sets the clock and the random numbers; 0 gives those after power-on
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,

    /// Stop after N statements
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,

    /// Run from the prompt, and stop there before this line; may be given again
    #[arg(long = "break", value_name = "LINE", conflicts_with = "screen")]
    pub breakpoints: Vec<u16>,

    /// Write each line to this file as it runs
    #[arg(long, value_name = "FILE", value_parser = trace_path)]
    trace: Option<PathBuf>,

    /// Print only the rows of the last screen
    #[arg(long)]
    pub screen: bool,

    /// How to show pictures on the terminal
    #[arg(long, value_name = "HOW", default_value = "auto")]
    pub graphics: Graphics,

    /// The folder that the program works in, and may read and write below [default: the current one]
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
}

pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |given| {
        let chosen = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&given));
        chosen
            .map(|&(_, value)| value)
            .ok_or("there is no such choice")
    })
}

/// Refuses a program's name, so that `rbasic --trace game.bas` cannot overwrite the game.
fn trace_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("bas" | "asc") => Err("that is a program's name; try `--trace trace.txt PROGRAM`"),
        _ => Ok(path),
    }
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or("there is no such folder")
}

impl RunOptions {
    pub fn codepage(&self) -> &Codepage {
        &self.listing.codepage
    }

    /// A debugger that writes the `--trace` file, if there is one. `file` is the program, which it must not overwrite.
    pub fn debugger(&self, file: Option<&Path>) -> Result<Debugger, Box<Report>> {
        let mut debugger = Debugger::default();
        if let Some(path) = &self.trace {
            let files = UserFiles::new("--trace", None);
            let canonical = |path: &Path| path.canonicalize().ok();
            let created = match canonical(path) {
                Some(trace) if file.and_then(canonical) == Some(trace.clone()) => {
                    Err(io::Error::other("it is the program"))
                }
                _ => files.create(path),
            };
            debugger.trace = Some(Trace::new(
                created.map_err(|error| write_error(path, error))?,
            ));
            files.notice().into_iter().for_each(print_note);
        }
        Ok(debugger)
    }

    /// A session for the program in `file`, which is not loaded yet.
    pub fn session(
        &self,
        console: Box<dyn Console>,
        file: Option<&Path>,
        settings: Settings,
    ) -> Session {
        let clock: Box<dyn Clock> = match self.seed {
            Some(seed) => Box::new(SeededClock::new(seed as u64, console.is_live())),
            None => Box::new(WallClock::new(console.is_live())),
        };
        let mut disk = Box::new(RootedDisk::new(DiskOptions {
            root: self.root.clone().unwrap_or(".".into()),
            printer: self.printer.clone(),
            allow_shell: self.allow_shell,
        }));
        disk.set_program(file);
        let audio = Box::new(self.media.audio(console.is_live()));
        let is_paced =
            console.is_live() || self.media.wav.is_some() && settings.model.sound_needs_pace;
        let default_speed = if is_paced { Speed::Auto } else { Speed::Max };
        let settings = Settings {
            max_steps: self.max_steps,
            speed: self.speed.unwrap_or(default_speed),
            caps: self.caps,
            has_double_maths: self.double,
            routines: if self.no_native { &[] } else { ROUTINES },
            seed: self.seed.map(|seed| seed as u64),
            ..settings
        };
        Session::new(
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
