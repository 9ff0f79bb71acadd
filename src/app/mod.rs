//! The edge: the command line, the prompt, their reports, and the library's `Run`.

pub mod cli;
pub mod embed;
#[cfg(fuzzing)]
pub mod fuzzing;
pub mod help;
pub mod outcome;
pub mod repl;
pub mod report;
