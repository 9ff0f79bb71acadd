//! The graphics modes of the CGA and the EGA.

use super::palette::{Rgb, TEXT_COLOURS};

#[derive(Debug, PartialEq, Eq)]
pub struct Mode {
    /// As SCREEN names it.
    pub number: u8,
    pub width: usize,
    pub height: usize,
    /// Bits of a pixel that lie side by side in a byte.
    pub bits: usize,
    /// The EGA spreads a pixel's bits over four planes.
    pub planes: usize,
    pub pages: usize,
}

#[rustfmt::skip]
const MODES: [Mode; 5] = [
    Mode { number: 1, width: 320, height: 200, bits: 2, planes: 1, pages: 8 },
    Mode { number: 2, width: 640, height: 200, bits: 1, planes: 1, pages: 8 },
    Mode { number: 7, width: 320, height: 200, bits: 1, planes: 4, pages: 8 },
    Mode { number: 8, width: 640, height: 200, bits: 1, planes: 4, pages: 4 },
    Mode { number: 9, width: 640, height: 350, bits: 1, planes: 4, pages: 2 },
];

impl Mode {
    pub fn numbered(number: u8) -> Option<&'static Mode> {
        MODES.iter().find(|mode| mode.number == number)
    }

    pub fn highest_colour(&self) -> u8 {
        (1 << (self.bits * self.planes)) - 1
    }

    pub fn glyph_height(&self) -> usize {
        self.height / 25
    }

    /// A pixel's width over its height on a 4:3 monitor, in 256ths.
    pub fn aspect(&self) -> i32 {
        (256.0 * 4.0 / 3.0 * self.height as f64 / self.width as f64).round() as i32
    }

    pub fn palette(&self) -> [Rgb; 16] {
        let colours: &[usize] = match self.number {
            1 => &[0, 11, 13, 15],
            2 => &[0, 15],
            _ => &[],
        };
        std::array::from_fn(|index| TEXT_COLOURS[*colours.get(index).unwrap_or(&index)])
    }

    /// Appends one row of pixels as video memory has it: plane after plane, in whole bytes.
    pub(super) fn pack(&self, pixels: &[u8], bytes: &mut Vec<u8>) {
        let mask = (1 << self.bits) - 1;
        for plane in 0..self.planes {
            bytes.extend(pixels.chunks(8 / self.bits).map(|group| {
                let placed = |(x, pixel)| (pixel >> plane & mask) << (8 - self.bits * (x + 1));
                group.iter().copied().enumerate().map(placed).sum::<u8>()
            }));
        }
    }

    /// Pixel `x` of a row that `pack` made.
    pub(super) fn unpack(&self, row: &[u8], x: usize) -> u8 {
        let (byte, bit) = (x * self.bits / 8, x * self.bits % 8);
        let planes = row.chunks(row.len() / self.planes).enumerate();
        let bits = planes.map(|(plane, bytes)| bytes[byte] << bit >> (8 - self.bits) << plane);
        bits.sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_pack_by_bits_or_by_planes() {
        for (number, pixels, packed) in [
            (1, &[1, 2, 3, 0, 3][..], &[0x6C, 0xC0][..]),
            (2, &[1, 0, 1], &[0xA0]),
            (9, &[1, 6, 15], &[0xA0, 0x60, 0x60, 0x20]),
        ] {
            let (mode, mut bytes) = (Mode::numbered(number).unwrap(), Vec::new());
            mode.pack(pixels, &mut bytes);
            assert_eq!(bytes, packed);
            let unpacked = (0..pixels.len()).map(|x| mode.unpack(packed, x));
            assert_eq!(unpacked.collect::<Vec<_>>(), pixels);
        }
    }
}
