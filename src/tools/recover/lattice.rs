//! A listing before it is decoded: for every character, its possible readings with their costs.

use std::collections::BTreeSet;
use std::f32::consts::LN_2;
use std::rc::Rc;

use super::grey::Grey;
use super::reason::Reason;
use super::statistics::sort_by;
use crate::listing::lookalikes::confusions;

/// The reading of a cell that holds no character, not even a blank.
pub const NOTHING: u8 = 0;

/// In pixels: the width of a cell in the picture of its row.
pub const SHOWN_PITCH: f32 = 18.0;

/// How unlikely something is: the negative natural logarithm of its odds.
pub type Cost = f32;

/// A reading that costs this much more than the best is dropped, so clear print is never corrected.
pub const RULED_OUT: Cost = 8.0;

/// How unlike a digit a character of a line number may look.
pub const DIGIT: Cost = 5.0;

/// Where a character is. Sources count from 0, in the order in which they were read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub enum Location {
    /// In pixels of the whole picture: left, top, width and height.
    Picture { source: usize, area: [u32; 4] },
    Text {
        source: usize,
        row: usize,
        column: usize,
    },
}

impl Location {
    /// The box around those of the cells that lie in the same picture as the first, or else the first's place.
    pub fn around<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Location {
        let widened = |so_far: Location, other: Location| match (so_far, other) {
            (
                Location::Picture {
                    source,
                    area: [x, y, w, h],
                },
                Location::Picture {
                    source: same,
                    area: more,
                },
            ) if source == same => {
                let (left, top) = (x.min(more[0]), y.min(more[1]));
                let (right, bottom) = (
                    (x + w).max(more[0] + more[2]),
                    (y + h).max(more[1] + more[3]),
                );
                Location::Picture {
                    source,
                    area: [left, top, right - left, bottom - top],
                }
            }
            _ => so_far,
        };
        cells
            .into_iter()
            .map(|cell| cell.location)
            .reduce(widened)
            .expect("a line has a number")
    }

    pub fn source(self) -> usize {
        let (Location::Picture { source, .. } | Location::Text { source, .. }) = self;
        source
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub enum Appearance {
    /// A blank between two rows, which nobody printed.
    Wrap,
    /// Its ink, and where its middle lies across the picture of its row, if that is kept.
    Printed {
        #[cfg_attr(feature = "web", serde(with = "shape"))]
        shape: Rc<[u8]>,
        #[cfg_attr(feature = "web", serde(skip))]
        row: Option<Rc<Grey>>,
        across: f32,
    },
    /// The character that a text has here.
    Typed(u8),
}

#[derive(Clone)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// By its shape alone, the likeliest first. Never empty.
    pub readings: Vec<(u8, Cost)>,
    pub appearance: Appearance,
    pub location: Location,
    /// A reason to doubt it, whichever reading is chosen.
    pub suspicion: Option<Reason>,
}

impl Cell {
    /// Where two rows meet. An infinite cost rules a reading out.
    pub fn wrap(location: Location, blank: Cost, nothing: Cost) -> Cell {
        let mut readings = vec![(b' ', blank), (NOTHING, nothing)];
        readings.retain(|reading| reading.1.is_finite());
        Cell {
            readings,
            appearance: Appearance::Wrap,
            location,
            suspicion: None,
        }
    }

    /// The picture of its row, if that is kept, and where its middle lies across it.
    pub fn picture(&self) -> Option<(&Rc<Grey>, f32)> {
        match &self.appearance {
            Appearance::Printed {
                row: Some(row),
                across,
                ..
            } => Some((row, *across)),
            _ => None,
        }
    }

    pub fn likeliest(&self) -> u8 {
        self.readings[0].0
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.likeliest(), b' ' | NOTHING)
    }

    /// Its likeliest reading is no likelier than all the others together.
    pub fn is_unclear(&self) -> bool {
        self.readings[0].1 > LN_2
    }

    pub fn cost(&self, byte: u8) -> Option<Cost> {
        self.readings
            .iter()
            .find(|reading| reading.0 == byte)
            .map(|reading| reading.1)
    }

    /// What it may be in a line number, the likeliest first.
    pub fn digits(&self) -> impl Iterator<Item = (u8, Cost)> {
        let mut digits: Vec<(u8, Cost)> = self
            .readings
            .iter()
            .copied()
            .filter(|reading| reading.0.is_ascii_digit())
            .collect();
        if digits.first().is_none_or(|digit| digit.1 > DIGIT) {
            let alike = confusions(self.likeliest()).filter(u8::is_ascii_digit);
            digits = alike.map(|digit| (digit, DIGIT)).chain(digits).collect();
            let mut seen = BTreeSet::new();
            digits.retain(|digit| seen.insert(digit.0));
        }
        digits.into_iter()
    }

    /// Adds a reading, or lowers its cost.
    pub fn allow(&mut self, byte: u8, cost: Cost) {
        if self.cost(byte).is_none_or(|old| old > cost) {
            self.readings.retain(|reading| reading.0 != byte);
            self.readings.push((byte, cost));
            sort_by(&mut self.readings, |reading| reading.1);
        }
    }
}

pub fn likeliest(cells: &[Cell]) -> Vec<u8> {
    text_of(&cells.iter().map(Cell::likeliest).collect::<Vec<_>>())
}

/// The text of one reading for each cell.
pub fn text_of(choice: &[u8]) -> Vec<u8> {
    choice
        .iter()
        .copied()
        .filter(|&byte| byte != NOTHING)
        .collect()
}

/// What books print beside a line to say which machine it is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub enum Sign {
    Triangle,
    Disc,
    Square,
    Star,
    /// Any shape that is not filled.
    Outline,
    /// An S.
    Letter,
}

/// One line of the listing, with its wrapped rows joined.
#[derive(Clone)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub struct Lattice {
    pub checksum: Option<[Cell; 2]>,
    /// One to five cells, each of which may be a digit.
    pub number: Vec<Cell>,
    pub text: Vec<Cell>,
    pub signs: Vec<Sign>,
    /// Any text between it and the line above, as roughly read.
    pub heading: String,
    pub starts_column: bool,
    /// Something separates it from the line before: a gap, a column or a page.
    pub is_apart: bool,
    /// Rows at the top of its column, which may be the rest of a line elsewhere.
    pub above: Vec<Cell>,
    /// The cells that its last row had left.
    pub room: usize,
}

/// For serde, which would write a shape as an array of numbers.
#[cfg(feature = "web")]
mod shape {
    use std::rc::Rc;

    use serde::{Deserializer, Serializer};

    pub fn serialize<S: Serializer>(shape: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(shape)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Rc<[u8]>, D::Error> {
        serde_bytes::deserialize::<Vec<u8>, D>(from).map(Rc::from)
    }
}
