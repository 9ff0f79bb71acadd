//! The evaluator. `resolve/` turns a statement into a typed tree of closures, and the rest walks it.

pub mod assign;
pub mod control;
pub mod elements;
mod numeric;
pub mod operands;
pub mod resolve;
mod scalar;
mod strings;
pub mod tree;
pub mod user_functions;
