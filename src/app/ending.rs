//! The words for how a run ended.

use crate::language::codepage::Codepage;
use crate::listing::{self, Entry};
use crate::pc::host::Interruption;
use crate::runtime::{Ending, Failure};
use crate::tools::check;

pub fn placed(words: &str, line: Option<u16>) -> String {
    line.map_or(words.into(), |number| format!("{words} in {number}"))
}

/// What went wrong, in one line, if anything did.
pub fn trouble(ending: &Ending) -> Option<String> {
    Some(match ending {
        Ending::Interrupted(Interruption::EndOfInput, line) => placed("End of input", *line),
        Ending::Interrupted(Interruption::Failed(cause), _) => cause.clone(),
        Ending::StepLimit(line) => placed("Step limit reached", *line),
        Ending::Failed(failure) => placed(failure.error.code.message(), failure.number),
        Ending::Request(_) => "EDIT and AUTO need the prompt".into(),
        Ending::Finished
        | Ending::System
        | Ending::Stopped(_)
        | Ending::Halted
        | Ending::Interrupted(..) => {
            return None;
        }
    })
}

/// What was probably meant, or else the cause.
pub fn advice(failure: &Failure) -> String {
    check::suggestion(failure).unwrap_or_else(|| failure.error.hint().into())
}

/// The file's line that has failed, unless that came from another file by CHAIN.
pub fn failed_entry(failure: &Failure, file: &[u8], codepage: &Codepage) -> Option<Entry> {
    let mut entries = listing::read(file, codepage).ok()?.entries.into_iter();
    entries.rfind(|entry| entry.number == failure.number && entry.line == failure.line)
}
