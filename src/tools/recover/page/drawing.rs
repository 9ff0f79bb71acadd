//! Draws what each stage has found over the page, for whoever tunes it or wonders why a page failed.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use super::Page;
use super::blobs::Bounds;
use super::fitting::FittedRow;
use super::fragments::is_monospaced;
use super::frame::Frame;
use super::margins::Margin;
use super::skim::Skim;
use super::strip::MARK;
use super::track::Track;
use crate::tools::recover::lattice::{Cell, Lattice, Location};

const RED: Rgb<u8> = Rgb([230, 0, 0]);
const GREEN: Rgb<u8> = Rgb([0, 160, 0]);
const BLUE: Rgb<u8> = Rgb([0, 60, 255]);
const ORANGE: Rgb<u8> = Rgb([255, 150, 0]);

const STAGES: [&str; 6] = [
    "1-ink",
    "2-blobs",
    "3-chains",
    "4-margins",
    "5-rows",
    "6-lines",
];

pub struct Drawing {
    pub stage: &'static str,
    pub png: Vec<u8>,
}

/// Without canvases, nothing is drawn.
pub struct Drawings<'a> {
    page: &'a Page<'a>,
    canvases: Option<[Canvas; STAGES.len()]>,
}

impl<'a> Drawings<'a> {
    pub fn new(page: &'a Page<'a>, is_wanted: bool) -> Drawings<'a> {
        let canvas = |stage: &str| {
            let faded = |x: u32, y: u32| match stage == STAGES[0] {
                true => Rgb([u8::MAX; 3]),
                false => Rgb([128 + page.grey.at(x as usize, y as usize) / 2; 3]),
            };
            Canvas(RgbImage::from_fn(
                page.grey.width as u32,
                page.grey.height as u32,
                faded,
            ))
        };
        Drawings {
            page,
            canvases: is_wanted.then(|| STAGES.map(canvas)),
        }
    }

    /// Monospaced characters are green, proportional ones blue, and other marks orange. Margins are red.
    pub fn add_skim(&mut self, skim: &Skim<'_>, margins: &[Margin]) {
        let Some([ink, blobs, chains, fragments, ..]) = &mut self.canvases else {
            return;
        };
        for (pixel, &stroke) in ink.0.pixels_mut().zip(&skim.layer.ink.strokes(1).pixels) {
            // Dark print takes the colour out of two channels, and light print out of the third.
            let channels = if skim.layer.ink.is_dark() { 0..2 } else { 2..3 };
            channels
                .filter(|_| stroke > 0)
                .for_each(|channel| pixel[channel] = 0);
        }
        let (frame, colour) = (
            &skim.frame,
            if skim.layer.ink.is_dark() {
                BLUE
            } else {
                ORANGE
            },
        );
        for &blob in &skim.blobs {
            blobs.outline(frame, blob, colour);
        }
        for track in &skim.tracks {
            chains.baseline(frame, track, colour);
        }
        for fragment in &skim.fragments {
            let colour = if is_monospaced(fragment) { GREEN } else { BLUE };
            for glyph in fragment {
                let colour = if glyph.byte == MARK { ORANGE } else { colour };
                fragments.outline(frame, glyph.bounds(), colour);
            }
        }
        for margin in margins {
            let points = margin
                .digits
                .iter()
                .map(|digit| (digit.bounds().left, digit.baseline));
            fragments.path(frame, points, RED);
        }
    }

    pub fn add_rows(&mut self, rows: &[FittedRow], frame: &Frame) {
        if let Some([.., canvas, _]) = &mut self.canvases {
            rows.iter()
                .for_each(|row| canvas.baseline(frame, &row.strip.track, RED));
        }
    }

    /// Line numbers are red, text is green, and unclear characters are orange.
    pub fn finish(self, lattices: &[Lattice]) -> Vec<Drawing> {
        let Some(mut canvases) = self.canvases else {
            return Vec::new();
        };
        let ([.., lines], page) = (&mut canvases, self.page);
        let mut outline = |cell: &Cell, colour| {
            if let Location::Picture { area, .. } = cell.location {
                let [x, y, width, height] = area.map(|pixels| pixels as f32);
                let corners = [(x, y), (x + width, y + height)];
                let corners = corners.map(|(x, y)| {
                    (
                        (x - page.corner.0) / page.scale,
                        (y - page.corner.1) / page.scale,
                    )
                });
                lines.outline(&Frame::at(0.0), Bounds::around(corners), colour);
            }
        };
        for lattice in lattices {
            lattice.number.iter().for_each(|cell| outline(cell, RED));
            for cell in lattice.text.iter().filter(|cell| !cell.is_blank()) {
                outline(cell, if cell.is_unclear() { ORANGE } else { GREEN });
            }
        }
        let drawing = |(stage, canvas): (&'static str, Canvas)| {
            let mut png = Cursor::new(Vec::new());
            let written = canvas.0.write_to(&mut png, ImageFormat::Png);
            written.expect("a picture that is not empty can be written to memory");
            Drawing {
                stage,
                png: png.into_inner(),
            }
        };
        STAGES.into_iter().zip(canvases).map(drawing).collect()
    }
}

struct Canvas(RgbImage);

impl Canvas {
    fn path(
        &mut self,
        frame: &Frame,
        points: impl IntoIterator<Item = (f32, f32)>,
        colour: Rgb<u8>,
    ) {
        let points = Vec::from_iter(points.into_iter().map(|(x, y)| frame.to_page(x, y)));
        for &[(x0, y0), (x1, y1)] in points.array_windows() {
            let steps = (x1 - x0).abs().max((y1 - y0).abs()).max(1.0);
            for share in (0..=steps as u16).map(|step| f32::from(step) / steps) {
                let (x, y) = (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share);
                if let Some(pixel) = self.0.get_pixel_mut_checked(x as u32, y as u32) {
                    *pixel = colour;
                }
            }
        }
    }

    fn outline(
        &mut self,
        frame: &Frame,
        Bounds {
            left,
            top,
            right,
            bottom,
        }: Bounds,
        colour: Rgb<u8>,
    ) {
        self.path(
            frame,
            [
                (left, top),
                (right, top),
                (right, bottom),
                (left, bottom),
                (left, top),
            ],
            colour,
        );
    }

    fn baseline(&mut self, frame: &Frame, track: &Track, colour: Rgb<u8>) {
        let cells = ((track.span.end - track.span.start) / track.pitch) as u16;
        let xs = (0..=cells).map(|cell| track.span.start + f32::from(cell) * track.pitch);
        let top = (
            track.span.start,
            track.baseline(track.span.start) - track.height,
        );
        self.path(
            frame,
            [top].into_iter().chain(xs.map(|x| (x, track.baseline(x)))),
            colour,
        );
    }
}
