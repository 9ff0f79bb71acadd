//! OPEN and CLOSE.

use super::records::Records;
use super::sequential::{Input, Output};
use super::sharing::{Rights, Sharing};
use super::writing::{Carriage, Channel};
use super::{BLOCK, Device, File, bare_name};
use crate::pc::host::Access;
use crate::runtime::statements::prelude::*;

impl Machine {
    #[expect(clippy::too_many_arguments, reason = "OPEN has that many operands")]
    pub(in crate::runtime) fn open(
        &mut self,
        path: Bytes,
        mode: Option<Mode>,
        access: Option<(Right, bool)>,
        shared: bool,
        denied: Option<(Right, bool)>,
        file: u8,
        length: Option<i32>,
    ) -> Flow<()> {
        let mode = mode.unwrap_or(Mode::Random);
        let sharing = Sharing::new(access.map(Rights::named), shared, denied.map(Rights::named));
        match (mode, sharing.access) {
            (_, None) | (Mode::Random, _) | (Mode::Append, Some(Rights::BOTH)) => {}
            (Mode::Input, Some(Rights::READ)) | (Mode::Output, Some(Rights::WRITE)) => {}
            (Mode::Append, Some(Rights::WRITE)) => {
                return fail!(PATH_ACCESS, "APPEND must also read");
            }
            _ => return fail!(SYNTAX, "this ACCESS does not go with this mode"),
        }
        self.open_file(&path, mode, file, length, sharing)
    }

    pub(in crate::runtime) fn open_short(
        &mut self,
        mode: Bytes,
        file: u8,
        path: Bytes,
        length: Option<i32>,
    ) -> Flow<()> {
        let mode = match mode.first().map(u8::to_ascii_uppercase) {
            Some(b'I') => Mode::Input,
            Some(b'O') => Mode::Output,
            Some(b'A') => Mode::Append,
            Some(b'R') => Mode::Random,
            _ => return fail!(BAD_FILE_MODE, "the modes are I, O, A and R"),
        };
        self.open_file(&path, mode, file, length, Sharing::default())
    }

    pub(in crate::runtime) fn close(&mut self, file: u8) -> Flow<()> {
        Ok(self.files.close(file)?)
    }

    pub(in crate::runtime) fn close_all(&mut self) -> Flow<()> {
        Ok(self.files.close_all()?)
    }

    fn open_file(
        &mut self,
        name: &[u8],
        mode: Mode,
        number: u8,
        length: Option<i32>,
        sharing: Sharing,
    ) -> Flow<()> {
        let length = length.unwrap_or(BLOCK as i32);
        if length < 1 {
            return illegal("a record has at least 1 byte");
        } else if number == 0 {
            return fail!(BAD_FILE_NUMBER, "files are numbered from 1");
        } else if self.files.open.contains_key(&number) {
            return fail!(FILE_ALREADY_OPEN, "#{number} is open; CLOSE it first");
        }
        if name.is_empty() {
            return fail!(BAD_FILE_NUMBER, "the name is empty");
        }
        let path = self.path(name)?;
        self.files.require_shareable(&path, &sharing)?;
        let device = match device_named(&path, mode)? {
            Some(device) => device,
            None => self.open_on_disk(&path, mode, length as usize)?,
        };
        let carriage = match device {
            Device::Screen => Carriage::new(self.screen.width() as u8),
            Device::Printer { .. } => self.files.printer.carriage,
            _ => Carriage::default(),
        };
        if mode == Mode::Random {
            let record = self.variables.records.entry(number).or_default();
            // It never shrinks, since old FIELD variables may still look into it.
            record.resize(record.len().max(length as usize), 0);
            record.fill(0);
        }
        let name = if path.ends_with(':') {
            path
        } else {
            bare_name(&path)
        };
        let file = File {
            name,
            device,
            carriage,
            sharing,
        };
        self.files.open.insert(number, file);
        Ok(())
    }

    fn open_on_disk(&mut self, path: &str, mode: Mode, length: usize) -> Result<Device> {
        if matches!(mode, Mode::Output | Mode::Append) {
            self.files.require_closed(path)?;
        }
        self.files.flush()?;
        let disk = &mut self.host.disk;
        Ok(match mode {
            Mode::Input => Device::Input(Input::new(disk.open(path, Access::Read)?)?),
            Mode::Output => Device::Output(Output::new(disk.open(path, Access::Create)?)),
            Mode::Append => Device::Output(Output::appending(disk.open(path, Access::Append)?)?),
            Mode::Random => Device::Random(Records::new(disk.open(path, Access::Update)?, length)),
        })
    }

    /// Where SAVE and LIST send a program, if the name is that of a device.
    pub(in crate::runtime) fn device_channel(&self, name: &[u8]) -> Flow<Option<Channel>> {
        if !name.trim_ascii().ends_with(b":") {
            return Ok(None);
        }
        Ok(match device_named(&self.path(name)?, Mode::Output)? {
            Some(Device::Screen) => Some(Channel::Screen),
            Some(Device::Printer { .. }) => Some(Channel::Printer),
            _ => return fail!(BAD_FILE_NAME, "a name must follow the drive"),
        })
    }

    /// A file name as the host takes it.
    pub(in crate::runtime) fn path(&self, name: &[u8]) -> Result<String> {
        match name.trim_ascii() {
            [] => fail!(BAD_FILE_NAME, "the name is empty"),
            name if name.contains(&0) => {
                fail!(BAD_FILE_NUMBER, "a name cannot hold CHR$(0)")
            }
            name if name.iter().any(u8::is_ascii_control) => Err(Code::BAD_FILE_NAME.into()),
            name => Ok(self.settings.codepage.decode(name)),
        }
    }
}

/// `None` for a file on disk.
fn device_named(path: &str, mode: Mode) -> Flow<Option<Device>> {
    let name = path.to_uppercase();
    Ok(Some(match (name.as_str(), mode) {
        ("KYBD:" | "CON", Mode::Input) | ("KYBD:", Mode::Random) => Device::Keyboard(None),
        ("KYBD:", _) | ("SCRN:" | "CONS:" | "LPT1:" | "LPT2:" | "LPT3:" | "PRN", Mode::Input) => {
            return fail!(BAD_FILE_MODE, "{path} does not work in that direction");
        }
        ("SCRN:" | "CONS:" | "CON", _) => Device::Screen,
        ("LPT1:" | "LPT2:" | "LPT3:" | "PRN" | "LPT1", _) => Device::Printer {
            is_random: mode == Mode::Random,
        },
        ("NUL", _) => Device::Nothing,
        _ => match name.split_once(':') {
            Some(("COM1" | "COM2" | "CAS1", _)) => return unsupported("a serial or cassette port"),
            Some((device, _)) if !is_drive(device) => {
                return fail!(BAD_FILE_NUMBER, "there is no device {device}:");
            }
            _ => return Ok(None),
        },
    }))
}

fn is_drive(device: &str) -> bool {
    matches!(device.as_bytes(), [b'A'..=b'Z'])
}
