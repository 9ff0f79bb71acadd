//! Sending bytes to the screen, the printer or a file, and knowing the column there.

use std::io::{self, BufWriter, Write};

use super::{Device, Files};
use crate::runtime::statements::prelude::*;

/// The width that means that lines never wrap.
pub const NO_WIDTH: usize = 255;
const BACKSPACE: u8 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Screen,
    Printer,
    File(u8),
}

#[derive(Clone, Copy)]
pub struct Carriage {
    width: u8,
    /// One byte in the original too, so on a long line it wraps round.
    column: u8,
}

impl Carriage {
    pub fn new(width: u8) -> Carriage {
        Carriage { width, column: 0 }
    }

    fn advance(&mut self, byte: u8) {
        match byte {
            b'\r' => self.column = 0,
            b' '.. => self.column = self.column.wrapping_add(1),
            _ => {}
        }
    }
}

impl Default for Carriage {
    fn default() -> Self {
        Carriage::new(NO_WIDTH as u8)
    }
}

pub struct Printer {
    /// Opened when first used, so that no empty file appears.
    paper: Option<BufWriter<Box<dyn Write>>>,
    /// The width is that of LPRINT, and of each file as it is opened. The column is shared by all.
    pub carriage: Carriage,
    after_return: bool,
}

impl Default for Printer {
    fn default() -> Self {
        Printer {
            paper: None,
            carriage: Carriage::new(80),
            after_return: false,
        }
    }
}

impl Printer {
    pub fn flush(&mut self) -> io::Result<()> {
        self.paper.as_mut().map_or(Ok(()), Write::flush)
    }

    /// Breaks a line that runs past the width. Unless `raw`, each return brings its own line feed.
    fn print(&mut self, text: &[u8], width: u8, raw: bool) -> io::Result<()> {
        let (mut sent, carriage) = (Vec::with_capacity(text.len()), &mut self.carriage);
        for &byte in text {
            if byte >= b' ' && carriage.column >= width && usize::from(width) != NO_WIDTH {
                sent.extend(b"\r\n");
                carriage.column = 0;
            } else if byte == BACKSPACE {
                carriage.column = carriage.column.saturating_sub(1);
            }
            carriage.advance(byte);
            let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
            match (byte, after_return) {
                (b'\r', _) if !raw => sent.extend(b"\r\n"),
                (b'\n', true) if !raw => {}
                _ => sent.push(byte),
            }
        }
        self.paper
            .as_mut()
            .map_or(Ok(()), |paper| paper.write_all(&sent))
    }
}

impl Files {
    pub fn for_writing(&mut self, number: u8) -> Result<Channel> {
        match self.get(number)?.device {
            Device::Input(_) | Device::Keyboard(_) => {
                fail!(BAD_FILE_MODE, "#{number} is open for input")
            }
            _ => Ok(Channel::File(number)),
        }
    }

    /// The blanks with which WRITE # fills a record, so that the line end comes last.
    pub fn padding(&self, number: u8) -> usize {
        match self.open.get(&number).map(|file| &file.device) {
            Some(Device::Random(records)) => records.room().saturating_sub(b"\r\n".len()),
            _ => 0,
        }
    }
}

impl Machine {
    /// The width, and the number of columns used.
    pub(in crate::runtime) fn measure(&self, channel: Channel) -> (usize, usize) {
        let carriage = match channel {
            Channel::Screen => return (self.screen.width(), self.screen.column()),
            Channel::Printer => self.files.printer.carriage,
            Channel::File(number) => match self.files.open.get(&number) {
                Some(file) if matches!(file.device, Device::Screen) => {
                    let column = self.screen.column().min(self.screen.width() - 1);
                    return (file.carriage.width.into(), column);
                }
                Some(file) if matches!(file.device, Device::Printer { .. }) => Carriage {
                    width: file.carriage.width,
                    ..self.files.printer.carriage
                },
                file => file.map(|file| file.carriage).unwrap_or_default(),
            },
        };
        (carriage.width.into(), carriage.column.into())
    }

    pub(in crate::runtime) fn emit(&mut self, channel: Channel, text: &[u8]) -> Flow<()> {
        match channel {
            _ if self.progress.is_replaying => {}
            Channel::Screen => {
                self.fetch_own_glyphs(text);
                for piece in text.chunks(limits::STRING_LENGTH) {
                    self.screen.write(piece);
                    self.count_work(piece.len())?;
                }
            }
            Channel::Printer => {
                let width = self.files.printer.carriage.width;
                self.printer()?.print(text, width, false)?
            }
            Channel::File(number) => self.emit_to_file(number, text)?,
        }
        Ok(())
    }

    fn printer(&mut self) -> Result<&mut Printer> {
        if self.files.printer.paper.is_none() {
            let (name, paper) = self.host.disk.printer()?;
            self.files.printer.paper = Some(BufWriter::new(paper));
            self.note(&format!("what the program printed on paper is in {name}"));
        }
        Ok(&mut self.files.printer)
    }

    pub(in crate::runtime) fn print_raw(&mut self, byte: u8) -> Flow<()> {
        Ok(self.printer()?.print(&[byte], NO_WIDTH as u8, true)?)
    }

    fn emit_to_file(&mut self, number: u8, text: &[u8]) -> Flow<()> {
        let file = self.files.get(number)?;
        match &mut file.device {
            Device::Output(output) => output.write(text)?,
            Device::Random(records) => {
                records.write(self.variables.records.entry(number).or_default(), text)?
            }
            Device::Screen => {
                self.screen.write_as_file(text, file.carriage.width.into());
                return self.count_work(text.len());
            }
            &mut Device::Printer { is_random } => {
                let width = file.carriage.width;
                let raw = is_random && usize::from(width) == NO_WIDTH;
                return Ok(self.printer()?.print(text, width, raw)?);
            }
            _ => {}
        }
        text.iter().for_each(|&byte| file.carriage.advance(byte));
        Ok(())
    }

    pub(in crate::runtime) fn file_width(&mut self, number: u8, width: u8) -> Flow<()> {
        self.files.get(number)?.carriage.width = width;
        Ok(())
    }

    pub(in crate::runtime) fn printer_width(&mut self, width: u8) -> Flow<()> {
        self.files.printer.carriage.width = width;
        Ok(())
    }

    pub(in crate::runtime) fn lpos(&self, printer: u8) -> Flow<i32> {
        if printer > 3 {
            return illegal("the printers are 0 to 3");
        }
        let Carriage { width, column } = self.files.printer.carriage;
        // On a full line the head counts as having gone back already.
        let is_full = column == width && usize::from(width) != NO_WIDTH;
        Ok(if is_full { 1 } else { i32::from(column) + 1 })
    }
}
