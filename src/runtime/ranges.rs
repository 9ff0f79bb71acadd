//! Holds whole numbers to their ranges.

use super::signal::{Flow, Signal, illegal};
use crate::language::error::Code;
use crate::language::value::Single;

/// In an integer expression this stands for the largest single, which `1\0` gives.
pub const HUGE: i32 = i32::MAX;

/// The number that an integer expression stands for.
#[inline]
pub fn widen(whole: i32) -> Single {
    match whole.unsigned_abs() {
        ..=0xff_ffff => Single::from_small(whole),
        _ => Single::from_f64(f64::from(whole) * 1e38),
    }
}

#[inline]
pub fn narrow(whole: i32) -> Flow<i16> {
    i16::try_from(whole).map_err(|_| out_of_range(Code::OVERFLOW, whole, "-32768 to 32767"))
}

#[inline]
pub fn byte(whole: i32) -> Flow<u8> {
    u8::try_from(narrow(whole)?).map_err(|_| out_of_range(Code::ILLEGAL_CALL, whole, "0 to 255"))
}

/// How many characters of a string come before the one numbered `position`.
#[inline]
pub fn characters_before(position: u8) -> Flow<usize> {
    match position {
        0 => illegal("the characters of a string are numbered from 1"),
        _ => Ok(usize::from(position) - 1),
    }
}

pub fn address(whole: i32) -> Flow<u16> {
    match whole {
        -32768..=65535 => Ok(whole as u16),
        _ => Err(out_of_range(Code::OVERFLOW, whole, "-32768 to 65535")),
    }
}

#[cold]
#[inline(never)]
fn out_of_range(code: Code, whole: i32, range: &str) -> Box<Signal> {
    // Rounding stops at the ends of 32 bits, so those are not the program's own number.
    let value = if whole.unsigned_abs() < i32::MAX as u32 {
        whole.to_string()
    } else {
        "the value".into()
    };
    code.because(format!("{value} is outside {range}")).into()
}
