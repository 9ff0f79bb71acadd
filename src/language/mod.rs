//! What BASIC is: its errors, limits, characters, numbers and syntax, and the lines of a program.

pub mod codepage;
pub mod error;
pub mod limits;
pub mod program;
pub mod syntax;
pub mod value;
