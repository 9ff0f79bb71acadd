//! An edit that may be what was meant.

use std::ops::Range;

use super::draft::Edit;
use super::rule::Rule;

pub struct Guess {
    pub edit: Edit,
    pub rule: Rule,
    /// The lowest wins among the edits that work. It runs from 0 for a look-alike letter, through
    /// 4 for a sign that is often mistaken, to about 10 for a shot in the dark.
    pub cost: u8,
    /// Whether `--fix` may make it.
    pub safe: bool,
}

pub fn slip(range: Range<usize>, meant: String, safe: bool) -> Guess {
    Guess {
        edit: Edit::new(range, meant),
        rule: Rule::ScanningSlip,
        cost: if safe { 1 } else { 6 },
        safe,
    }
}
