//! The game of guess5.bas, and a solver that sees only the clues.

mod batch;
mod cost;
mod lookahead;
mod number;
mod ranking;
mod shortlist;
mod solver;

pub use number::{Clue, DIGITS, Number, Rules};
pub use solver::{EFFORTS, Game, Solver};
