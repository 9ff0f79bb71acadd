//! The edge: the command line, the prompt, their reports, and the library's `Run`.

#[cfg(feature = "native")]
pub mod cli;
pub mod embed;
mod ending;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "native")]
pub mod help;
#[cfg(feature = "native")]
pub mod outcome;
#[cfg(feature = "native")]
pub mod repl;
#[cfg(feature = "native")]
pub mod report;
