//! Resolves a statement to its step.

use std::cell::Cell;
use std::rc::Rc;

use super::Resolver;
use crate::language::error::Code;
use crate::language::syntax::{
    Arg, Expr, ForLoop, LineRef, Name, PrintItem, Sink, Statement, StatementKind, Variable, Verb,
    Want,
};
use crate::language::value::{Kind, Single};
use crate::runtime::eval::tree::{IntExpr, Loop, LoopRange, SingleExpr, Step, Switch};
use crate::runtime::pace::SLOW;
use crate::runtime::positions::Position;
use crate::runtime::progress::Awaited;
use crate::runtime::signal::{Flow, Raised, illegal};
use crate::runtime::{Cue, Machine, Speed};

/// An unoptimised build nests the calls of steps that fall through, so no more than this many do.
const LONGEST_FALL: usize = 64;

fn step(work: impl Fn(&mut Machine) -> Flow<Position> + 'static) -> Step {
    Box::new(move |machine, _| work(machine))
}

/// The step of a statement that may be slow, or may jump by setting `next`.
fn command_step(work: impl Fn(&mut Machine) -> Flow<()> + 'static) -> Step {
    step(move |machine| {
        machine.next = machine.position + 1;
        machine.fuel = machine.fuel.saturating_sub(SLOW).max(1);
        work(machine)?;
        Ok(machine.next)
    })
}

fn jump(target: Position) -> Step {
    step(move |_| Ok(target))
}

impl Resolver<'_> {
    pub fn statement(&mut self, position: Position) -> Step {
        let Some(statement) = self.positions.statement(position) else {
            return step(|machine| Err(machine.run_out()));
        };
        let resolved = self.try_statement(statement, position);
        let resolved = resolved.unwrap_or_else(|raised| step(move |_| Err(raised.clone().into())));
        if !self.positions.may_read_keys(position) {
            return match (position + 1) % LONGEST_FALL {
                0 => step(move |machine| resolved(machine, &[])),
                _ => resolved,
            };
        }
        // It is begun again once its key has come, and must then draw the same numbers.
        step(move |machine| {
            let (rnd, result) = (machine.rnd.clone(), resolved(machine, &[]));
            if let Some(Awaited::Key) = machine.progress.waits_for {
                machine.rnd = rnd;
            }
            result
        })
    }

    /// Fails if the statement is certain to.
    fn try_statement(&mut self, statement: &Statement, position: Position) -> Result<Step, Raised> {
        let (positions, next) = (self.positions, position + 1);
        let line = positions.line(position);
        Ok(match &statement.kind {
            StatementKind::Remark | StatementKind::Data(_) | StatementKind::Common(..) => {
                jump(next)
            }
            StatementKind::Let(variable, value) => self.assignment(variable, value, next),
            StatementKind::Print(sink, items) => self.print(sink, items),
            StatementKind::If {
                condition,
                otherwise,
            } => self
                .condition(condition)
                .tested(self.branch(next), line.start + otherwise),
            StatementKind::Else => jump(line.start + line.line.parsed().statements.len()),
            StatementKind::Goto(target) => jump(self.target(*target)?),
            StatementKind::Gosub(target) => {
                let (target, back) = (self.target(*target)?, positions.after(position));
                step(move |machine| machine.gosub(target, back, None))
            }
            StatementKind::On {
                selector,
                gosub,
                targets,
            } => {
                let blank = Code::SYNTAX.because("this choice has no line number");
                let blank = Raised::at(statement.span, blank);
                let targets = targets
                    .iter()
                    .map(|target| self.target(target.ok_or(blank.clone())?));
                let switch = Switch {
                    targets: targets.collect(),
                    selector: self.int(selector),
                    back: gosub.then(|| positions.after(position)),
                };
                step(move |machine| machine.on(&switch, position))
            }
            StatementKind::For(for_loop) => self.for_loop(position, for_loop)?,
            StatementKind::Next(name)
                if self.settings.speed == Speed::Auto && positions.ends_empty_loop(position) =>
            {
                let round = self.next(name.as_ref(), position);
                step(move |machine| {
                    machine.give_cue(Cue::Delay);
                    round(machine, &[])
                })
            }
            StatementKind::Next(name) => self.next(name.as_ref(), position),
            StatementKind::While(condition) => {
                let unclosed = || Raised::at(statement.span, Code::WHILE_WITHOUT_WEND.into());
                let wend = positions.loop_end(position).ok_or_else(unclosed)?;
                let condition = self.condition(condition);
                step(move |machine| machine.while_loop(&condition, position, wend))
            }
            StatementKind::Wend => step(move |machine| machine.wend(position)),
            StatementKind::DefFn(definition) => {
                let number = line
                    .number
                    .ok_or_else(|| Raised::at(statement.span, Code::ILLEGAL_DIRECT.into()))?;
                let (name, definition) = (&definition.name, Rc::clone(definition));
                let slot = self.functions.slot(&name.text, self.kinds.of(name));
                step(move |machine| {
                    machine.functions.define(slot, &definition, number);
                    Ok(next)
                })
            }
            &StatementKind::DefType { kind, first, last } => step(move |machine| {
                machine.def_type(kind, first, last);
                Ok(next)
            }),
            StatementKind::Command(verb, args) => self.command(*verb, args, next),
            // The Tandy's BASIC has another error for a SCREEN with nothing after it.
            StatementKind::Broken(_)
                if self.settings.model.has_tandy_basic
                    && line.line.text()[statement.span.range()].eq_ignore_ascii_case(b"SCREEN") =>
            {
                step(|_| illegal("SCREEN needs an operand"))
            }
            StatementKind::Broken(broken) => step(self.broken(broken)),
        })
    }

    /// Those that inner loops use go straight to their handlers.
    fn command(&mut self, verb: Verb, args: &[Arg], next: Position) -> Step {
        match (verb, args) {
            (Verb::Return, []) => step(Machine::return_from_gosub),
            (Verb::Read, [Arg::Variable(_, variable)]) => {
                let place = self.target_place(variable);
                step(move |machine| machine.read(&place).map(|()| next))
            }
            (Verb::Swap, [Arg::Variable(_, first), Arg::Variable(_, second)]) => {
                let places = [self.target_place(first), self.place(second)];
                // Even the SWAP that fails for it sets the variable.
                let second = places[1]
                    .plain()
                    .filter(|_| places[0].kind == places[1].kind);
                let is_unset =
                    Cell::new(second.is_some_and(|it| self.variables.created.insert(it)));
                step(move |machine| machine.swap(&places, is_unset.take()).map(|()| next))
            }
            _ => {
                let (handler, operands) = (Machine::statement_handler(verb), self.operands(args));
                command_step(move |machine| handler(machine, &operands))
            }
        }
    }

    fn next(&mut self, counter: Option<&Name>, position: Position) -> Step {
        let Some(place) = counter.map(|name| self.scalar(name)) else {
            return step(move |machine| machine.next_round(None, position));
        };
        // Spelt out for each kind, so that each step has the code of that kind alone.
        match (place.kind, place.slot) {
            (Kind::Integer, slot) => {
                step(move |machine| machine.next_round(Some((Kind::Integer, slot)), position))
            }
            (Kind::Single, slot) => {
                step(move |machine| machine.next_round(Some((Kind::Single, slot)), position))
            }
            _ => step(|_| Err(Code::NEXT_WITHOUT_FOR.into())),
        }
    }

    fn target(&self, line: LineRef) -> Result<Position, Raised> {
        self.positions
            .find(line.number)
            .map_err(|error| Raised::at(line.span, error))
    }

    /// `THEN 100` goes straight to line 100, not by way of a jump of its own.
    fn branch(&self, position: Position) -> Position {
        match self.positions.kind(position) {
            Some(StatementKind::Goto(line)) if !self.positions.is_head(position) => {
                self.target(*line).unwrap_or(position)
            }
            _ => position,
        }
    }

    fn assignment(&mut self, variable: &Variable, value: &Expr, next: Position) -> Step {
        let place = self.target_place(variable);
        match place.kind {
            Kind::Integer => self.int(value).stored_in(place),
            Kind::Single => self.single(value).stored_in(place),
            Kind::Double => self.double(value).stored_in(place),
            Kind::String => {
                let value = self.string(value);
                step(move |machine| machine.let_string(&place, &value).map(|()| next))
            }
        }
    }

    fn print(&mut self, sink: &Sink, items: &[PrintItem]) -> Step {
        let sink = match sink {
            Sink::Screen => Sink::Screen,
            Sink::Printer => Sink::Printer,
            Sink::File(number) => Sink::File(self.int(number)),
        };
        let items = items.iter().map(|item| match item {
            PrintItem::Value(value) => PrintItem::Value(self.node(value)),
            PrintItem::Written(value, comma) => PrintItem::Written(self.node(value), *comma),
            PrintItem::Using(format, values) => PrintItem::Using(
                self.wanted(Want::String, format),
                values.iter().map(|value| self.node(value)).collect(),
            ),
            PrintItem::Tab(column) => PrintItem::Tab(self.wanted(Want::Address, column)),
            PrintItem::Spaces(count) => PrintItem::Spaces(self.wanted(Want::Address, count)),
            PrintItem::NextZone => PrintItem::NextZone,
            PrintItem::NewLine => PrintItem::NewLine,
        });
        let items: Vec<_> = items.collect();
        command_step(move |machine| machine.print(&sink, &items))
    }

    fn for_loop(&mut self, position: Position, for_loop: &ForLoop) -> Result<Step, Raised> {
        let (counter, start, limit) = (&for_loop.counter, &for_loop.start, &for_loop.limit);
        let stride = for_loop.step.as_ref();
        let place = self.scalar(counter);
        self.variables.created.extend(place.plain());
        let range = match place.kind {
            Kind::Integer => {
                let step = stride.map_or(IntExpr::Constant(1), |step| self.int(step));
                LoopRange::Integer([self.int(start), self.int(limit), step])
            }
            Kind::Single => {
                let step =
                    stride.map_or(SingleExpr::Constant(Single::ONE), |step| self.single(step));
                LoopRange::Single([self.single(start), self.single(limit), step])
            }
            Kind::Double | Kind::String => {
                let error =
                    Code::TYPE_MISMATCH.because("a loop counts with an integer or a single");
                return Err(Raised::at(counter.span, error));
            }
        };
        let for_loop = Loop {
            counter: place.slot,
            range,
            next: self.next_of(position, counter),
        };
        Ok(step(move |machine| machine.for_loop(&for_loop, position)))
    }

    fn next_of(&self, position: Position, counter: &Name) -> Result<Position, Raised> {
        let unclosed = || Raised::blaming(position, Code::FOR_WITHOUT_NEXT.into());
        let next = self.positions.loop_end(position).ok_or_else(unclosed)?;
        match self.positions.kind(next) {
            Some(StatementKind::Next(Some(name))) if !self.same_variable(name, counter) => {
                let cause = format!("the loop that ends here counts with {}", counter.text);
                Err(Raised::blaming(next, Code::NEXT_WITHOUT_FOR.because(cause)))
            }
            _ => Ok(next),
        }
    }
}
