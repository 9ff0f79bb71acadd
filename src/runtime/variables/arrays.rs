//! The shapes of arrays: DIM, ERASE, OPTION BASE, and where an element lies.

use super::{Pool, Variables};
use crate::language::error::{Code, Error, Result};
use crate::language::limits;
use crate::language::value::Kind;
use crate::runtime::evaluate::narrow;
use crate::runtime::signal::Flow;
use crate::runtime::tree::Slot;

/// Where an array ends that is used before any DIM.
const DEFAULT_BOUND: i16 = 10;

pub struct Array {
    /// For messages.
    pub name: Box<str>,
    pub kind: Kind,
    /// Of each dimension; the first index runs fastest. Empty until DIM or first use.
    pub lengths: Vec<usize>,
    pub elements: Pool,
}

impl Array {
    #[inline(always)]
    fn offset(&self, indices: &[i32], base: i32) -> Option<usize> {
        if self.lengths.len() != indices.len() {
            return None;
        }
        let mut offset = 0;
        for (&index, &length) in indices.iter().zip(&self.lengths).rev() {
            let step = index.wrapping_sub(base) as u32 as usize;
            if step >= length {
                return None;
            }
            offset = offset * length + step;
        }
        Some(offset)
    }

    fn fault(&self, indices: &[i32], base: i32) -> Error {
        let (name, has, given) = (&self.name, self.lengths.len(), indices.len());
        let mut bounds = indices
            .iter()
            .zip(self.lengths.iter().map(|&length| length as i32 + base - 1));
        match bounds.find(|&(index, last)| !(base..=last).contains(index)) {
            Some((&index, last)) if has == given => {
                let code = if index < 0 {
                    Code::ILLEGAL_CALL
                } else {
                    Code::SUBSCRIPT
                };
                code.because(format!(
                    "the index of {name}() is {index}, outside {base} to {last}"
                ))
            }
            _ => Code::SUBSCRIPT.because(format!(
                "the number of indices of {name}() is {has}, not {given}"
            )),
        }
    }
}

impl Variables {
    pub fn array_slot(&mut self, name: &str, kind: Kind) -> Slot {
        *self
            .array_names
            .entry((name.into(), kind))
            .or_insert_with(|| {
                self.arrays.push(Array {
                    name: match kind {
                        Kind::Single => name.into(),
                        _ => format!("{name}{}", kind.sigil()).into(),
                    },
                    kind,
                    lengths: Vec::new(),
                    elements: Pool::default(),
                });
                self.arrays.len() - 1
            })
    }

    #[inline(always)]
    pub fn offset(&mut self, slot: Slot, indices: &[i32]) -> Flow<usize> {
        match self.arrays[slot].offset(indices, self.base) {
            Some(offset) => Ok(offset),
            None => self.first_use_or_fault(slot, indices),
        }
    }

    #[cold]
    #[inline(never)]
    fn first_use_or_fault(&mut self, slot: Slot, indices: &[i32]) -> Flow<usize> {
        indices
            .iter()
            .try_for_each(|&index| narrow(index).map(drop))?;
        if self.arrays[slot].lengths.is_empty() {
            self.dimension(slot, &vec![DEFAULT_BOUND; indices.len()])?;
        }
        let (array, base) = (&self.arrays[slot], self.base);
        Ok(array
            .offset(indices, base)
            .ok_or_else(|| array.fault(indices, base))?)
    }

    /// `bounds` are the highest indices.
    pub fn dimension(&mut self, slot: Slot, bounds: &[i16]) -> Result<()> {
        let array = &mut self.arrays[slot];
        let name = &array.name;
        if !array.lengths.is_empty() {
            let cause = format!("{name}() exists already, from a DIM or from being used");
            return Err(Code::DUPLICATE_DEFINITION.because(cause));
        }
        if let Some(&bound) = bounds.iter().find(|&&bound| i32::from(bound) < self.base) {
            let code = if bound < 0 {
                Code::ILLEGAL_CALL
            } else {
                Code::SUBSCRIPT
            };
            return Err(code.because(format!("{name}() cannot end at {bound}")));
        }
        let lengths: Vec<usize> = bounds
            .iter()
            .map(|&bound| (i32::from(bound) + 1 - self.base) as usize)
            .collect();
        let count = lengths
            .iter()
            .fold(1_usize, |count, &length| count.saturating_mul(length));
        if count > limits::ARRAY_ELEMENTS - self.array_elements {
            let cause = format!(
                "{name}() takes the arrays past the limit of {} elements",
                limits::ARRAY_ELEMENTS
            );
            return Err(Code::OUT_OF_MEMORY.because(cause));
        }
        self.array_elements += count;
        array.lengths = lengths;
        array.elements.resize(array.kind, count);
        Ok(())
    }

    pub fn erase(&mut self, slot: Slot) {
        let array = &mut self.arrays[slot];
        self.array_elements -= std::mem::take(&mut array.elements).len(array.kind);
        array.lengths.clear();
    }

    pub fn set_base(&mut self, base: i32) -> Result<()> {
        if base != self.base && (self.base_declared || self.array_elements > 0) {
            return Err(
                Code::DUPLICATE_DEFINITION.because("OPTION BASE comes once, before any array")
            );
        }
        (self.base, self.base_declared) = (base, true);
        Ok(())
    }
}
