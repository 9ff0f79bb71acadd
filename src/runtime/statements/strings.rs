//! INSTR, SPACE$ and STRING$, and the statements that change a string in place.

use std::iter::repeat_n;

use super::prelude::*;
use crate::runtime::ranges::characters_before;

impl Machine {
    pub(super) fn instr(&mut self, text: Bytes, sought: Bytes) -> Flow<i32> {
        self.instr_from(1, text, sought)
    }

    pub(super) fn instr_from(&mut self, first: u8, text: Bytes, sought: Bytes) -> Flow<i32> {
        let found =
            (characters_before(first)?..text.len()).find(|&at| text[at..].starts_with(&sought));
        Ok(found.map_or(0, |at| at as i32 + 1))
    }

    pub(super) fn spaces(&mut self, count: u8) -> Flow<Bytes> {
        Ok(repeat_n(b' ', count.into()).collect())
    }

    pub(super) fn repeated(&mut self, count: u8, character: Value) -> Flow<Bytes> {
        let character = match character {
            Value::Number(code) => byte(code.round())?,
            Value::String(text) if !text.is_empty() => text[0],
            Value::String(_) => {
                return illegal("STRING$ needs a character, and the string is empty");
            }
        };
        Ok(repeat_n(character, count.into()).collect())
    }

    /// LSET and RSET.
    pub(super) fn justify(&mut self, side: Side, target: &Place, text: Bytes) -> Flow<()> {
        let location = self.string_location(target)?;
        let field = self.variables.text_mut(location);
        let length = text.len().min(field.len());
        let spare = field.len() - length;
        let start = if side == Side::Right { spare } else { 0 };
        field.fill(b' ');
        field[start..start + length].copy_from_slice(&text[..length]);
        Ok(())
    }

    /// MID$ as a statement.
    pub(super) fn overwrite(
        &mut self,
        target: &Place,
        first: u8,
        length: Option<u8>,
        source: Source,
    ) -> Flow<()> {
        let (location, Source { text, variable }) = (self.string_location(target)?, source);
        let source = variable.filter(|source| source.slot == target.slot);
        let onto_itself = source.map(|source| self.locate(source)).transpose()? == Some(location);
        let (target, first) = (self.variables.text_mut(location), usize::from(first));
        let length = usize::from(length.unwrap_or(255));
        if first == 0 || first > target.len() && length > 0 {
            return illegal(format!("the string has no character number {first}"));
        }
        // The original copies byte by byte, so a string copied onto itself repeats its start.
        for (from, to) in (0..length.min(text.len())).zip(first - 1..target.len()) {
            let source = if onto_itself { &*target } else { &text };
            target[to] = source[from];
        }
        Ok(())
    }
}
