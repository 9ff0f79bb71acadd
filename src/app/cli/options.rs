//! The flags of a run, and the machine that they describe.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::media::MediaOptions;
use super::output::unwritable;
use crate::app::report::{Report, tell};
use crate::hosts::state::back_up;
use crate::hosts::terminal::Graphics;
use crate::hosts::{DiskOptions, RootedDisk, SeededClock, WallClock};
use crate::language::codepage::Codepage;
use crate::pc::host::{Clock, Console, Host};
use crate::pc::model::{MODELS, Model, PC};
use crate::runtime::{Caps, Machine, Settings, Speed};
use crate::tools::debugger::{Debugger, Trace};
use crate::tools::sweep::ROUTINES;

#[derive(Args)]
pub struct CodepageOption {
    /// The DOS code page of programs and their files
    #[arg(long, value_name = "N", default_value = "437")]
    pub codepage: Codepage,
}

#[derive(Args)]
pub struct MachineOption {
    /// The computer that the listing was written for
    #[arg(long = "machine", value_name = "NAME", default_value = PC.name, ignore_case = true,
        value_parser = one_of(MODELS.map(|model| (model.name, model))))]
    pub model: &'static Model,
}

#[derive(Args)]
pub struct RunOptions {
    #[command(flatten)]
    machine: MachineOption,

    /// auto slows only delays and games; the others slow all to an IBM PC/XT, a PC/AT, or N statements
    /// a second [default: auto at a terminal, else max]
    #[arg(long, value_name = "auto|xt|at|max|N")]
    speed: Option<Speed>,

    /// Type letters as capitals; auto does so at a terminal, for a listing that knows no others
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true,
        value_parser = one_of(Caps::NAMES))]
    caps: Caps,

    /// Let SIN, SQR, ^ and their kin work in double precision, as GW-BASIC's /D does
    #[arg(long)]
    double: bool,

    /// Make the run repeatable: the clock, and so RANDOMIZE TIMER, follows from N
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

pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |given| {
        let chosen = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&given));
        chosen
            .map(|&(_, value)| value)
            .ok_or("there is no such choice")
    })
}

/// `rbasic --trace game.bas` must not take the game.
fn trace_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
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
        &self.text.codepage
    }

    /// One with the trace, for the program in `file`.
    pub fn debugger(&self, file: Option<&Path>) -> Result<Debugger, Box<Report>> {
        let mut debugger = Debugger::default();
        if let Some(path) = &self.trace {
            // Without a program, the name may have been meant as one.
            if file.is_none() {
                back_up(path, &[])?.into_iter().for_each(tell);
            }
            let real = |path: &Path| path.canonicalize().ok();
            let created = match real(path) {
                Some(trace) if file.and_then(real) == Some(trace.clone()) => {
                    Err(io::Error::other("it is the program"))
                }
                _ => File::create(path),
            };
            debugger.trace = Some(Trace::new(
                created.map_err(|error| unwritable(path, error))?,
            ));
        }
        Ok(debugger)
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
        let (usual_speed, caps) = match console.is_live() {
            true => (Speed::Auto, self.caps),
            false => (Speed::Max, self.caps.unwatched()),
        };
        let settings = Settings {
            model: self.machine.model,
            codepage: self.codepage().clone(),
            max_steps: self.max_steps,
            speed: self.speed.unwrap_or(usual_speed),
            caps,
            has_double_maths: self.double,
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
