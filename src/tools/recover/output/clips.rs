//! For a review: each doubt's part of the scan, and which doubts are about the same shape.

use crate::tools::recover::grey::Grey;
use crate::tools::recover::lattice::{Appearance, SHOWN_PITCH};
use crate::tools::recover::recovery::{Doubt, Line};
use crate::tools::recover::statistics::quantile;

/// In cells, on each side of the character.
const CONTEXT: f32 = 14.5;
/// In cells: the contrast is set by what is this near, and by these quantiles of it: black, the paper and white.
const SHADE_REACH: f32 = 4.0;
const SHADE_QUANTILES: [f32; 3] = [0.01, 0.5, 0.9];
/// The least correlation between two prints of one shape.
const MIN_CORRELATION: f32 = 0.9;

/// The row around a doubt, with full contrast.
pub struct Clip {
    pub picture: Grey,
    /// In pixels. The doubt is in the middle of the picture.
    pub marked_width: usize,
}

impl Clip {
    /// `None` unless the page was read with its pictures kept.
    pub fn of(line: &Line, doubt: &Doubt) -> Option<Clip> {
        let cells = doubt.cell.map_or(&line.head[..], |at| &line.cells[at..=at]);
        let ((row, first), (_, last)) = (cells.first()?.picture()?, cells.last()?.picture()?);
        let middle = (first + last) / 2.0;
        let near = (middle - SHADE_REACH * SHOWN_PITCH) as usize
            ..row.width.min((middle + SHADE_REACH * SHOWN_PITCH) as usize);
        let shades =
            (0..row.height).flat_map(|y| near.clone().map(move |x| f32::from(row.at(x, y))));
        let [darkest, ground, lightest] =
            SHADE_QUANTILES.map(|share| quantile(shades.clone(), share));
        let (darkest, ground, lightest) = (darkest?, ground?, lightest?);
        let left = middle - CONTEXT * SHOWN_PITCH;
        let picture = Grey::from_fn(
            (2.0 * CONTEXT * SHOWN_PITCH) as usize,
            row.height,
            |x, y| {
                let shade = match left + x as f32 {
                    x if (0.0..row.width as f32).contains(&x) => row.at(x as usize, y).into(),
                    _ => ground,
                };
                (255.0 * (shade - darkest) / (lightest - darkest).max(1.0)) as u8
            },
        );
        Some(Clip {
            picture,
            marked_width: (last - first + SHOWN_PITCH) as usize,
        })
    }
}

/// Numbers the shapes that are in doubt. Two share a number if they look alike and were read alike.
#[derive(Default)]
pub struct Shapes(Vec<(u8, Vec<f32>)>);

impl Shapes {
    pub fn number_of(&mut self, line: &Line, doubt: &Doubt) -> Option<usize> {
        let at = doubt.cell.filter(|_| doubt.reason.is_about_shape())?;
        let Appearance::Printed { shape, .. } = &line.cells[at].appearance else {
            return None;
        };
        let (reading, shape) = (line.choice[at], normalised(shape));
        let is_twin = |(other_reading, other): &(u8, Vec<f32>)| {
            let correlation: f32 = shape.iter().zip(other).map(|(a, b)| a * b).sum();
            *other_reading == reading && correlation >= MIN_CORRELATION
        };
        self.0.iter().position(is_twin).or_else(|| {
            self.0.push((reading, shape));
            Some(self.0.len() - 1)
        })
    }
}

/// With a mean of 0 and a length of 1.
fn normalised(shape: &[u8]) -> Vec<f32> {
    let mean = shape.iter().map(|&ink| f32::from(ink)).sum::<f32>() / shape.len() as f32;
    let centred = shape.iter().map(|&ink| f32::from(ink) - mean);
    let length = centred.clone().map(|ink| ink * ink).sum::<f32>().sqrt();
    centred.map(|ink| ink / length.max(1.0)).collect()
}
