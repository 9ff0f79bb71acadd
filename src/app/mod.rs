//! The edge: the command line, the prompt, their reports, and the library's `Run`.

#[cfg(feature = "native")]
mod bundled;
#[cfg(feature = "native")]
pub mod cli;
#[cfg(feature = "native")]
mod comparing;
pub mod embed;
mod ending;
#[cfg(feature = "native")]
mod files;
#[cfg(feature = "native")]
mod findings;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "native")]
pub mod help;
#[cfg(feature = "native")]
pub mod outcome;
#[cfg(all(feature = "native", feature = "recover"))]
mod pages;
#[cfg(feature = "native")]
pub mod repl;
#[cfg(feature = "native")]
pub mod report;
