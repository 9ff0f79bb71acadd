//! READ and RESTORE.

use std::rc::Rc;

use super::prelude::*;
use crate::language::syntax::Datum;
use crate::runtime::positions::Position;
use crate::runtime::signal::Raised;

/// The next item to read: in the first DATA at or after `position`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor {
    pub position: Position,
    pub item: usize,
}

impl Machine {
    pub(in crate::runtime) fn read(&mut self, place: &Place) -> Flow<()> {
        let positions = Rc::clone(&self.positions);
        for (position, items) in positions.data_from(self.data.position) {
            let is_begun = position == self.data.position;
            let item = if is_begun { self.data.item } else { 0 };
            if let Some(datum) = items.get(item) {
                self.data = Cursor { position, item };
                // After an error the same item is read again.
                self.read_datum(place, datum)?;
                self.data.item += 1;
                return Ok(());
            }
        }
        self.data.position = positions.program_end();
        Err(Code::OUT_OF_DATA.into())
    }

    fn read_datum(&mut self, place: &Place, datum: &Datum) -> Flow<()> {
        let fault = if place.kind == Kind::String {
            let location = self.locate(place)?;
            let length = datum.text.len().min(limits::STRING_LENGTH);
            self.variables.set_text(location, &datum.text[..length]);
            datum.broken.then_some("has text after its closing quote")
        } else {
            let (number, whole) = datum.number(place.kind);
            let number = self.settle(number)?;
            let location = self.locate(place)?;
            self.store_number(location, number)?;
            (!whole).then_some("is not a number")
        };
        let Some(fault) = fault else { return Ok(()) };
        let reader = self
            .line_number()
            .map_or(String::new(), |number| format!(" in line {number}"));
        let text = self.settings.codepage.decode(&datum.text);
        let cause = format!("the item `{text}`, taken by READ{reader}, {fault}");
        Err(Raised::blaming(self.data.position, Code::SYNTAX.because(cause)).into())
    }

    pub(super) fn restore(&mut self, line: Option<u16>) -> Flow<()> {
        let position = line.map_or(Ok(0), |number| self.positions.find(number))?;
        self.data = Cursor { position, item: 0 };
        Ok(())
    }
}
