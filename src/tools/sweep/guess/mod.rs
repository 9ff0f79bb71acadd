//! The game of guess5.bas, and a solver that sees only the clues.

mod cost;
mod number;
mod search;
mod solver;

pub use number::{Clue, DIGITS, Number, Rules};
pub use solver::{Game, Solver};
