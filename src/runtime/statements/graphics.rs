//! The statements and functions that draw, and those that choose coordinates and colours.

use super::prelude::*;
use crate::pc::graphics::{self, Arc, Canvas, DrawCommand, Rectangle, SOLID, Tile, Window};
use crate::pc::macro_language::Scanner;
use crate::runtime::{Cue, Speed};

fn coordinates((x, y): Pair) -> [f64; 2] {
    [x.to_f64(), y.to_f64()]
}

impl Machine {
    /// Makes it the last point, unless it was left out.
    fn move_to(&mut self, point: impl Into<Option<Point>>) -> Flow<graphics::Point> {
        let canvas = self.screen.canvas_mut()?;
        if let Some((is_relative, pair)) = point.into() {
            canvas.coordinates.move_to(coordinates(pair), is_relative)?;
        }
        Ok(canvas.coordinates.last())
    }

    /// That colour, or else the foreground.
    fn colour(&mut self, colour: Option<u8>) -> Flow<u8> {
        let colour = colour.unwrap_or(self.screen.attribute);
        Ok(self.screen.canvas_mut()?.choose_colour(colour))
    }

    pub(super) fn plot(&mut self, ink: Ink, point: Point, colour: Option<u8>) -> Flow<()> {
        let point = self.move_to(point)?;
        let colour = self.colour(colour.or((ink == Ink::Background).then_some(0)))?;
        self.screen.canvas_mut()?.plot(point, colour);
        Ok(())
    }

    pub(super) fn line(
        &mut self,
        from: Option<Point>,
        to: Point,
        colour: Option<u8>,
        shape: Option<Shape>,
        filled: bool,
        style: Option<i32>,
    ) -> Flow<()> {
        let (from, to, colour) = (self.move_to(from)?, self.move_to(to)?, self.colour(colour)?);
        let style = style.map_or(SOLID, |bits| bits as u16);
        let canvas = self.screen.canvas_mut()?;
        match shape {
            None => _ = canvas.line(from, to, colour, style),
            Some(Shape::Outline) if !filled => canvas.outline(from, to, colour, style),
            Some(_) => canvas.fill(Rectangle::between(from, to), colour),
        }
        Ok(())
    }

    pub(super) fn circle(
        &mut self,
        centre: Point,
        radius: Single,
        colour: Option<u8>,
        start: Option<Single>,
        end: Option<Single>,
        aspect: Option<Single>,
    ) -> Flow<()> {
        let (centre, colour) = (self.move_to(centre)?, self.colour(colour)?);
        let canvas = self.screen.canvas_mut()?;
        let radius = canvas.coordinates.length(radius.to_f64())?;
        if radius < 0 {
            return illegal("the radius is negative");
        }
        let [start, end, aspect] = [start, end, aspect].map(|value| value.map(Single::to_f64));
        Ok(canvas.circle(centre, radius, colour, Arc { start, end, aspect })?)
    }

    pub(super) fn paint(
        &mut self,
        start: Point,
        paint: Option<Value>,
        border: Option<u8>,
        background: Option<Value>,
    ) -> Flow<()> {
        let start = self.move_to(start)?;
        let colour = self.colour(match paint {
            Some(Value::Number(colour)) => Some(colour.round() as u8),
            _ => None,
        })?;
        let background = match &background {
            Some(Value::Number(_)) => return illegal("the background of a tile is a string"),
            Some(Value::String(background)) => Some(&background[..]),
            None => None,
        };
        let canvas = self.screen.canvas_mut()?;
        let tile = match paint {
            Some(Value::String(pattern)) => Tile::new(canvas.mode, &pattern, background)?,
            _ => Tile::solid(colour),
        };
        let border = border.unwrap_or(colour).min(canvas.mode.highest_colour());
        canvas.paint(start, &tile, border);
        Ok(())
    }

    pub(super) fn draw(&mut self, commands: Bytes) -> Flow<()> {
        self.screen.canvas_mut()?.lower_pen();
        let mut scanner = Scanner::new(&commands);
        while let Some(command) =
            DrawCommand::read(&mut scanner, self).map_err(|error| self.macro_signal(error))?
        {
            self.screen.canvas_mut()?.draw(command);
            match command {
                DrawCommand::Call => self.enter_string()?,
                DrawCommand::Paint { .. } => self.attend()?,
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn get_picture(&mut self, one: Point, other: Point, array: Slot) -> Flow<()> {
        let area = Rectangle::between(self.move_to(one)?, self.move_to(other)?);
        self.require_sprite_array(array)?;
        let sprite = self.screen.drawing()?.get(area)?;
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

    pub(super) fn put_picture(
        &mut self,
        corner: Point,
        array: Slot,
        blend: Option<Blend>,
    ) -> Flow<()> {
        let corner = self.move_to(corner)?;
        self.require_sprite_array(array)?;
        if self.settings.speed == Speed::Auto && self.pace.last_put.replace(corner) == Some(corner)
        {
            self.give_cue(Cue::Redraw);
        }
        let blend = blend.unwrap_or(Blend::Xor);
        let array = &self.variables.arrays[array];
        let sprite = array.elements.bytes(array.kind);
        Ok(self.screen.canvas_mut()?.put(corner, sprite, blend)?)
    }

    fn require_sprite_array(&self, slot: Slot) -> Flow<()> {
        match &self.variables.arrays[slot] {
            array if array.lengths.is_empty() => {
                illegal(format!("{}() needs a DIM first", array.name))
            }
            array if array.kind == Kind::String => {
                fail!(TYPE_MISMATCH, "a picture needs an array of numbers")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn reset_view(&mut self) -> Flow<()> {
        Ok(self.screen.canvas_mut().map(Canvas::reset_view)?)
    }

    pub(super) fn view(
        &mut self,
        absolute: bool,
        one: (i32, i32),
        other: (i32, i32),
        fill: Option<u8>,
        border: Option<u8>,
    ) -> Flow<()> {
        let canvas = self.screen.canvas_mut()?;
        let [one, other] = [one, other].map(|(x, y)| graphics::Point::new(x, y));
        let [fill, border] = [fill, border].map(|colour| Some(canvas.choose_colour(colour?)));
        Ok(canvas.set_view(Rectangle::between(one, other), absolute, fill, border)?)
    }

    pub(super) fn reset_window(&mut self) -> Flow<()> {
        self.screen.canvas_mut()?.coordinates.set_window(None);
        Ok(())
    }

    pub(super) fn window(&mut self, downward: bool, one: Pair, other: Pair) -> Flow<()> {
        let window = Window::new(coordinates(one), coordinates(other), downward)?;
        let canvas = self.screen.canvas_mut()?;
        canvas.coordinates.set_window(Some(window));
        Ok(())
    }

    /// POINT(x, y).
    pub(super) fn pixel(&mut self, x: Single, y: Single) -> Flow<Single> {
        let canvas = self.screen.drawing()?;
        let colour = canvas.pixel(canvas.coordinates.point(coordinates((x, y)))?);
        Ok(Single::from_i32(colour.map_or(-1, i32::from)))
    }

    /// POINT(n).
    pub(super) fn last_point(&mut self, axis: Number) -> Flow<Single> {
        let coordinates = self.screen.canvas().map(|canvas| &canvas.coordinates);
        Ok(Single::from_f64(
            match (narrow(axis.round())? as usize, coordinates) {
                (4.., _) => return illegal("POINT takes 0 to 3, or two coordinates"),
                (_, None) => 0.0,
                (axis @ (0 | 1), Some(coordinates)) => coordinates.last_physical(axis).into(),
                (axis, Some(coordinates)) => coordinates.last_logical(axis - 2),
            },
        ))
    }

    pub(super) fn pmap(&mut self, value: Number, mapping: i32) -> Flow<Single> {
        let logical = self.settle(value.to_single())?.to_f64();
        let coordinates = self.screen.canvas().map(|canvas| &canvas.coordinates);
        Ok(Single::from_f64(match (mapping as usize, coordinates) {
            (4.., _) => return illegal("the second operand of PMAP is 0 to 3"),
            (0 | 1, None) => 0.0,
            (axis @ (0 | 1), Some(coordinates)) => coordinates.physical(axis, logical)?.into(),
            (axis, _) => {
                let physical = narrow(value.round())?.into();
                coordinates.map_or(0.0, |it| it.logical(axis - 2, physical))
            }
        }))
    }
}
