//! Random files: FIELD, GET and PUT.

use std::io::{self, Read, Seek, SeekFrom, Write};

use super::Device;
use super::sharing::{Rights, record_number};
use crate::pc::host::Stream;
use crate::runtime::statements::prelude::*;
use crate::runtime::variables::Text;

/// The record's bytes are kept with the variables, and handed in.
pub struct Records {
    stream: Box<dyn Stream>,
    length: usize,
    last_used: u64,
    /// How far PRINT # and INPUT # have got in the record.
    cursor: usize,
}

impl Records {
    pub fn new(stream: Box<dyn Stream>, length: usize) -> Records {
        Records {
            stream,
            length,
            last_used: 0,
            cursor: 0,
        }
    }

    pub fn last_used(&self) -> u64 {
        self.last_used
    }

    pub fn file_length(&mut self) -> io::Result<u64> {
        self.stream.seek(SeekFrom::End(0))
    }

    pub fn is_past_end(&mut self) -> Result<bool> {
        Ok(self.last_used * self.length as u64 > self.file_length()?)
    }

    /// The bytes of the record that PRINT # and INPUT # have not reached.
    pub fn room(&self) -> usize {
        self.length - self.cursor
    }

    pub fn read(&mut self, record: &[u8], take: impl Fn(u8) -> bool) -> Result<u8> {
        let &byte = record[..self.length]
            .get(self.cursor)
            .ok_or(Code::FIELD_OVERFLOW)?;
        self.cursor += usize::from(take(byte));
        Ok(byte)
    }

    pub fn write(&mut self, record: &mut [u8], text: &[u8]) -> Result<()> {
        for &byte in text {
            *record[..self.length]
                .get_mut(self.cursor)
                .ok_or(Code::FIELD_OVERFLOW)? = byte;
            self.cursor += 1;
        }
        Ok(())
    }

    fn seek(&mut self, number: u64) -> Result<()> {
        (self.last_used, self.cursor) = (number, 0);
        self.stream
            .seek(SeekFrom::Start((self.last_used - 1) * self.length as u64))?;
        Ok(())
    }
}

impl Machine {
    fn random_file(&mut self, number: u8) -> Result<(&mut Records, &mut [u8])> {
        let device = self.files.get(number).map(|file| &mut file.device);
        let Ok(Device::Random(records)) = device else {
            return fail!(BAD_FILE_MODE, "no random file is open as #{number}");
        };
        let record = self.variables.records.entry(number).or_default();
        record.resize(record.len().max(records.length), 0);
        let length = records.length;
        Ok((records, &mut record[..length]))
    }

    pub(in crate::runtime) fn field(&mut self, number: u8, mut fields: Fields) -> Flow<()> {
        let length = self.random_file(number)?.1.len();
        let mut start = 0;
        while let Some((width, target)) = fields.next(self)? {
            let (end, location) = (start + u16::from(width), self.string_location(target)?);
            if usize::from(end) > length {
                return fail!(
                    FIELD_OVERFLOW,
                    "the fields take {end} bytes, and the record has {length}"
                );
            }
            self.variables.pool_mut(location).strings[location.index] =
                Text::Field(number, start..end);
            start = end;
        }
        Ok(())
    }

    /// The file of GET or PUT, at the record that it names or else the next.
    fn at_record(
        &mut self,
        file: u8,
        record: Option<Number>,
        wanted: Rights,
    ) -> Result<(&mut Records, &mut [u8])> {
        let next = self.random_file(file)?.0.last_used + 1;
        let number = record.map_or(Ok(next), record_number)?;
        self.files.permit(file, wanted, number)?;
        let (records, record) = self.random_file(file)?;
        records.seek(number)?;
        Ok((records, record))
    }

    pub(in crate::runtime) fn get_record(&mut self, file: u8, number: Option<Number>) -> Flow<()> {
        let (records, mut record) = self.at_record(file, number, Rights::READ)?;
        let mut stored = (&mut records.stream).take(records.length as u64);
        io::copy(&mut stored, &mut record)?;
        // What is left of the slice lies past the end of the file.
        record.fill(0);
        Ok(())
    }

    pub(in crate::runtime) fn put_record(&mut self, file: u8, number: Option<Number>) -> Flow<()> {
        let (records, record) = self.at_record(file, number, Rights::WRITE)?;
        Ok(records.stream.write_all(record)?)
    }
}
