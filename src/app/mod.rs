//! The edge: the command line, the prompt, their reports, the web page's calls, and the library's `Run`.

#[cfg(any(feature = "native", feature = "web"))]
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
#[cfg(feature = "web")]
mod web;
