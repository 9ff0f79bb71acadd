//! Variables as the bytes that the original kept, for VARPTR, PEEK, POKE, FRE and sprites.
//!
//! A variable gets an address only when VARPTR asks for one.

use std::ops::Range;

use super::{Location, Pool, Text, Variables};
use crate::language::error::{Result, fail};
use crate::language::value::{Double, Kind, Single};

/// Below this, the original's segment holds the interpreter's own data.
pub const FIRST_ADDRESS: usize = 0x1300;

/// The addresses of a plain variable or of a whole array.
pub struct Block {
    addresses: Range<usize>,
    first: Location,
}

pub enum Poked {
    Value,
    /// This does nothing.
    StringAddress,
}

pub fn value_size(kind: Kind) -> usize {
    match kind {
        Kind::Integer => 2,
        Kind::String => 3,
        Kind::Single => 4,
        Kind::Double => 8,
    }
}

impl Pool {
    /// In the original's bytes.
    pub fn size(&self, kind: Kind) -> usize {
        self.len(kind) * value_size(kind)
    }

    /// The bytes of all the numbers.
    pub fn bytes(&self, kind: Kind) -> impl Iterator<Item = u8> {
        let element = move |index| self.element(kind, index).into_iter().take(value_size(kind));
        (0..self.len(kind)).flat_map(element)
    }

    fn element(&self, kind: Kind, index: usize) -> [u8; 8] {
        let (mut bytes, size) = ([0; 8], value_size(kind));
        match kind {
            Kind::Integer => bytes[..2].copy_from_slice(&self.integers[index].to_le_bytes()),
            Kind::Single => bytes[..4].copy_from_slice(&self.singles[index].to_bytes()),
            Kind::Double => bytes = self.doubles[index].to_bytes(),
            Kind::String => {}
        }
        let is_zero = bytes[size - 1] == 0;
        let kept = self.zeros.get(&(kind, index)).filter(|_| is_zero);
        kept.copied().unwrap_or(bytes)
    }

    /// Overwrites numbers from `offset` on. They must all be there.
    pub fn write_bytes(&mut self, kind: Kind, offset: usize, new: &[u8]) {
        let size = value_size(kind);
        for index in offset / size..(offset + new.len()).div_ceil(size) {
            let mut bytes = self.element(kind, index);
            for (at, byte) in (index * size..).zip(&mut bytes[..size]) {
                *byte = new.get(at.wrapping_sub(offset)).copied().unwrap_or(*byte);
            }
            let [a, b, c, d, ..] = bytes;
            match kind {
                Kind::Integer => self.integers[index] = i16::from_le_bytes([a, b]),
                Kind::Single => self.singles[index] = Single::from_bytes([a, b, c, d]),
                Kind::Double => self.doubles[index] = Double::from_bytes(bytes),
                Kind::String => {}
            }
            self.zeros.remove(&(kind, index));
            if self.element(kind, index) != bytes {
                self.zeros.insert((kind, index), bytes);
            }
        }
    }
}

impl Variables {
    /// Roughly what the values would take in the original's memory.
    pub fn bytes_used(&self) -> usize {
        /// Of a plain variable: its type, and its name as far as two letters.
        const HEADER: usize = 4;
        let size = |pool: &Pool| {
            let texts = pool.strings.iter().map(|text| match text {
                Text::Own(text) => text.len(),
                Text::Field(..) => 0,
            });
            let values = Kind::ALL.map(|kind| pool.size(kind));
            texts.chain(values).sum::<usize>()
        };
        let arrays: usize = self.arrays.iter().map(|array| size(&array.elements)).sum();
        HEADER * self.scalar_names.len() + size(&self.scalars) + arrays
    }

    pub(super) fn end_of_blocks(&self) -> usize {
        self.blocks
            .last()
            .map_or(FIRST_ADDRESS, |it| it.addresses.end)
    }

    pub fn address(&mut self, location: Location) -> Result<u16> {
        let (index, length) = match location.array {
            Some(_) => (0, self.pool(location).size(location.kind)),
            None => (location.index, value_size(location.kind)),
        };
        let (first, blocks) = (Location { index, ..location }, &self.blocks);
        let is_known = |block: &&Block| block.first == first && block.addresses.len() == length;
        let known = blocks.iter().find(is_known);
        let free = self.end_of_blocks();
        let start = known.map_or(free, |block| block.addresses.start);
        if start + length > 0x10000 {
            return fail!(OUT_OF_MEMORY, "VARPTR reaches only 64 KB of variables");
        }
        if start == free {
            self.blocks.push(Block {
                addresses: start..start + length,
                first,
            });
        }
        Ok((start + (location.index - first.index) * value_size(location.kind)) as u16)
    }

    /// The value that has this address, and which of its bytes that is.
    pub fn at(&self, address: u16) -> Option<(Location, usize)> {
        let address = usize::from(address);
        let holds = |block: &&Block| block.addresses.contains(&address);
        let Block { addresses, first } = self.blocks.iter().find(holds)?;
        let (offset, size) = (address - addresses.start, value_size(first.kind));
        let index = first.index + offset / size;
        let location = Location { index, ..*first };
        (location.index < self.pool(location).len(location.kind))
            .then_some((location, offset % size))
    }

    /// A string is its length and the address of its text.
    pub fn peek(&mut self, address: u16) -> Option<u8> {
        let Some((location, byte)) = self.at(address) else {
            return self.in_body(address).copied();
        };
        Some(match (location.kind, byte) {
            (Kind::String, 0) => self.text(location).len() as u8,
            (Kind::String, _) => self.text_address(location).to_le_bytes()[byte - 1],
            (kind, _) => self.pool(location).element(kind, location.index)[byte],
        })
    }

    pub fn poke(&mut self, address: u16, new: u8) -> Option<Poked> {
        match self.at(address) {
            None => *self.in_body(address)? = new,
            Some((location, 0)) if location.kind == Kind::String => {
                let mut text = self.text(location).to_vec();
                text.resize(new.into(), 0);
                self.set_text(location, &text);
            }
            Some((location, _)) if location.kind == Kind::String => {
                return Some(Poked::StringAddress);
            }
            Some((location, byte)) => {
                let offset = location.index * value_size(location.kind) + byte;
                self.pool_mut(location)
                    .write_bytes(location.kind, offset, &[new]);
            }
        }
        Some(Poked::Value)
    }
}
