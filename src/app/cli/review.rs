//! `rbasic review`.

use std::path::PathBuf;

use clap::Args;

use super::CliResult;
use super::options::RunOptions;
use super::prompt::{self, Start};
use crate::app::files;

#[derive(Args)]
pub struct ReviewArgs {
    /// A program that `rbasic recover -o` wrote, or a picture of a page
    file: PathBuf,

    #[command(flatten)]
    options: RunOptions,
}

impl ReviewArgs {
    pub fn run(self) -> CliResult {
        let path = files::find(self.file);
        prompt::open(
            Some((&path, &files::read(&path)?)),
            Start::Review,
            &self.options,
        )
    }
}
