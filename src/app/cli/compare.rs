//! `rbasic compare`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::options::CodepageOption;
use super::{Status, files};
use crate::app::outcome;
use crate::app::report::{Report, wants_colour};
use crate::language::codepage::harmless;
use crate::language::program::Program;
use crate::tools::compare::{self, Comparison, Paper};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 if all lines are the same, 1 if not, 2 for an unreadable file."
)]
pub struct CompareArgs {
    /// The program, as you typed it
    program: PathBuf,

    /// The printed listing: another program, a whole article, or pictures of its pages
    #[arg(required = true)]
    listing: Vec<PathBuf>,

    /// How to show the comparison
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Leave out the lines that are the same
    #[arg(long)]
    hide_same: bool,

    #[cfg(feature = "recover")]
    #[command(flatten)]
    pages: super::pages::PageOptions,

    #[command(flatten)]
    text: CodepageOption,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// Side by side on a wide terminal, otherwise unified
    #[default]
    Text,
    /// Each line's status and both its versions
    Json,
    /// One self-contained page
    Html,
}

impl CompareArgs {
    pub fn run(self) -> Status {
        let codepage = &self.text.codepage;
        let name = |path: &PathBuf| harmless(&path.to_string_lossy());
        let names = [
            name(&self.program),
            self.listing.iter().map(name).collect::<Vec<_>>().join(", "),
        ];
        let program = files::load(&names[0], &files::read(&self.program)?, codepage)?;
        let listing = self.printed(&names[1], &program)?;
        let mut comparison = Comparison::new(names, [&program, &listing], codepage);
        if self.hide_same {
            comparison.hide_same();
        }
        let shown = match self.format {
            Format::Text => compare::text(&comparison, paper()),
            Format::Json => compare::json(&comparison),
            Format::Html => compare::html(&comparison),
        };
        files::print(shown.as_bytes())?;
        Ok(match comparison.is_same() {
            true => ExitCode::SUCCESS,
            false => outcome::FAILURE.into(),
        })
    }

    fn printed_text(
        &self,
        name: &str,
        file: &[u8],
        typed: &Program,
    ) -> Result<Program, Box<Report>> {
        files::accept(
            name,
            compare::read_listing(file, typed, &self.text.codepage),
        )
    }

    #[cfg(not(feature = "recover"))]
    fn printed(&self, name: &str, typed: &Program) -> Result<Program, Box<Report>> {
        match &self.listing[..] {
            [path] => self.printed_text(name, &files::read(path)?, typed),
            _ => Err(Report::error("this build compares with one text, and reads no pages").into()),
        }
    }

    #[cfg(feature = "recover")]
    fn printed(&self, name: &str, typed: &Program) -> Result<Program, Box<Report>> {
        use super::pages::read_file;
        use super::recover::named;
        use crate::app::report::tell;
        use crate::tools::recover::{Kind, printed_program};

        let first = read_file(&self.listing[0])?;
        if self.listing.len() == 1 && Kind::of(&first).is_none() {
            return self.printed_text(name, &first, typed);
        }
        let recovery = self
            .pages
            .read_from(&self.listing, first, false, &self.text.codepage)?;
        let (printed, settled) = printed_program(&recovery, typed);
        if !settled.is_empty() {
            let lines = named(settled.iter().map(|&number| number.into()));
            tell(format!(
                "the page leaves a character open in {lines}, and yours was taken"
            ));
        }
        let differs = |&number: &u32| {
            let version = |program: &Program| program.get(number.try_into().ok()?).cloned();
            !matches!((version(typed), version(&printed)), (Some(one), Some(other)) if one.means_the_same(&other))
        };
        let unsure: Vec<u32> = recovery
            .doubted()
            .map(|line| line.number)
            .filter(differs)
            .collect();
        if !unsure.is_empty() {
            tell(format!(
                "the page may be misread in {}",
                named(unsure.into_iter())
            ));
        }
        Ok(printed)
    }
}

fn paper() -> Paper {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size);
    let columns = size.and_then(Result::ok).map(|(columns, _)| columns.into());
    Paper {
        width: columns.filter(|&columns| columns > 0),
        colour: wants_colour(&io::stdout()),
    }
}
