//! The machine as plain data, and the traits for the world outside it.

pub mod graphics;
pub mod host;
pub mod macro_language;
pub mod screen;
pub mod sound;
