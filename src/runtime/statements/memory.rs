//! DEF SEG, PEEK, POKE, BLOAD and BSAVE: as much of a PC's memory as listings rely on.

use std::io::Read;

use super::prelude::*;
use crate::language::codepage::CTRL_Z;
use crate::pc::graphics::Font;
use crate::pc::host::{Access, Key};

const SIZE: usize = 1 << 20;

/// BASIC's own segment, which holds the variables.
const DATA_SEGMENT: u16 = 0x1000;
const DATA: usize = DATA_SEGMENT as usize * 16;
const TEXT_COLOUR: usize = DATA + 78;
const FUNCTION_KEY_TEXT: usize = DATA + 106;

const EQUIPMENT: usize = 0x410;
const KEYBOARD_FLAGS: usize = 0x417;
const KEYS_HEAD: usize = 0x41A;
const KEYS_TAIL: usize = 0x41C;
const KEYS: usize = 0x41E;
const KEYS_END: usize = KEYS + 32;
const VIDEO_MODE: usize = 0x449;
const COLUMNS: usize = 0x44A;
const CURSOR_COLUMN: usize = 0x450;
const CURSOR_ROW: usize = 0x451;
const VIDEO_PORT: usize = 0x463;
const TICKS: usize = 0x46C;
const TICKS_END: usize = TICKS + 4;
const ROM_FONT: usize = 0xFFA6E;
const MODEL: usize = 0xFFFFE;

const CAPS_LOCK: u8 = 0x40;
const TICKS_PER_SECOND: f64 = 1_193_180.0 / 65536.0;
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
    fn plain(&mut self) -> &mut [u8] {
        if self.plain.is_empty() {
            self.plain = vec![0; SIZE];
            let font = Font::new(8);
            let glyphs: Vec<&[u8]> = (0..128).map(|byte| font.glyph(byte)).collect();
            // An IBM PC with one disk drive, one printer and a colour adapter.
            for (address, bytes) in [
                (EQUIPMENT, &[0x2D, 0x40][..]),
                (VIDEO_PORT, &[0xD4, 0x03]),
                (ROM_FONT, &glyphs.concat()),
                (MODEL, &[0xFF]),
            ] {
                self.plain[address..][..bytes.len()].copy_from_slice(bytes);
            }
        }
        &mut self.plain
    }

    fn segment(&self) -> u16 {
        self.segment.unwrap_or(DATA_SEGMENT)
    }

    /// Listings switch Caps Lock on so that they need not look for small letters.
    pub fn with_caps_lock(&self, key: Key) -> Key {
        match (key, self.plain.get(KEYBOARD_FLAGS)) {
            (Key::Char(byte), Some(flags)) if flags & CAPS_LOCK != 0 => {
                Key::Char(byte.to_ascii_uppercase())
            }
            _ => key,
        }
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

    pub(super) fn peek(&mut self, offset: u16) -> Flow<i32> {
        let address = linear(self.memory.segment(), offset.into());
        if address == KEYS_TAIL {
            self.look_for_keys()?;
        }
        Ok(self.read_byte(address).into())
    }

    pub(super) fn poke(&mut self, offset: u16, value: u8) -> Flow<()> {
        self.write_byte(linear(self.memory.segment(), offset.into()), value);
        Ok(())
    }

    fn read_byte(&mut self, address: usize) -> u8 {
        // The ring of waiting keys always begins at its first place.
        let first_key = (KEYS - 0x400) as u8;
        match address {
            KEYS_HEAD => first_key,
            KEYS_TAIL => first_key + 2 * self.keyboard.buffer.len().min(15) as u8,
            KEYS..KEYS_END => match (self.keyboard.buffer.get((address - KEYS) / 2), address % 2) {
                (Some(&Key::Char(byte)), 0) | (Some(&Key::Extended(byte)), 1) => byte,
                _ => 0,
            },
            VIDEO_MODE => self.screen.bios_mode(),
            COLUMNS => self.screen.width() as u8,
            CURSOR_COLUMN => self.screen.cursor().1 as u8,
            CURSOR_ROW => self.screen.cursor().0 as u8,
            TICKS..TICKS_END => {
                let seconds = self.timer().map_or(0.0, |seconds| seconds.to_f64());
                ((seconds * TICKS_PER_SECOND) as u32).to_le_bytes()[address - TICKS]
            }
            _ => {
                let variable = || self.variables.peek(data_offset(address)?);
                let special = self.screen.peek(address).or_else(variable);
                special.unwrap_or_else(|| self.memory.plain()[address])
            }
        }
    }

    fn write_byte(&mut self, address: usize, byte: u8) {
        match (address, self.screen.canvas()) {
            (KEYS_HEAD | KEYS_TAIL, _) => self.keyboard.buffer.clear(),
            (FUNCTION_KEY_TEXT, _) if byte == 0 => self.keyboard.expansion.clear(),
            (TEXT_COLOUR, Some(canvas)) => {
                self.screen.attribute = byte & canvas.mode.highest_colour()
            }
            _ => {
                let variable = || self.variables.poke(data_offset(address)?, byte);
                if self.screen.poke(address, byte).or_else(variable).is_none() {
                    self.memory.plain()[address] = byte;
                }
            }
        }
    }

    pub(super) fn bsave(&mut self, path: Bytes, offset: u16, length: u16) -> Flow<()> {
        let segment = self.memory.segment();
        let mut image = vec![IMAGE_MARK];
        image.extend([segment, offset, length].map(u16::to_le_bytes).concat());
        let offsets = (usize::from(offset)..).take(length.into());
        image.extend(offsets.map(|offset| self.read_byte(linear(segment, offset))));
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
