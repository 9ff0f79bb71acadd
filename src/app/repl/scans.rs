//! LOAD and MERGE of a picture of a page.

use std::path::Path;

use super::CommandResult;
use super::document::Document;
use crate::app::files::{choose_model, print_file_notes, read_file_or_bundled};
use crate::app::pages::{doubts_of, read_program};
use crate::app::report::print_note;
use crate::language::codepage::Codepage;
use crate::language::error::{Result, fail};
use crate::language::program::Program;
use crate::listing;
use crate::machines::default_model;
use crate::runtime::Model;
use crate::tools::recover;

/// Runs OCR on a picture. The resulting program counts as unsaved, since no file holds it as text.
pub fn read(
    path: &Path,
    codepage: &Codepage,
    chosen: Option<&'static Model>,
) -> CommandResult<(&'static Model, Program, Document)> {
    let name = path.display().to_string();
    let settings = recover::PageSettings {
        keeps_pictures: true,
        ..recover::PageSettings::for_machine(chosen)
    };
    let (recovery, text) = read_program(path, codepage, settings)?;
    let model = choose_model(&name, &text, chosen, codepage).unwrap_or_else(|report| {
        // The user may still want to correct the listing and save it.
        print_note(report);
        default_model()
    });
    let dialect = model.dialect;
    let source = listing::read(&text, codepage, dialect)?;
    let (program, mut document) = (source.program(), Document::empty(dialect));
    document.doubts = doubts_of(&recovery, &program);
    print_file_notes(&name, source.notes());
    let advice = match document.doubts.is_empty() {
        true => "",
        false => "; REVIEW steps through them",
    };
    print_note(format!("{name}: {}{advice}", recovery.summary()));
    Ok((model, program, document))
}

/// Keeps SAVE from overwriting a picture, since the user may well reuse the name that was given to LOAD.
pub fn require_no_picture(path: &Path) -> Result<()> {
    if path.is_file()
        && read_file_or_bundled(path).is_ok_and(|file| recover::PictureFormat::of(&file).is_some())
    {
        return fail!(
            FILE_EXISTS,
            "{} is a picture; choose another name",
            path.display()
        );
    }
    Ok(())
}
