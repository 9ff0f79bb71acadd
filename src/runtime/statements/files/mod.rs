//! Open files and devices.

mod folders;
mod opening;
mod reading;
mod records;
mod sequential;
mod sharing;
mod writing;

use std::collections::BTreeMap;
use std::io::Write;

pub use writing::{Channel, NO_WIDTH};

use crate::runtime::statements::prelude::*;
use records::Records;
use sequential::{Input, Output};
use sharing::Sharing;
use writing::{Carriage, Printer};

/// The unit that DOS programs wrote files in, and the usual length of a record.
const BLOCK: u64 = 128;

#[derive(Default)]
pub struct Files {
    open: BTreeMap<u8, File>,
    printer: Printer,
}

pub struct File {
    /// In capitals and without its folder: the original compares no more than that.
    name: String,
    device: Device,
    carriage: Carriage,
    sharing: Sharing,
}

impl File {
    pub fn is_random(&self) -> bool {
        matches!(self.device, Device::Random(_))
    }

    fn close(self) -> Result<()> {
        match self.device {
            Device::Output(output) => Ok(output.close()?),
            _ => Ok(()),
        }
    }

    fn line_end(&self) -> u8 {
        match &self.device {
            Device::Input(input) => input.line_end,
            _ => b'\r',
        }
    }
}

enum Device {
    Input(Input),
    Output(Output),
    Random(Records),
    Screen,
    /// With the byte that has been looked at but not taken.
    Keyboard(Option<u8>),
    Printer {
        /// At the width of 255, such a file sends its bytes as they are.
        is_random: bool,
    },
    Nothing,
}

impl Files {
    pub fn get(&mut self, number: u8) -> Result<&mut File> {
        let closed = || error!(BAD_FILE_NUMBER, "no file is open as #{number}");
        self.open.get_mut(&number).ok_or_else(closed)
    }

    pub fn close(&mut self, number: u8) -> Result<()> {
        self.open.remove(&number).map_or(Ok(()), File::close)
    }

    /// Closes them all, even if one fails.
    pub fn close_all(&mut self) -> Result<()> {
        let files = std::mem::take(&mut self.open).into_values();
        files.map(File::close).fold(Ok(()), Result::and)
    }

    pub fn flush(&mut self) -> Result<()> {
        let outputs = self.open.values_mut().map(|file| match &mut file.device {
            Device::Output(output) => output.writer.flush(),
            _ => Ok(()),
        });
        Ok(outputs.fold(self.printer.flush(), std::io::Result::and)?)
    }

    fn with_name(&self, path: &str) -> impl Iterator<Item = &File> {
        let name = bare_name(path);
        self.open.values().filter(move |file| file.name == name)
    }
}

fn bare_name(path: &str) -> String {
    let name = path.rsplit(['\\', '/', ':']).next().unwrap_or(path);
    name.trim_end_matches('.').to_uppercase()
}
