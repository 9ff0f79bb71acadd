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
use crate::tools::recover::{
    Found, Kind, MAX_FILE_BYTES, Reader, Recovery, Region, Scan, Source, page_range,
};

#[derive(Args, Default)]
pub struct PageOptions {
    /// The pages to read of a PDF or a TIFF, such as 12-14,17
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = page_range)]
    pages: Vec<RangeInclusive<usize>>,

    /// Read only this part of each page: its left, top, right and bottom edges in per cent
    #[arg(long, value_name = "L,T,R,B")]
    region: Option<Region>,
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
                    if let Some(words) = found.complaint() {
                        bar.suspend(|| tell(format!("{name}: {words}")));
                    }
                    Ok::<(), Box<Report>>(())
                };
            if Kind::of(&bytes).is_none() {
                read(None, &|reader, source| {
                    reader.read_text(source, &bytes, codepage)
                })?;
                continue;
            }
            let scan = Scan::open(bytes).map_err(|cause| unreadable(&file, cause))?;
            let pages = scan
                .chosen(&self.pages)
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
}
