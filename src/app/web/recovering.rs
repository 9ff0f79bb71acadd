//! Reading a listing off pictures, a page at a time.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::options::refusal;
use crate::language::codepage::Codepage;
use crate::tools::recover::{self, Marks, Preview, Reader, Scan, Source, page_range};

#[wasm_bindgen]
pub struct ScanFile(Scan);

#[wasm_bindgen]
impl ScanFile {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Result<ScanFile, JsError> {
        Scan::open(file).map(ScanFile).map_err(refusal)
    }

    /// From 1. `wanted` is written as for `--pages`, or is empty.
    pub fn pages(&self, wanted: &str) -> Result<Vec<usize>, JsError> {
        let ranges: Result<Vec<_>, _> = wanted
            .trim()
            .split_terminator(',')
            .map(page_range)
            .collect();
        ranges
            .and_then(|ranges| self.0.chosen(&ranges))
            .map_err(refusal)
    }

    pub fn preview(&self, page: usize) -> Result<Option<Ts<Preview>>, JsError> {
        let preview = Preview::of(&self.0, page - 1).map_err(refusal)?;
        Ok(preview.map(|preview| preview.into_ts()).transpose()?)
    }
}

#[derive(Serialize, Tsify)]
pub struct Recovered {
    listing: String,
    marks: Marks,
    notes: Vec<String>,
}

#[wasm_bindgen]
pub struct PageReader {
    reader: Reader,
    notes: Vec<String>,
}

#[wasm_bindgen]
impl PageReader {
    #[wasm_bindgen(constructor)]
    pub fn start() -> PageReader {
        PageReader {
            reader: Reader::new(false),
            notes: Vec::new(),
        }
    }

    /// `region` is written as for `--region`.
    pub fn read(
        &mut self,
        name: String,
        scan: &ScanFile,
        page: usize,
        region: Option<String>,
    ) -> Result<(), JsError> {
        let region = region
            .map(|region| region.parse())
            .transpose()
            .map_err(JsError::new)?;
        let source = Source {
            file: name,
            page: Some(page).filter(|_| scan.0.page_count() > 1),
        };
        let name = source.name();
        let found = self
            .reader
            .read_page(source, &scan.0, page - 1, region)
            .map_err(refusal)?;
        self.notes
            .extend(found.complaint().map(|words| format!("{name}: {words}")));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Ts<Recovered>, JsError> {
        let (recovery, codepage) = (self.reader.finish(), Codepage::default());
        self.notes.insert(0, recovery.summary());
        self.notes.extend(recovery.variants_note());
        let recovered = Recovered {
            listing: recover::listing(&recovery, false, &codepage),
            marks: Marks::of(&recovery, &codepage),
            notes: self.notes,
        };
        Ok(recovered.into_ts()?)
    }
}
