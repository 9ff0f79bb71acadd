//! `rbasic list`.

use std::path::PathBuf;

use clap::Args;

use super::options::CodepageOption;
use super::{Status, files};
use crate::language::program::{EVERY_LINE, Line, Literals, detokenise, is_tokenised};

#[derive(Args)]
pub struct ListArgs {
    file: PathBuf,

    #[command(flatten)]
    text: CodepageOption,
}

impl ListArgs {
    pub fn run(self) -> Status {
        let (bytes, codepage) = (files::read(&self.file)?, &self.text.codepage);
        let program = files::load(&self.file.display().to_string(), &bytes, codepage)?;
        // A tokenised file has been through the tokeniser once, and a second pass could change it.
        let lines: Vec<Vec<u8>> = match is_tokenised(&bytes) {
            true => detokenise(&bytes, Literals::Listed)
                .map(|(number, text)| Line::new(&text).numbered(number))
                .collect(),
            false => program.listed(EVERY_LINE).collect(),
        };
        let text = lines
            .iter()
            .map(|line| codepage.decode(line).replace("\n♪", "\n") + "\n");
        files::print(text.collect::<String>().as_bytes())
    }
}
