//! `rbasic hint`: the solver's advice for a game in progress.

use clap::Args;
use serde_json::json;

use super::results::{Format, join, strings};
use super::watch::watch;
use super::{Effort, cores, print, within};
use crate::app::cli::Status;
use crate::app::outcome;
use crate::app::report::Report;
use crate::tools::sweep::guess::{self, Clue, Number, Rules, Solver};
use crate::tools::sweep::{Method, Progress};

/// The text names the secrets that remain when there are no more than this.
const FEW: usize = 10;

#[derive(Args)]
#[command(after_help = "Examples:
  rbasic hint                          a good first guess
  rbasic hint 35789=3,1 01234=2,0      the third guess
  rbasic hint --leading-zero 0123=2,1  Bulls and Cows: one bull and one cow")]
pub struct HintArgs {
    /// A guess, its hits, and how many of those are in the right place
    #[arg(value_name = "GUESS=HITS,PLACED")]
    clues: Vec<Clue>,

    /// The secret has N digits, 2 to 5 [default: as many as the guesses, or 5]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = within(guess::DIGITS))]
    digits: Option<usize>,

    /// The secret may start with 0
    #[arg(long)]
    leading_zero: bool,

    #[command(flatten)]
    effort: Effort,

    /// How to write the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl HintArgs {
    pub fn run(self) -> Status {
        let clues = &self.clues;
        let length = |clue: &Clue| clue.guess.digits().len();
        let digits = self.digits.or(clues.first().map(length));
        let digits = digits.unwrap_or(*guess::DIGITS.end());
        if let Some(odd) = clues.iter().find(|clue| length(clue) != digits) {
            let message =
                format!("the guess in {odd} must have {digits} digits, like the rest of the game");
            return Err(Report::error(message).into());
        }
        let rules = Rules {
            digits,
            leading_zero: self.leading_zero,
        };
        let secrets = rules.secrets(clues);
        let (clues, effort) = (self.clues.clone(), self.effort.guesses);
        let work = move |progress: Progress| {
            Solver::new(rules, Method::Fast, effort).next_guess(&clues, progress)
        };
        match watch(secrets.len() as u64, cores(), work)? {
            Some(Some(guess)) => print(advice(&secrets, guess, self.format)),
            Some(None) => {
                contradiction(rules, &self.clues).show();
                Ok(outcome::FAILURE.into())
            }
            None => Ok(outcome::BREAK.into()),
        }
    }
}

fn advice(secrets: &[Number], guess: Number, format: Format) -> String {
    let remaining = secrets.len();
    match format {
        Format::Csv => format!("remaining,guess\n{remaining},{guess}"),
        Format::Json => json!({
            "remaining": remaining,
            "guess": guess.to_string(),
            "secrets": strings(secrets),
        })
        .to_string(),
        Format::Text => {
            let count = match remaining {
                1 => format!("1 secret remains: {guess}"),
                2..=FEW => format!("{remaining} secrets remain: {}", join(secrets, " ")),
                _ => format!("{remaining} secrets remain"),
            };
            let remark = if secrets.contains(&guess) {
                ""
            } else {
                " It cannot be the secret, but it tells the most."
            };
            format!("{count}.\nTry {guess}.{remark}")
        }
    }
}

fn contradiction(rules: Rules, clues: &[Clue]) -> Report {
    let message = match &rules.contradiction(clues)[..] {
        [clue] => format!("the clue {clue} contradicts the rules: no secret gives that score"),
        clash => format!("these clues contradict each other: {}", join(clash, " ")),
    };
    let lenient = Rules {
        leading_zero: true,
        ..rules
    };
    Report::error(message).with_help(if lenient.secrets(clues).is_empty() {
        "a guess or a score was copied wrongly; the hits come first"
    } else {
        "a secret that starts with 0 would fit: see --leading-zero"
    })
}
