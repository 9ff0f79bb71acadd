//! LOAD and MERGE of a picture of a page.

use std::path::Path;
use std::rc::Rc;

use super::Answer;
use super::document::{Document, Doubt};
use crate::app::files::{contents, tell_notes};
use crate::app::pages::PageOptions;
use crate::app::report::{Report, tell};
use crate::language::codepage::Codepage;
use crate::language::error::{Result, fail};
use crate::language::program::Program;
use crate::listing;
use crate::tools::recover;

/// The program counts as unsaved.
pub fn read(path: &Path, codepage: &Codepage) -> Answer<(Program, Document)> {
    let name = path.display();
    let recovery = PageOptions::default().read(&[path.into()], false, codepage)?;
    if recovery.lines.is_empty() {
        return Err(Report::error(format!("nothing was loaded from {name}")).into());
    }
    let text = recover::listing(&recovery, false, codepage);
    let reading = listing::read(text.as_bytes(), codepage)?;
    let (program, mut document) = (reading.program(), Document::default());
    for read in recovery.doubted() {
        let number = u16::try_from(read.number).ok();
        let Some(line) = number.and_then(|number| program.get(number)) else {
            continue;
        };
        document
            .doubts
            .extend(read.doubts.iter().map(|doubt| Doubt {
                line: Rc::clone(line),
                column: moved(read.column(doubt), &read.text(), line.text()),
                reason: doubt.reason.words(),
                rivals: doubt.rivals.iter().map(|rival| rival.0.clone()).collect(),
            }));
    }
    tell_notes(&name, reading.notes());
    tell_notes(&name, Vec::from_iter(recovery.variants_note()));
    let advice = match document.doubts.is_empty() {
        true => "",
        false => "; CHECK shows where",
    };
    tell(format!("{name}: {}{advice}", recovery.summary()));
    Ok((program, document))
}

/// The name that was loaded comes easily to hand for SAVE.
pub fn require_no_picture(path: &Path) -> Result<()> {
    if path.is_file() && contents(path).is_ok_and(|file| recover::Kind::of(&file).is_some()) {
        return fail!(
            FILE_EXISTS,
            "{} is a picture; choose another name",
            path.display()
        );
    }
    Ok(())
}

/// Loading puts blanks between keywords that were printed without.
fn moved(column: usize, printed: &[u8], loaded: &[u8]) -> usize {
    if printed == loaded || column == 0 {
        return column;
    }
    let signs = printed.iter().take(column - 1).filter(|&&it| it != b' ');
    let mut columns = (1..).zip(loaded).filter(|&(_, &it)| it != b' ');
    columns.nth(signs.count()).map_or(column, |(at, _)| at)
}
