//! Where a run has stopped, and changing the program under it so that CONT can still go on.
//!
//! What the run knows by position is set aside at the change, and carried over when the program is
//! next laid out. If that fails it stays aside, since a later change may make it fit again.

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use super::Machine;
use super::ending::Ending;
use super::eval::control::Frame;
use super::positions::{PlacedLine, Position, Positions};
use super::signal::Raised;
use super::statements::data::Cursor;
use crate::language::error::{Code, Result, fail};
use crate::language::program::Program;
use crate::language::syntax::{Definition, StatementKind as S, upper_case};

/// Where CONT goes on.
#[derive(Default)]
pub enum Stop {
    #[default]
    None,
    At(Position),
    /// By a watcher. The program may be changed without losing the run.
    Halted(Position, Option<Origin>),
    /// With the reason why it could not be carried over, once that has been tried.
    Aside(Rc<Aside>, String),
}

impl Stop {
    pub fn position(&self) -> Result<Position> {
        match self {
            Stop::None => Err(Code::CANT_CONTINUE.into()),
            Stop::At(position) | Stop::Halted(position, _) => Ok(*position),
            Stop::Aside(_, cause) => fail!(CANT_CONTINUE, "{cause}; UNDO takes the change back"),
        }
    }
}

pub struct Aside {
    positions: Rc<Positions>,
    places: Places,
}

/// The run as it was halted, before any change. A line that is deleted and comes back is found by this.
pub struct Origin {
    aside: Rc<Aside>,
    /// Where DATA was left after the last change. A direct READ or RESTORE outdates the origin.
    data: Cursor,
}

/// All that a run knows by position.
struct Places {
    stop: Stop,
    stack: Vec<Frame>,
    data: Cursor,
    handling: Option<(Raised, Position)>,
}

impl Machine {
    /// Sets where CONT goes on. Stopping a direct statement leaves that as it was.
    pub(super) fn stop_at(&mut self, position: Position) {
        if self.position < self.positions.program_end() {
            self.stop = Stop::At(position);
        }
    }

    /// Before the statement in progress, which may be one that has just failed.
    pub fn halt(&mut self) -> Ending {
        let position = self.position.min(self.positions.program_end());
        self.stop = Stop::Halted(position, None);
        let number = self.positions.line(position).number;
        self.current_line = number.unwrap_or(self.current_line);
        Ending::Halted
    }

    pub(super) fn forget_stop(&mut self) {
        self.stop = Stop::None;
    }

    pub fn is_halted(&self) -> bool {
        match &self.stop {
            Stop::Aside(aside, _) => matches!(aside.places.stop, Stop::Halted(..)),
            stop => matches!(stop, Stop::Halted(..)),
        }
    }

    /// Like [`Self::edit`], but a run that a watcher has halted is kept.
    pub fn mend<T>(&mut self, change: impl FnOnce(&mut Program) -> T) -> T {
        if self.is_halted() {
            self.carry(change)
        } else {
            self.edit(change)
        }
    }

    /// As in the original, RENUM keeps any run. One that is aside would be known by its old numbers.
    pub(super) fn renumber(&mut self, renumbered: Program) {
        if matches!(self.stop, Stop::Aside(..)) {
            self.forget_stop();
        }
        self.carry(|program| *program = renumbered);
        self.catch_up();
    }

    /// Leaves the stopped run as the next direct statement would find it.
    pub fn catch_up(&mut self) {
        match self.stop {
            Stop::Aside(..) => self.start_direct(b""),
            _ => self.leave_direct_line(),
        }
    }

    fn carry<T>(&mut self, change: impl FnOnce(&mut Program) -> T) -> T {
        if !matches!(self.stop, Stop::Aside(..)) {
            self.leave_direct_line();
            let places = Places {
                stop: mem::take(&mut self.stop),
                stack: mem::take(&mut self.stack),
                data: mem::take(&mut self.data),
                handling: self.errors.handling.take(),
            };
            let positions = Rc::clone(&self.positions);
            self.stop = Stop::Aside(Rc::new(Aside { positions, places }), String::new());
        }
        change(&mut self.program)
    }

    pub(super) fn carry_over(&mut self) {
        let Stop::Aside(aside, cause) = &mut self.stop else {
            return;
        };
        let (latest, new) = (Rc::clone(aside), &*self.positions);
        let numbers = latest.positions.program().renumbering_to(&new.program());
        let change = Change {
            old: &latest.positions,
            new,
            numbers: &numbers.unwrap_or_default(),
        };
        let is_renumbering = !change.numbers.is_empty();
        let origin = match &latest.places.stop {
            Stop::Halted(_, Some(origin))
                if origin.data == latest.places.data && !is_renumbering =>
            {
                &origin.aside
            }
            _ => &latest,
        };
        let from = |source: &Rc<Aside>| {
            let old = &source.positions;
            let places = Change { old, ..change }.places(&source.places)?;
            Ok((Rc::clone(source), places))
        };
        let (aside, mut places) = match from(origin).or_else(|_: String| from(&latest)) {
            Ok(carried) => carried,
            Err(why) => return *cause = why,
        };
        if let Stop::Halted(_, origin) = &mut places.stop {
            let data = places.data;
            *origin = (!is_renumbering).then_some(Origin { aside, data });
        }
        (self.stop, self.stack, self.data) = (places.stop, places.stack, places.data);
        self.errors.handling = places.handling;
        let handlers = self.events.handlers_mut().chain(&mut self.errors.handler);
        for line in handlers.chain([&mut self.current_line]) {
            *line = change.number(*line);
        }
        self.functions
            .redefine(|definition, line| change.definition(definition, line));
    }
}

struct Change<'a> {
    old: &'a Positions,
    new: &'a Positions,
    /// Empty unless the lines have only been renumbered.
    numbers: &'a BTreeMap<u16, u16>,
}

/// The error is the reason that CONT gives.
type Carried<T> = std::result::Result<T, String>;

impl Change<'_> {
    fn number(&self, old: u16) -> u16 {
        self.numbers.get(&old).copied().unwrap_or(old)
    }

    fn line_of(&self, old: Position) -> u16 {
        self.number(self.old.line(old).number.unwrap_or_default())
    }

    fn places(&self, old: &Places) -> Carried<Places> {
        let stop = match old.stop {
            Stop::At(position) => Stop::At(self.gap(position, "the stop")?),
            Stop::Halted(position, _) => Stop::Halted(self.gap(position, "the stop")?, None),
            Stop::None | Stop::Aside(..) => Stop::None,
        };
        let stack = old.stack.iter().map(|&frame| self.frame(frame));
        let handling = old.handling.as_ref().map(|(raised, position)| {
            let position = self.opener(*position, "statement that RESUME goes back to")?;
            Carried::Ok((Raised::from(raised.error.clone()), position))
        });
        Ok(Places {
            stop,
            stack: stack.collect::<Carried<_>>()?,
            data: self.data(old.data)?,
            handling: handling.transpose()?,
        })
    }

    fn frame(&self, frame: Frame) -> Carried<Frame> {
        let ends = |old: Position, what: &str| {
            let (start, line) = (self.opener(old, what)?, self.line_of(old));
            let end = self.new.loop_end(start);
            let end = end.ok_or(format!("the {what} of line {line} has lost its end"))?;
            Carried::Ok((start, end))
        };
        Ok(match frame {
            Frame::For { body, counter, .. } => {
                let (start, end) = ends(body - 1, "open FOR")?;
                let body = start + 1;
                Frame::For { end, body, counter }
            }
            Frame::While { start, .. } => {
                let (start, end) = ends(start, "open WHILE")?;
                Frame::While { end, start }
            }
            Frame::Gosub { back, event } => {
                let back = match event {
                    _ if back > self.old.program_end() => self.new.direct_end(),
                    Some(_) => self.gap(back, "the trap's way back")?,
                    None => self.new.after(self.opener(back - 1, "open GOSUB")?),
                };
                Frame::Gosub { back, event }
            }
        })
    }

    fn data(&self, Cursor { position, item }: Cursor) -> Carried<Cursor> {
        Ok(match self.statement(position) {
            _ if (position, item) == (0, 0) => Cursor::default(),
            Some(position) => Cursor { position, item },
            None => Cursor {
                position: self.gap(position, "the next item of DATA")?,
                item: 0,
            },
        })
    }

    fn definition(&self, old: &Definition, line: u16) -> Option<(Rc<Definition>, u16)> {
        let number = self.number(line);
        let statements = &self.new.numbered(number)?.line.parsed().statements;
        statements.iter().find_map(|each| match &each.kind {
            S::DefFn(new)
                if (&new.name.text, new.name.sigil) == (&old.name.text, old.name.sigil) =>
            {
                Some((Rc::clone(new), number))
            }
            _ => None,
        })
    }

    /// A statement that has begun something, and must still be there for it to end.
    fn opener(&self, old: Position, what: &str) -> Carried<Position> {
        let line = self.line_of(old);
        let fits = |&new: &Position| match (self.old.kind(old), self.new.kind(new)) {
            (Some(S::For(old)), Some(S::For(new))) => old.counter.text == new.counter.text,
            (Some(S::For(_)), _) => false,
            _ => true,
        };
        let new = self.statement(old).filter(fits);
        new.ok_or(format!("the {what} is gone from line {line}"))
    }

    /// What a statement has become: by what is unchanged before or after it, by its place, or by its text.
    fn statement(&self, old: Position) -> Option<Position> {
        let (was, is) = (self.old.line(old), self.new.numbered(self.line_of(old))?);
        let (index, before, after) = (old - was.start, texts(was), texts(is));
        let (text, rest) = (before.get(index)?, &before[index..]);
        let index = if after.starts_with(&before[..=index]) {
            index
        } else if after.ends_with(rest) {
            after.len() - rest.len()
        } else {
            let mut alike = (0..after.len()).filter(|&other| after[other] == *text);
            match (alike.next(), alike.next()) {
                (Some(only), None) => only,
                _ => (before.len() == after.len()).then_some(index)?,
            }
        };
        Some(is.start + index)
    }

    /// What the place before a statement has become. Whatever is new there has yet to run.
    fn gap(&self, old: Position, what: &str) -> Carried<Position> {
        if old >= self.old.program_end() {
            return Ok(self.new.program_end());
        }
        let (was, line) = (self.old.line(old), self.line_of(old));
        let done = &texts(was)[..old - was.start];
        match self.new.numbered(line) {
            None => Ok(self.new.start_from(line)),
            Some(is) if texts(is).starts_with(done) => Ok(is.start + done.len()),
            Some(_) => self.statement(old).ok_or(format!(
                "line {line} has changed both before and after {what}, so that its place is lost"
            )),
        }
    }
}

/// The statements of a line, without regard to blanks and case.
fn texts(placed: &PlacedLine) -> Vec<Vec<u8>> {
    let statements = placed.line.parsed().statements.iter();
    let texts = statements.map(|each| upper_case(&placed.line.text()[each.span.range()]));
    texts
        .map(|text| text.into_iter().filter(|&byte| byte != b' ').collect())
        .collect()
}
