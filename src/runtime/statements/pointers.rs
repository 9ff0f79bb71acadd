//! VARPTR and VARPTR$, and the variables that DRAW and PLAY name.

use super::prelude::*;
use crate::language::syntax::parse_variable;
use crate::pc::macro_language::{self, Reference};
use crate::runtime::signal::Signal;
use crate::runtime::variables::value_size;

impl Machine {
    pub(super) fn buffer_address(&mut self, file: u8) -> Flow<i32> {
        // The original sets three buffers aside when it starts.
        if !(1..=3).contains(&file) {
            self.files.get(file)?;
        }
        Ok((self.variables.file_address(file) as i16).into())
    }

    pub(super) fn varptr(&mut self, variable: &Place) -> Flow<i32> {
        let created = &self.variables.created;
        if variable.plain().is_some_and(|it| !created.contains(&it)) {
            return illegal("a variable has no address until it is set");
        }
        let location = self.locate(variable)?;
        Ok((self.variables.address(location)? as i16).into())
    }

    pub(super) fn varptr_string(&mut self, variable: &Place) -> Flow<Bytes> {
        let [low, high, ..] = self.varptr(variable)?.to_le_bytes();
        let size = value_size(variable.kind) as u8;
        Ok(Bytes::from_iter([size, low, high]))
    }

    fn referenced(&mut self, reference: &Reference) -> Flow<Value> {
        let location = match reference {
            Reference::Name(text) => {
                let place = self.resolve_variable(&parse_variable(text)?);
                self.locate(&place)?
            }
            &Reference::Pointer([_, low, high]) => {
                match self.variables.at(u16::from_le_bytes([low, high])) {
                    Some((location, 0)) => location,
                    _ => return illegal("these three bytes did not come from VARPTR$"),
                }
            }
        };
        Ok(self.variables.get(location))
    }

    /// The scanner knows only errors, so any other signal is parked until [`Self::macro_signal`].
    fn only_error<T>(&mut self, flow: Flow<T>) -> Result<T> {
        flow.map_err(|signal| match *signal {
            Signal::Error(raised) => raised.error,
            _ => {
                self.parked = Some(signal);
                Code::INTERNAL.into()
            }
        })
    }

    /// What really cut DRAW or PLAY short.
    pub(super) fn macro_signal(&mut self, error: Error) -> Box<Signal> {
        self.parked.take().unwrap_or_else(|| error.into())
    }
}

impl macro_language::Variables for Machine {
    fn number(&mut self, reference: &Reference) -> Result<i16> {
        let value = self.referenced(reference);
        match self.only_error(value)? {
            Value::Number(number) => self.only_error(narrow(number.round())),
            Value::String(_) => fail!(TYPE_MISMATCH, "a number variable must follow ="),
        }
    }

    fn string(&mut self, reference: &Reference) -> Result<Vec<u8>> {
        let value = self.referenced(reference);
        match self.only_error(value)? {
            Value::String(text) => Ok(text.to_vec()),
            Value::Number(_) => fail!(TYPE_MISMATCH, "a string variable must follow X"),
        }
    }
}
