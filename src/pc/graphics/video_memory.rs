//! The pixels as PEEK, POKE, BSAVE and BLOAD see them.

use std::ops::Range;

use super::canvas::Canvas;

const CGA_START: usize = 0xB8000;
/// The CGA keeps the odd rows this far after the even ones.
const CGA_BANK: usize = 0x2000;
const EGA_START: usize = 0xA0000;

impl Canvas {
    /// The byte at this address, if pixels live there. Of the EGA's planes, it is the first.
    pub fn peek(&self, address: usize) -> Option<u8> {
        let (page, pixels) = self.pixels_at(address)?;
        let mut planes = Vec::new();
        self.mode.pack(&self.pages[page][pixels], &mut planes);
        Some(planes[0])
    }

    /// Writes to every plane, if pixels live at this address.
    pub fn poke(&mut self, address: usize, byte: u8) -> Option<()> {
        let (page, pixels) = self.pixels_at(address)?;
        for (x, pixel) in self.pages[page][pixels].iter_mut().enumerate() {
            *pixel = self.mode.unpack(&[byte; 4][..self.mode.planes], x);
        }
        Some(())
    }

    fn pixels_at(&self, address: usize) -> Option<(usize, Range<usize>)> {
        let mode = self.mode;
        let per_byte = 8 / mode.bits;
        let stride = mode.width / per_byte;
        let (page, y, byte) = if mode.planes == 1 {
            let offset = address.checked_sub(CGA_START)?;
            let (bank, within) = (offset / CGA_BANK, offset % CGA_BANK);
            (bank / 2, within / stride * 2 + bank % 2, within % stride)
        } else {
            let offset = address.checked_sub(EGA_START)?;
            let size = (stride * mode.height).next_power_of_two();
            (
                offset / size,
                offset % size / stride,
                offset % size % stride,
            )
        };
        let first = y * mode.width + byte * per_byte;
        (page < mode.pages && y < mode.height).then_some((page, first..first + per_byte))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cga_rows_are_interleaved() {
        let mut canvas = Canvas::in_mode(1);
        canvas.poke(0xBA000, 0x1B);
        canvas.poke(0xB8051, 0x80);
        canvas.assert_shows(&[".....", ".123.", "....2"]);
        assert_eq!(canvas.peek(0xBA000), Some(0x1B));
        assert_eq!(canvas.peek(0xB8000 + 8000), None);
    }

    #[test]
    fn ega_pages_follow_one_another() {
        let mut canvas = Canvas::in_mode(7);
        canvas.poke(0xA2000 + 40, 0xA0);
        canvas.active_page = 1;
        canvas.assert_shows(&["....", "F.F."]);
    }
}
