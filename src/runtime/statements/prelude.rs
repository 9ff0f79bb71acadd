//! What most handlers need: the machine, the types of operands, and the ways to fail.

pub use crate::language::error::{Code, Error, Result};
pub(crate) use crate::language::error::{error, fail};
pub use crate::language::limits;
pub use crate::language::syntax::choices::*;
pub use crate::language::value::{Kind, Number, Single};
pub use crate::runtime::Machine;
pub use crate::runtime::eval::operands::{Fields, Lines, Pair, Point, Source, Variables};
pub use crate::runtime::eval::tree::Place;
pub use crate::runtime::ranges::{byte, narrow};
pub use crate::runtime::signal::{Flow, illegal, unsupported};
pub use crate::runtime::variables::{Bytes, Slot, Value};
