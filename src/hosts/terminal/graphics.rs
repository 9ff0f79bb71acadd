//! How the terminal shows pixels, and how to find that out.

use std::env;

use clap::ValueEnum;

use super::grid::move_to;
use super::keyboard::Replies;
use super::window::Size;
use crate::devices::screen::Picture;
use crate::hosts::picture::{fit, kitty, sixel};

/// Asks for the kitty protocol and the size of a cell.
pub const QUERIES: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t";

/// The VT340's cell size, used for a terminal that does not report its own.
pub const DEFAULT_CELL_SIZE: (usize, usize) = (10, 20);
/// xterm cuts off a sixel picture at 1000 pixels.
const WIDEST_SIXELS: usize = 960;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Graphics {
    Auto,
    Kitty,
    Sixel,
    Blocks,
}

impl Graphics {
    /// Makes `Auto` mean `Blocks` under a multiplexer, whose replies describe itself and not the terminal
    /// around it. Windows is treated the same way.
    pub fn unless_multiplexed(self) -> Graphics {
        let name = env::var("TERM").unwrap_or_default();
        let multiplexed =
            name.starts_with("tmux") || name.starts_with("screen") || env::var_os("TMUX").is_some();
        match self {
            Graphics::Auto if multiplexed || cfg!(windows) => Graphics::Blocks,
            chosen => chosen,
        }
    }

    /// Resolves `Auto` to the best protocol that the terminal has reported so far.
    pub fn resolve(self, replies: &Replies) -> Graphics {
        if self != Graphics::Auto {
            self
        } else if replies.kitty_graphics {
            Graphics::Kitty
        } else if replies.sixel {
            Graphics::Sixel
        } else {
            Graphics::Blocks
        }
    }

    pub fn has_pixels(self) -> bool {
        matches!(self, Graphics::Kitty | Graphics::Sixel)
    }

    /// Draws at the top left of the window, and returns the columns and rows that are covered.
    pub fn draw(
        self,
        picture: &Picture,
        image: u32,
        size: Size,
        out: &mut String,
    ) -> (usize, usize) {
        let (cell_width, cell_height) = size.pixels.unwrap_or(DEFAULT_CELL_SIZE);
        let widest = if self == Graphics::Sixel {
            WIDEST_SIXELS
        } else {
            usize::MAX
        };
        // Sixels that reach the last row would scroll the window.
        let (width, height) = fit(
            widest.min(size.columns * cell_width),
            (size.rows - 1) * cell_height,
        );
        let (columns, rows) = (width.div_ceil(cell_width), height.div_ceil(cell_height));
        let bytes = match self {
            Graphics::Kitty => kitty(picture, image, columns, rows),
            _ => sixel(picture, width, height),
        };
        move_to(0, 0, out);
        out.push_str(&String::from_utf8_lossy(&bytes));
        (columns, rows)
    }
}
