//! The worlds that a program can run in. Those that need an operating system are `native`.

mod dos_path;
mod driver;
mod in_memory;
mod lever;
mod no_disk;
mod pacer;
mod script;
mod scripted_keys;
mod seeded_clock;
#[cfg(test)]
mod tests;
mod text;
mod watching;

pub use driver::drive;
pub use in_memory::{Silence, TextConsole};
pub use no_disk::NoDisk;
pub use seeded_clock::SeededClock;
pub use text::screen_text;

#[cfg(feature = "native")]
mod audio;
#[cfg(feature = "native")]
mod disk;
#[cfg(feature = "native")]
mod picture;
#[cfg(feature = "native")]
mod pipe;
#[cfg(feature = "native")]
mod screenshot;
#[cfg(feature = "native")]
mod signals;
#[cfg(feature = "native")]
pub mod state;
#[cfg(feature = "native")]
mod stdin;
#[cfg(feature = "native")]
mod stdout;
#[cfg(feature = "native")]
pub mod terminal;
#[cfg(feature = "native")]
pub mod user_file;
#[cfg(any(feature = "native", feature = "web"))]
mod wall_clock;

#[cfg(feature = "web")]
pub mod browser;
#[cfg(any(test, feature = "web"))]
pub mod memory_disk;

#[cfg(any(feature = "native", feature = "web"))]
pub use wall_clock::WallClock;
#[cfg(feature = "web")]
pub use {
    driver::{Driver, Need},
    watching::FRAME,
};

#[cfg(feature = "native")]
pub use {
    audio::Loudspeaker,
    disk::{DiskOptions, RootedDisk},
    driver::finish_sound,
    pipe::Pipe,
    screenshot::screenshot,
    signals::Signals,
    stdin::stdin_script,
    stdout::Stdout,
};
