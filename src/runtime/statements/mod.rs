//! The library: a file for each family of statements and functions. `dispatch` calls their handlers.

mod absent;
mod bios;
pub mod calendar;
mod conversions;
pub mod data;
mod dispatch;
mod display;
mod editing;
pub mod errors;
pub mod events;
pub mod files;
mod flow;
mod function_keys;
mod graphics;
mod input;
mod joystick;
pub mod keyboard;
pub mod memory;
mod pointers;
pub mod ports;
mod prelude;
mod print;
mod programs;
pub mod sound;
mod strings;
pub mod system;
mod variables;
