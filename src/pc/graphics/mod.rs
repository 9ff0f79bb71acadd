//! The graphics modes as plain data, drawn pixel for pixel as the original drew them.

mod canvas;
mod circle;
mod coordinates;
mod draw;
mod ega;
mod font;
mod line;
mod mode;
mod paint;
mod palette;
mod picture;
mod sprite;
mod video_memory;

pub use canvas::{Canvas, SOLID};
pub use circle::Arc;
pub use coordinates::{Point, Rectangle, Window};
pub use draw::DrawCommand;
pub use font::Font;
pub use mode::{Mode, PC_MODES, PCJR_MODES, TANDY_MODES};
pub use paint::Tile;
pub use palette::{Rgb, TEXT_COLOURS, ega_colour};
pub use picture::Picture;
