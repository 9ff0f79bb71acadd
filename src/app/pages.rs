//! Reading the pages that `recover`, `compare` and LOAD are given.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::app::files::{self, unreadable};
use crate::app::report::{Report, tell};
use crate::language::codepage::{Codepage, harmless};
use crate::language::limits;
use crate::tools::recover::{Found, Kind, MAX_FILE_BYTES, Reader, Recovery, Region, Scan, Source};

/// How many line numbers a note names.
const NAMED: usize = 40;

#[derive(Args, Default)]
pub struct PageOptions {
    /// The pages to read of a PDF or a TIFF, such as 12-14,17
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = page_range)]
    pages: Vec<RangeInclusive<usize>>,

    /// Read only this part of each page: its left, top, right and bottom edges in per cent
    #[arg(long, value_name = "L,T,R,B")]
    region: Option<Region>,
}

fn page_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give pages from 1, such as 3 or 12-14,17"),
    }
}

/// The whole of a picture, or as much of anything else as shows that it is too large.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Box<Report>> {
    let mut bytes = files::read(path)?;
    if Kind::of(&bytes).is_some() && bytes.len() > limits::FILE_SIZE {
        bytes.clear();
        let whole =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        whole.map_err(|error| unreadable(&path.to_string_lossy(), error))?;
    }
    Ok(bytes)
}

impl PageOptions {
    pub fn read(
        &self,
        paths: &[PathBuf],
        keeps_pictures: bool,
        codepage: &Codepage,
    ) -> Result<Recovery, Box<Report>> {
        self.read_from(paths, read_file(&paths[0])?, keeps_pictures, codepage)
    }

    /// `first` is what the first file holds.
    pub fn read_from(
        &self,
        paths: &[PathBuf],
        first: Vec<u8>,
        keeps_pictures: bool,
        codepage: &Codepage,
    ) -> Result<Recovery, Box<Report>> {
        let (mut reader, mut first) = (Reader::new(keeps_pictures), Some(first));
        let style = ProgressStyle::with_template("{wide_bar} page {pos} of {len}")
            .expect("the template is well formed");
        let bar = ProgressBar::new(paths.len() as u64)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        for path in paths {
            let (file, bytes) = (
                harmless(&path.to_string_lossy()),
                first.take().map_or_else(|| read_file(path), Ok)?,
            );
            let mut read =
                |page: Option<usize>,
                 read: &dyn Fn(&mut Reader, Source) -> Result<Found, String>| {
                    let source = Source {
                        file: file.clone(),
                        page,
                    };
                    let name = source.name();
                    if bar.length() > Some(1) {
                        bar.inc(1);
                    }
                    let found =
                        read(&mut reader, source).map_err(|cause| unreadable(&name, cause))?;
                    bar.suspend(|| tell_unless_listing(&name, found));
                    Ok::<(), Box<Report>>(())
                };
            if Kind::of(&bytes).is_none() {
                read(None, &|reader, source| {
                    reader.read_text(source, &bytes, codepage)
                })?;
                continue;
            }
            let scan = Scan::open(bytes).map_err(|cause| unreadable(&file, cause))?;
            let pages = self
                .chosen(&scan)
                .map_err(|cause| unreadable(&file, cause))?;
            if pages.len() > 1 {
                bar.inc_length(pages.len() as u64 - 1);
            }
            for page in pages {
                let named = Some(page).filter(|_| scan.page_count() > 1);
                read(named, &|reader, source| {
                    reader.read_page(source, &scan, page - 1, self.region)
                })?;
            }
        }
        Ok(reader.finish())
    }

    fn chosen(&self, scan: &Scan) -> Result<Vec<usize>, String> {
        let count = scan.page_count();
        match self.pages.iter().find(|range| *range.end() > count) {
            _ if count == 0 => Err("it has no pages".into()),
            _ if self.pages.is_empty() || !scan.may_have_pages() => Ok((1..=count).collect()),
            Some(range) => Err(format!(
                "there is no page {}; the last is {count}",
                range.end()
            )),
            None => Ok(self.pages.iter().cloned().flatten().collect()),
        }
    }
}

fn tell_unless_listing(name: &str, found: Found) {
    let words = match found {
        Found::Listing => return,
        Found::Nothing => "no listing was found",
        Found::Proportional => {
            "the listing is in proportional type, which is not supported; check every line of it"
        }
        Found::NoPicture => {
            "the page holds no picture; if it has text, copy that into a file and give rbasic the file"
        }
    };
    tell(format!("{name}: {words}"));
}

pub fn named(numbers: impl Iterator<Item = u32>) -> String {
    let numbers: Vec<String> = numbers.map(|number| number.to_string()).collect();
    match numbers.split_at(numbers.len().min(NAMED)) {
        ([only], _) => format!("line {only}"),
        (all, []) => format!("lines {}", all.join(", ")),
        (first, rest) => format!("lines {} and {} more", first.join(", "), rest.len()),
    }
}
