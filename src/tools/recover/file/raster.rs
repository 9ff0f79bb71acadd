//! PNG, JPEG and TIFF.

use std::io::Cursor;

use tiff::ColorType as TiffColours;
use tiff::decoder::{Decoder as TiffDecoder, DecodingResult};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Colours, Result, Samples, admit, damaged};
use crate::tools::recover::grey::Grey;

const MAX_TIFF_PAGES: usize = 10_000;

pub fn png(file: &[u8]) -> Result<Grey> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let size = decoder.read_header_info().map_err(damaged)?.size();
    admit(size.0, size.1)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let colours = match reader.next_frame(&mut bytes).map_err(damaged)?.color_type {
        png::ColorType::Grayscale | png::ColorType::Indexed => Colours::Grey,
        png::ColorType::GrayscaleAlpha => Colours::GreyAlpha,
        png::ColorType::Rgb => Colours::Rgb,
        png::ColorType::Rgba => Colours::RgbAlpha,
    };
    Samples {
        bytes: &bytes,
        size,
        colours,
        bits: 8,
    }
    .grey()
}

type Jpeg<'a> = JpegDecoder<Cursor<&'a [u8]>>;

fn jpeg_header(file: &[u8]) -> Result<(Jpeg<'_>, (u32, u32))> {
    let any = usize::from(u16::MAX);
    let options = DecoderOptions::default()
        .set_max_width(any)
        .set_max_height(any);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let size = decoder
        .info()
        .map_or((0, 0), |info| (info.width.into(), info.height.into()));
    Ok((decoder, size))
}

/// A JPEG or a JPEG 2000 in a PDF is decoded at the size that it states, whatever the PDF says.
pub fn stated_size(stream: &[u8]) -> Option<(u32, u32)> {
    const SIZE_MARKER: [u8; 4] = [0xFF, 0x4F, 0xFF, 0x51];
    let jpeg_2000 = || {
        let header = stream
            .array_windows::<16>()
            .take(1 << 16)
            .find(|header| header.starts_with(&SIZE_MARKER))?;
        let words = header.as_chunks().0;
        Some((u32::from_be_bytes(words[2]), u32::from_be_bytes(words[3])))
    };
    jpeg_header(stream)
        .ok()
        .map(|(_, size)| size)
        .or_else(jpeg_2000)
}

/// Turned as a viewer shows it, so that a region means what the user sees.
pub fn jpeg(file: &[u8]) -> Result<Grey> {
    let (mut decoder, size) = jpeg_header(file)?;
    admit(size.0, size.1)?;
    let (space, colours) = match decoder.input_colorspace() {
        Some(ColorSpace::Luma | ColorSpace::YCbCr) => (ColorSpace::Luma, Colours::Grey),
        _ => (ColorSpace::RGB, Colours::Rgb),
    };
    // Otherwise a file that is cut short would pass for a page with half a listing.
    decoder.set_options(
        decoder
            .options()
            .jpeg_set_out_colorspace(space)
            .set_strict_mode(true),
    );
    let bytes = decoder.decode().map_err(damaged)?;
    let grey = Samples {
        bytes: &bytes,
        size,
        colours,
        bits: 8,
    }
    .grey()?;
    Ok(grey.turned(
        decoder
            .exif()
            .and_then(|exif| quarter_turns(exif))
            .unwrap_or(0),
    ))
}

fn quarter_turns(exif: &[u8]) -> Option<u32> {
    let (fields, _) = exif::parse_exif(exif).ok()?;
    let orientation = fields
        .iter()
        .find(|field| field.tag == exif::Tag::Orientation)?;
    match orientation.value.get_uint(0)? {
        6 => Some(1),
        3 => Some(2),
        8 => Some(3),
        _ => None,
    }
}

pub fn tiff_pages(file: &[u8]) -> Result<usize> {
    let mut decoder = TiffDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let mut count = 1;
    while decoder.more_images() && count < MAX_TIFF_PAGES {
        decoder.next_image().map_err(damaged)?;
        count += 1;
    }
    Ok(count)
}

pub fn tiff(file: &[u8], page: usize) -> Result<Grey> {
    let mut decoder = TiffDecoder::new(Cursor::new(file)).map_err(damaged)?;
    decoder.seek_to_image(page).map_err(damaged)?;
    let size = decoder.dimensions().map_err(damaged)?;
    admit(size.0, size.1)?;
    let kind = decoder.colortype().map_err(damaged)?;
    let (colours, bits) = match kind {
        TiffColours::Gray(bits) => (Colours::Grey, bits),
        TiffColours::GrayA(bits) => (Colours::GreyAlpha, bits),
        TiffColours::RGB(bits) | TiffColours::YCbCr(bits) => (Colours::Rgb, bits),
        TiffColours::RGBA(bits) => (Colours::RgbAlpha, bits),
        TiffColours::CMYK(bits) => (Colours::Cmyk, bits),
        other => return Err(damaged(format!("its colours are {other:?}"))),
    };
    let bytes = match decoder.read_image().map_err(damaged)? {
        DecodingResult::U8(bytes) => bytes,
        DecodingResult::U16(samples) => samples.iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => return Err(damaged(format!("it has {bits} bits a sample"))),
    };
    let samples = Samples {
        bytes: &bytes,
        size,
        colours,
        bits: bits.min(8),
    };
    match kind {
        TiffColours::YCbCr(_) => samples.map(|[luma, _, _]| luma),
        _ => samples.grey(),
    }
}
