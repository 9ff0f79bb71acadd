//! `rbasic xref`.

use std::path::PathBuf;

use clap::Args;

use super::Status;
use super::options::CodepageOption;
use super::output::{self, Format};
use crate::app::files;
use crate::tools::xref::Xref;

#[derive(Args)]
pub struct XrefArgs {
    /// A file, or a bundled program
    file: PathBuf,

    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    text: CodepageOption,
}

impl XrefArgs {
    pub fn run(self) -> Status {
        let (name, bytes) = files::open(self.file)?;
        let program = files::load(&name, &bytes, &self.text.codepage)?;
        let table = match self.format {
            Format::Text => Xref::text,
            Format::Json => Xref::json,
        };
        output::print(table(&Xref::of(&program), &program).as_bytes())
    }
}
