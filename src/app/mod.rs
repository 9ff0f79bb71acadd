//! The four front ends: the command line, the prompt, the web page and the library's `Run`. Each uses a `Session`.

#[cfg(any(feature = "native", feature = "web"))]
mod bundled;
#[cfg(feature = "native")]
pub mod cli;
#[cfg(feature = "native")]
mod comparing;
#[cfg(feature = "native")]
mod diagnostics;
#[cfg(feature = "native")]
mod doubts;
pub mod embed;
#[cfg(feature = "native")]
mod files;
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
mod session;
#[cfg(feature = "web")]
mod web;
