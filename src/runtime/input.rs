//! INPUT, LINE INPUT, INPUT$ and RANDOMIZE's question, with the editing keys.

use super::Machine;
use super::args::Args;
use super::data::number_for;
use super::evaluate::narrow;
use super::keyboard::scan;
use super::signal::{Flow, illegal};
use super::tree::{Place, Value};
use crate::language::limits;
use crate::language::syntax::{Datum, split_data};
use crate::language::value::Kind;
use crate::pc::host::Key;

const BACKSPACE: u8 = 8;
const ESCAPE: u8 = 27;

impl Machine {
    pub(super) fn input(&mut self, args: &Args) -> Flow<()> {
        let (whole_line, stay_on_row, prompt) = (args.has(0), args.has(1), args.string(2));
        let places = args.places_from(3)?;
        if whole_line {
            let location = self.string_location(args.place(3)?)?;
            let answer = self.ask(prompt, stay_on_row)?;
            return self.store(location, Value::String(answer));
        }
        let kinds: Vec<Kind> = places.iter().map(|place| place.kind).collect();
        let values = self.ask_for(&kinds, prompt, stay_on_row)?;
        places
            .into_iter()
            .zip(values)
            .try_for_each(|(place, value): (&Place, _)| self.assign(place, value))
    }

    pub(super) fn randomize(&mut self, args: &Args) -> Flow<()> {
        const QUESTION: &[u8] = b"Random number seed (-32768 to 32767)? ";
        let seed = match args.value(0) {
            Some(seed) => Some(seed.clone()),
            None => match self.ask_for(&[Kind::Integer], QUESTION, false)?[..] {
                [Value::Number(seed)] => Some(i32::from(narrow(seed.round())?).into()),
                _ => None,
            },
        };
        let Some(Value::Number(seed)) = seed else {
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
        self.screen.write(prompt);
        let mut answer = self.edit_answer()?;
        self.screen.accept_draft();
        if !stay_on_row {
            self.screen.new_line();
        }
        answer.truncate(answer.trim_ascii_end().len());
        Ok(answer)
    }

    fn edit_answer(&mut self) -> Flow<Vec<u8>> {
        let (mut text, mut cursor) = (Vec::new(), 0);
        loop {
            self.screen.show_draft(&text, cursor);
            let key = match self.wait_for_key() {
                // A script's last line may lack its line end.
                Err(signal) if signal.is_end_of_input() && !text.is_empty() => return Ok(text),
                key => key?,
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

    pub(super) fn input_string(&mut self, args: &Args) -> Flow<Vec<u8>> {
        if args.byte(0) == 0 {
            return illegal("INPUT$ reads 1 to 255 characters");
        }
        let bytes = (0..args.byte(0)).map(|_| match args.optional_byte(1) {
            Some(file) => self.raw_byte(file),
            None => self.wait_for_byte(),
        });
        bytes.collect()
    }
}

fn fitting(item: &Datum, kind: Kind) -> Option<Value> {
    if kind == Kind::String {
        return (!item.broken).then(|| Value::String(item.text.to_vec()));
    }
    let (Ok(number), true) = number_for(kind, &item.text) else {
        return None;
    };
    (!item.quoted).then_some(Value::Number(number))
}
