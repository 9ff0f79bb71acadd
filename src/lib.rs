//! A GW-BASIC interpreter. The library does one thing: it runs a program in memory.
//!
//! ```
//! let listing = "10 INPUT \"Sides\";N\n20 PRINT 360/N;\"degrees\"\n";
//! let outcome = rbasic::Run::new(listing).input("7\n").max_steps(1000).start();
//!
//! assert_eq!(outcome.output, "Sides? 7\n 51.42857 degrees\n");
//! assert_eq!(outcome.error, None);
//! ```

#![warn(missing_docs)]

mod check;
mod cli;
mod codepage;
mod compare;
mod embed;
mod error;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod graphics;
mod help;
mod host;
mod hosts;
mod limits;
mod listing;
mod macro_language;
mod outcome;
mod program;
mod repl;
mod report;
mod runtime;
mod saving;
mod screen;
mod sound;
mod sweep;
mod syntax;
mod value;

#[doc(hidden)]
pub use cli::main;
pub use embed::{Outcome, Run};
