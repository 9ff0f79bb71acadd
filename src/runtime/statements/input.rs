//! INPUT, LINE INPUT, INPUT$ and RANDOMIZE's question, with the editing keys.

use super::prelude::*;
use crate::language::syntax::{Datum, split_data};
use crate::language::value::number_for;
use crate::pc::keyboard::{Key, scan};

const BACKSPACE: u8 = 8;
const ESCAPE: u8 = 27;

impl Machine {
    pub(super) fn input(
        &mut self,
        stay_on_row: bool,
        prompt: Bytes,
        targets: Variables,
    ) -> Flow<()> {
        let kinds: Vec<Kind> = targets.iter().map(|place| place.kind).collect();
        let mut pairs = targets
            .iter()
            .zip(self.ask_for(&kinds, &prompt, stay_on_row)?);
        pairs.try_for_each(|(place, value)| self.assign(place, value))
    }

    pub(super) fn line_input(
        &mut self,
        stay_on_row: bool,
        prompt: Bytes,
        target: &Place,
    ) -> Flow<()> {
        let location = self.string_location(target)?;
        let answer = self.ask(&prompt, stay_on_row)?;
        self.store(location, Value::string(&answer))
    }

    pub(super) fn ask_for_seed(&mut self) -> Flow<()> {
        const QUESTION: &[u8] = b"Random number seed (-32768 to 32767)? ";
        let answer = self.ask_for(&[Kind::Integer], QUESTION, false)?.remove(0);
        self.rnd
            .randomize(Number::Integer(narrow(answer.number()?.round())?));
        Ok(())
    }

    pub(super) fn randomize(&mut self, seed: Value) -> Flow<()> {
        let Value::Number(seed) = seed else {
            return illegal("the seed must be a number");
        };
        self.rnd.randomize(seed);
        Ok(())
    }

    /// Asks until the answer has one fitting item for each kind. No variable changes before then.
    fn ask_for(&mut self, kinds: &[Kind], prompt: &[u8], stay_on_row: bool) -> Flow<Vec<Value>> {
        loop {
            let items = split_data(&self.ask(prompt, stay_on_row)?);
            let values = items
                .iter()
                .zip(kinds)
                .map(|(item, &kind)| fitting(item, kind));
            if items.len() == kinds.len()
                && let Some(values) = values.collect()
            {
                return Ok(values);
            }
            self.screen.fresh_line();
            self.screen.write(b"?Redo from start\r");
        }
    }

    fn ask(&mut self, prompt: &[u8], stay_on_row: bool) -> Flow<Vec<u8>> {
        if self.progress.answer.is_none() {
            self.screen.write(prompt);
        }
        let mut answer = self.edit_answer()?;
        self.screen.accept_draft();
        if !stay_on_row {
            self.screen.new_line();
        }
        answer.truncate(answer.trim_ascii_end().len());
        Ok(answer)
    }

    fn edit_answer(&mut self) -> Flow<Vec<u8>> {
        let (mut text, mut cursor) = self.progress.answer.take().unwrap_or_default();
        loop {
            self.screen.show_draft(&text, cursor);
            let key = match self.next_key() {
                Ok(key) => key.unwrap_or(Key::Char(0)),
                // A script's last line may lack its line end.
                Err(signal) if signal.is_end_of_input() && !text.is_empty() => return Ok(text),
                Err(signal) => {
                    self.progress.answer = Some((text, cursor));
                    return Err(signal);
                }
            };
            match key {
                Key::Char(b'\r') => return Ok(text),
                Key::Char(BACKSPACE) if cursor > 0 => {
                    cursor -= 1;
                    text.remove(cursor);
                }
                Key::Char(ESCAPE) => (text, cursor) = (Vec::new(), 0),
                Key::Char(byte @ (b' '.. | b'\t')) if text.len() < limits::STRING_LENGTH => {
                    text.insert(cursor, if byte == b'\t' { b' ' } else { byte });
                    cursor += 1;
                }
                Key::Extended(scan::DELETE) if cursor < text.len() => drop(text.remove(cursor)),
                Key::Extended(scan::LEFT) => cursor = cursor.saturating_sub(1),
                Key::Extended(scan::RIGHT) => cursor = text.len().min(cursor + 1),
                Key::Extended(scan::HOME) => cursor = 0,
                Key::Extended(scan::END) => cursor = text.len(),
                _ => {}
            }
        }
    }

    pub(super) fn input_string(&mut self, count: u8, file: Option<u8>) -> Flow<Bytes> {
        if count == 0 {
            return illegal("INPUT$ reads 1 to 255 characters");
        }
        let read = |machine: &mut Machine| match file {
            Some(file) => Ok(Some(Key::Char(machine.raw_byte(file)?))),
            None => machine.next_key(),
        };
        (0..count)
            .map(|_| Ok(self.read_once(read)?.map_or(0, Key::byte)))
            .collect()
    }
}

fn fitting(item: &Datum, kind: Kind) -> Option<Value> {
    if kind == Kind::String {
        return (!item.broken).then(|| Value::string(&item.text));
    }
    let (Ok(number), true) = number_for(kind, &item.text) else {
        return None;
    };
    (!item.quoted).then_some(Value::Number(number))
}
