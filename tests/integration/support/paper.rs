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
    width: usize,
    pixels: Vec<u8>,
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
    fn height(&self) -> usize {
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

/// `None` is a page without a picture.
pub fn pdf(pages: &[Option<Paper>]) -> Vec<u8> {
    let stream = |keys: &str, data: &[u8]| {
        let head = format!("<<{keys}/Length {}>>\nstream\n", data.len());
        [head.as_bytes(), data, b"\nendstream"].concat()
    };
    let kids: Vec<String> = (1..=pages.len())
        .map(|page| format!("{} 0 R", 3 * page))
        .collect();
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!(
            "<</Type/Pages/Count {}/Kids[{}]>>",
            pages.len(),
            kids.join(" ")
        )
        .into_bytes(),
    ];
    for page in pages {
        let paper = page.clone().unwrap_or_else(|| printed(""));
        let (width, height, own) = (paper.width, paper.height(), objects.len() + 1);
        let resources = format!("/Resources<</XObject<</Scan {} 0 R>>>>", own + 2);
        let keys = format!(
            "/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents {} 0 R",
            own + 1
        );
        let content = page
            .as_ref()
            .map(|_| format!("{width} 0 0 {height} 0 0 cm /Scan Do"));
        let image = format!(
            "/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceGray/BitsPerComponent 8"
        );
        objects.push(format!("<</Type/Page{keys}{resources}>>").into_bytes());
        objects.push(stream("", content.unwrap_or_default().as_bytes()));
        objects.push(stream(&image, &paper.pixels));
    }
    let size = objects.len() + 1;
    let (mut file, mut table) = (
        b"%PDF-1.4\n".to_vec(),
        format!("xref\n0 {size}\n0000000000 65535 f \n"),
    );
    for (at, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend(
            [
                format!("{} 0 obj\n", at + 1).as_bytes(),
                object,
                b"\nendobj\n",
            ]
            .concat(),
        );
    }
    let end = format!(
        "{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n",
        file.len()
    );
    [file, end.into_bytes()].concat()
}
