//! Loads a program from the bytes of a file, however the listing was saved or printed.
//!
//! A *row* is a line of text in the file, and a *line* is a numbered BASIC line. One line may be
//! wrapped over several rows, and one row may contain several lines.
//!
//! `decode` splits the file into rows, `markup` strips HTML and Markdown from them, `segment`
//! decides where the lines start and end, and `assemble` builds the lines. Every command reads
//! files through this module, so they all see the same lines.

mod assemble;
mod capitals;
mod ctrl_z;
pub mod data_file;
mod decode;
mod formats;
mod glued_keywords;
pub mod lookalikes;
mod markup;
mod ocr_text;
mod origin;
pub mod proofreader;
mod repair;
mod rows;
pub mod saved_state;
pub mod saving;
mod segment;
mod source_file;
mod tokenised;
mod typography;
mod wrapping;
pub mod zones;

pub use capitals::wants_capitals;
pub use decode::{Encoding, TextFormat, read_with_limit, utf8_file};
#[cfg(feature = "web")]
pub use decode::{decode_text, row_starts};
#[cfg(feature = "web")]
pub use formats::other_format;
pub use glued_keywords::with_keywords_split;
pub use ocr_text::OcrText;
pub use origin::FilePosition;
pub use repair::{Repair, RepairKind};
pub use segment::{
    Paste, is_incomplete, is_prose, is_valid_prefix, reads_as_words, starts_like_code,
    starts_mid_statement, starts_with_statement,
};
pub use source_file::{SourceFile, SourceLine};
pub use tokenised::read as read_tokenised;
#[cfg(feature = "native")]
pub use typography::count_replacement_chars;
pub use wrapping::Wrapping;

use crate::language::codepage::{Codepage, lacks};
use crate::language::error::{Code, Result};
use crate::language::program::{Line, Program, split_number};
use crate::language::syntax::{Dialect, Literals};
use assemble::{assemble, limit_error};
use decode::{DecodedText, decode};
use formats::{WEB_PAGE, is_web_page};
use segment::Segmentation;

pub struct Listing {
    pub program: Program,
    /// The repairs that loading made, one note for each kind, to be shown to the user once.
    pub notes: Vec<String>,
}

/// Loads a program. On failure, the error's hint names the row of the file.
pub fn load(file: &[u8], codepage: &Codepage, dialect: &'static Dialect) -> Result<Listing> {
    let source = read_strict(file, codepage, dialect)?;
    Ok(Listing {
        program: source.program(),
        notes: source.notes(),
    })
}

/// Fails if any line cannot be stored.
pub fn read_strict(
    file: &[u8],
    codepage: &Codepage,
    dialect: &'static Dialect,
) -> Result<SourceFile> {
    read_with(file, codepage, None, dialect, |text, segmentation| {
        require_lines(text, segmentation).and(require_within_limits(text, segmentation))
    })
}

/// Like `read_strict`, but a line that cannot be stored is only recorded as a
/// `RepairKind::OverLimit`.
pub fn read(file: &[u8], codepage: &Codepage, dialect: &'static Dialect) -> Result<SourceFile> {
    read_with(file, codepage, None, dialect, require_lines)
}

/// Reads the printed listing from which the program `typed` was typed in. The listing may have no
/// lines at all.
pub fn read_printed(file: &[u8], codepage: &Codepage, typed: &Program) -> Result<SourceFile> {
    read_with(
        file,
        codepage,
        Some(typed),
        typed.dialect(),
        require_within_limits,
    )
}

/// Reads as many lines as can be found in the output of an OCR program.
pub fn read_scanned(
    file: &[u8],
    codepage: &Codepage,
    dialect: &'static Dialect,
) -> Result<OcrText> {
    if dialect.tokeniser.is_tokenised(file) {
        return read(file, codepage, dialect).map(|source| OcrText {
            reading: source,
            heads: Default::default(),
        });
    }
    let mut text = decode(file, codepage, dialect)?;
    let heads = ocr_text::extract_line_starts(&mut text);
    let source = assemble(&text, &segment::scanned(&text));
    Ok(OcrText {
        reading: source,
        heads,
    })
}

/// Reads rows that were typed or pasted at the prompt, to be added to the program.
pub fn read_pasted(rows: &str, codepage: &Codepage, program: &Program) -> Result<SourceFile> {
    let mut text = decode(&utf8_file(rows), codepage, program.dialect())?;
    proofreader::extract_checksums(&mut text);
    Ok(assemble(&text, &segment::paste(&text, program)))
}

/// Reads a direct statement. A character that the code page lacks is an error, because replacing it
/// could make SAVE write to a different file name.
pub fn read_command(row: &str, codepage: &Codepage, dialect: &'static Dialect) -> Result<Vec<u8>> {
    let text = decode(&utf8_file(row), codepage, dialect)?;
    for (_, repair) in &text.repairs {
        if let RepairKind::Foreign(character, page) = *repair {
            return Err(Code::SYNTAX.because(lacks(page, character)));
        }
    }
    let (None, command) = split_number(text.rows().next().unwrap_or_default())? else {
        return Err(Code::SYNTAX.because("something stands before the line number"));
    };
    let command = typography::with_power_signs(command).unwrap_or_else(|| command.to_vec());
    let split = glued_keywords::split_lines(&[(0, &Line::new(&command, dialect))]);
    Ok(split.get(&0).map_or(command, |line| line.text().to_vec()))
}

/// `validate` runs before the lines are built and parsed, so that rejecting a file is cheap.
fn read_with(
    file: &[u8],
    codepage: &Codepage,
    typed: Option<&Program>,
    dialect: &'static Dialect,
    validate: fn(&DecodedText, &Segmentation) -> Result<()>,
) -> Result<SourceFile> {
    if dialect.tokeniser.is_tokenised(file) {
        // Tokens are listed in the usual notation, which is that of an empty text.
        let dialect = (dialect.variant_for)(b"").unwrap_or(dialect);
        return tokenised::read(file, Literals::Exact, dialect);
    }
    let mut text = decode(file, codepage, dialect)?;
    proofreader::extract_checksums(&mut text);
    let segmentation = segment::file(&text, typed);
    if is_web_page(file) && !segmentation.as_ref().is_ok_and(|it| it.stats.lines > 0) {
        return Err(Code::DIRECT_IN_FILE.because(WEB_PAGE));
    }
    let segmentation = segmentation?;
    validate(&text, &segmentation)?;
    let mut source = assemble(&text, &segmentation);
    source.ignore_numbered_prose();
    Ok(source)
}

fn require_lines(text: &DecodedText, segmentation: &Segmentation) -> Result<()> {
    let is_text = |row: &[u8]| !row.trim_ascii().is_empty() && !row.starts_with(b"#!");
    if segmentation.stats.lines == 0 && text.rows().any(is_text) {
        let cause = "no row starts with a line number, so this is not a BASIC listing";
        return Err(Code::DIRECT_IN_FILE.because(cause));
    }
    Ok(())
}

fn require_within_limits(text: &DecodedText, segmentation: &Segmentation) -> Result<()> {
    limit_error(text, segmentation).map_or(Ok(()), Err)
}

#[cfg(test)]
fn listed(file: impl AsRef<[u8]>) -> String {
    let page = Codepage::default();
    let program = load(file.as_ref(), &page, crate::machines::TEST_DIALECT)
        .unwrap()
        .program;
    let lines = program.lines().map(|(number, line)| line.numbered(number));
    page.decode(&lines.collect::<Vec<_>>().join(&b'|'))
}
