//! A pass over a page that draws nothing. It measures the pictures and collects the visible text.

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, RenderContent, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::object::Stream;
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{BezPath, Point, Rect};

use super::limits::admit_picture;
use super::text::Character;
use crate::tools::recover::file::{MAX_PIXELS, Result};

/// Archives put three pictures on a page: the paper, the colour of the ink, and its mask.
const MAX_PAGE_PIXELS: u64 = 3 * MAX_PIXELS;
/// A glyph's units to the em.
const EM: f64 = 1000.0;

/// Lengths are in points.
#[derive(Default)]
pub struct Survey {
    /// In pixels to a point, of the sharpest picture.
    pub resolution: Option<f64>,
    pub picture_area: f64,
    pub characters: Vec<Character>,
    pixels: u64,
    error: Option<String>,
}

/// A reader's notes and highlights are no part of the listing.
pub fn settings() -> InterpreterSettings {
    InterpreterSettings {
        render_content: RenderContent::PAGE,
        ..InterpreterSettings::default()
    }
}

impl Survey {
    pub fn of(page: &Page<'_>) -> Result<Survey> {
        let ((width, height), cache) = (page.render_dimensions(), InterpreterCache::new());
        let mut context = Context::new(
            page.initial_transform(true).to_kurbo(),
            Rect::new(0.0, 0.0, width.into(), height.into()),
            &cache,
            page.xref(),
            settings(),
        );
        let mut survey = Survey::default();
        interpret_page(page, &mut context, &mut survey);
        survey.error.take().map_or(Ok(survey), Err)
    }

    /// `width` is the picture's on the page.
    fn add_picture(&mut self, picture: &Stream<'_>, size: (u32, u32), width: f64) {
        self.pixels += u64::from(size.0) * u64::from(size.1);
        if self.error.is_none() {
            let is_too_much = self.pixels > MAX_PAGE_PIXELS;
            self.error = (admit_picture(picture, size).err())
                .or(is_too_much.then(|| "the page holds too many pictures".into()));
        }
        let dots = Some(f64::from(size.0) / width).filter(|dots| dots.is_normal());
        self.resolution = self.resolution.into_iter().chain(dots).reduce(f64::max);
    }
}

impl<'a> Device<'a> for Survey {
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let (size, [a, b, ..]) = ((image.width(), image.height()), props.transform.as_coeffs());
        let width = f64::from(size.0) * a.hypot(b);
        self.picture_area +=
            props.transform.determinant().abs() * f64::from(size.0) * f64::from(size.1);
        let stream = match &image {
            Image::Stencil(stencil) => stencil.stream(),
            Image::Raster(raster) => raster.stream(),
        };
        self.add_picture(stream, size, width);
        // Archives keep the shapes of the letters in a sharp mask, over a coarse picture of their colour.
        for key in ["SMask", "Mask"] {
            if let Some(mask) = stream.dict().get::<Stream<'_>>(key) {
                let side = |key: &str| mask.dict().get(key).unwrap_or(0);
                self.add_picture(&mask, (side("Width"), side("Height")), width);
            }
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if matches!(mode, DrawMode::Invisible) {
            return;
        }
        for glyph in run.glyphs() {
            let to_page = props.transform * glyph.transform();
            let origin = to_page * Point::ZERO;
            let advance = match &**glyph {
                Glyph::Outline(outline) => outline.advance_width(),
                Glyph::Type3(drawn) => drawn.advance_width(),
            };
            self.characters.push(Character {
                text: match glyph.as_unicode() {
                    Some(BfString::Char(character)) => character.into(),
                    Some(BfString::String(text)) => text,
                    None => char::REPLACEMENT_CHARACTER.into(),
                },
                origin,
                width: origin.distance(to_page * Point::new(advance.map_or(0.0, f64::from), 0.0)),
                em: origin.distance(to_page * Point::new(0.0, EM)),
            });
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn pop_clip(&mut self) {}

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_transparency_group(&mut self) {}
}
