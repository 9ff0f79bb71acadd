//! From the bytes of a file to the pictures of its pages.

mod pdf;
mod raster;
mod tiff;

use std::fmt::Display;
use std::ops::RangeInclusive;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageFormat};

use super::grey::Grey;
use super::region::Region;

/// A page of A4 at 600 dpi has 35 million.
const MAX_PIXELS: u64 = 50_000_000;
const MAX_SIDE: u64 = 20_000;
pub const MAX_FILE_BYTES: u64 = 256 << 20;
const NO_SUCH_PAGE: &str = "it has no such page";

/// Why a file cannot be read, as the end of a sentence that names it.
pub type Result<T> = std::result::Result<T, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PictureFormat {
    Raster(ImageFormat),
    Jpeg2000,
    Heic,
    Tiff,
    Pdf,
    /// A picture in a format that is not read.
    Foreign(&'static str),
}

impl PictureFormat {
    /// `None` for anything else, which may be text. `image::guess_format` would take a title such as BMX for a picture.
    pub fn of(file: &[u8]) -> Option<PictureFormat> {
        use PictureFormat::Raster;
        let has =
            |at: usize, bytes: &[u8]| file.get(at..).is_some_and(|rest| rest.starts_with(bytes));
        Some(match file {
            [0x89, b'P', b'N', b'G', ..] => Raster(ImageFormat::Png),
            [0xFF, 0xD8, 0xFF, ..] => Raster(ImageFormat::Jpeg),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => PictureFormat::Tiff,
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Raster(ImageFormat::Bmp),
            _ if is_pnm(file) => Raster(ImageFormat::Pnm),
            _ if has(0, b"GIF8") => Raster(ImageFormat::Gif),
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Raster(ImageFormat::WebP),
            _ if has(3, b"\x0cjP  ") || has(0, b"\xFF\x4F\xFF\x51") => PictureFormat::Jpeg2000,
            _ if has(4, b"ftypavi") => PictureFormat::Foreign("an AVIF"),
            _ if has(0, &[0; 3]) && has(4, b"ftyp") => PictureFormat::Heic,
            _ if has(0, b"AT&TFORM") => PictureFormat::Foreign("a DjVu"),
            // Its header may stand anywhere in the first kilobyte.
            _ if file
                .windows(7)
                .take(1024)
                .any(|head| matches!(head, b"%PDF-1." | b"%PDF-2.")) =>
            {
                PictureFormat::Pdf
            }
            _ => return None,
        })
    }
}

/// The header is text: P and a digit, and after any comments the width and the height.
fn is_pnm(file: &[u8]) -> bool {
    let rows = file
        .split(|&byte| byte == b'\n')
        .filter(|row| !row.starts_with(b"#"));
    let mut words = rows
        .flat_map(|row| row.split(u8::is_ascii_whitespace))
        .filter(|word| !word.is_empty());
    matches!(words.next(), Some([b'P', b'1'..=b'6']))
        && words
            .take(2)
            .filter(|word| word.iter().all(u8::is_ascii_digit))
            .count()
            == 2
}

/// A file of one or more pictures, which are decoded one at a time.
pub struct Scan(Pages);

enum Pages {
    Raster(Vec<u8>, ImageFormat),
    Jpeg2000(Vec<u8>),
    Heic(Vec<u8>),
    Tiff(Vec<u8>, usize),
    Pdf(Box<pdf::Pdf>),
}

impl Scan {
    pub fn open(file: Vec<u8>) -> Result<Scan> {
        if file.len() as u64 > MAX_FILE_BYTES {
            return Err(format!("it is larger than {} MB", MAX_FILE_BYTES >> 20));
        }
        Ok(Scan(match PictureFormat::of(&file) {
            Some(PictureFormat::Raster(format)) => Pages::Raster(file, format),
            Some(PictureFormat::Jpeg2000) => Pages::Jpeg2000(file),
            Some(PictureFormat::Heic) => Pages::Heic(file),
            Some(PictureFormat::Tiff) => {
                let count = tiff::page_count(&file)?;
                Pages::Tiff(file, count)
            }
            Some(PictureFormat::Pdf) => Pages::Pdf(pdf::open(file)?.into()),
            Some(PictureFormat::Foreign(name)) => {
                return Err(format!(
                    "it is {name} picture; convert it to PNG, JPEG or TIFF"
                ));
            }
            None => return Err("it is not a picture or a PDF".into()),
        }))
    }

    /// The pages to read, from 1: all of them, unless some are wanted of a PDF or a TIFF.
    pub fn chosen(&self, wanted: &[RangeInclusive<usize>]) -> Result<Vec<usize>> {
        let (count, has_pages) = (
            self.page_count(),
            matches!(self.0, Pages::Tiff(..) | Pages::Pdf(_)),
        );
        match wanted
            .iter()
            .map(|range| *range.end())
            .find(|&end| end > count)
        {
            _ if count == 0 => Err("it has no pages".into()),
            _ if wanted.is_empty() || !has_pages => Ok((1..=count).collect()),
            Some(end) => Err(format!("there is no page {end}; the last is {count}")),
            None => Ok(wanted.iter().cloned().flatten().collect()),
        }
    }

    pub fn page_count(&self) -> usize {
        match &self.0 {
            Pages::Raster(..) | Pages::Jpeg2000(_) | Pages::Heic(_) => 1,
            Pages::Tiff(_, count) => *count,
            Pages::Pdf(pdf) => pdf.pages().len(),
        }
    }

    /// Counts from 0.
    pub fn page(&self, index: usize) -> Result<Grey> {
        match &self.0 {
            Pages::Raster(file, format) => raster::decode(file, *format),
            Pages::Jpeg2000(file) => raster::jpeg_2000(file),
            Pages::Heic(file) => raster::heic(file),
            Pages::Tiff(file, _) => tiff::page(file, index),
            Pages::Pdf(pdf) => pdf::picture(pdf.pages().get(index).ok_or(NO_SUCH_PAGE)?),
        }
    }

    /// The text of a PDF's page that was never scanned.
    pub(super) fn text(&self, index: usize, region: Region) -> Result<Option<String>> {
        match &self.0 {
            Pages::Pdf(pdf) => pdf::text(pdf.pages().get(index).ok_or(NO_SUCH_PAGE)?, region),
            _ => Ok(None),
        }
    }
}

pub fn page_range(text: &str) -> Result<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give pages from 1, such as 3 or 12-14,17".into()),
    }
}

fn damaged(error: impl Display) -> String {
    format!(
        "the picture is damaged or of a rare kind ({})",
        error.to_string().trim()
    )
}

/// To be asked before anything is decoded.
fn admit(width: u32, height: u32) -> Result<()> {
    let (width, height) = (u64::from(width), u64::from(height));
    match width * height {
        0 => Err("the picture is empty".into()),
        pixels if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE => Err(format!(
            "the picture has {width} by {height} pixels, and the limit is {} million, or {MAX_SIDE} a side",
            MAX_PIXELS / 1_000_000
        )),
        _ => Ok(()),
    }
}

/// With square pixels, and turned as a viewer shows it, so that a region means what the user sees.
/// `density` is in pixels to any unit of length, across and down.
fn as_displayed(
    mut grey: Grey,
    density: Option<[f32; 2]>,
    orientation: Option<Orientation>,
) -> Result<Grey> {
    let [across, down] = density.unwrap_or([1.0; 2]);
    // A fax has a ratio of two. Much more than that is a tag that nobody set.
    if (1.05..=4.0).contains(&(across / down).max(down / across)) {
        let [wider, taller] = [across, down].map(|dots| across.max(down) / dots);
        let (width, height) = (grey.width as f32 * wider, grey.height as f32 * taller);
        admit(width as u32, height as u32)?;
        grey = Grey::from_fn(width as usize, height as usize, |x, y| {
            grey.bilinear((x as f32 + 0.5) / wider, (y as f32 + 0.5) / taller) as u8
        });
    }
    let picture = GrayImage::from_raw(grey.width as u32, grey.height as u32, grey.pixels);
    let mut picture = DynamicImage::from(picture.expect("a picture has all its pixels"));
    picture.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(Grey {
        width: picture.width() as usize,
        height: picture.height() as usize,
        pixels: picture.into_bytes(),
    })
}

#[derive(Clone, Copy)]
enum Colours {
    Grey,
    GreyAlpha,
    Rgb,
    RgbAlpha,
    Cmyk,
}

/// Decoded samples. Each row starts on a new byte, and the high byte of a wide sample comes first.
struct Samples<'a> {
    bytes: &'a [u8],
    size: (u32, u32),
    colours: Colours,
    bits: u8,
}

/// What is transparent lies on white paper.
fn over_white(shade: u32, alpha: u32) -> u32 {
    255 - (255 - shade) * alpha / 255
}

impl Samples<'_> {
    fn grey(&self) -> Result<Grey> {
        let luma = |r: u32, g: u32, b: u32| (77 * r + 150 * g + 29 * b) >> 8;
        match self.colours {
            Colours::Grey => self.map(|[shade]| shade),
            Colours::GreyAlpha => self.map(|[shade, alpha]| over_white(shade, alpha)),
            Colours::Rgb => self.map(|[r, g, b]| luma(r, g, b)),
            Colours::RgbAlpha => self.map(|[r, g, b, alpha]| over_white(luma(r, g, b), alpha)),
            Colours::Cmyk => self.map(|[c, m, y, k]| (255 - luma(c, m, y)) * (255 - k) / 255),
        }
    }

    /// The samples are indices into these shades.
    fn through_palette(&self, shades: &[u8]) -> Result<Grey> {
        self.map(|[index]| {
            let index = index >> 8_u8.saturating_sub(self.bits);
            shades.get(index as usize).map_or(0, |&shade| shade.into())
        })
    }

    fn map<const CHANNELS: usize>(&self, shade: impl Fn([u32; CHANNELS]) -> u32) -> Result<Grey> {
        let (width, height, bits) = (
            self.size.0 as usize,
            self.size.1 as usize,
            usize::from(self.bits),
        );
        let stride = (width * CHANNELS * bits).div_ceil(8);
        if !matches!(bits, 1 | 2 | 4 | 8 | 16) || self.bytes.len() < stride * height {
            return Err(damaged("it has too few pixels"));
        }
        let sample = |row: usize, index: usize| {
            let byte = u32::from(self.bytes[row * stride + index * bits / 8]);
            match bits {
                8.. => byte,
                _ => {
                    (byte >> (8 - bits - index * bits % 8) & ((1 << bits) - 1))
                        * [255, 85, 17][bits / 2]
                }
            }
        };
        Ok(Grey::from_fn(width, height, |x, y| {
            shade(std::array::from_fn(|channel| {
                sample(y, x * CHANNELS + channel)
            })) as u8
        }))
    }
}
