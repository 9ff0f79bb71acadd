//! The worlds that a program can run in.

mod audio;
mod clock;
mod disk;
mod no_disk;
mod picture;
mod pipe;
mod screenshot;
mod script;
mod signals;
pub mod state;
mod stdout;
pub mod terminal;
pub mod user_file;

pub use audio::Loudspeaker;
pub use clock::{SeededClock, WallClock};
pub use disk::{DiskOptions, RootedDisk};
pub use no_disk::NoDisk;
pub use pipe::{Pipe, screen_text};
pub use screenshot::screenshot;
pub use script::Script;
pub use signals::Signals;
pub use stdout::Stdout;
