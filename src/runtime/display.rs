//! The screen as a whole: SCREEN, CLS, COLOR, PALETTE, LOCATE, WIDTH and the SCREEN function.

use super::Machine;
use super::args::Args;
use super::evaluate::byte;
use super::signal::{Flow, illegal};
use super::tree::Place;
use crate::language::error::Code;
use crate::language::value::Kind;
use crate::pc::graphics::Canvas;
use crate::pc::screen::ROWS;

/// PALETTE looks no further, so 255 is -1 and 256 is 0.
fn low_byte(colour: i32) -> i16 {
    (colour as i8).into()
}

impl Machine {
    pub(super) fn screen_mode(&mut self, args: &Args) -> Flow<()> {
        if args.has(4) {
            return illegal("only a Tandy or a PCjr takes a fifth operand");
        }
        let [mode, switch, active, visible] = [0, 1, 2, 3].map(|index| args.optional_byte(index));
        Ok(self.screen.set_mode(mode, switch, [active, visible])?)
    }

    pub(super) fn cls(&mut self, args: &Args) -> Flow<()> {
        self.host.console.before_clear(&mut self.screen)?;
        let has_view = self.screen.canvas().is_some_and(Canvas::has_view);
        match args.optional_byte(0) {
            Some(0) => self.screen.clear_all(),
            None | Some(1) if has_view => self.screen.canvas_mut()?.clear_view(),
            Some(1) if self.screen.canvas().is_some() => self.screen.clear_all(),
            Some(1) => {}
            None | Some(2) => self.screen.clear(),
            Some(_) => return illegal("CLS takes 0, 1 or 2"),
        }
        Ok(())
    }

    pub(super) fn color(&mut self, args: &Args) -> Flow<()> {
        let operands = [0, 1, 2].map(|index| args.optional_byte(index));
        if operands == [None; 3] || args.has(3) {
            return illegal("COLOR takes one, two or three operands");
        }
        Ok(self.screen.set_colours(operands)?)
    }

    pub(super) fn palette(&mut self, args: &Args) -> Flow<()> {
        match args.optional_integer(0) {
            Some(attribute) => self
                .screen
                .set_palette(attribute as i16, low_byte(args.integer(1)))?,
            None => self.screen.reset_palette(),
        }
        Ok(())
    }

    pub(super) fn palette_using(&mut self, first: &Place) -> Flow<()> {
        if first.indices.is_empty() {
            return Err(Code::SYNTAX
                .because("name the first element, as in P%(0)")
                .into());
        }
        let length = self.variables.arrays[first.slot].elements.len(first.kind);
        if length > 0 && first.kind != Kind::Integer {
            return Err(Code::TYPE_MISMATCH
                .because("the colours must be in an array of integers")
                .into());
        }
        let (count, start) = (
            self.screen.palette().len(),
            if length > 0 { self.offset(first)? } else { 0 },
        );
        let Some(colours) = self.variables.arrays[first.slot]
            .elements
            .integers
            .get(start..start + count)
        else {
            return illegal(format!(
                "the array must hold {count} colours from that element on"
            ));
        };
        for (attribute, &colour) in (0..).zip(colours) {
            self.screen
                .set_palette(attribute, low_byte(colour.into()))?;
        }
        Ok(())
    }

    pub(super) fn locate_cursor(&mut self, args: &Args) -> Flow<()> {
        if args.byte(2) > 1 || args.byte(3) > 31 || args.byte(4) > 31 {
            return illegal("the cursor is 0 or 1, and its scan lines are 0 to 31");
        }
        if args.has(4) && !args.has(3) {
            return illegal("the cursor's last scan line needs its first");
        }
        self.screen
            .locate(args.optional_byte(0), args.optional_byte(1))?;
        if let Some(visible) = args.optional_byte(2) {
            self.screen.cursor_wanted = visible == 1;
        }
        Ok(())
    }

    pub(super) fn width(&mut self, args: &Args) -> Flow<()> {
        let Some(device) = args.optional_string(0) else {
            if args
                .optional_byte(1)
                .is_some_and(|rows| usize::from(rows) != ROWS)
            {
                return illegal("the screen has 25 rows");
            }
            return self.screen_width(byte(args.integer(0))?);
        };
        match &device.to_ascii_uppercase()[..] {
            b"SCRN:" => self.screen_width(args.byte(1)),
            b"LPT1:" | b"LPT2:" | b"LPT3:" => self.printer_width(args.byte(1)),
            b"KYBD:" | b"COM1:" | b"COM2:" => Ok(()),
            _ => Err(Code::BAD_FILE_NAME
                .because("WIDTH takes a device such as \"SCRN:\" or \"LPT1:\"")
                .into()),
        }
    }

    fn screen_width(&mut self, width: u8) -> Flow<()> {
        Ok(self.screen.set_width(width)?)
    }

    pub(super) fn screen_function(&mut self, args: &Args) -> Flow<i32> {
        let (row, column) = (usize::from(args.byte(0)), usize::from(args.byte(1)));
        if row > ROWS || column > self.screen.width() || (row, column) == (0, 0) {
            return illegal(format!("row {row}, column {column} is not on the screen"));
        }
        let cell = self
            .screen
            .read_cell(row.saturating_sub(1), column.saturating_sub(1));
        Ok(if args.byte(2) == 0 {
            cell.byte
        } else {
            cell.attribute
        }
        .into())
    }
}
