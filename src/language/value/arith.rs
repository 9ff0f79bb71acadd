//! The result of an arithmetic operation.

use crate::language::error::Code;

/// Adding this rounds to a whole number, which is then in the low bits, without a call into libm.
pub(super) const ROUNDER: f64 = (3u64 << 51) as f64;

pub type Arith<T> = Result<T, Soft<T>>;

/// After an Overflow or a Division by zero, GW-BASIC prints the message and goes on with `value`.
/// Any other code is an ordinary error, and its value means nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soft<T> {
    pub code: Code,
    pub value: T,
}

/// The first fault of a calculation with several steps, which runs on and reports only that one.
#[derive(Default)]
pub(super) struct Faults(Option<Code>);

impl Faults {
    pub fn note<T>(&mut self, step: Arith<T>) -> T {
        step.unwrap_or_else(|soft| {
            self.0.get_or_insert(soft.code);
            soft.value
        })
    }

    pub fn report<T>(self, value: T) -> Arith<T> {
        match self.0 {
            None => Ok(value),
            Some(code) => Err(Soft { code, value }),
        }
    }
}

/// The value of a step that cannot leave the range, or that is meant to stop at its end.
#[inline]
pub(super) fn saturated<T>(step: Arith<T>) -> T {
    step.unwrap_or_else(|soft| soft.value)
}
