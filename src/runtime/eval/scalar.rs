//! What the three numeric types have in common, so that one tree serves them all.

use crate::language::value::{Arith, Double, Kind, Number, Single};
use crate::runtime::ranges::narrow;
use crate::runtime::signal::Flow;
use crate::runtime::variables::Pool;

pub trait Scalar: Copy + Default + PartialOrd + 'static {
    const KIND: Kind;

    fn read(pool: &Pool, index: usize) -> Self;

    fn write(self, pool: &mut Pool, index: usize) -> Flow<()>;

    fn from_number(number: Number) -> Arith<Self>;
}

impl Scalar for i32 {
    const KIND: Kind = Kind::Integer;

    #[inline(always)]
    fn read(pool: &Pool, index: usize) -> i32 {
        pool.integers[index].into()
    }

    #[inline(always)]
    fn write(self, pool: &mut Pool, index: usize) -> Flow<()> {
        pool.integers[index] = narrow(self)?;
        Ok(())
    }

    fn from_number(number: Number) -> Arith<i32> {
        Ok(number.round())
    }
}

impl Scalar for Single {
    const KIND: Kind = Kind::Single;

    #[inline(always)]
    fn read(pool: &Pool, index: usize) -> Single {
        pool.singles[index]
    }

    #[inline(always)]
    fn write(self, pool: &mut Pool, index: usize) -> Flow<()> {
        pool.singles[index] = self;
        Ok(())
    }

    fn from_number(number: Number) -> Arith<Single> {
        number.to_single()
    }
}

impl Scalar for Double {
    const KIND: Kind = Kind::Double;

    #[inline(always)]
    fn read(pool: &Pool, index: usize) -> Double {
        pool.doubles[index]
    }

    #[inline(always)]
    fn write(self, pool: &mut Pool, index: usize) -> Flow<()> {
        pool.doubles[index] = self;
        Ok(())
    }

    fn from_number(number: Number) -> Arith<Double> {
        Ok(number.to_double())
    }
}
