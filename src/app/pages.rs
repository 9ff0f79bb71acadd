//! Reading the pages that `recover`, `compare` and LOAD are given.

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::app::doubts::{MARKER, ScanDoubt, strip_palette};
use crate::app::files::{self, read_error, write_error};
use crate::app::report::Report;
use crate::devices::screen::Picture;
use crate::hosts::storage::write_new;
use crate::language::codepage::{Codepage, harmless};
use crate::language::limits;
use crate::language::program::Program;
use crate::tools::recover::{
    Advice, Clip, Drawing, MAX_FILE_BYTES, PageReader, PageReport, PageSettings, PageSource,
    PictureFormat, Recovery, Region, Scan, Shapes, listing, page_range,
};

pub const ADVICE: Advice = Advice {
    to_pick_program: "give `rbasic recover` the option `--program N`",
    to_apply_variants: "`--machine` applies them",
};

#[derive(Args, Default)]
pub struct PageOptions {
    /// The pages to read of a PDF or a TIFF, such as 12-14,17
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = page_range)]
    pages: Vec<RangeInclusive<usize>>,

    /// Read only this part of each page: its left, top, right and bottom edges in per cent
    #[arg(long, value_name = "L,T,R,B")]
    region: Option<Region>,

    /// Which program to read, if the pages hold several; without this, the longest
    #[arg(id = "which", long = "program", value_name = "N")]
    program: Option<NonZeroUsize>,

    /// Draw what each stage of the reading has found, as pictures in this folder
    #[arg(long, value_name = "FOLDER")]
    stages: Option<PathBuf>,
}

/// Reads a file. A picture may exceed the size limit for programs, so it is read up to its own, larger limit.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Box<Report>> {
    let mut bytes = files::read(path)?;
    if PictureFormat::of(&bytes).is_some() && bytes.len() > limits::FILE_SIZE {
        bytes.clear();
        let result =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        result.map_err(|error| read_error(&path.to_string_lossy(), error))?;
    }
    Ok(bytes)
}

/// Reads the pages of a program that is to be run or edited. Returns the listing too.
pub fn read_program(
    path: &Path,
    codepage: &Codepage,
    settings: PageSettings,
) -> Result<(Recovery, Vec<u8>), Box<Report>> {
    let recovery = PageOptions::default().read(&[path.into()], settings, codepage)?;
    if recovery.lines.is_empty() {
        return Err(read_error(
            &path.to_string_lossy(),
            "it is not a text file, but a picture without a listing",
        ));
    }
    files::print_file_notes(path.display(), recovery.notes(ADVICE));
    let text = listing(&recovery, false, codepage).into_bytes();
    Ok((recovery, text))
}

impl PageOptions {
    pub fn read(
        &self,
        paths: &[PathBuf],
        settings: PageSettings,
        codepage: &Codepage,
    ) -> Result<Recovery, Box<Report>> {
        self.read_from(paths, read_file(&paths[0])?, settings, codepage)
    }

    /// Like `read`, for a caller that has already read the first file.
    pub fn read_from(
        &self,
        paths: &[PathBuf],
        first_file: Vec<u8>,
        settings: PageSettings,
        codepage: &Codepage,
    ) -> Result<Recovery, Box<Report>> {
        let mut reader = PageReader::new(PageSettings {
            region: self.region.unwrap_or_default(),
            draws_stages: self.stages.is_some(),
            program: self.program.map(|number| number.get() - 1),
            ..settings
        });
        let style = ProgressStyle::with_template("{wide_bar} page {pos} of {len}")
            .expect("the template is well formed");
        let bar = ProgressBar::new(paths.len() as u64)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        let (mut first_file, mut count) = (Some(first_file), 0);
        for path in paths {
            let file = harmless(&path.to_string_lossy());
            let bytes = first_file.take().map_or_else(|| read_file(path), Ok)?;
            let mut add_page =
                |page, read: &dyn Fn(&mut PageReader, PageSource) -> Result<PageReport, String>| {
                    let source = PageSource {
                        file: file.clone(),
                        page,
                    };
                    let name = source.name();
                    count += 1;
                    if bar.length() > Some(1) {
                        bar.set_position(count);
                    }
                    let report =
                        read(&mut reader, source).map_err(|cause| read_error(&name, cause))?;
                    bar.suspend(|| files::print_file_notes(&name, report.notes));
                    self.write_stages(count, &report.drawings)
                };
            if PictureFormat::of(&bytes).is_none() {
                add_page(None, &|reader, source| {
                    reader.read_text(source, &bytes, codepage)
                })?;
                continue;
            }
            let scan = Scan::open(bytes).map_err(|cause| read_error(&file, cause))?;
            let pages = scan
                .chosen(&self.pages)
                .map_err(|cause| read_error(&file, cause))?;
            if pages.len() > 1 {
                bar.inc_length(pages.len() as u64 - 1);
            }
            for page in pages {
                let page_number = Some(page).filter(|_| scan.page_count() > 1);
                add_page(page_number, &|reader, source| {
                    reader.read_page(source, &scan, page - 1)
                })?;
            }
        }
        let recovery = reader.finish();
        match (self.program, recovery.programs.len()) {
            (Some(wanted), count @ 1..) if wanted.get() > count => Err(Report::error(format!(
                "there is no program {wanted} on the pages; the last is {count}"
            ))
            .into()),
            _ => Ok(recovery),
        }
    }

    /// `count` is the page's place among all that are read.
    fn write_stages(&self, count: u64, drawings: &[Drawing]) -> Result<(), Box<Report>> {
        let Some(folder) = &self.stages else {
            return Ok(());
        };
        for Drawing { stage, png } in drawings {
            let path = folder.join(format!("page-{count}-{stage}.png"));
            write_new(&path, png).map_err(|error| write_error(&path, error))?;
        }
        Ok(())
    }
}

/// The doubts of a scan, for the program that was loaded from its listing.
pub fn doubts_of(recovery: &Recovery, program: &Program) -> Vec<ScanDoubt> {
    let (mut doubts, mut shapes) = (Vec::new(), Shapes::default());
    for scanned in recovery.doubted() {
        let number = u16::try_from(scanned.number).ok();
        let Some(line) = number.and_then(|number| program.get(number)) else {
            continue;
        };
        doubts.extend(scanned.doubts.iter().map(|doubt| {
            ScanDoubt {
                line: Rc::clone(line),
                column: column_after_loading(scanned.column(doubt), &scanned.text(), line.text()),
                is_gap: scanned.is_gap(doubt),
                reason: doubt.reason.words().into(),
                alternatives: doubt
                    .alternatives
                    .iter()
                    .map(|(text, _)| text.clone())
                    .collect(),
                shape: shapes.number_of(scanned, doubt).map(|number| number as u64),
                strip: Clip::of(scanned, doubt).map(|clip| Rc::new(marked(&clip))),
            }
        }));
    }
    doubts
}

/// Maps a column of the printed line to the loaded line. They differ where the loader has put spaces
/// between keywords that were printed without any.
fn column_after_loading(column: usize, printed: &[u8], loaded: &[u8]) -> usize {
    if printed == loaded || column == 0 {
        return column;
    }
    let non_spaces_before = printed.iter().take(column - 1).filter(|&&it| it != b' ');
    let mut columns = (1..).zip(loaded).filter(|&(_, &it)| it != b' ');
    columns
        .nth(non_spaces_before.count())
        .map_or(loaded.len() + 1, |(at, _)| at)
}

/// With a bar under the character.
fn marked(
    Clip {
        picture,
        marked_width,
    }: &Clip,
) -> Picture {
    const BAR_HEIGHT: usize = 4;
    let (width, white) = (picture.width, MARKER - 1);
    let shades = picture
        .pixels
        .iter()
        .map(|&shade| shade / (u8::MAX / white));
    let bar = (0..width).map(|x| {
        if x.abs_diff(width / 2) <= marked_width / 2 {
            MARKER
        } else {
            white
        }
    });
    Picture {
        width,
        height: picture.height + BAR_HEIGHT,
        pixels: shades.chain(bar.cycle().take(BAR_HEIGHT * width)).collect(),
        palette: strip_palette(),
    }
}
