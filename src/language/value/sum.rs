//! Addition on mantissas, with the eight guard bits of the original and their flaws.

/// A number taken apart. The mantissa starts at the top bit, which leaves eight guard bits below it.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub negative: bool,
    pub exponent: i32,
    pub mantissa: u64,
}

impl Parts {
    /// Keeps the leading 64 bits of `wide`, whose top bit stands for `exponent`.
    pub const fn normalised(negative: bool, exponent: i32, wide: u128) -> Parts {
        if wide == 0 {
            return Parts {
                negative,
                exponent: 0,
                mantissa: 0,
            };
        }
        let shift = wide.leading_zeros();
        Parts {
            negative,
            exponent: exponent - shift as i32,
            mantissa: (wide << shift >> 64) as u64,
        }
    }
}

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

/// What the sign adds to the top twelve bits of an `f64`. The other eleven are the exponent.
const SIGN: usize = 2048;
/// An operand this many places down may leave the sticky bit set and the five below it clear.
const STICKY_ALONE: usize = 16;
/// An operand this many places down is dropped whole, though it is over a quarter of the last place.
const DROPPED: usize = 25;

/// By how far the sum's top twelve bits are above an operand's. Exponents differ by less than 512.
static CASES: [u8; 4096] = {
    let mut cases = [0; 4096];
    let mut index = 0;
    while index < cases.len() {
        cases[index] = match index {
            0 => AS_LARGE,
            1..512 => 0,
            _ if index == SIGN + STICKY_ALONE || index == SIGN + DROPPED => {
                OPPOSED | LARGER | FAR_SMALLER
            }
            _ if index < SIGN + 4 => OPPOSED,
            _ if index < SIGN + 512 => OPPOSED | FAR_SMALLER,
            _ => AS_LARGE | LARGER,
        };
        index += 1;
    }
    cases
};

static REACHES: [u32; 16] = {
    const EIGHTH: u32 = 1 << 28;
    let mut reaches = [0; 16];
    let mut case = 0;
    while case < 16 {
        reaches[case as usize] = match case {
            _ if Case(case).is_rare() => 4 * EIGHTH - 1,
            _ if case & OPPOSED != 0 => 2 * EIGHTH - 1,
            _ if case & AS_LARGE == 0 => EIGHTH - 1,
            _ => 0,
        };
        case += 1;
    }
    reaches
};

impl Case {
    #[inline]
    pub fn of(left: f64, right: f64, sum: f64) -> Case {
        let top = |value: f64| (value.to_bits() >> 52) as usize;
        let case = |operand| CASES[top(sum).wrapping_sub(top(operand)) % CASES.len()];
        Case(case(left) | case(right))
    }

    /// The original rounds to even whenever it believes that it sees a tie. This is how far above one
    /// half that belief may reach, less one, where the last place is 2^31. It follows from the bits
    /// that [`of_singles`] keeps.
    #[inline]
    pub fn reach(self) -> u32 {
        REACHES[usize::from(self.0) % REACHES.len()]
    }

    /// Whether the rounding depends on the lowest guard bits.
    #[inline]
    pub const fn is_rare(self) -> bool {
        self.0 >= LARGER | FAR_SMALLER
    }
}

/// The long way to add singles, for the few sums that `Single::plus` cannot round by itself.
#[cold]
pub fn of_singles(left: Parts, right: Parts) -> Parts {
    let (larger, smaller) = by_exponent(left, right);
    let gap = (larger.exponent - smaller.exponent) as u32;
    if gap > 24 || smaller.exponent == 0 {
        return larger;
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
    sum
}

#[inline]
pub fn of_doubles(left: Parts, right: Parts) -> Parts {
    let (larger, smaller) = by_exponent(left, right);
    let gap = (larger.exponent - smaller.exponent) as u32;
    if gap > 56 || smaller.exponent == 0 {
        return larger;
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
}

fn by_exponent(left: Parts, right: Parts) -> (Parts, Parts) {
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
    let (difference, negative) = (left.abs_diff(right), larger.negative != (left < right));
    let shift = difference.leading_zeros();
    Parts {
        negative,
        exponent: if difference == 0 {
            0
        } else {
            larger.exponent - shift as i32
        },
        mantissa: difference.wrapping_shl(shift),
    }
}
