//! `rbasic play`: the programs that are built into the binary.

use clap::Args;

use super::options::RunOptions;
use super::{Status, files, run};
use crate::app::report::Report;

macro_rules! bundle {
    ($($name:literal $about:literal,)*) => {
        &[$(($name, $about, include_bytes!(concat!("../../../programs/", $name, ".bas"))),)*]
    };
}

/// Its name, a line about it, and its listing.
type Bundled = (&'static str, &'static str, &'static [u8]);

const PROGRAMS: &[Bundled] = bundle! {
    "guess5" "Find a five-digit number in 28 tries (Elhuyar, 1988)",
    "trick1089" "Think of a number: the answer is 1089",
    "digitswap" "Swap the first and the last digit of a number",
    "demo" "A harbour at night, with graphics and music",
};

pub fn bundled(name: &str) -> Option<&'static Bundled> {
    let bare = name.to_ascii_lowercase().replace(".bas", "");
    PROGRAMS.iter().find(|program| program.0 == bare)
}

#[derive(Args)]
pub struct PlayArgs {
    /// The program; without one, they are listed
    name: Option<String>,

    #[command(flatten)]
    options: RunOptions,
}

impl PlayArgs {
    pub fn run(self) -> Status {
        let Some(wanted) = self.name else {
            let rows = PROGRAMS
                .iter()
                .map(|(name, about, _)| format!("{name:11}{about}\n"));
            return files::print(rows.collect::<String>().as_bytes());
        };
        let Some((name, _, bytes)) = bundled(&wanted) else {
            let names: Vec<&str> = PROGRAMS.iter().map(|program| program.0).collect();
            let report = Report::error(format!("no bundled program is named {wanted}"));
            return Err(report
                .with_help(format!(
                    "there are {}; `rbasic FILE` runs a file",
                    names.join(", ")
                ))
                .into());
        };
        run::program(&format!("{name}.bas"), bytes, None, &self.options)
    }
}
