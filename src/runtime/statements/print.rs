//! PRINT, LPRINT and WRITE: zones, tabs and line breaks, alike for every channel.

use std::io::Write;

use super::files::{Channel, NO_WIDTH};
use super::prelude::*;
use crate::language::syntax::{PrintItem, Sink, Want};
use crate::language::value::Using;
use crate::pc::screen::ROWS;
use crate::runtime::eval::tree::{IntExpr, Node};

const ZONE: usize = 14;

impl Machine {
    pub(in crate::runtime) fn print(
        &mut self,
        sink: &Sink<IntExpr>,
        items: &[PrintItem<Node>],
    ) -> Flow<()> {
        let channel = match sink {
            Sink::Screen => Channel::Screen,
            Sink::Printer => Channel::Printer,
            Sink::File(number) => {
                let number = byte(self.number(number)?)?;
                self.files.for_writing(number)?
            }
        };
        for item in items {
            match item {
                PrintItem::Value(node) => self.print_value(channel, node)?,
                PrintItem::Written(node, comma) => self.write_value(channel, node, *comma)?,
                PrintItem::Using(format, values) => self.print_using(channel, format, values)?,
                PrintItem::Tab(column) => self.tab(channel, column)?,
                PrintItem::Spaces(count) => {
                    let count = self.count(count)? % self.measure(channel).0.max(1);
                    self.pad(channel, count)?;
                }
                PrintItem::NextZone => self.next_zone(channel)?,
                PrintItem::NewLine => {
                    if let (Channel::File(number), [PrintItem::Written(..), ..]) = (channel, items)
                    {
                        self.pad(channel, self.files.padding(number))?;
                    }
                    self.end_line(channel)?
                }
            }
        }
        match std::mem::take(&mut self.screen.beeps) {
            0 => Ok(()),
            beeps => self.beep_times(beeps),
        }
    }

    fn print_value(&mut self, channel: Channel, node: &Node) -> Flow<()> {
        if let Node::String(string) = node {
            self.push_string(string)?;
        } else if let Value::Number(number) = self.value(node)? {
            // Writing to memory cannot fail.
            let _ = write!(self.scratch, "{number} ");
        }
        let mut text = std::mem::take(&mut self.scratch);
        let printed = self
            .make_room(channel, &text)
            .and_then(|()| self.emit(channel, &text));
        text.clear();
        self.scratch = text;
        printed
    }

    /// An item that does not fit in the rest of the line starts a new one.
    fn make_room(&mut self, channel: Channel, text: &[u8]) -> Flow<()> {
        let (width, column) = self.measure(channel);
        if width == NO_WIDTH || column == 0 || column + text.len() <= width {
            return Ok(());
        }
        let length = text.iter().filter(|&&byte| byte >= b' ').count();
        let breaks_itself = text.iter().any(|byte| b"\r\n".contains(byte));
        let on_bottom_row = channel == Channel::Screen && self.screen.cursor().0 == ROWS - 1;
        if column + length > width && !breaks_itself && !on_bottom_row {
            self.emit(channel, b"\r\n")?;
        }
        Ok(())
    }

    fn write_value(&mut self, channel: Channel, node: &Node, comma: bool) -> Flow<()> {
        let mut text = match self.value(node)? {
            Value::Number(number) => number.to_string().trim_start().into(),
            Value::String(text) => [b"\"", &text[..], b"\""].concat(),
        };
        text.extend(comma.then_some(b','));
        self.emit(channel, &text)
    }

    fn print_using(&mut self, channel: Channel, format: &Node, values: &[Node]) -> Flow<()> {
        let Value::String(format) = self.value(format)? else {
            return Ok(());
        };
        let mut using = Using::new(&format)?;
        let mut text = Vec::new();
        for node in values {
            let filled = match self.value(node)? {
                Value::Number(number) => using.number(number, &mut text),
                Value::String(string) => using.string(&string, &mut text),
            };
            self.emit(channel, &text)?;
            text.clear();
            filled?;
        }
        using.finish(&mut text);
        self.emit(channel, &text)
    }

    /// The operand of TAB or SPC. A negative one counts as zero.
    fn count(&mut self, node: &Node) -> Flow<usize> {
        let count = self.whole(Want::Address, node)? as i16;
        Ok(count.max(0) as usize)
    }

    fn tab(&mut self, channel: Channel, node: &Node) -> Flow<()> {
        let target = self.count(node)?.saturating_sub(1);
        let (width, column) = self.measure(channel);
        let target = if width == NO_WIDTH {
            target
        } else {
            target % width.max(1)
        };
        if target < column {
            self.emit(channel, b"\r\n")?;
            return self.pad(channel, target);
        }
        self.pad(channel, target - column)
    }

    fn next_zone(&mut self, channel: Channel) -> Flow<()> {
        let (width, column) = self.measure(channel);
        if width != NO_WIDTH && width >= ZONE && column / ZONE + 1 >= width / ZONE {
            return self.emit(channel, b"\r\n");
        }
        self.pad(channel, ZONE - column % ZONE)
    }

    fn pad(&mut self, channel: Channel, count: usize) -> Flow<()> {
        const BLANKS: &[u8] = &[b' '; 64];
        for done in (0..count).step_by(BLANKS.len()) {
            self.emit(channel, &BLANKS[..BLANKS.len().min(count - done)])?;
        }
        Ok(())
    }

    fn end_line(&mut self, channel: Channel) -> Flow<()> {
        // A full row has wrapped in the original already, so an empty one follows.
        if channel == Channel::Screen && self.screen.column() == self.screen.width() {
            self.screen.new_line();
        }
        self.emit(channel, b"\r\n")
    }
}
