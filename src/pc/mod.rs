//! The machine as plain data, and the traits for the world outside it.

pub mod graphics;
pub mod host;
pub mod joystick;
pub mod keyboard;
pub mod macro_language;
pub mod model;
pub mod screen;
pub mod sound;
