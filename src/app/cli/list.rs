//! `rbasic list`.

use std::path::PathBuf;

use clap::Args;

use super::options::CodepageOption;
use super::{Status, output};
use crate::app::files;
use crate::language::program::{EVERY_LINE, Literals, is_tokenised};
use crate::listing::{Entry, read_tokenised};

#[derive(Args)]
pub struct ListArgs {
    /// A file, or a bundled program
    file: PathBuf,

    #[command(flatten)]
    text: CodepageOption,
}

impl ListArgs {
    pub fn run(self) -> Status {
        let ((name, bytes), codepage) = (files::open(self.file)?, &self.text.codepage);
        // A tokenised file has been through the tokeniser once, and a second pass could change it.
        let lines: Vec<Vec<u8>> = if is_tokenised(&bytes) {
            let reading = read_tokenised(&bytes, Literals::Listed);
            let reading = reading.map_err(|error| files::unloadable(&name, &error))?;
            files::tell_notes(&name, reading.notes());
            let numbered = |entry: &Entry| Some(entry.line.numbered(entry.number?));
            reading.entries.iter().filter_map(numbered).collect()
        } else {
            files::load(&name, &bytes, codepage)?
                .listed(EVERY_LINE)
                .collect()
        };
        let text = lines
            .iter()
            .map(|line| codepage.decode(line).replace("\n♪", "\n") + "\n");
        output::print(text.collect::<String>().as_bytes())
    }
}
