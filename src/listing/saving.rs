//! SAVE's promise: what it writes loads as the same program.

use crate::language::codepage::Codepage;
use crate::language::error::{Code, Result};
use crate::language::program::Program;
use crate::listing;

/// The first of the files that loads as the program, or else what is wrong with the first of all.
pub fn first_faithful(
    files: impl IntoIterator<Item = Vec<u8>>,
    program: &Program,
    codepage: &Codepage,
) -> Result<Vec<u8>> {
    let mut refusal = None;
    for file in files {
        let Some(cause) = unfaithfulness(&file, program, codepage) else {
            return Ok(file);
        };
        refusal.get_or_insert(cause);
    }
    let cause = refusal.unwrap_or_default();
    Err(Code::BAD_FILE_MODE.because(format!("nothing was saved, since in this format {cause}")))
}

/// Why the file does not load as the program, if it does not.
pub fn unfaithfulness(file: &[u8], program: &Program, codepage: &Codepage) -> Option<String> {
    match listing::load(file, codepage) {
        Ok(loaded) => {
            let number = program.first_difference(&loaded.program)?;
            let text = program.get(number).map_or(&[][..], |line| line.text());
            let control = text
                .iter()
                .find(|&&byte| byte < b' ' && !b"\t\n".contains(&byte));
            let hint = control.map(|byte| format!(" (it holds CHR$({byte}))"));
            Some(format!(
                "line {number} would not load as it is now{}",
                hint.unwrap_or_default()
            ))
        }
        Err(error) => Some(format!("the file would not load: {}", error.hint())),
    }
}
