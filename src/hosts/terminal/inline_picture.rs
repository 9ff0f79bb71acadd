//! A small picture among the rows that the prompt prints.

use super::colours::{ColourDepth, RESET, Style};
use super::graphics::{DEFAULT_CELL_SIZE, Graphics};
use super::window::Size;
use crate::devices::screen::Picture;
use crate::hosts::picture::{kitty, sixel};

/// A kitty image without an id replaces no other.
const NO_ID: u32 = 0;
/// In rows of the terminal, where it has pixels.
const ROWS: usize = 3;
/// Without pixels, half a cell shows a square of this many.
const BLOCK: usize = 2;

/// Draws as much of the picture's middle as fits, and leaves the cursor below it.
pub fn draw(picture: &Picture, graphics: Graphics, depth: ColourDepth, size: Size) -> String {
    if !graphics.has_pixels() {
        return blocks(&middle(picture, (size.columns - 1).max(1) * BLOCK), depth);
    }
    let (cell_width, cell_height) = size.pixels.unwrap_or(DEFAULT_CELL_SIZE);
    let height = ROWS * cell_height;
    let picture = middle(picture, size.columns * cell_width * picture.height / height);
    let width = picture.width * height / picture.height;
    let bytes = match graphics {
        Graphics::Kitty => kitty(&picture, NO_ID, (width / cell_width).max(1), ROWS),
        _ => sixel(&picture, width, height),
    };
    // The rows are made first, and the cursor is restored, since terminals differ in where a picture leaves it.
    let (rows, bytes) = ("\r\n".repeat(ROWS), String::from_utf8_lossy(&bytes));
    format!("{rows}\x1b[{ROWS}A\x1b7{bytes}\x1b8{rows}")
}

fn middle(picture: &Picture, width: usize) -> Picture {
    let width = width.clamp(1, picture.width);
    let rows = picture.pixels.chunks(picture.width);
    let kept = rows.flat_map(|row| &row[(picture.width - width) / 2..][..width]);
    Picture {
        width,
        pixels: kept.copied().collect(),
        ..*picture
    }
}

fn blocks(picture: &Picture, depth: ColourDepth) -> String {
    let mean = |x: usize, y: usize| {
        let pixels = (0..BLOCK * BLOCK).map(|at| (y + at / BLOCK) * picture.width + x + at % BLOCK);
        let colours = pixels.map(|at| picture.palette[usize::from(picture.pixels[at])]);
        let sum = |channel: usize| {
            colours
                .clone()
                .map(|colour| usize::from(colour[channel]))
                .sum::<usize>()
        };
        [0, 1, 2].map(|channel| (sum(channel) / (BLOCK * BLOCK)) as u8)
    };
    let mut out = String::new();
    for y in (0..picture.height / (2 * BLOCK)).map(|row| row * 2 * BLOCK) {
        for x in (0..picture.width / BLOCK).map(|column| column * BLOCK) {
            let (foreground, background) = (mean(x, y), mean(x, y + BLOCK));
            if matches!(depth, ColourDepth::Monochrome | ColourDepth::Sixteen) {
                let [top, bottom] =
                    [foreground, background].map(|colour| usize::from(colour[1] < 128));
                out.push([' ', '▀', '▄', '█'][top + 2 * bottom]);
            } else {
                out += &depth.select(Style {
                    foreground,
                    background,
                    blinks: false,
                });
                out.push('▀');
            }
        }
        out.extend([RESET, "\r\n"]);
    }
    out
}
