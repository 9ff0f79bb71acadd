//! The command line: the only code that deals with arguments and exit statuses.

mod check;
mod compare;
mod console;
mod convert;
mod identify;
mod list;
mod media;
mod options;
mod output;
mod play;
mod prompt;
#[cfg(feature = "recover")]
mod recover;
mod review;
mod run;
mod sweep;
mod usage;
mod xref;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::app::report::Report;
use crate::app::{files, outcome};
use options::RunOptions;
use prompt::Start;

const EXAMPLES: &str = "\
Examples:
  rbasic play guess5                   Play the 1988 guessing game
  rbasic game.bas                      Run a listing, text or tokenised
  rbasic -i game.bas                   Load it and stay at the Ok prompt
  rbasic --break 500 game.bas          Stop at line 500 and open the prompt
  rbasic recover page.jpg -o game.bas  Read a listing off a scanned page
  rbasic review game.bas               Step through what was unclear on it
  rbasic check game.bas                Find its errors without running it
  rbasic compare game.bas article.txt  Compare it with the printed listing
  printf '532\\nX' | rbasic play trick1089
                                       Answer its questions from a pipe

Exit status: 0 for a normal end; 1 for a BASIC error, the end of input or the step
limit; 2 for wrong usage or an unreadable file; 130 for Break.";

const LICENCES: [&str; 3] = [
    include_str!("../../../LICENSE"),
    include_str!("../../../NOTICE"),
    include_str!("../../../NOTICE-crates"),
];

/// A BASIC interpreter for typing in, repairing and playing listings from old magazines
#[derive(Parser)]
#[command(name = "rbasic", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    /// The program to run; without one, rbasic opens its prompt
    file: Option<PathBuf>,

    /// Extra arguments are accepted only so that they can be refused with a better message than clap's.
    #[arg(hide = true)]
    extra: Vec<OsString>,

    /// Load the program and stay at the prompt
    #[arg(short, long, conflicts_with = "screen")]
    interactive: bool,

    #[command(flatten)]
    options: RunOptions,
}

#[derive(Subcommand)]
enum Command {
    /// List the bundled programs, or play one
    Play(play::PlayArgs),
    /// Read a listing off pictures of its pages, and say where it is unsure
    #[cfg(feature = "recover")]
    Recover(recover::RecoverArgs),
    /// Step through the doubts of a recovered listing, each beside its strip of the page
    Review(review::ReviewArgs),
    /// Find the errors in listings without running them, and repair the obvious ones
    Check(check::CheckArgs),
    /// Compare a program with its printed listing, in an article or on scanned pages
    Compare(compare::CompareArgs),
    /// Say which machine a listing was written for, and why
    Identify(identify::IdentifyArgs),
    /// Print a program as text, even a tokenised or protected one
    List(list::ListArgs),
    /// Show where each name is set and read, and what refers to each line
    Xref(xref::XrefArgs),
    /// Write a program as its machine's own file, as DOS text, or as UTF-8
    Convert(convert::ConvertArgs),
    /// Play every case of a game natively
    Sweep(sweep::SweepArgs),
    /// Say how many secrets fit the clues of a guess5 game, and what to try next
    Hint(sweep::HintArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
    /// Print the licences of rbasic and of all that is built into it
    #[command(alias = "licenses")]
    Licences,
}

/// The result of a subcommand. An `Err` means wrong usage or an unusable file, and exits with status 2.
type CliResult = Result<ExitCode, Box<Report>>;

/// Runs the `rbasic` command with the process's own arguments.
pub fn main() -> ExitCode {
    let cli = usage::parse();
    let result = match cli.command {
        Some(Command::Play(args)) => args.run(),
        #[cfg(feature = "recover")]
        Some(Command::Recover(args)) => args.run(),
        Some(Command::Review(args)) => args.run(),
        Some(Command::Check(args)) => args.run(),
        Some(Command::Compare(args)) => args.run(),
        Some(Command::Identify(args)) => args.run(),
        Some(Command::List(args)) => args.run(),
        Some(Command::Xref(args)) => args.run(),
        Some(Command::Convert(args)) => args.run(),
        Some(Command::Sweep(args)) => args.run(),
        Some(Command::Hint(args)) => args.run(),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Man) => manual(),
        Some(Command::Licences) => output::print(LICENCES.join("\n").as_bytes()),
        None => start(cli),
    };
    result.unwrap_or_else(|report| {
        report.show();
        outcome::USAGE.into()
    })
}

fn start(cli: Cli) -> CliResult {
    let resolve = |path| usage::program_path(path, &cli.extra, cli.interactive);
    match cli.file.map(resolve).transpose()? {
        Some(path) if !cli.interactive => run::file(&path, &cli.options),
        Some(path) => prompt::open(
            Some((&path, &files::read(&path)?)),
            Start::Prompt,
            &cli.options,
        ),
        None => prompt::open(None, Start::Prompt, &cli.options),
    }
}

fn completions(shell: clap_complete::Shell) -> CliResult {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "rbasic", &mut script);
    output::print(&script)
}

fn manual() -> CliResult {
    let mut page = Vec::new();
    clap_mangen::Man::new(Cli::command())
        .render(&mut page)
        .map_err(|error| Report::error(error.to_string()))?;
    output::print(&page)
}
