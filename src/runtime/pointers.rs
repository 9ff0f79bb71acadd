//! VARPTR and VARPTR$, and the variables that DRAW and PLAY name.

use super::Machine;
use super::args::Args;
use super::evaluate::narrow;
use super::signal::{Flow, Signal, illegal};
use super::tree::Value;
use super::variables::value_size;
use crate::language::error::{Code, Error, Result};
use crate::language::syntax::parse_variable;
use crate::language::value::Kind;
use crate::pc::macro_language::{self, Reference};

impl Machine {
    pub(super) fn varptr(&mut self, args: &Args) -> Flow<Value> {
        let address = match args.optional_byte(0) {
            // A file's buffer is not in memory, so this is merely a free place for each file.
            Some(number) => {
                // The original sets three buffers aside when it starts.
                if !(1..=3).contains(&number) {
                    self.files.get(number)?;
                }
                0x100 + 16 * u16::from(number)
            }
            None => self.address_of(args)?.1,
        };
        Ok(i32::from(address as i16).into())
    }

    pub(super) fn varptr_string(&mut self, args: &Args) -> Flow<Value> {
        let (kind, address) = self.address_of(args)?;
        let [low, high] = address.to_le_bytes();
        Ok(Value::String(vec![value_size(kind) as u8, low, high]))
    }

    fn address_of(&mut self, args: &Args) -> Flow<(Kind, u16)> {
        let place = args.place(0)?;
        if !self.variables.exists(place) {
            return illegal("a variable has no address until it is set");
        }
        let location = self.locate(place)?;
        Ok((location.kind, self.variables.address(location)?))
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
            Value::String(_) => Err(Code::TYPE_MISMATCH.because("a number variable must follow =")),
        }
    }

    fn string(&mut self, reference: &Reference) -> Result<Vec<u8>> {
        let value = self.referenced(reference);
        match self.only_error(value)? {
            Value::String(text) => Ok(text),
            Value::Number(_) => Err(Code::TYPE_MISMATCH.because("a string variable must follow X")),
        }
    }
}
