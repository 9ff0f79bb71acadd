//! Tests of the built binary, one module for each topic.

mod architecture;
mod check;
mod compare;
#[cfg(unix)]
mod controls;
mod data_files;
mod files;
mod games;
mod graphics;
mod language;
mod listings;
mod loading;
mod machines;
mod memory;
mod ports;
#[cfg(feature = "recover")]
mod recover;
mod repl;
mod running;
mod saving;
mod sound;
#[cfg(unix)]
mod stopping;
mod support;
mod sweeps;
#[cfg(unix)]
mod terminal;
