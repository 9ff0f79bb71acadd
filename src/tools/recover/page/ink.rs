//! Parts the ink from the paper, whatever the paper's colour and however it is lit.

use crate::tools::recover::grey::{Grey, Pool};
use crate::tools::recover::statistics::median;

/// The paper's shade is measured in squares, so many to the page's longer side.
const SQUARES: usize = 180;
const SMALLEST_SQUARE: usize = 6;
/// Ink stands out from the paper by at least this much, of 255.
const FAINTEST: u8 = 36;
/// A stroke ends where it has this share of the darkest ink nearby.
const EDGE: f32 = 0.45;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Print {
    DarkOnLight,
    LightOnDark,
}

pub struct Ink {
    /// 0 for bare paper.
    pub strength: Grey,
    square: usize,
    /// The squares whose ground suits this kind of print.
    suits: Grey,
}

impl Ink {
    /// `None` if no part of the page could hold such print.
    pub fn of(page: &Grey, print: Print) -> Option<Ink> {
        let square = (page.width.max(page.height) / SQUARES).max(SMALLEST_SQUARE);
        let [least, mean, most] =
            [Pool::Least, Pool::Mean, Pool::Most].map(|pool| page.pooled(square, pool));
        let around = [
            least.spread(2, Pool::Least),
            mean.spread(2, Pool::Mean),
            most.spread(2, Pool::Most),
        ];
        // Most of a printed area is ground, so its mean lies nearer to the ground than to the ink.
        let suits = Grey::from_fn(mean.width, mean.height, |x, y| {
            let [least, mean, most] = around.each_ref().map(|shades| f32::from(shades.at(x, y)));
            let lightness = (mean - least) / (most - least);
            let is_ground = match print {
                Print::DarkOnLight => lightness > 0.3,
                Print::LightOnDark => lightness < 0.45,
            };
            u8::from(is_ground && most - least >= f32::from(FAINTEST) / 2.0)
        });
        if !suits.pixels.contains(&1) {
            return None;
        }
        let (lightest, flip) = match print {
            Print::DarkOnLight => (most, 0),
            Print::LightOnDark => (least.inverted(), u8::MAX),
        };
        let paper = lightest.spread(1, Pool::Most).spread(1, Pool::Least);
        let mut strength = Grey {
            pixels: Vec::with_capacity(page.pixels.len()),
            ..*page
        };
        for y in 0..page.height {
            let down = (y as f32 + 0.5) / square as f32;
            for (x, shades) in page.row(y).chunks(square).enumerate() {
                let paper = paper.between(x as f32 + 0.5, down).max(1.0);
                let gain = 255.0 / paper.max(96.0);
                strength.pixels.extend(
                    shades
                        .iter()
                        .map(|shade| ((paper - f32::from(shade ^ flip)) * gain) as u8),
                );
            }
        }
        Some(Ink {
            strength,
            square,
            suits,
        })
    }

    /// 1 where there is a stroke, on a page that is so many times smaller.
    pub fn strokes(&self, reduction: usize) -> Grey {
        let mut strokes = match reduction {
            1 => self.strength.clone(),
            _ => self.strength.pooled(reduction, Pool::Mean),
        };
        let square = (self.square / reduction).max(2);
        let darkest = strokes.pooled(square, Pool::Most).spread(1, Pool::Most);
        let grain =
            median(strokes.pixels.iter().step_by(101).map(|&ink| ink.into())).unwrap_or(0.0);
        let width = strokes.width;
        for (y, row) in strokes.pixels.chunks_mut(width).enumerate() {
            for (x, pixels) in row.chunks_mut(square).enumerate() {
                let contrast = f32::from(darkest.at(x, y / square)) - grain;
                let suits = self.suits.at(
                    x * square * reduction / self.square,
                    y * reduction / self.square,
                ) > 0;
                let edge = match suits && contrast >= FAINTEST.into() {
                    true => (grain + contrast * EDGE) as u8,
                    false => u8::MAX,
                };
                pixels
                    .iter_mut()
                    .for_each(|pixel| *pixel = u8::from(*pixel > edge));
            }
        }
        strokes
    }
}
