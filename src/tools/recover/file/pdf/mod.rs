//! A page of a PDF: rendered as a viewer shows it, or as text if it was never scanned.

mod limits;
mod survey;
mod text;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::LoadPdfError;
pub use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::Object;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use super::{Colours, Result, Samples, admit, damaged};
use crate::tools::recover::grey::Grey;
use crate::tools::recover::region::Region;
use survey::Survey;

/// The largest rendering. A page of A4 at 400 dpi just fits.
const MAX_RENDERED_PIXELS: f64 = 15.5e6;
/// In pixels to a point: the resolution for text and drawings, which is 200 dpi.
const TEXT_RESOLUTION: f64 = 200.0 / 72.0;
/// A page is a scan if pictures cover this share of it. Any text on it is then some other program's OCR.
const SCANNED_SHARE: f64 = 0.5;

pub fn open(file: Vec<u8>) -> Result<Pdf> {
    // The parser would rebuild what it can, and the lost pages would go unnoticed.
    let last = |word: &[u8]| file.windows(word.len()).rposition(|bytes| bytes == word);
    if last(b"%%EOF") <= last(b" obj") {
        return Err("the PDF is damaged: its end is missing".into());
    }
    let pdf = Pdf::new(file).map_err(|error| match error {
        LoadPdfError::Decryption(_) => "the PDF is locked with a password",
        _ => "the PDF is damaged",
    })?;
    limits::admit_streams(&pdf)?;
    Ok(pdf)
}

/// The text within the region, unless the page is a scan.
pub fn text(page: &Page<'_>, region: Region) -> Result<Option<String>> {
    let (survey, (width, height)) = (Survey::of(page)?, page.render_dimensions());
    let is_scan = survey.picture_area > SCANNED_SHARE * f64::from(width * height);
    let mut characters = survey.characters;
    characters.retain(|character| {
        let (x, y) = (character.origin.x as f32, character.origin.y as f32);
        region.contains(x / width, y / height)
    });
    Ok((!is_scan && !characters.is_empty()).then(|| text::rows(&characters)))
}

/// Renders a scan at its own resolution.
pub fn picture<'a>(page: &'a Page<'a>) -> Result<Grey> {
    let objects = &page.resources().x_objects;
    if (objects.keys()).any(|name| !matches!(objects.get(name), Some(Object::Stream(_)))) {
        return Err("the PDF is damaged: a picture is missing from it".into());
    }
    let survey = Survey::of(page)?;
    let finest = match survey.resolution {
        Some(dots) if survey.characters.is_empty() => dots,
        dots => dots.unwrap_or(0.0).max(TEXT_RESOLUTION),
    };
    let (width, height) = page.render_dimensions();
    let (width, height) = (f64::from(width), f64::from(height));
    let scale = finest / (finest * (width * height / MAX_RENDERED_PIXELS).sqrt()).ceil();
    admit((width * scale) as u32, (height * scale) as u32)?;

    let has_failed = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&has_failed);
    let settings = InterpreterSettings {
        warning_sink: Arc::new(move |warning| {
            let is_picture = matches!(warning, InterpreterWarning::ImageDecodeFailure);
            flag.fetch_or(is_picture, Ordering::Relaxed);
        }),
        ..survey::settings()
    };
    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &settings,
        &RenderSettings {
            force_image_interpolation: true,
            ..RenderSettings::default()
        },
        &PixmapSettings {
            x_scale: scale as f32,
            y_scale: scale as f32,
            bg_color: WHITE,
        },
    );
    if has_failed.load(Ordering::Relaxed) {
        return Err(damaged("it cannot be unpacked"));
    }
    let samples = Samples {
        bytes: pixmap.data_as_u8_slice(),
        size: (pixmap.width().into(), pixmap.height().into()),
        colours: Colours::RgbAlpha,
        bits: 8,
    };
    samples.grey()
}
