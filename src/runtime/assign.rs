//! Finding a variable's value and changing it: LET, SWAP, DIM, ERASE, LSET, RSET and MID$.

use super::Machine;
use super::args::Args;
use super::evaluate::narrow;

use super::signal::{Flow, illegal};
use super::tree::{Index, Place, StringExpr, Value};
use super::variables::Location;
use crate::language::error::Code;
use crate::language::value::Kind;

impl Machine {
    #[inline(always)]
    pub(super) fn locate(&mut self, place: &Place) -> Flow<Location> {
        let kind = place.kind;
        Ok(if place.indices.is_empty() {
            Location {
                kind,
                array: None,
                index: place.slot,
            }
        } else {
            Location {
                kind,
                array: Some(place.slot),
                index: self.offset(place)?,
            }
        })
    }

    #[inline(always)]
    pub(super) fn index(&mut self, index: &Index) -> Flow<i32> {
        match index {
            Index::Int(int) => self.number(int),
            Index::Single(single) => Ok(self.number(single)?.round()),
        }
    }

    /// Where an element lies in its array.
    #[inline(always)]
    pub(super) fn offset(&mut self, place: &Place) -> Flow<usize> {
        match &*place.indices {
            [only] => {
                let indices = [self.index(only)?];
                self.variables.offset(place.slot, &indices)
            }
            _ => self.offset_in_table(place),
        }
    }

    fn offset_in_table(&mut self, place: &Place) -> Flow<usize> {
        if let [first, second] = &*place.indices {
            let indices = [self.index(first)?, self.index(second)?];
            return self.variables.offset(place.slot, &indices);
        }
        let start = self.indices.len();
        for index in &place.indices {
            let index = self.index(index)?;
            self.indices.push(index);
        }
        let offset = self.variables.offset(place.slot, &self.indices[start..]);
        self.indices.truncate(start);
        offset
    }

    pub(super) fn let_string(&mut self, place: &Place, value: &StringExpr) -> Flow<()> {
        let (location, start) = (self.locate(place)?, self.push_string(value)?);
        self.variables.set_text(location, &self.scratch[start..]);
        self.scratch.truncate(start);
        Ok(())
    }

    pub(super) fn assign(&mut self, place: &Place, value: Value) -> Flow<()> {
        let location = self.locate(place)?;
        self.store(location, value)
    }

    pub(super) fn store(&mut self, location: Location, value: Value) -> Flow<()> {
        let index = location.index;
        match (location.kind, value) {
            (Kind::String, Value::String(text)) => self.variables.set_text(location, &text),
            (Kind::Integer, Value::Number(number)) => {
                self.variables.pool_mut(location).integers[index] = narrow(number.round())?;
            }
            (Kind::Single, Value::Number(number)) => {
                self.variables.pool_mut(location).singles[index] =
                    self.settle(number.to_single())?;
            }
            (Kind::Double, Value::Number(number)) => {
                self.variables.pool_mut(location).doubles[index] = number.to_double();
            }
            _ => return Err(Code::TYPE_MISMATCH.into()),
        }
        Ok(())
    }

    pub(super) fn swap(&mut self, [one, other]: &[Place; 2]) -> Flow<()> {
        let locations = [self.locate(one)?, self.locate(other)?];
        if one.kind != other.kind {
            return Err(Code::TYPE_MISMATCH
                .because("SWAP needs two variables of the same type")
                .into());
        }
        if self.variables.create(other) {
            return illegal("the second variable of SWAP must have been set");
        }
        match one.kind {
            Kind::Integer => self
                .variables
                .exchange(locations, |pool| &mut pool.integers),
            Kind::Single => self.variables.exchange(locations, |pool| &mut pool.singles),
            Kind::Double => self.variables.exchange(locations, |pool| &mut pool.doubles),
            Kind::String => self.variables.exchange(locations, |pool| &mut pool.strings),
        }
        Ok(())
    }

    pub(super) fn dim(&mut self, place: &Place) -> Flow<()> {
        let bounds = place.indices.iter().map(|bound| narrow(self.index(bound)?));
        let bounds: Vec<i16> = bounds.collect::<Flow<_>>()?;
        if !bounds.is_empty() {
            self.variables.dimension(place.slot, &bounds)?;
        }
        Ok(())
    }

    pub(super) fn erase(&mut self, args: &Args) -> Flow<()> {
        let slot = args.array(0)?;
        let array = &self.variables.arrays[slot];
        if array.lengths.is_empty() {
            return illegal(format!("there is no array {}()", array.name));
        }
        self.variables.erase(slot);
        Ok(())
    }

    pub(super) fn string_location(&mut self, place: &Place) -> Flow<Location> {
        if place.kind != Kind::String {
            return Err(Code::TYPE_MISMATCH
                .because("this needs a string variable")
                .into());
        }
        self.locate(place)
    }

    /// LSET and RSET.
    pub(super) fn justify(&mut self, args: &Args, right: bool) -> Flow<()> {
        let location = self.string_location(args.place(0)?)?;
        let (field, text) = (self.variables.text_mut(location), args.string(1));
        let length = text.len().min(field.len());
        let start = if right { field.len() - length } else { 0 };
        field.fill(b' ');
        field[start..start + length].copy_from_slice(&text[..length]);
        Ok(())
    }

    pub(super) fn mid_statement(&mut self, args: &Args) -> Flow<()> {
        let place = args.place(0)?;
        let location = self.string_location(place)?;
        let source = args
            .string_variable(3)
            .filter(|source| source.slot == place.slot);
        let onto_itself = source.map(|source| self.locate(source)).transpose()? == Some(location);
        let (target, first) = (self.variables.text_mut(location), usize::from(args.byte(1)));
        let length = usize::from(args.optional_byte(2).unwrap_or(255));
        if first == 0 || first > target.len() && length > 0 {
            return illegal(format!("the string has no character number {first}"));
        }
        // The original copies byte by byte, so a string copied onto itself repeats its start.
        for ((from, &new), to) in args
            .string(3)
            .iter()
            .enumerate()
            .zip(first - 1..target.len())
            .take(length)
        {
            target[to] = if onto_itself { target[from] } else { new };
        }
        Ok(())
    }
}
