//! The screen as a page needs it: pixels, with the cursor and what blinks, and a copy as text.

use std::mem;
use std::ops::Range;

use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;
use web_time::Instant;

use crate::hosts::text::{add_transcript, screen_text};
use crate::hosts::watching::Frames;
use crate::language::codepage::Codepage;
use crate::pc::graphics::Picture;
use crate::pc::screen::{ROWS, Screen};

/// Bytes of a transcript that are worth sending with one frame.
const LONGEST_TRANSCRIPT: usize = 1 << 16;

#[derive(Serialize, Tsify)]
pub struct Sight {
    width: usize,
    height: usize,
    palette: Vec<[u8; 3]>,
    /// One picture, or two that take turns. Each has an index into the palette for each pixel.
    #[tsify(type = "Uint8Array[]")]
    phases: Vec<ByteBuf>,
    text: String,
    /// The end of what was printed since the last sight.
    printed: String,
}

pub struct Monitor {
    send: Box<dyn Fn(Sight)>,
    codepage: Codepage,
    frames: Frames,
    printed: String,
    /// The revision and the cursor of the last sight.
    shown: Option<(u64, Option<(usize, usize)>)>,
}

impl Monitor {
    pub fn new(codepage: Codepage, send: impl Fn(Sight) + 'static) -> Monitor {
        Monitor {
            send: Box::new(send),
            codepage,
            frames: Frames::default(),
            printed: String::new(),
            shown: None,
        }
    }

    pub(super) fn show(&mut self, screen: &mut Screen, at_once: bool) {
        add_transcript(&mut self.printed, screen, &self.codepage);
        let state = Some((screen.revision(), screen.shown_cursor()));
        if self.shown == state && self.printed.is_empty() {
            return;
        }
        let start = Instant::now();
        if at_once || self.frames.is_due(start) {
            self.shown = state;
            let mut printed = mem::take(&mut self.printed);
            printed.drain(
                ..printed.floor_char_boundary(printed.len().saturating_sub(LONGEST_TRANSCRIPT)),
            );
            let picture = screen.picture();
            (self.send)(Sight {
                width: picture.width,
                height: picture.height,
                palette: picture.palette.into(),
                phases: phases(screen, picture),
                text: screen_text(screen, &self.codepage),
                printed,
            });
            self.frames.note_frame(start);
        }
    }

    pub(super) fn before_clear(&mut self, screen: &mut Screen) {
        self.frames.note_complete();
        self.show(screen, false);
        self.frames.note_cleared();
    }
}

/// In text the cursor is an underline, and blinks. In graphics it is a steady block.
fn phases(screen: &Screen, picture: Picture) -> Vec<ByteBuf> {
    let (width, height) = (picture.width / screen.width(), picture.height / ROWS);
    let fill =
        |pixels: &mut [u8], (row, column): (usize, usize), lines: Range<usize>, colour: u8| {
            for line in lines {
                pixels[(row * height + line) * picture.width + column * width..][..width]
                    .fill(colour);
            }
        };
    let (mut lit, mut dark) = (picture.pixels.clone(), picture.pixels.clone());
    if screen.canvas().is_some() {
        let brightest = screen.palette().len() as u8 - 1;
        screen
            .shown_cursor()
            .inspect(|&cursor| fill(&mut lit, cursor, 0..height, brightest));
        return vec![lit.into()];
    }
    for (row, cells) in screen.rows().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let [background, foreground] = screen.colours_of(cell.attribute);
            if screen.blinks() && cell.attribute >= 0x80 {
                fill(&mut dark, (row, column), 0..height, background);
            }
            if screen.shown_cursor() == Some((row, column)) {
                fill(&mut lit, (row, column), height - 3..height - 1, foreground);
            }
        }
    }
    let mut phases = vec![lit.into(), dark.into()];
    phases.dedup();
    phases
}
