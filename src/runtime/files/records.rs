//! Random files: FIELD, GET and PUT.

use std::io::{self, Read, Seek, SeekFrom, Write};

use super::sharing::Rights;
use super::{Device, File};
use crate::language::error::{Code, Error, Result};
use crate::pc::host::Stream;
use crate::runtime::Machine;
use crate::runtime::args::Args;
use crate::runtime::signal::Flow;
use crate::runtime::variables::Text;

const LAST_RECORD: i32 = 1 << 25;

pub fn record_number(number: i32) -> Result<u64> {
    match number {
        1..=LAST_RECORD => Ok(number as u64),
        _ => Err(Code::BAD_RECORD_NUMBER
            .because(format!("records are numbered from 1 to {LAST_RECORD}"))),
    }
}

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
        let Ok(File {
            device: Device::Random(records),
            ..
        }) = self.files.get(number)
        else {
            return Err(Code::BAD_FILE_MODE.because(format!("no random file is open as #{number}")));
        };
        let record = self.variables.records.entry(number).or_default();
        record.resize(record.len().max(records.length), 0);
        let length = records.length;
        Ok((records, &mut record[..length]))
    }

    pub(in crate::runtime) fn field(&mut self, args: &Args) -> Flow<()> {
        let number = args.byte(0);
        let length = self.random_file(number)?.1.len();
        let mut start = 0;
        for width in (1..args.len()).step_by(3) {
            let end = start + u16::from(args.byte(width));
            let location = self.string_location(args.place(width + 2)?)?;
            if usize::from(end) > length {
                let cause = format!("the fields take {end} bytes, and the record has {length}");
                return Err(Code::FIELD_OVERFLOW.because(cause).into());
            }
            self.variables.pool_mut(location).strings[location.index] =
                Text::Field(number, start..end);
            start = end;
        }
        Ok(())
    }

    /// The file of GET or PUT, at the record that it names or else the next.
    fn at_record(&mut self, args: &Args, wanted: Rights) -> Result<(&mut Records, &mut [u8])> {
        let file = args.byte(0);
        let next = self.random_file(file)?.0.last_used + 1;
        let number = args.optional_integer(1).map_or(Ok(next), record_number)?;
        self.files.permit(file, wanted, number)?;
        let (records, record) = self.random_file(file)?;
        records.seek(number)?;
        Ok((records, record))
    }

    pub(in crate::runtime) fn get_record(&mut self, args: &Args) -> Flow<()> {
        let (records, mut record) = self.at_record(args, Rights::READ)?;
        let mut stored = (&mut records.stream).take(records.length as u64);
        io::copy(&mut stored, &mut record).map_err(Error::from)?;
        // What is left of the slice lies past the end of the file.
        record.fill(0);
        Ok(())
    }

    pub(in crate::runtime) fn put_record(&mut self, args: &Args) -> Flow<()> {
        let (records, record) = self.at_record(args, Rights::WRITE)?;
        Ok(records.stream.write_all(record).map_err(Error::from)?)
    }
}
