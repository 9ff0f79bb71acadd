//! What lies beyond BASIC: native routines, the environment and the shell.

use super::Machine;
use super::args::Args;
use super::evaluate::byte;
use super::files::Channel;
use super::signal::{Flow, illegal, unsupported};
use crate::language::error::{Code, Result};
use crate::language::value::Kind;

/// Native code that `CALL NAME(…)` reaches by the variable's name.
///
/// Each argument is an integer variable, or an element of an integer array with all that follow it.
#[derive(Clone, Copy)]
pub struct Routine {
    pub name: &'static str,
    pub run: fn(&mut [Vec<i16>]) -> Result<()>,
}

/// `NAME=value` entries. The process's own are not among them: a listing is a stranger's code.
pub struct Environment(Vec<Vec<u8>>);

const ENVIRONMENT_ENTRIES: usize = 255;

impl Environment {
    /// RBASIC tells a program that it may use the native routines.
    pub fn new(native: bool) -> Environment {
        let entry = concat!("RBASIC=", env!("CARGO_PKG_VERSION"));
        Environment(native.then(|| entry.into()).into_iter().collect())
    }

    fn value<'a>(entry: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
        entry.strip_prefix(name)?.strip_prefix(b"=")
    }
}

impl Machine {
    pub(super) fn call(&mut self, args: &Args) -> Flow<()> {
        let name = self.variables.scalar_name(args.place(0)?);
        let Some(routine) = self
            .settings
            .routines
            .iter()
            .find(|routine| routine.name == name)
        else {
            return unsupported(&format!("{name} is no native routine, and machine code"));
        };
        let mut spans = Vec::new();
        for place in args.places_from(1)? {
            if place.kind != Kind::Integer {
                return Err(Code::TYPE_MISMATCH
                    .because("a native routine takes integer variables")
                    .into());
            }
            let location = self.locate(place)?;
            let last = self.variables.pool(location).integers.len();
            spans.push((
                location,
                location.index..location.array.map_or(location.index + 1, |_| last),
            ));
        }
        let copies = spans
            .iter()
            .map(|(location, span)| self.variables.pool(*location).integers[span.clone()].to_vec());
        let mut values: Vec<Vec<i16>> = copies.collect();
        let before = values.clone();
        (routine.run)(&mut values)?;
        // Arguments may overlap, so only what the routine changed is copied back.
        for (((location, span), new), old) in spans.into_iter().zip(values).zip(before) {
            let targets = &mut self.variables.pool_mut(location).integers[span];
            for ((target, new), _) in targets
                .iter_mut()
                .zip(new)
                .zip(old)
                .filter(|((_, new), old)| new != old)
            {
                *target = new;
            }
        }
        Ok(())
    }

    pub(super) fn environ(&self, args: &Args) -> Flow<Vec<u8>> {
        let mut entries = self.environment.0.iter();
        let found = match args.optional_string(0) {
            Some([]) => return illegal("ENVIRON$ needs a name"),
            Some(name) => {
                entries.find_map(|entry| Environment::value(entry, &name.to_ascii_uppercase()))
            }
            None => match byte(args.integer(0))? {
                0 => return illegal("the entries are numbered from 1"),
                number => entries.nth(usize::from(number) - 1).map(Vec::as_slice),
            },
        };
        Ok(found.unwrap_or_default().to_vec())
    }

    pub(super) fn set_environ(&mut self, text: &[u8]) -> Flow<()> {
        let Some(equals @ 1..) = text.iter().position(|&byte| byte == b'=') else {
            return illegal("ENVIRON takes \"NAME=value\"");
        };
        let (name, value) = (text[..equals].to_ascii_uppercase(), &text[equals + 1..]);
        let entries = &mut self.environment.0;
        entries.retain(|entry| Environment::value(entry, &name).is_none());
        if entries.len() == ENVIRONMENT_ENTRIES {
            let cause = format!("the environment is at its limit of {ENVIRONMENT_ENTRIES} entries");
            return Err(Code::OUT_OF_MEMORY.because(cause).into());
        }
        if !matches!(value, b"" | b";") {
            entries.push([&name, &b"="[..], value].concat());
        }
        Ok(())
    }

    pub(super) fn shell(&mut self, args: &Args) -> Flow<()> {
        self.files.flush()?;
        let command = self.settings.codepage.decode(args.string(0));
        for printed in self.host.disk.shell(&command)? {
            self.show_text(&printed)?;
            self.stay_responsive()?;
        }
        Ok(())
    }

    /// Prints text from outside, with `?` for what the code page lacks.
    pub(super) fn show_text(&mut self, text: &str) -> Flow<()> {
        let bytes = text
            .chars()
            .map(|character| self.settings.codepage.encode(character).unwrap_or(b'?'));
        self.emit(Channel::Screen, &bytes.collect::<Vec<u8>>())
    }
}
