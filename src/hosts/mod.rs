//! The worlds that a program can run in. Those that need an operating system are `native`.

mod driver;
mod in_memory;
mod no_disk;
mod pacer;
mod script;
mod scripted_keys;
mod seeded_clock;
#[cfg(test)]
mod tests;
mod text;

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
#[cfg(feature = "native")]
mod wall_clock;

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
    wall_clock::WallClock,
};
