//! Between numbers and strings: STR$, VAL, HEX$ and OCT$, and the MK and CV functions of records.

use std::io::Write;

use super::prelude::*;
use crate::language::value::{Double, parse_double};

pub fn spelt(text: impl std::fmt::Display) -> Flow<Bytes> {
    let mut bytes = Bytes::new();
    write!(bytes, "{text}").map_err(|_| Code::STRING_TOO_LONG)?;
    Ok(bytes)
}

fn leading<const N: usize>(bytes: &[u8]) -> Flow<[u8; N]> {
    match bytes.first_chunk() {
        Some(bytes) => Ok(*bytes),
        None => illegal(format!("this needs a string of {N} bytes")),
    }
}

impl Machine {
    pub(super) fn str(&mut self, number: Number) -> Flow<Bytes> {
        spelt(number)
    }

    pub(super) fn val(&mut self, text: Bytes) -> Flow<Double> {
        Ok(self.settle(parse_double(&text).0)?.to_double())
    }

    pub(super) fn hex(&mut self, number: u16) -> Flow<Bytes> {
        spelt(format_args!("{number:X}"))
    }

    pub(super) fn oct(&mut self, number: u16) -> Flow<Bytes> {
        spelt(format_args!("{number:o}"))
    }

    pub(super) fn mki(&mut self, number: i32) -> Flow<Bytes> {
        Ok(Bytes::from_iter((number as i16).to_le_bytes()))
    }

    pub(super) fn mks(&mut self, number: Single) -> Flow<Bytes> {
        Ok(Bytes::from_iter(number.to_bytes()))
    }

    pub(super) fn mkd(&mut self, number: Number) -> Flow<Bytes> {
        Ok(Bytes::from_iter(number.to_double().to_bytes()))
    }

    pub(super) fn cvi(&mut self, bytes: Bytes) -> Flow<i32> {
        Ok(i16::from_le_bytes(leading(&bytes)?).into())
    }

    pub(super) fn cvs(&mut self, bytes: Bytes) -> Flow<Single> {
        leading(&bytes).map(Single::from_bytes)
    }

    pub(super) fn cvd(&mut self, bytes: Bytes) -> Flow<Double> {
        leading(&bytes).map(Double::from_bytes)
    }
}
