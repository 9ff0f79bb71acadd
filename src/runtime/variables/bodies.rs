//! Addresses for the text of strings and the buffers of files, given out when a program asks for one.

use std::ops::Range;

use super::{Location, Text, Variables};

/// Listings keep the top of the segment for their own bytes.
const TOP: usize = 0xE000;
/// From the address that VARPTR gives for a file to its record.
const FILE_HEADER: usize = 188;
const USUAL_RECORD: usize = 128;

pub struct Body {
    addresses: Range<usize>,
    owner: Owner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    String(Location),
    File(u8),
}

impl Variables {
    pub fn file_address(&mut self, file: u8) -> u16 {
        let record = self.records.get(&file).map_or(0, Vec::len);
        self.place_body(Owner::File(file), FILE_HEADER + record.max(USUAL_RECORD))
    }

    pub(super) fn text_address(&mut self, location: Location) -> u16 {
        match &self.pool(location).strings[location.index] {
            Text::Own(text) => self.place_body(Owner::String(location), text.len()),
            &Text::Field(file, Range { start, .. }) => {
                self.file_address(file) + FILE_HEADER as u16 + start
            }
        }
    }

    fn place_body(&mut self, owner: Owner, length: usize) -> u16 {
        let fits = |body: &&Body| body.owner == owner && body.addresses.len() >= length;
        if let Some(body) = self.bodies.iter().rfind(fits) {
            return body.addresses.start as u16;
        }
        let lowest = |bodies: &[Body]| bodies.last().map_or(TOP, |body| body.addresses.start);
        // As in the original, strings move when their space is used up.
        if lowest(&self.bodies) < self.end_of_blocks() + length {
            self.bodies.clear();
        }
        let end = lowest(&self.bodies);
        if length > 0 {
            self.bodies.push(Body {
                addresses: end - length..end,
                owner,
            });
        }
        (end - length) as u16
    }

    pub(super) fn in_body(&mut self, address: u16) -> Option<&mut u8> {
        let address = usize::from(address);
        let body = self
            .bodies
            .iter()
            .find(|body| body.addresses.contains(&address))?;
        let offset = address - body.addresses.start;
        match body.owner {
            Owner::File(file) => self
                .records
                .get_mut(&file)?
                .get_mut(offset.checked_sub(FILE_HEADER)?),
            // Its array may have been erased.
            Owner::String(location) if location.index >= self.pool(location).strings.len() => None,
            Owner::String(location) => self.text_mut(location).get_mut(offset),
        }
    }
}
