//! The hosts that a program can run on: a terminal, pipes, memory or a browser. Those that need an
//! operating system are behind the `native` feature.

mod dos_path;
mod driver;
mod in_memory;
mod interactive;
mod no_disk;
mod pacer;
mod script;
mod scripted_keys;
mod seeded_clock;
mod speed_control;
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
#[cfg(any(feature = "native", feature = "web"))]
mod keys;
#[cfg(feature = "native")]
pub mod picture;
#[cfg(feature = "native")]
mod pipe;
#[cfg(feature = "native")]
mod screenshot;
#[cfg(feature = "native")]
mod signals;
#[cfg(feature = "native")]
mod stdin;
#[cfg(feature = "native")]
mod stdout;
#[cfg(feature = "native")]
pub mod storage;
#[cfg(feature = "native")]
pub mod terminal;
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
    driver::{Driver, NextStep},
    interactive::FRAME,
};

#[cfg(feature = "native")]
pub use {
    audio::NativeAudio,
    disk::{DiskOptions, RootedDisk},
    driver::finish_sound,
    pipe::Pipe,
    screenshot::screenshot,
    signals::Signals,
    stdin::stdin_script,
    stdout::Stdout,
};
