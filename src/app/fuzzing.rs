//! Ways into the tools for the fuzz targets. No other build has them.

use crate::language::codepage::Codepage;
use crate::listing;
use crate::tools::check::{Output, diagnose, fixed};
use crate::tools::compare::{self, Comparison};

/// Repairs a file, after which no repair may be left to make.
pub fn fix(file: &[u8]) {
    let page = Codepage::default();
    if let Ok(repaired) = fixed(file, &page, Output::AsStored) {
        let reading = listing::read(&repaired, &page).expect("a repaired file loads");
        let left = diagnose(&reading, &Default::default())
            .into_iter()
            .find(|one| one.fixable);
        assert_eq!(left.map(|one| one.message), None);
    }
}

/// Holds a program against a listing, and tells whether they are the same if both load.
pub fn compare(typed: &[u8], printed: &[u8]) -> Option<bool> {
    let page = Codepage::default();
    let typed = listing::load(typed, &page).ok()?.program;
    let printed = compare::read_listing(printed, &typed, &page).ok()?.program;
    let comparison = Comparison::new(Default::default(), [&typed, &printed], &page);
    compare::html(&comparison);
    Some(comparison.is_same())
}
