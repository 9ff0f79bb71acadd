//! Addition on mantissas, with the eight guard bits of the original and their flaws.

use super::arith::{Arith, saturated};
use super::double::{Double, Parts};
use super::single::Single;

/// The guard bit that records whether any bit has passed below it.
const STICKY: u64 = 0x20;

/// What kind of addition gave a sum of singles. A table tells it from the signs and exponents, in
/// half the instructions that comparing them takes.
#[derive(Clone, Copy)]
pub struct Case(u8);

// What one operand shows, beside the sum.
const AS_LARGE: u8 = 1;
const OPPOSED: u8 = 2;
const LARGER: u8 = 4;
const FAR_SMALLER: u8 = 8;

/// By how far the sum's sign and exponent, as twelve bits of an `f64`, are above an operand's.
static CASES: [u8; 4096] = {
    let mut cases = [0; 4096];
    let mut index = 0;
    while index < cases.len() {
        cases[index] = match index {
            0 => AS_LARGE,
            1..1536 => 0,
            // At these gaps the guard bits are not what they are at the others.
            2064 | 2073 => OPPOSED | LARGER | FAR_SMALLER,
            1536..2052 => OPPOSED,
            2052..3584 => OPPOSED | FAR_SMALLER,
            _ => AS_LARGE | LARGER,
        };
        index += 1;
    }
    cases
};

impl Case {
    #[inline]
    pub fn of(left: f64, right: f64, sum: f64) -> Case {
        let top = |value: f64| (value.to_bits() >> 52) as usize;
        let case = |operand| CASES[top(sum).wrapping_sub(top(operand)) % CASES.len()];
        Case(case(left) | case(right))
    }

    #[inline]
    pub fn carries(self) -> bool {
        self.0 & AS_LARGE == 0
    }

    #[inline]
    pub fn subtracts(self) -> bool {
        self.0 & OPPOSED != 0
    }

    /// Whether the rounding depends on the lowest guard bits.
    #[inline]
    pub fn is_rare(self) -> bool {
        self.0 >= LARGER | FAR_SMALLER
    }
}

/// The long way to add singles, for the few sums that `Single::plus` cannot round by itself.
#[cold]
pub fn of_singles(left: Single, right: Single) -> Arith<Single> {
    let (larger, smaller) = by_exponent(left.into(), right.into());
    let gap = (larger.exponent - smaller.exponent) as u32;
    if gap > 24 || smaller.exponent == 0 {
        return saturated(larger.pack()).to_single();
    }
    let mut aligned = smaller.mantissa >> 32;
    for _ in 0..gap / 8 {
        let lost = aligned & 0x1FFF != 0;
        aligned = aligned >> 8 | if lost { STICKY } else { 0 };
    }
    let mantissa = shift_bits(aligned, gap % 8) << 32;
    let mut sum = combine(
        larger,
        Parts {
            mantissa,
            ..smaller
        },
    );
    // Three guard bits decide. `to_single` rounds every half up, so a tie to even is cut off here.
    if sum.mantissa >> 37 & 0b1111 == 0b0100 {
        sum.mantissa &= !(1 << 39);
    }
    saturated(sum.pack()).to_single()
}

pub fn of_doubles(left: Double, right: Double) -> Arith<Double> {
    let (larger, smaller) = by_exponent(left, right);
    let gap = (larger.exponent - smaller.exponent) as u32;
    if gap > 56 || smaller.exponent == 0 {
        return larger.pack();
    }
    // Unlike singles, doubles lose the five lowest guard bits unnoticed at each whole byte.
    let mut aligned = smaller.mantissa;
    for _ in 0..gap / 8 {
        aligned = aligned >> 8 | aligned & STICKY;
    }
    let mantissa = shift_bits(aligned, gap % 8);
    combine(
        larger,
        Parts {
            mantissa,
            ..smaller
        },
    )
    .pack()
}

fn by_exponent(left: Double, right: Double) -> (Parts, Parts) {
    let (left, right) = (left.parts(), right.parts());
    if left.exponent > right.exponent {
        (left, right)
    } else {
        (right, left)
    }
}

/// Shifts as if bit by bit, setting the sticky bit again whenever a 1 leaves it. Those ones move on
/// into the lower guard bits, where a subtraction can see them.
fn shift_bits(mantissa: u64, count: u32) -> u64 {
    let passing = (STICKY << (count + 1)) - STICKY;
    let ones = mantissa & passing;
    (mantissa | ones.wrapping_neg() & passing) >> count
}

/// Adds or subtracts mantissas that are aligned to `larger`'s exponent, and normalises.
#[inline(always)]
fn combine(larger: Parts, smaller: Parts) -> Parts {
    let (left, right) = (larger.mantissa, smaller.mantissa);
    if larger.negative == smaller.negative {
        let (sum, carry) = left.overflowing_add(right);
        let mantissa = sum >> u8::from(carry) | 1 << 63;
        return Parts {
            mantissa,
            exponent: larger.exponent + i32::from(carry),
            ..larger
        };
    }
    let negative = if left >= right {
        larger.negative
    } else {
        smaller.negative
    };
    Parts::normalised(
        negative,
        larger.exponent,
        u128::from(left.abs_diff(right)) << 64,
    )
}
