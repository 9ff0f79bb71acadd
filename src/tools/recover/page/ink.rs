//! Separates the ink from the paper, whatever the paper's colour and however it is lit.

use crate::tools::recover::grey::{Grey, Pool};
use crate::tools::recover::statistics::median;

/// The paper's shade is measured in squares, this many to the page's longer side. Three of them must span a
/// solid character, or its middle would be taken for paper.
const SQUARES: usize = 180;
const MIN_SQUARE: usize = 16;
/// Ink stands out from the paper by at least this much, of 255.
const FAINTEST: u8 = 36;
/// A stroke ends where it has this share of the darkest ink nearby.
const EDGE: f32 = 0.45;
/// In squares: how far around a square the shades count towards the kind of its ground.
const GROUND_REACH: usize = 2;
/// Where the mean shade lies, from the darkest to the lightest. Between the two, both kinds of print are tried.
const MIN_LIGHT_GROUND: f32 = 0.3;
const MAX_DARK_GROUND: f32 = 0.45;
/// Ink is measured as a share of the paper's shade, but dark paper counts as this, so that its grain stays faint.
const MIN_PAPER: f32 = 96.0;
/// The paper's grain is measured on every so many pixels.
const GRAIN_SAMPLING: usize = 101;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Print {
    DarkOnLight,
    LightOnDark,
}

pub struct Ink {
    /// 0 for bare paper.
    pub strength: Grey,
    print: Print,
    square: usize,
    /// The squares whose ground suits this kind of print.
    suits: Grey,
}

impl Ink {
    /// `None` if no part of the page could hold such print.
    pub fn of(page: &Grey, print: Print) -> Option<Ink> {
        let square = (page.width.max(page.height) / SQUARES).max(MIN_SQUARE);
        let [least, mean, most] =
            [Pool::Min, Pool::Mean, Pool::Max].map(|pool| page.pooled(square, pool));
        let around = [
            least.filtered(GROUND_REACH, Pool::Min),
            mean.filtered(GROUND_REACH, Pool::Mean),
            most.filtered(GROUND_REACH, Pool::Max),
        ];
        // Most of a printed area is ground, so its mean lies nearer to the ground than to the ink.
        let suits = Grey::from_fn(mean.width, mean.height, |x, y| {
            let [least, mean, most] = around.each_ref().map(|shades| f32::from(shades.at(x, y)));
            let lightness = (mean - least) / (most - least);
            let is_ground = match print {
                Print::DarkOnLight => lightness > MIN_LIGHT_GROUND,
                Print::LightOnDark => lightness < MAX_DARK_GROUND,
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
        let paper = lightest.filtered(1, Pool::Max).filtered(1, Pool::Min);
        let mut strength = Grey {
            pixels: Vec::with_capacity(page.pixels.len()),
            ..*page
        };
        for y in 0..page.height {
            let down = (y as f32 + 0.5) / square as f32;
            for (x, shades) in page.row(y).chunks(square).enumerate() {
                let paper = paper.bilinear(x as f32 + 0.5, down).max(1.0);
                let gain = 255.0 / paper.max(MIN_PAPER);
                strength.pixels.extend(
                    shades
                        .iter()
                        .map(|shade| ((paper - f32::from(shade ^ flip)) * gain) as u8),
                );
            }
        }
        Some(Ink {
            strength,
            print,
            square,
            suits,
        })
    }

    pub fn is_dark(&self) -> bool {
        self.print == Print::DarkOnLight
    }

    /// 1 where there is a stroke, on a page that is so many times smaller.
    pub fn strokes(&self, reduction: usize) -> Grey {
        let mut strokes = match reduction {
            1 => self.strength.clone(),
            _ => self.strength.pooled(reduction, Pool::Mean),
        };
        let square = (self.square / reduction).max(2);
        let darkest = strokes.pooled(square, Pool::Max).filtered(1, Pool::Max);
        let grain = median(
            strokes
                .pixels
                .iter()
                .step_by(GRAIN_SAMPLING)
                .map(|&ink| ink.into()),
        )
        .unwrap_or(0.0);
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
