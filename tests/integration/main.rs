//! Tests of the built binary, one module for each topic.

mod architecture;
mod check;
mod compare;
#[cfg(unix)]
mod controls;
mod converting;
mod data_files;
mod debugging;
mod files;
mod games;
mod graphics;
#[cfg(unix)]
mod hunting;
mod language;
mod listings;
mod loading;
mod machines;
mod memory;
mod ports;
#[cfg(feature = "recover")]
mod recover;
mod repairing;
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
