//! How the terminal shows pixels, and how to find that out.

use std::env;

use clap::ValueEnum;

use super::grid::move_to;
use super::keyboard::Replies;
use super::window::Size;
use crate::hosts::picture::{fit, kitty, sixel};
use crate::pc::graphics::Picture;

/// Asks for the kitty protocol and the size of a cell.
pub const QUESTIONS: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[16t";

/// That of the VT340, for a terminal that does not tell.
const USUAL_CELL: (usize, usize) = (10, 20);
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
    /// A multiplexer answers for itself, whatever the terminal around it can show.
    pub fn unless_multiplexed(self) -> Graphics {
        let name = env::var("TERM").unwrap_or_default();
        let multiplexed =
            name.starts_with("tmux") || name.starts_with("screen") || env::var_os("TMUX").is_some();
        match self {
            Graphics::Auto if multiplexed || cfg!(windows) => Graphics::Blocks,
            chosen => chosen,
        }
    }

    /// Makes `Auto` the best that the terminal has owned to so far.
    pub fn given(self, replies: &Replies) -> Graphics {
        if self != Graphics::Auto {
            self
        } else if replies.kitty {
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

    /// Draws at the top left of the window, and gives the columns and rows that are covered.
    pub fn draw(
        self,
        picture: &Picture,
        image: u32,
        size: Size,
        out: &mut String,
    ) -> (usize, usize) {
        let (across, down) = size.pixels.unwrap_or(USUAL_CELL);
        let widest = if self == Graphics::Sixel {
            WIDEST_SIXELS
        } else {
            usize::MAX
        };
        // Sixels that reach the last row would scroll the window.
        let (width, height) = fit(widest.min(size.columns * across), (size.rows - 1) * down);
        let (columns, rows) = (width.div_ceil(across), height.div_ceil(down));
        let bytes = match self {
            Graphics::Kitty => kitty(picture, image, columns, rows),
            _ => sixel(picture, width, height),
        };
        move_to(0, 0, out);
        out.push_str(&String::from_utf8_lossy(&bytes));
        (columns, rows)
    }
}
