//! What each character of a text may stand for. An OCR program repeats its mistakes, so they can be learnt.

use rustc_hash::FxHashMap;

use super::program_model::first_fault;
use crate::language::syntax::Dialect;
use crate::listing::lookalikes::confusions;
use crate::listing::proofreader;
use crate::tools::recover::lattice::{Appearance, Cell, Cost, Lattice, NOTHING, likeliest};
use crate::tools::recover::statistics::sort_by;

/// How many characters the first guess at each chance is worth.
const PRIOR_WEIGHT: f32 = 20.0;
/// The chance of each error in a text whose every line has a fault, and the most that is assumed.
const ERROR_RATE: f32 = 0.12;
const MAX_ERROR_RATE: f32 = 0.05;

/// The chance that a character is written as one of those that it resembles. A sound text is taken at its word.
pub fn chance(lattices: &[Lattice], dialect: &'static Dialect) -> f32 {
    let is_faulty = |lattice: &&Lattice| {
        let (digits, text) = (likeliest(&lattice.number), likeliest(&lattice.text));
        let letters = lattice.checksum.as_ref().map(|cells| likeliest(cells));
        let is_mismatch = letters.is_some_and(|letters| {
            letters != proofreader::letters(&[&digits[..], b" ", &text].concat())
        });
        is_mismatch
            || !digits.iter().all(u8::is_ascii_digit)
            || first_fault(&text, dialect).is_some()
    };
    (ERROR_RATE * lattices.iter().filter(is_faulty).count() as f32 / lattices.len() as f32)
        .min(MAX_ERROR_RATE)
}

/// What a character may stand for, and the chance that this is written so.
fn usual(written: u8, error_rate: f32) -> impl Iterator<Item = (u8, f32)> {
    let stray = match written {
        b' ' => error_rate,
        b'.' | b',' | b'\'' | b'`' | b'_' | b'~' | b'|' | 128.. => error_rate / 6.0,
        _ => 0.0,
    };
    let others = confusions(written).map(move |meant| (meant, error_rate));
    [(written, 1.0), (NOTHING, stray)]
        .into_iter()
        .chain(others)
        .filter(|reading| reading.1 > 0.0)
}

pub fn allow_usual(cell: &mut Cell, error_rate: f32) {
    if let Appearance::Typed(written) = cell.appearance {
        usual(written, error_rate).for_each(|(meant, chance)| cell.allow(meant, -chance.ln()));
    }
}

/// `readings` has what each cell was taken for in the last round, or is empty.
pub fn learn(cells: &mut [&mut Cell], readings: &[u8], error_rate: f32) {
    let (mut pairs, mut totals) = (FxHashMap::<(u8, u8), f32>::default(), [0.0; 256]);
    for (cell, &meant) in cells.iter().zip(readings) {
        if let Appearance::Typed(written) = cell.appearance {
            *pairs.entry((meant, written)).or_default() += 1.0;
            totals[usize::from(meant)] += 1.0;
        }
    }
    totals[usize::from(NOTHING)] = totals[usize::from(b' ')];
    for cell in cells {
        if let Appearance::Typed(written) = cell.appearance {
            let cost = |(meant, prior): (u8, f32)| -> (u8, Cost) {
                let seen = pairs.get(&(meant, written)).unwrap_or(&0.0);
                (
                    meant,
                    -((seen + PRIOR_WEIGHT * prior) / (totals[usize::from(meant)] + PRIOR_WEIGHT))
                        .max(prior / 2.0)
                        .ln(),
                )
            };
            cell.readings = usual(written, error_rate).map(cost).collect();
            sort_by(&mut cell.readings, |reading| reading.1);
        }
    }
}
