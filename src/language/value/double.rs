//! Double precision: a 56-bit mantissa, three bits more than `f64` has, so computed in integers.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use super::arith::{Arith, Soft, saturated};
use super::sum::{self, Parts};
use crate::language::error::Code;

/// In Microsoft Binary Format: the exponent byte, the sign, then the mantissa without its leading 1.
/// With an exponent of 0 the mantissa is 0 too.
#[derive(Clone, Copy, Default)]
pub struct Double(u64);

const SIGN: u64 = 1 << 55;
const FRACTION: u64 = SIGN - 1;
/// The exponent byte of the numbers from one half up to 1.
const BIAS: i32 = 128;

impl Parts {
    /// Rounds the guard bits away, ties to even, and checks the range.
    pub const fn pack(self) -> Arith<Double> {
        let odd = self.mantissa >> 8 & 1;
        let (rounded, carry) = self.mantissa.overflowing_add(0x7F + odd);
        let sign = self.negative as u64 * SIGN;
        match self.exponent + carry as i32 {
            ..=0 => Ok(Double::ZERO),
            256.. => Err(Soft {
                code: Code::OVERFLOW,
                value: Double(Double::MAX.0 | sign),
            }),
            exponent => Ok(Double(
                (exponent as u64) << 56 | sign | rounded >> 8 & FRACTION,
            )),
        }
    }
}

impl Double {
    pub const ZERO: Double = Double(0);
    pub const ONE: Double = Double::from_whole(1);
    pub(super) const HALF: Double = Double(0x80 << 56);
    pub(super) const MAX: Double = Double(!SIGN);

    pub(super) const fn from_bits(bits: u64) -> Double {
        Double(if bits >> 56 == 0 { bits & SIGN } else { bits })
    }

    pub fn from_bytes(bytes: [u8; 8]) -> Double {
        Double::from_bits(u64::from_le_bytes(bytes))
    }

    pub fn to_bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    pub(super) const fn from_whole(whole: u128) -> Double {
        let mut parts = Parts::normalised(false, BIAS + 128, whole);
        parts.mantissa |= (whole.count_ones() > parts.mantissa.count_ones()) as u64;
        match parts.pack() {
            Ok(value) | Err(Soft { value, .. }) => value,
        }
    }

    /// The magnitude without its fraction, or `u64::MAX`.
    pub(super) fn to_whole(self) -> u64 {
        let Parts {
            exponent, mantissa, ..
        } = self.parts();
        match exponent - BIAS {
            ..=0 => 0,
            65.. => u64::MAX,
            bits => mantissa >> (64 - bits),
        }
    }

    pub fn from_i32(whole: i32) -> Double {
        let magnitude = whole.unsigned_abs().into();
        saturated(Parts::normalised(whole < 0, BIAS + 128, magnitude).pack())
    }

    pub(super) fn from_f64(value: f64) -> Arith<Double> {
        let bits = value.to_bits();
        let parts = Parts {
            negative: value < 0.0,
            exponent: (bits >> 52 & 0x7FF) as i32 - 1022 + BIAS,
            mantissa: bits << 11 | 1 << 63,
        };
        parts.pack()
    }

    pub(super) fn parts(self) -> Parts {
        Parts {
            negative: self.0 & SIGN != 0,
            exponent: (self.0 >> 56) as i32,
            mantissa: (self.0 | SIGN) << 8,
        }
    }

    /// All that matters for rounding halves up, and little enough for `f64` to hold exactly.
    pub(super) fn leading_bits(self) -> f64 {
        Double(self.0 & !0xFF).to_f64()
    }

    pub fn to_f64(self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        let Parts {
            negative,
            exponent,
            mantissa,
        } = self.parts();
        let scale = f64::from_bits(((exponent - BIAS - 64 + 1023) as u64) << 52);
        mantissa as f64 * if negative { -scale } else { scale }
    }

    pub fn plus(self, other: Double) -> Arith<Double> {
        sum::of_doubles(self.parts(), other.parts()).pack()
    }

    pub fn minus(self, other: Double) -> Arith<Double> {
        self.plus(-other)
    }

    pub fn times(self, other: Double) -> Arith<Double> {
        if self.is_zero() || other.is_zero() {
            return Ok(Double::ZERO);
        }
        let (left, right) = (self.parts(), other.parts());
        let product = u128::from(left.mantissa) * u128::from(right.mantissa);
        let exponent = left.exponent + right.exponent - BIAS;
        let mut parts = Parts::normalised(left.negative != right.negative, exponent, product);
        parts.mantissa |= u64::from(product as u64 != 0);
        parts.pack()
    }

    pub fn over(self, divisor: Double) -> Arith<Double> {
        if divisor.is_zero() {
            let value = if self.sign() < 0 {
                -Double::MAX
            } else {
                Double::MAX
            };
            return Err(Soft {
                code: Code::DIVISION_BY_ZERO,
                value,
            });
        }
        if self.is_zero() {
            return Ok(Double::ZERO);
        }
        let (left, right) = (self.parts(), divisor.parts());
        let quotient = (u128::from(left.mantissa) << 63) / u128::from(right.mantissa);
        let exponent = left.exponent - right.exponent + BIAS + 65;
        let mut parts = Parts::normalised(left.negative != right.negative, exponent, quotient);
        // A quotient is never a tie: what looks like one is above it.
        parts.mantissa |= 1;
        parts.pack()
    }

    pub fn abs(self) -> Double {
        Double(self.0 & !SIGN)
    }

    /// INT.
    pub fn floor(self) -> Double {
        match self.trunc() {
            whole if whole > self => saturated(whole.minus(Double::ONE)),
            whole => whole,
        }
    }

    /// FIX.
    pub fn trunc(self) -> Double {
        match self.parts().exponent - BIAS {
            ..=0 => Double(self.0 & SIGN),
            56.. => self,
            bits => Double(self.0 & u64::MAX << (56 - bits)),
        }
    }

    /// CINT's rounding, with halves away from zero. Stops at the ends of `i32`.
    pub fn round(self) -> i32 {
        let value = self.leading_bits();
        (value + 0.5f64.copysign(value)) as i32
    }

    pub fn sign(self) -> i32 {
        self.cmp_key().signum() as i32
    }

    pub fn is_zero(self) -> bool {
        self.0 >> 56 == 0
    }

    /// An integer that sorts as the number does.
    fn cmp_key(self) -> i64 {
        let magnitude = (self.0 >> 56 << 55 | self.0 & FRACTION) as i64;
        if self.0 & SIGN == 0 {
            magnitude
        } else {
            -magnitude
        }
    }
}

impl Neg for Double {
    type Output = Double;

    fn neg(self) -> Double {
        Double(self.0 ^ SIGN)
    }
}

impl PartialEq for Double {
    fn eq(&self, other: &Double) -> bool {
        self.cmp_key() == other.cmp_key()
    }
}

impl PartialOrd for Double {
    fn partial_cmp(&self, other: &Double) -> Option<Ordering> {
        Some(self.cmp_key().cmp(&other.cmp_key()))
    }
}

impl fmt::Debug for Double {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Double({:e}, {:#018X})", self.to_f64(), self.0)
    }
}
