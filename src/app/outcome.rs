//! What the user is told when a run ends, and the exit status that goes with it.

use super::ending::{advice, placed, trouble};
use crate::app::report::{Excerpt, Report};
use crate::language::codepage::Codepage;
use crate::pc::host::Interruption;
use crate::runtime::{Ending, Failure};

pub const FAILURE: u8 = 1;
pub const USAGE: u8 = 2;
/// A shell's way to say that a signal ended a process: this plus the signal's number.
const SIGNALLED: u8 = 128;
pub const BREAK: u8 = SIGNALLED + 2;

pub enum Message {
    None,
    /// One line, such as "Break in 20".
    Plain(String),
    Report(Report),
}

pub fn status(ending: &Ending) -> u8 {
    match ending {
        Ending::Finished | Ending::System | Ending::Stopped(_) | Ending::Halted => 0,
        Ending::Interrupted(Interruption::OutputClosed, _) => 0,
        Ending::Interrupted(Interruption::Break, _) => BREAK,
        Ending::Interrupted(Interruption::Terminated(signal), _) => SIGNALLED + signal,
        Ending::Interrupted(..) | Ending::StepLimit(_) | Ending::Failed(_) | Ending::Request(_) => {
            FAILURE
        }
    }
}

pub fn message(ending: &Ending, codepage: &Codepage) -> Message {
    let report = Report::error(trouble(ending).unwrap_or_default());
    Message::Report(match ending {
        Ending::Stopped(line) | Ending::Interrupted(Interruption::Break, line) => {
            return Message::Plain(placed("Break", *line));
        }
        Ending::Interrupted(Interruption::EndOfInput, _) => report
            .with_help("the program is waiting for a key or an answer, and there is no more input"),
        Ending::Interrupted(Interruption::Failed(_), _) => report,
        Ending::Finished | Ending::System | Ending::Halted | Ending::Interrupted(..) => {
            return Message::None;
        }
        Ending::StepLimit(_) => {
            report.with_help("the program has run as many statements as `--max-steps` allows")
        }
        Ending::Failed(
            failure @ Failure {
                number, line, span, ..
            },
        ) => Report {
            excerpt: Some(Excerpt::new(*number, line.text(), *span, codepage)),
            ..report.with_help(advice(failure))
        },
        Ending::Request(_) => report.with_help("`rbasic -i FILE` loads a program and stays there"),
    })
}
