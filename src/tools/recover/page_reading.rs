//! One page's lattices as data that can be stored, so that a listing is decoded again without reading every page.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::file::{Result, Scan};
use super::lattice::{Lattice, Location};
use super::page::{PageResult, PageSettings};
use super::{PageReader, PageSource};

/// Only the build that made it can use it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct PageReading {
    notes: Vec<String>,
    #[tsify(type = "unknown")]
    lattices: Vec<Lattice>,
}

impl PageReading {
    /// Pages count from 0.
    pub fn of(scan: &Scan, index: usize, settings: PageSettings) -> Result<PageReading> {
        let PageResult {
            lattices, notes, ..
        } = PageReader::new(settings).page(scan, index)?;
        Ok(PageReading { notes, lattices })
    }
}

impl PageReader {
    /// Returns the page's notes.
    pub fn add_page(&mut self, source: PageSource, mut page: PageReading) -> Result<Vec<String>> {
        for lattice in &mut page.lattices {
            let heads = lattice
                .checksum
                .iter_mut()
                .flatten()
                .chain(&mut lattice.number);
            for cell in heads.chain(&mut lattice.text).chain(&mut lattice.above) {
                let (Location::Picture { source, .. } | Location::Text { source, .. }) =
                    &mut cell.location;
                *source = self.sources.len();
            }
        }
        let result = PageResult {
            lattices: page.lattices,
            notes: page.notes,
            drawings: Vec::new(),
        };
        Ok(self.add(source, result)?.notes)
    }
}
