//! A recovery as a listing, as JSON, as a proof sheet, and as marks for an editor.

mod clips;
mod html;
mod json;
#[cfg(feature = "web")]
mod marks;

pub use clips::{Clip, Shapes};
pub use html::html;
pub use json::json;
#[cfg(feature = "web")]
pub use marks::{Marks, Preview};

use super::recovery::{Line, Recovery};
use crate::language::codepage::Codepage;

pub fn listing(recovery: &Recovery, with_checksums: bool, codepage: &Codepage) -> String {
    let row = |line: &Line| {
        let letters = line
            .checksum
            .filter(|_| with_checksums)
            .map(|checksum| codepage.decode(&checksum.letters) + " ");
        format!(
            "{}{} {}\n",
            letters.unwrap_or_default(),
            line.number,
            codepage.decode(&line.text())
        )
    };
    recovery.lines.iter().map(row).collect()
}
