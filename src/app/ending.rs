//! The words for how a run ended.

use crate::pc::host::Interruption;
use crate::runtime::Ending;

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
