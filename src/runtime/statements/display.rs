//! The screen as a whole: SCREEN, CLS, COLOR, PALETTE, LOCATE, WIDTH and the SCREEN function.

use super::prelude::*;
use crate::language::syntax::NEEDS_TANDY;
use crate::pc::graphics::Canvas;
use crate::pc::screen::ROWS;

/// PALETTE looks no further, so 255 is -1 and 256 is 0.
fn low_byte(colour: i32) -> i16 {
    (colour as i8).into()
}

impl Machine {
    #[expect(clippy::too_many_arguments, reason = "those of SCREEN")]
    pub(super) fn screen_mode(
        &mut self,
        mode: Option<u8>,
        switch: Option<u8>,
        active: Option<u8>,
        visible: Option<u8>,
        erase: Option<u8>,
        _unused: Option<u8>,
        surplus: Option<u8>,
    ) -> Flow<()> {
        let is_tandy = self.settings.model.has_tandy_basic;
        if erase.is_some() && !is_tandy {
            return fail!(ILLEGAL_CALL, "SCREEN takes four operands; {NEEDS_TANDY}");
        }
        if is_tandy && switch > Some(1) || erase > Some(2) || surplus.is_some() {
            return illegal(
                "SCREEN takes a mode, 0 or 1 for colour, two pages, and 0 to 2 to erase",
            );
        }
        Ok(self
            .screen
            .set_mode(mode, switch, [active, visible], erase != Some(0))?)
    }

    pub(super) fn copy_page(&mut self, from: u8, to: u8) -> Flow<()> {
        Ok(self.screen.copy_page(from, to)?)
    }

    pub(super) fn view_print(&mut self, top: Option<u8>, bottom: Option<u8>) -> Flow<()> {
        Ok(self.screen.set_view(top.zip(bottom))?)
    }

    pub(super) fn cls(&mut self, part: Option<u8>) -> Flow<()> {
        self.host.console.before_clear(&mut self.screen)?;
        let has_view = self.screen.canvas().is_some_and(Canvas::has_view);
        match part {
            Some(0) => self.screen.clear_all(),
            None | Some(1) if has_view => self.screen.canvas_mut()?.clear_view(),
            Some(1) if self.screen.canvas().is_some() => self.screen.clear_all(),
            Some(1) => {}
            None | Some(2) => self.screen.clear(),
            Some(_) => return illegal("CLS takes 0, 1 or 2"),
        }
        Ok(())
    }

    pub(super) fn color(
        &mut self,
        first: Option<u8>,
        second: Option<u8>,
        third: Option<u8>,
        surplus: Option<u8>,
    ) -> Flow<()> {
        if first.or(second).or(third).is_none() || surplus.is_some() {
            return illegal("COLOR takes one, two or three operands");
        }
        Ok(self.screen.set_colours([first, second, third])?)
    }

    pub(super) fn palette(&mut self, attribute: Option<i32>, colour: Option<i32>) -> Flow<()> {
        match attribute.zip(colour) {
            Some((attribute, colour)) => self
                .screen
                .set_palette(attribute as i16, low_byte(colour))?,
            None => self.screen.reset_palette(),
        }
        Ok(())
    }

    pub(super) fn palette_using(&mut self, first: &Place) -> Flow<()> {
        if first.indices.is_empty() {
            return fail!(SYNTAX, "name the first element, as in P%(0)");
        }
        let is_made = self.variables.arrays[first.slot].elements.len(first.kind) > 0;
        if is_made && first.kind != Kind::Integer {
            return fail!(TYPE_MISMATCH, "the colours must be in an array of integers");
        }
        let count = self.screen.palette().len();
        let start = if is_made { self.offset(first)? } else { 0 };
        let elements = &self.variables.arrays[first.slot].elements.integers;
        let Some(colours) = elements.get(start..start + count) else {
            return illegal(format!("the array must hold {count} colours from there on"));
        };
        for (attribute, &colour) in (0..).zip(colours) {
            self.screen
                .set_palette(attribute, low_byte(colour.into()))?;
        }
        Ok(())
    }

    pub(super) fn locate_cursor(
        &mut self,
        row: Option<u8>,
        column: Option<u8>,
        visible: Option<u8>,
        top_line: Option<u8>,
        bottom_line: Option<u8>,
    ) -> Flow<()> {
        if visible > Some(1) || top_line.max(bottom_line) > Some(31) {
            return illegal("the cursor is 0 or 1, and its scan lines are 0 to 31");
        }
        if bottom_line.is_some() && top_line.is_none() {
            return illegal("the cursor's last scan line needs its first");
        }
        self.screen.locate(row, column)?;
        if let Some(visible) = visible {
            self.screen.cursor_wanted = visible == 1;
        }
        Ok(())
    }

    pub(super) fn csrlin(&mut self) -> Flow<i32> {
        Ok(self.screen.cursor().0 as i32 + 1)
    }

    pub(super) fn pos(&mut self, _unused: Value) -> Flow<i32> {
        Ok(self.screen.cursor().1 as i32 + 1)
    }

    /// Columns and rows, or a device and its width.
    pub(super) fn width(&mut self, first: Value, second: Option<u8>) -> Flow<()> {
        match first {
            Value::String(device) => self.device_width(device, second.unwrap_or(0)),
            _ if second.is_some_and(|rows| usize::from(rows) != ROWS) => {
                illegal("the screen has 25 rows")
            }
            Value::Number(columns) => Ok(self.screen.set_width(byte(columns.round())?)?),
        }
    }

    pub(super) fn device_width(&mut self, device: Bytes, width: u8) -> Flow<()> {
        match &device.to_ascii_uppercase()[..] {
            b"SCRN:" => Ok(self.screen.set_width(width)?),
            b"LPT1:" | b"LPT2:" | b"LPT3:" => self.printer_width(width),
            b"KYBD:" | b"COM1:" | b"COM2:" => Ok(()),
            _ => fail!(
                BAD_FILE_NAME,
                "WIDTH takes a device such as \"SCRN:\" or \"LPT1:\""
            ),
        }
    }

    pub(super) fn screen_cell(&mut self, row: u8, column: u8, attribute: Option<u8>) -> Flow<i32> {
        let (row, column) = (usize::from(row), usize::from(column));
        if row > ROWS || column > self.screen.width() || (row, column) == (0, 0) {
            return illegal(format!("row {row}, column {column} is not on the screen"));
        }
        let [row, column] = [row, column].map(|number| number.saturating_sub(1));
        let cell = self.screen.read_cell(row, column);
        Ok(i32::from(match attribute {
            Some(1..) => cell.attribute,
            _ => cell.byte,
        }))
    }
}
