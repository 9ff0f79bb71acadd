//! INPUT #, LINE INPUT # and INPUT$ from a file, and EOF, LOC and LOF.

use std::io::{BufRead, Seek};

use super::sharing::Rights;
use super::{BLOCK, Device};
use crate::language::codepage::CTRL_Z;
use crate::language::value::number_for;
use crate::pc::keyboard::Key;
use crate::runtime::statements::prelude::*;

/// What is being read, which decides where it ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Line,
    Number,
    Bare,
    Quoted,
}

impl Machine {
    /// The next byte, which is taken only if `take` says so. `None` at the end of the file.
    fn next_byte(&mut self, number: u8, take: impl Fn(u8) -> bool) -> Flow<Option<u8>> {
        self.count_work(1)?;
        Ok(match &mut self.files.get(number)?.device {
            Device::Input(input) => {
                let buffer = input.reader.fill_buf()?;
                let next = buffer.first().copied().filter(|&byte| byte != CTRL_Z);
                input.reader.consume(next.is_some_and(take).into());
                next
            }
            Device::Random(records) => {
                Some(records.read(self.variables.records.entry(number).or_default(), take)?)
            }
            &mut Device::Keyboard(held) => {
                let key = self.read_once(|machine| {
                    let key =
                        held.map_or_else(|| machine.next_key(), |byte| Ok(Some(Key::Char(byte))))?;
                    let kept = key.map(Key::byte).filter(|&byte| !take(byte));
                    machine.files.get(number)?.device = Device::Keyboard(kept);
                    Ok(key)
                });
                key?.map(Key::byte)
            }
            Device::Nothing => None,
            _ => return fail!(BAD_FILE_MODE, "#{number} is open for output"),
        })
    }

    fn take_byte(&mut self, number: u8) -> Flow<Option<u8>> {
        self.next_byte(number, |_| true)
    }

    /// Takes the next byte if it is this one. A keyboard is not waited for, nor a record overrun.
    fn skip_byte(&mut self, number: u8, wanted: u8) -> Flow<bool> {
        match &self.files.get(number)?.device {
            Device::Keyboard(None) => Ok(false),
            Device::Random(records) if records.room() == 0 => Ok(false),
            _ => Ok(self.next_byte(number, |byte| byte == wanted)? == Some(wanted)),
        }
    }

    pub(in crate::runtime) fn raw_byte(&mut self, number: u8) -> Flow<u8> {
        // A record is in memory, and only GET and PUT reach its file.
        if !self.files.get(number)?.is_random() {
            self.files.permit(number, Rights::READ, 0)?;
        }
        Ok(self.take_byte(number)?.ok_or(Code::INPUT_PAST_END)?)
    }

    pub(in crate::runtime) fn line_from_file(&mut self, number: u8, target: &Place) -> Flow<()> {
        let location = self.string_location(target)?;
        let line = self.read_item(number, Item::Line)?;
        self.store(location, Value::string(&line))
    }

    pub(in crate::runtime) fn input_from_file(
        &mut self,
        number: u8,
        targets: Variables,
    ) -> Flow<()> {
        for place in targets.iter() {
            let value = if place.kind == Kind::String {
                Value::string(&self.read_item(number, Item::Bare)?)
            } else {
                let text = self.read_item(number, Item::Number)?;
                Value::Number(self.settle(number_for(place.kind, &text).0)?)
            };
            self.assign(place, value)?;
        }
        Ok(())
    }

    /// Where a return ends a line, a line feed continues it, and hides a return that follows.
    fn read_item(&mut self, number: u8, mut item: Item) -> Flow<Vec<u8>> {
        let mut next = Some(self.raw_byte(number)?);
        while item != Item::Line && next == Some(b' ') {
            next = Some(self.raw_byte(number)?);
        }
        if item == Item::Bare && next == Some(b'"') {
            (item, next) = (Item::Quoted, self.take_byte(number)?);
        }
        let mut text = Vec::new();
        let mut after_line_feed = false;
        let line_end = self.files.get(number)?.line_end();
        while let Some(byte) = next {
            match (byte, item) {
                (b'"', Item::Quoted) | (b' ', Item::Number) => {
                    self.skip_separator(number)?;
                    break;
                }
                (0, _) => {}
                (_, Item::Quoted) => text.push(byte),
                (b'\n', _) if line_end == b'\n' => break,
                (b'\r', Item::Line) if after_line_feed => text.push(byte),
                (b'\r', _) if after_line_feed => {}
                (b'\r', _) => {
                    self.skip_byte(number, b'\n')?;
                    break;
                }
                (b',', Item::Bare | Item::Number) => break,
                (b'\n', Item::Bare) => {}
                _ => text.push(byte),
            }
            if text.len() == limits::STRING_LENGTH {
                break;
            }
            after_line_feed = byte == b'\n';
            next = self.take_byte(number)?;
        }
        while item == Item::Bare && text.pop_if(|last| *last == b' ').is_some() {}
        Ok(text)
    }

    fn skip_separator(&mut self, number: u8) -> Flow<()> {
        while self.skip_byte(number, b' ')? {}
        let by_line_feeds = self.files.get(number)?.line_end() == b'\n';
        if !self.skip_byte(number, b',')? && (self.skip_byte(number, b'\r')? || by_line_feeds) {
            self.skip_byte(number, b'\n')?;
        }
        Ok(())
    }

    pub(in crate::runtime) fn eof(&mut self, number: u8) -> Flow<i32> {
        // File 0 is the standard input.
        let is_over = if number == 0 {
            self.is_input_over()?
        } else if let Device::Random(records) = &mut self.files.get(number)?.device {
            records.is_past_end()?
        } else {
            self.next_byte(number, |_| false)?
                .is_none_or(|byte| byte == CTRL_Z)
        };
        Ok(-i32::from(is_over))
    }

    /// The last record used. A sequential file counts in blocks.
    pub(in crate::runtime) fn loc(&mut self, number: u8) -> Flow<Single> {
        let record = match &mut self.files.get(number)?.device {
            Device::Input(input) => input.position().map(|read| read.div_ceil(BLOCK).max(1)),
            Device::Output(output) => Ok(output.writer.stream_position()? / BLOCK),
            Device::Random(records) => Ok(records.last_used()),
            Device::Screen | Device::Printer { .. } => return Err(Code::BAD_FILE_MODE.into()),
            _ => Ok(0),
        };
        Ok(Single::from_f64(record? as f64))
    }

    pub(in crate::runtime) fn lof(&mut self, number: u8) -> Flow<Single> {
        let length = match &mut self.files.get(number)?.device {
            Device::Input(input) => input.length(),
            Device::Output(output) => output.length(),
            Device::Random(records) => records.file_length(),
            Device::Screen | Device::Printer { .. } => return Err(Code::BAD_FILE_MODE.into()),
            _ => Ok(0),
        };
        Ok(Single::from_f64(length? as f64))
    }
}
