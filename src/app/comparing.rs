//! Comparing a program with its printed listing, for `rbasic compare` and for COMPARE.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::files;
use super::report::{Report, wants_colour};
use crate::language::codepage::{Codepage, harmless};
use crate::language::program::Program;
use crate::tools::compare::{ProgramDiff, TextLayout, read_listing};

#[derive(Args, Default)]
pub struct PrintedListing {
    /// The printed listing: another program, a whole article, or pictures of its pages
    #[arg(required = true)]
    listing: Vec<PathBuf>,

    #[cfg(feature = "recover")]
    #[command(flatten)]
    pages: super::pages::PageOptions,
}

impl PrintedListing {
    /// There must be at least one file.
    pub fn new(listing: Vec<PathBuf>) -> PrintedListing {
        PrintedListing {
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
    ) -> Result<ProgramDiff, Box<Report>> {
        self.listing = self.listing.into_iter().map(files::find).collect();
        let paths = self.listing.iter().map(|path| path.to_string_lossy());
        let names = [name, &paths.collect::<Vec<_>>().join(", ")].map(harmless);
        let printed = self.read(&names[1], typed, codepage)?;
        Ok(ProgramDiff::new(names, [typed, &printed], codepage))
    }

    #[cfg(not(feature = "recover"))]
    fn read(
        &self,
        name: &str,
        typed: &Program,
        codepage: &Codepage,
    ) -> Result<Program, Box<Report>> {
        match &self.listing[..] {
            [path] => files::report_load(name, read_listing(&files::read(path)?, typed, codepage)),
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
        use super::report::print_note;
        use crate::tools::recover::named;
        use crate::tools::recover::{PageSettings, PictureFormat, printed_program};

        let first_file = read_file(&self.listing[0])?;
        if self.listing.len() == 1 && PictureFormat::of(&first_file).is_none() {
            return files::report_load(name, read_listing(&first_file, typed, codepage));
        }
        let recovery = self.pages.read_from(
            &self.listing,
            first_file,
            PageSettings {
                dialect: Some(typed.dialect()),
                ..PageSettings::default()
            },
            codepage,
        )?;
        let (printed, resolved_by_typed) = printed_program(&recovery, typed);
        if !resolved_by_typed.is_empty() {
            let lines = named(resolved_by_typed.iter().map(|&number| number.into()));
            print_note(format!(
                "a character on the page is ambiguous in {lines}, so the one in your program was used"
            ));
        }
        let differs =
            |&number: &u32| u16::try_from(number).is_ok_and(|it| typed.differs_at(it, &printed));
        let with_doubts = recovery.doubted().map(|line| line.number);
        let mut maybe_misread = with_doubts.filter(differs).peekable();
        if maybe_misread.peek().is_some() {
            print_note(format!(
                "the page may be misread in {}",
                named(maybe_misread)
            ));
        }
        Ok(printed)
    }
}

/// The width and colours to use on the standard output.
pub fn stdout_layout() -> TextLayout {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size);
    let columns = size.and_then(Result::ok).map(|(columns, _)| columns.into());
    TextLayout {
        width: columns.filter(|&columns| columns > 0),
        colour: wants_colour(&io::stdout()),
    }
}
