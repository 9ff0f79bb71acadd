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
        let loaded = listing::load(&file, codepage);
        let cause = match loaded.map(|loaded| program.first_difference(&loaded.program)) {
            Ok(None) => return Ok(file),
            Ok(Some(number)) => format!("line {number} would not load as it is now"),
            Err(error) => format!("the file would not load: {}", error.hint()),
        };
        refusal.get_or_insert(cause);
    }
    let cause = refusal.unwrap_or_default();
    Err(Code::BAD_FILE_MODE.because(format!("nothing was saved, since in this format {cause}")))
}
