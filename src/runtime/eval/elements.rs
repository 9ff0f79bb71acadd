//! Reading and setting the elements of numeric arrays, by the types and shapes of their indices.

use std::hint::cold_path;

use super::numeric::{by_shape, variable};
use super::scalar::Scalar;
use super::tree::{Index, Numeric, Place, Step, Walked};
use crate::language::value::Single;
use crate::runtime::Machine;
use crate::runtime::variables::{Pool, Slot};

trait Subscript: Scalar {
    /// Right if it is within any array.
    fn rough(self) -> i64;

    fn whole(self) -> i32;
}

impl Subscript for i32 {
    fn rough(self) -> i64 {
        self.into()
    }

    fn whole(self) -> i32 {
        self
    }
}

impl Subscript for Single {
    fn rough(self) -> i64 {
        self.round_roughly()
    }

    fn whole(self) -> i32 {
        self.round()
    }
}

/// The lists of indices that have closures of their own.
enum Indices {
    Int(Numeric<i32>),
    Single(Numeric<Single>),
    Ints([Numeric<i32>; 2]),
    Singles([Numeric<Single>; 2]),
    Others(Place),
}

impl From<Place> for Indices {
    fn from(mut place: Place) -> Indices {
        let mut indices = std::mem::take(&mut place.indices).into_iter();
        match (indices.next(), indices.next(), indices.len()) {
            (Some(Index::Int(only)), None, _) => Indices::Int(only),
            (Some(Index::Single(only)), None, _) => Indices::Single(only),
            (Some(Index::Int(first)), Some(Index::Int(second)), 0) => {
                Indices::Ints([first, second])
            }
            (Some(first), Some(second), 0) => {
                Indices::Singles([first, second].map(Index::into_single))
            }
            (first, second, _) => {
                place.indices = first.into_iter().chain(second).chain(indices).collect();
                Indices::Others(place)
            }
        }
    }
}

impl Index {
    fn into_single(self) -> Numeric<Single> {
        match self {
            Index::Int(int) => int.map(Single::from_i32),
            Index::Single(single) => single,
        }
    }
}

impl<T: Scalar> Numeric<T> {
    pub fn reading(place: Place) -> Self {
        if place.indices.is_empty() {
            return Numeric::Variable(place.slot);
        }
        Numeric::at::<T>(place.slot, place.into(), T::read)
    }

    /// Finds the element of an array of `E`, and hands it to `take`.
    fn at<E: Scalar>(slot: Slot, indices: Indices, take: impl Take<T>) -> Self {
        macro_rules! of {
            ($($index:ident),*) => {
                Numeric::boxed(#[inline(always)] move |machine| {
                    let indices = [$($index(machine)?),*];
                    machine.element::<E, _, _, _>(slot, indices, take)
                })
            };
        }
        match indices {
            Indices::Int(index) => by_shape!(index => of!(index)),
            Indices::Single(index) => by_shape!(index => of!(index)),
            Indices::Ints([first, second]) => {
                by_shape!(first => by_shape!(second => of!(first, second)))
            }
            Indices::Singles([first, second]) => {
                by_shape!(first => by_shape!(second => of!(first, second)))
            }
            Indices::Others(place) => Numeric::branch(move |machine| {
                let offset = machine.offset(&place)?;
                Ok(take(&machine.variables.arrays[slot].elements, offset))
            }),
        }
    }

    /// LET with this value.
    pub fn stored_in(self, place: Place) -> Step {
        let slot = place.slot;
        if place.indices.is_empty() {
            return self.assigned_to(slot);
        }
        macro_rules! in_row {
            ($index:ident) => {
                by_shape!($index => self.stored_at(slot, #[inline(always)] move |machine| {
                    let indices = [$index(machine)?];
                    machine.element::<T, _, _, _>(slot, indices, |_, offset| offset)
                }))
            };
        }
        match place.into() {
            Indices::Int(index) => in_row!(index),
            Indices::Single(index) => in_row!(index),
            indices => {
                // No array has more elements than this type can count.
                let offset =
                    Numeric::at::<T>(slot, indices, |_, offset| offset as i32).into_branch();
                self.stored_at(slot, move |machine| Ok(offset.walk(machine)? as usize))
            }
        }
    }

    fn stored_at(
        self,
        slot: Slot,
        offset: impl Fn(&mut Machine) -> Walked<usize> + 'static,
    ) -> Step {
        let value = self;
        by_shape!(value => Box::new(move |machine, following| {
                    let offset = offset(machine).map_err(|parked| machine.unpark(parked))?;
                    let value = value(machine).map_err(|parked| machine.unpark(parked))?;
                    value.write(&mut machine.variables.arrays[slot].elements, offset)?;
        machine.fall_through(following)
                }))
    }
}

trait Take<T>: Fn(&Pool, usize) -> T + Copy + 'static {}

impl<T, F: Fn(&Pool, usize) -> T + Copy + 'static> Take<T> for F {}

impl Machine {
    #[inline(always)]
    fn element<E: Scalar, I: Subscript, T, const N: usize>(
        &mut self,
        slot: Slot,
        indices: [I; N],
        take: impl Fn(&Pool, usize) -> T,
    ) -> Walked<T> {
        let array = &self.variables.arrays[slot];
        let rough = indices.map(I::rough);
        match array.offset(&rough, self.variables.base, E::KIND) {
            Some(offset) => Ok(take(&array.elements, offset)),
            None => self.unusual_element(slot, indices[0], indices[N - 1], N, take),
        }
    }

    /// The array is new, or the indices are wrong. They come apart, so that they stay in registers.
    #[cold]
    #[inline(never)]
    fn unusual_element<I: Subscript, T>(
        &mut self,
        slot: Slot,
        first: I,
        last: I,
        count: usize,
        take: impl Fn(&Pool, usize) -> T,
    ) -> Walked<T> {
        match self
            .variables
            .offset(slot, &[first.whole(), last.whole()][..count])
        {
            Ok(offset) => Ok(take(&self.variables.arrays[slot].elements, offset)),
            Err(signal) => Err(self.park(signal)),
        }
    }
}
