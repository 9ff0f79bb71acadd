//! hayro unpacks a stream whole, however large it grows. These checks come first, and use little memory.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::object::{Object, Stream};
use hayro::hayro_syntax::{Filter, Pdf};

use crate::tools::recover::file::{Result, admit, raster};

/// For page contents, fonts and other streams that are not pictures.
const MAX_STREAM_BYTES: u64 = 64 << 20;
/// Four samples of 16 bits.
const MAX_PIXEL_BYTES: u64 = 8;
/// For the rows' predictor bytes, and for padding.
const SLACK_BYTES: u64 = 1 << 20;

/// Pictures are left for `admit_picture`, since unpacking those of a whole book would take long.
pub fn admit_streams(pdf: &Pdf) -> Result<()> {
    let is_too_long = |object: Object<'_>| match object {
        Object::Stream(stream) => {
            !stream.dict().contains_key(b"Width") && unpacks_past(&stream, MAX_STREAM_BYTES)
        }
        _ => false,
    };
    match pdf.objects().into_iter().any(is_too_long) {
        true => Err(format!(
            "a part of the PDF unpacks to more than {} MB",
            MAX_STREAM_BYTES >> 20
        )),
        false => Ok(()),
    }
}

pub fn admit_picture(picture: &Stream<'_>, (width, height): (u32, u32)) -> Result<()> {
    admit(width, height)?;
    if let Some((width, height)) = raster::stated_size(&picture.raw_data()) {
        admit(width, height)?;
    }
    let limit = u64::from(width) * u64::from(height) * MAX_PIXEL_BYTES + SLACK_BYTES;
    match unpacks_past(picture, limit) {
        true => Err(format!(
            "the PDF is damaged: a picture has far more data than its {width} by {height} pixels"
        )),
        false => Ok(()),
    }
}

fn unpacks_past(stream: &Stream<'_>, limit: u64) -> bool {
    /// Deflate cannot compress more than this.
    const BEST_RATIO: u64 = 1032;
    let packed = stream.raw_data();
    stream.filters().first() == Some(&Filter::FlateDecode)
        && packed.len() as u64 * BEST_RATIO > limit
        && io::copy(
            &mut ZlibDecoder::new(&*packed).take(limit + 1),
            &mut io::sink(),
        )
        .is_ok_and(|length| length > limit)
}
