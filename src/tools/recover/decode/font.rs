//! Adapts to each page's font: a character is compared with the others that were read as the same.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2, Axis};

use crate::tools::recover::lattice::{Appearance, Cell, Cost, NOTHING, RULED_OUT};
use crate::tools::recover::statistics::{median, sort_by};

/// With fewer characters than this, a page cannot show how its print varies.
const MIN_CELLS: usize = 150;
/// The share of the variation that is taken to be plain noise, so that a short page is not learnt by heart.
const NOISE: f32 = 0.3;
/// The cost of lying further from a character's mean shape, for each median distance.
const STEEPNESS: Cost = 7.0;
/// The most that this adds to the cost of a reading.
const MAX_COST: Cost = 8.0;
/// With this many prints of the rarer of two characters, their comparison counts half.
const HALF_TRUST: f32 = 2.0;
/// A character that the page does not have elsewhere is taken to lie at this distance.
const UNSEEN: f32 = 1.6;

/// `readings` has what each cell was taken for in the last round, or is empty.
pub fn learn(cells: &mut [&mut Cell], readings: &[u8]) {
    let mut pages = BTreeMap::<usize, Vec<(&mut Cell, u8)>>::new();
    for (cell, &reading) in cells
        .iter_mut()
        .zip(readings)
        .filter(|(cell, _)| matches!(cell.appearance, Appearance::Printed { .. }))
    {
        pages
            .entry(cell.location.source())
            .or_default()
            .push((cell, reading));
    }
    pages
        .into_values()
        .filter(|page| page.len() >= MIN_CELLS)
        .for_each(learn_page);
}

fn shape(cell: &Cell) -> &[u8] {
    match &cell.appearance {
        Appearance::Printed { shape, .. } => shape,
        _ => &[],
    }
}

fn learn_page(mut page: Vec<(&mut Cell, u8)>) {
    let size = shape(page[0].0).len();
    let shapes = Array2::from_shape_fn((page.len(), size), |(cell, pixel)| {
        f32::from(shape(page[cell].0)[pixel])
    });
    let (mut means, mut counts) = (Array2::<f32>::zeros((128, size)), [0.0_f32; 128]);
    for (shape, (_, reading)) in shapes.rows().into_iter().zip(&page) {
        means.row_mut(usize::from(*reading)).scaled_add(1.0, &shape);
        counts[usize::from(*reading)] += 1.0;
    }
    means /= &Array1::from_iter(counts.map(|count| count.max(1.0))).insert_axis(Axis(1));
    let readings: Vec<usize> = page.iter().map(|cell| cell.1.into()).collect();
    let whitening = whitening(&(&shapes - &means.select(Axis(0), &readings)));
    let (shapes, means) = (shapes.dot(&whitening), means.dot(&whitening));
    let squares = |rows: &Array2<f32>| rows.map_axis(Axis(1), |row| row.dot(&row));
    let distances =
        squares(&shapes).insert_axis(Axis(1)) + squares(&means) - 2.0 * shapes.dot(&means.t());
    // From the mean of the others, less what a mean of few is off by itself.
    let distance = |cell: usize, byte: usize| match counts[byte] - f32::from(readings[cell] == byte)
    {
        0.0 => None,
        others => Some(
            distances[[cell, byte]] * (counts[byte] / others).powi(2) * others / (others + 1.0),
        ),
    };
    let inked = (0..page.len()).filter(|&cell| page[cell].1 > b' ');
    let Some(usual) = median(inked.filter_map(|cell| distance(cell, readings[cell])))
        .filter(|&usual| usual > 0.0)
    else {
        return;
    };
    for (at, (cell, _)) in page.iter_mut().enumerate() {
        // What is no character has no usual shape.
        let far = |byte: u8| {
            distance(at, byte.into())
                .filter(|_| byte != NOTHING)
                .map(|distance| distance / usual)
        };
        let known = (b' '..127).filter_map(|byte| Some((byte, far(byte)?)));
        let Some((closest, nearest)) = known.min_by(|a, b| a.1.total_cmp(&b.1)) else {
            continue;
        };
        cell.allow(closest, cell.readings[0].1 + RULED_OUT);
        for (byte, cost) in &mut cell.readings {
            let beyond = far(*byte).unwrap_or(UNSEEN.max(nearest)) - nearest;
            let fewer = [*byte, closest]
                .map(|byte| counts[usize::from(byte)])
                .into_iter()
                .filter(|&count| count > 0.0)
                .fold(f32::MAX, f32::min);
            *cost += (STEEPNESS * beyond / nearest.max(1.0)).min(MAX_COST) * fewer
                / (fewer + HALF_TRUST);
        }
        sort_by(&mut cell.readings, |reading| reading.1);
        let lowest = cell.readings[0].1;
        cell.readings
            .iter_mut()
            .for_each(|reading| reading.1 -= lowest);
        cell.readings.retain(|reading| reading.1 <= RULED_OUT);
    }
}

/// The matrix after which the variations are independent and of one size.
fn whitening(variations: &Array2<f32>) -> Array2<f32> {
    let size = variations.ncols();
    let mut spread = variations.t().dot(variations) / variations.nrows() as f32;
    let noise = NOISE * spread.diag().sum() / size as f32 + 1.0;
    spread.diag_mut().mapv_inplace(|variance| variance + noise);
    // Gram and Schmidt: each direction is made independent of those before it.
    let (mut basis, mut images) = (Array2::<f32>::eye(size), spread);
    for at in 0..size {
        let length = basis.row(at).dot(&images.row(at)).sqrt();
        let (direction, image) = (&basis.row(at) / length, &images.row(at) / length);
        for later in at + 1..size {
            let overlap = basis.row(later).dot(&image);
            basis.row_mut(later).scaled_add(-overlap, &direction);
            images.row_mut(later).scaled_add(-overlap, &image);
        }
        basis.row_mut(at).assign(&direction);
    }
    basis.reversed_axes()
}
