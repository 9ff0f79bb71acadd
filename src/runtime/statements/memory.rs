//! DEF SEG, PEEK, POKE, BLOAD and BSAVE: as much of a PC's memory as listings rely on.

use std::io::Read;

use super::bios::{self, KEYBOARD_FLAGS, KEYS_END, KEYS_HEAD, KEYS_TAIL};
use super::prelude::*;
use crate::language::codepage::CTRL_Z;
use crate::pc::host::Access;
use crate::pc::keyboard::shifts;
use crate::runtime::variables::{FIRST_ADDRESS, Poked};

const SIZE: usize = 1 << 20;

/// BASIC's own segment, which holds the variables, and where BASIC says which that is.
const DATA_SEGMENT: u16 = 0x1000;
const DATA_SEGMENT_POINTER: usize = 0x510;
const DATA: usize = DATA_SEGMENT as usize * 16;
const WIDTH: usize = DATA + 41;
const LINE_NUMBER: usize = DATA + 46;
const LINE_NUMBER_END: usize = LINE_NUMBER + 2;
const TEXT_COLOUR: usize = DATA + 78;
const ROW: usize = DATA + 86;
const COLUMN: usize = DATA + 87;
const FUNCTION_KEY_TEXT: usize = DATA + 106;

/// The first byte of a file that BSAVE wrote. The segment, offset and length follow.
const IMAGE_MARK: u8 = 0xFD;

#[derive(Default)]
pub struct Memory {
    /// From DEF SEG.
    segment: Option<u16>,
    /// Whatever has no special meaning. Empty until a program needs it.
    plain: Vec<u8>,
}

impl Memory {
    pub fn is_used(&self) -> bool {
        !self.plain.is_empty()
    }

    fn segment(&self) -> u16 {
        self.segment.unwrap_or(DATA_SEGMENT)
    }

    /// Listings switch Caps Lock on so that they need not look for small letters.
    pub fn has_caps_lock(&self) -> bool {
        self.is_used() && self.plain[KEYBOARD_FLAGS] & shifts::CAPS_LOCK != 0
    }
}

fn linear(segment: u16, offset: usize) -> usize {
    (usize::from(segment) * 16 + offset) % SIZE
}

fn data_offset(address: usize) -> Option<u16> {
    address.checked_sub(DATA)?.try_into().ok()
}

impl Machine {
    pub(super) fn def_seg(&mut self, segment: Option<u16>) -> Flow<()> {
        self.memory.segment = segment;
        Ok(())
    }

    pub(super) fn plain_memory(&mut self) -> &mut [u8] {
        let plain = &mut self.memory.plain;
        if plain.is_empty() {
            *plain = vec![0; SIZE];
            bios::start_up(plain, self.settings.model);
            plain[DATA_SEGMENT_POINTER..][..2].copy_from_slice(&DATA_SEGMENT.to_le_bytes());
        }
        plain
    }

    pub(super) fn peek(&mut self, offset: u16) -> Flow<i32> {
        let address = linear(self.memory.segment(), offset.into());
        match address {
            KEYS_TAIL => self.look_for_keys()?,
            KEYBOARD_FLAGS if self.host.console.is_live() => self.look_at_held_keys()?,
            _ => {}
        }
        let byte = self.read_byte(address);
        let is_workspace = (DATA..DATA + FIRST_ADDRESS).contains(&address);
        if byte == 0 && is_workspace && self.read_workspace(address).is_none() {
            self.note("PEEK gave 0 for a part of GW-BASIC's own workspace that rbasic lacks");
        }
        Ok(byte.into())
    }

    pub(super) fn poke(&mut self, offset: u16, value: u8) -> Flow<()> {
        self.write_byte(linear(self.memory.segment(), offset.into()), value);
        Ok(())
    }

    pub(super) fn read_byte(&mut self, address: usize) -> u8 {
        let special = self.screen.peek(address);
        let special = special.or_else(|| self.variables.peek(data_offset(address)?));
        let special = special.or_else(|| self.read_bios(address).or(self.read_workspace(address)));
        special.unwrap_or_else(|| self.plain_memory()[address % SIZE])
    }

    fn read_workspace(&self, address: usize) -> Option<u8> {
        Some(match address {
            WIDTH => self.screen.width() as u8,
            LINE_NUMBER..LINE_NUMBER_END => {
                self.line_number().unwrap_or(u16::MAX).to_le_bytes()[address - LINE_NUMBER]
            }
            TEXT_COLOUR => self.screen.attribute,
            ROW => self.screen.cursor().0 as u8 + 1,
            COLUMN => self.screen.cursor().1 as u8 + 1,
            FUNCTION_KEY_TEXT => self.keyboard.expansion.len() as u8,
            _ => return None,
        })
    }

    fn write_byte(&mut self, address: usize, byte: u8) {
        match (address, self.screen.canvas()) {
            // The shift keys are not the program's to hold.
            (KEYBOARD_FLAGS, _) => self.plain_memory()[address] = byte & 0xF0,
            (KEYS_HEAD..KEYS_END, _) => self.write_key_ring(address, byte),
            (FUNCTION_KEY_TEXT, _) if byte == 0 => self.keyboard.expansion.clear(),
            (TEXT_COLOUR, canvas) => {
                self.screen.attribute = byte & canvas.map_or(0xFF, |it| it.mode.highest_colour())
            }
            _ if self.screen.poke(address, byte).is_some() => {}
            _ => match data_offset(address).and_then(|offset| self.variables.poke(offset, byte)) {
                Some(Poked::Value) => {}
                Some(Poked::StringAddress) => {
                    self.note("POKE cannot move a string to another address")
                }
                None => self.plain_memory()[address] = byte,
            },
        }
    }

    pub(super) fn bsave(&mut self, path: Bytes, offset: u16, length: u16) -> Flow<()> {
        let segment = self.memory.segment();
        let mut image = vec![IMAGE_MARK];
        image.extend([segment, offset, length].map(u16::to_le_bytes).concat());
        let offsets = (usize::from(offset)..).take(length.into());
        image.extend(offsets.map(|offset| self.read_byte(linear(segment, offset))));
        if self.settings.model.repeats_image_header {
            image.extend_from_within(..7);
        }
        image.push(CTRL_Z);
        self.write_file(&path, &image)
    }

    pub(super) fn bload(&mut self, path: Bytes, target: Option<u16>) -> Flow<()> {
        let (path, mut image) = (self.program_path(&path)?, Vec::new());
        let file = self.host.disk.open(&path, Access::Read)?;
        file.take(7 + 0xFFFF).read_to_end(&mut image)?;
        let Some(([IMAGE_MARK, header @ ..], bytes)) = image.split_first_chunk::<7>() else {
            return fail!(BAD_FILE_MODE, "{path} was not written by BSAVE");
        };
        let [segment, offset, length] =
            [0, 2, 4].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let (segment, offset) = target.map_or((segment, offset), |to| (self.memory.segment(), to));
        for (offset, &byte) in (offset.into()..).zip(bytes).take(length.into()) {
            self.write_byte(linear(segment, offset), byte);
        }
        Ok(())
    }
}
