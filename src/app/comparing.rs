//! Holding a program against its printed listing, for `rbasic compare` and for COMPARE.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::files;
use super::report::{Report, wants_colour};
use crate::language::codepage::{Codepage, harmless};
use crate::language::program::Program;
use crate::tools::compare::{Comparison, Paper, read_listing};

#[derive(Args, Default)]
pub struct Printed {
    /// The printed listing: another program, a whole article, or pictures of its pages
    #[arg(required = true)]
    listing: Vec<PathBuf>,

    #[cfg(feature = "recover")]
    #[command(flatten)]
    pages: super::pages::PageOptions,
}

impl Printed {
    /// There must be at least one file.
    pub fn of(listing: Vec<PathBuf>) -> Printed {
        Printed {
            listing,
            #[cfg(feature = "recover")]
            pages: Default::default(),
        }
    }

    pub fn compare(
        mut self,
        name: &str,
        typed: &Program,
        codepage: &Codepage,
    ) -> Result<Comparison, Box<Report>> {
        self.listing = self.listing.into_iter().map(files::find).collect();
        let paths = self.listing.iter().map(|path| path.to_string_lossy());
        let names = [name, &paths.collect::<Vec<_>>().join(", ")].map(harmless);
        let printed = self.read(&names[1], typed, codepage)?;
        Ok(Comparison::new(names, [typed, &printed], codepage))
    }

    #[cfg(not(feature = "recover"))]
    fn read(
        &self,
        name: &str,
        typed: &Program,
        codepage: &Codepage,
    ) -> Result<Program, Box<Report>> {
        match &self.listing[..] {
            [path] => files::accept(name, read_listing(&files::read(path)?, typed, codepage)),
            _ => Err(Report::error("this build compares with one text, and reads no pages").into()),
        }
    }

    #[cfg(feature = "recover")]
    fn read(
        &self,
        name: &str,
        typed: &Program,
        codepage: &Codepage,
    ) -> Result<Program, Box<Report>> {
        use super::pages::read_file;
        use super::report::tell;
        use crate::tools::recover::named;
        use crate::tools::recover::{Kind, printed_program};

        let first = read_file(&self.listing[0])?;
        if self.listing.len() == 1 && Kind::of(&first).is_none() {
            return files::accept(name, read_listing(&first, typed, codepage));
        }
        let recovery = self
            .pages
            .read_from(&self.listing, first, false, codepage)?;
        let (printed, settled) = printed_program(&recovery, typed);
        if !settled.is_empty() {
            let lines = named(settled.iter().map(|&number| number.into()));
            tell(format!(
                "the page leaves a character open in {lines}, and yours was taken"
            ));
        }
        let differs =
            |&number: &u32| u16::try_from(number).is_ok_and(|it| typed.differs_at(it, &printed));
        let doubted = recovery.doubted().map(|line| line.number);
        let mut unsure = doubted.filter(differs).peekable();
        if unsure.peek().is_some() {
            tell(format!("the page may be misread in {}", named(unsure)));
        }
        Ok(printed)
    }
}

pub fn paper() -> Paper {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size);
    let columns = size.and_then(Result::ok).map(|(columns, _)| columns.into());
    Paper {
        width: columns.filter(|&columns| columns > 0),
        colour: wants_colour(&io::stdout()),
    }
}
