//! The statements and functions that draw, and those that choose coordinates and colours.
//!
//! Operand 0 of a drawing statement is the test for a graphics mode; a point takes three more.

use super::Machine;
use super::args::Args;
use super::evaluate::narrow;
use super::signal::{Flow, illegal};
use super::tree::{Slot, Value};
use crate::language::error::Code;
use crate::language::value::{Kind, Single};
use crate::pc::graphics::{Arc, Blend, DrawCommand, Point, Rectangle, SOLID, Tile, Window};
use crate::pc::macro_language::Scanner;

impl Machine {
    fn pair(&mut self, args: &Args, index: usize) -> Flow<[f64; 2]> {
        let [x, y] = [index, index + 1].map(|index| args.number(index).to_single());
        Ok([self.settle(x)?.to_f64(), self.settle(y)?.to_f64()])
    }

    /// Makes the point at `index` the last point, unless it was left out.
    fn point(&mut self, args: &Args, index: usize) -> Flow<Point> {
        let pair = self.pair(args, index + 1)?;
        let coordinates = &mut self.screen.canvas_mut()?.coordinates;
        if args.has(index + 1) {
            coordinates.move_to(pair, args.has(index))?;
        }
        Ok(coordinates.last())
    }

    /// The colour at `index`, or else the foreground.
    fn colour(&mut self, args: &Args, index: usize) -> Flow<u8> {
        let colour = args.optional_byte(index).unwrap_or(self.screen.attribute);
        Ok(self.screen.canvas_mut()?.choose_colour(colour))
    }

    pub(super) fn pset(&mut self, args: &Args, erase: bool) -> Flow<()> {
        let point = self.point(args, 1)?;
        let default = if erase { 0 } else { self.screen.attribute };
        let canvas = self.screen.canvas_mut()?;
        let colour = canvas.choose_colour(args.optional_byte(4).unwrap_or(default));
        canvas.plot(point, colour);
        Ok(())
    }

    pub(super) fn line(&mut self, args: &Args) -> Flow<()> {
        let (from, to) = (self.point(args, 1)?, self.point(args, 4)?);
        let colour = self.colour(args, 7)?;
        let style = args.optional_integer(10).map_or(SOLID, |bits| bits as u16);
        let canvas = self.screen.canvas_mut()?;
        match (args.word(8), args.has(9)) {
            (None, _) => _ = canvas.line(from, to, colour, style),
            (Some("B"), false) => canvas.outline(from, to, colour, style),
            _ => canvas.fill(Rectangle::between(from, to), colour),
        }
        Ok(())
    }

    pub(super) fn circle(&mut self, args: &Args) -> Flow<()> {
        let (centre, colour) = (self.point(args, 1)?, self.colour(args, 5)?);
        let canvas = self.screen.canvas_mut()?;
        let radius = canvas.coordinates.length(args.single(4).to_f64())?;
        if radius < 0 {
            return illegal("the radius is negative");
        }
        let [start, end, aspect] =
            [6, 7, 8].map(|index| args.has(index).then(|| args.single(index).to_f64()));
        Ok(canvas.circle(centre, radius, colour, Arc { start, end, aspect })?)
    }

    pub(super) fn paint(&mut self, args: &Args) -> Flow<()> {
        let (start, colour) = (self.point(args, 1)?, self.colour(args, 4)?);
        if args.optional_number(6).is_some() {
            return illegal("the background of a tile is a string");
        }
        let canvas = self.screen.canvas_mut()?;
        let tile = match args.optional_string(4) {
            Some(pattern) => Tile::new(canvas.mode, pattern, args.optional_string(6))?,
            None => Tile::solid(colour),
        };
        let border = args.optional_byte(5).unwrap_or(colour);
        canvas.paint(start, &tile, border.min(canvas.mode.highest_colour()));
        Ok(())
    }

    pub(super) fn draw(&mut self, args: &Args) -> Flow<()> {
        self.screen.canvas_mut()?.lower_pen();
        let mut scanner = Scanner::new(args.string(1));
        while let Some(command) =
            DrawCommand::read(&mut scanner, self).map_err(|error| self.macro_signal(error))?
        {
            self.screen.canvas_mut()?.draw(command);
            match command {
                DrawCommand::Call => self.enter_string()?,
                DrawCommand::Paint { .. } => self.stay_responsive()?,
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn get_picture(&mut self, args: &Args) -> Flow<()> {
        let area = Rectangle::between(self.point(args, 1)?, self.point(args, 4)?);
        let (array, sprite) = (
            self.sprite_array(args, 7)?,
            self.screen.drawing()?.get(area)?,
        );
        let array = &mut self.variables.arrays[array];
        let (name, has, needs) = (&array.name, array.elements.size(array.kind), sprite.len());
        if needs > has {
            return illegal(format!(
                "the picture takes {needs} bytes, and {name}() has {has}"
            ));
        }
        array.elements.write_bytes(array.kind, 0, &sprite);
        Ok(())
    }

    pub(super) fn put_picture(&mut self, args: &Args) -> Flow<()> {
        let (corner, array) = (self.point(args, 1)?, self.sprite_array(args, 4)?);
        let blend = match args.word(5) {
            Some("PSET") => Blend::Set,
            Some("PRESET") => Blend::Invert,
            Some("AND") => Blend::And,
            Some("OR") => Blend::Or,
            _ => Blend::Xor,
        };
        let array = &self.variables.arrays[array];
        let sprite = array.elements.bytes(array.kind);
        Ok(self.screen.canvas_mut()?.put(corner, sprite, blend)?)
    }

    fn sprite_array(&self, args: &Args, index: usize) -> Flow<Slot> {
        let slot = args.array(index)?;
        let array = &self.variables.arrays[slot];
        if array.lengths.is_empty() {
            return illegal(format!("{}() needs a DIM first", array.name));
        }
        if array.kind == Kind::String {
            return Err(Code::TYPE_MISMATCH
                .because("a picture needs an array of numbers")
                .into());
        }
        Ok(slot)
    }

    pub(super) fn view(&mut self, args: &Args) -> Flow<()> {
        let canvas = self.screen.canvas_mut()?;
        if !args.has(2) {
            canvas.reset_view();
            return Ok(());
        }
        let corner = |index| Point::new(args.integer(index), args.integer(index + 1));
        let area = Rectangle::between(corner(2), corner(4));
        let [fill, border] =
            [6, 7].map(|index| Some(canvas.choose_colour(args.optional_byte(index)?)));
        Ok(canvas.set_view(area, args.has(1), fill, border)?)
    }

    pub(super) fn window(&mut self, args: &Args) -> Flow<()> {
        let (one, other) = (self.pair(args, 2)?, self.pair(args, 4)?);
        let window = args.has(2).then(|| Window::new(one, other, args.has(1)));
        self.screen
            .canvas_mut()?
            .coordinates
            .set_window(window.transpose()?);
        Ok(())
    }

    /// POINT(x, y) is a colour, and POINT(n) a coordinate of the last point.
    pub(super) fn point_function(&mut self, args: &Args) -> Flow<Value> {
        if args.has(2) {
            let (pair, canvas) = (self.pair(args, 1)?, self.screen.drawing()?);
            let colour = canvas.pixel(canvas.coordinates.point(pair)?);
            return Ok(colour.map_or(-1, i32::from).into());
        }
        let coordinates = self.screen.canvas().map(|canvas| &canvas.coordinates);
        Ok(match (narrow(args.integer(0))? as usize, coordinates) {
            (4.., _) => return illegal("POINT takes 0 to 3, or two coordinates"),
            (_, None) => 0.into(),
            (axis @ (0 | 1), Some(coordinates)) => coordinates.last_physical(axis).into(),
            (n, Some(coordinates)) => Single::from_f64(coordinates.last_logical(n - 2)).into(),
        })
    }

    pub(super) fn pmap(&mut self, args: &Args) -> Flow<Value> {
        let value = self.settle(args.number(0).to_single())?.to_f64();
        let coordinates = self.screen.canvas().map(|canvas| &canvas.coordinates);
        Ok(match (args.integer(1) as usize, coordinates) {
            (4.., _) => return illegal("the second operand of PMAP is 0 to 3"),
            (0 | 1, None) => 0.into(),
            (axis @ (0 | 1), Some(coordinates)) => coordinates.physical(axis, value)?.into(),
            (n, _) => {
                let physical = narrow(args.integer(0))?.into();
                Single::from_f64(coordinates.map_or(0.0, |it| it.logical(n - 2, physical))).into()
            }
        })
    }
}
