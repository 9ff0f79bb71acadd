//! A dot-matrix printer, in a font that the reader was not trained on.
//! Its K, S and Y are much like H, 5 and y, which a few lines give no means to tell apart.

use std::io::Cursor;

use tiff::encoder::{TiffEncoder, colortype};

/// The pixels of one dot, and of one character with its share of the leading.
const DOT: usize = 2;
pub const CELL: (usize, usize) = (8 * DOT, 18 * DOT);
/// In cells, on every side.
pub const MARGIN: usize = 3;
const PAPER: u8 = 235;
const INK: u8 = 30;

#[derive(Clone)]
pub struct Paper {
    pub width: usize,
    pub pixels: Vec<u8>,
}

/// A sheet that just holds this text.
pub fn printed(text: &str) -> Paper {
    let columns = text.lines().map(str::len).max().unwrap_or(0) + 2 * MARGIN;
    let (width, height) = (
        columns * CELL.0,
        (text.lines().count() + 2 * MARGIN) * CELL.1,
    );
    let mut paper = Paper {
        width,
        pixels: vec![PAPER; width * height],
    };
    for (row, line) in text.lines().enumerate() {
        for (column, character) in line.chars().enumerate() {
            paper.strike(row, column, character, 1.0);
        }
    }
    paper
}

impl Paper {
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Adds a character, with this share of the ink.
    pub fn strike(&mut self, row: usize, column: usize, character: char, force: f32) {
        let glyph = &spleen_font::FONT_8X16[4 + 16 * character as usize..][..16];
        let (left, top) = ((MARGIN + column) * CELL.0, (MARGIN + row) * CELL.1);
        for (x, y) in (0..8 * DOT).flat_map(|x| (0..16 * DOT).map(move |y| (x, y))) {
            if glyph[y / DOT] & 0x80 >> (x / DOT) != 0 {
                let pixel = &mut self.pixels[(top + y) * self.width + left + x];
                *pixel = pixel
                    .saturating_sub((f32::from(PAPER - INK) * force) as u8)
                    .max(INK);
            }
        }
    }

    pub fn invert_cell(&mut self, row: usize, column: usize) {
        let (left, top) = ((MARGIN + column) * CELL.0, (MARGIN + row) * CELL.1);
        for y in top + DOT..top + 14 * DOT {
            let pixels = &mut self.pixels[y * self.width + left..][..CELL.0];
            pixels
                .iter_mut()
                .for_each(|pixel| *pixel = PAPER - *pixel + INK);
        }
    }

    /// Fills a shape left of a row. Its coordinates go from -1 to 1.
    pub fn draw_sign(&mut self, row: usize, is_inside: fn(f32, f32) -> bool) {
        const SIZE: usize = 11 * DOT;
        let (left, top) = (
            MARGIN * CELL.0 - SIZE - 2 * DOT,
            (MARGIN + row) * CELL.1 + DOT,
        );
        let scaled = |at: usize| (2 * at + 1) as f32 / SIZE as f32 - 1.0;
        for (x, y) in (0..SIZE * SIZE).map(|at| (at % SIZE, at / SIZE)) {
            if is_inside(scaled(x), scaled(y)) {
                self.pixels[(top + y) * self.width + left + x] = INK;
            }
        }
    }

    /// Turned about its middle, on a larger sheet.
    pub fn turned(&self, degrees: f32) -> Paper {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (old_width, old_height) = (self.width as f32, self.height() as f32);
        let width = (old_width * cos.abs() + old_height * sin.abs()) as usize;
        let height = (old_width * sin.abs() + old_height * cos.abs()) as usize;
        let shade = |at: usize| {
            let x = (at % width) as f32 + 0.5 - width as f32 / 2.0;
            let y = (at / width) as f32 + 0.5 - height as f32 / 2.0;
            let old_x = (x * cos + y * sin + old_width / 2.0).clamp(0.0, old_width - 1.0);
            let old_y = (y * cos - x * sin + old_height / 2.0).clamp(0.0, old_height - 1.0);
            self.pixels[old_y as usize * self.width + old_x as usize]
        };
        Paper {
            width,
            pixels: (0..width * height).map(shade).collect(),
        }
    }

    pub fn inverted(&self) -> Paper {
        Paper {
            width: self.width,
            pixels: self.pixels.iter().map(|shade| !shade).collect(),
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let encoder = png::Encoder::new(&mut file, self.width as u32, self.height() as u32);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&self.pixels)
            .unwrap();
        file
    }
}

pub fn tiff(pages: &[Paper]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    for page in pages {
        let (width, height) = (page.width as u32, page.height() as u32);
        encoder
            .write_image::<colortype::Gray8>(width, height, &page.pixels)
            .unwrap();
    }
    file.into_inner()
}
