//! The parts of a statement, as flat lists that a tool can filter.

use crate::language::syntax::{
    Arg, Expr, ExprKind, Fact, LineRef, Name, PrintItem, Sink, StatementKind as S, Variable, Want,
};

#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// An expression at any depth, and what its place asks for.
    Value(Want, &'a Expr),
    Read(Use<'a>),
    Set(Use<'a>),
    Dimensioned(Use<'a>),
    /// Its address is taken, through which it may be read or set.
    Pointed(Use<'a>),
}

#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub name: &'a Name,
    /// `None` for an array as a whole.
    pub indices: Option<&'a [Expr]>,
}

impl Use<'_> {
    pub fn is_array(self) -> bool {
        self.indices.is_none_or(|indices| !indices.is_empty())
    }
}

/// A function's parameters are its own, and are left out.
pub fn parts(statement: &S) -> Vec<Part<'_>> {
    let mut walk = Walk::default();
    match statement {
        S::Let(variable, value) => {
            walk.variable(variable, Part::Set);
            walk.value(Want::Any, value);
        }
        S::Print(sink, items) => {
            if let Sink::File(file) = sink {
                walk.value(Want::Byte, file);
            }
            items.iter().for_each(|item| walk.printed(item));
        }
        S::If {
            condition: value, ..
        }
        | S::On {
            selector: value, ..
        }
        | S::While(value) => walk.value(Want::Number, value),
        S::For(for_loop) => {
            let (name, indices) = (&for_loop.counter, Some(&[][..]));
            walk.parts.push(Part::Set(Use { name, indices }));
            for value in [&for_loop.start, &for_loop.limit]
                .into_iter()
                .chain(&for_loop.step)
            {
                walk.value(Want::Number, value);
            }
        }
        S::DefFn(definition) => {
            walk.parameters = &definition.parameters;
            walk.value(Want::Any, &definition.body);
        }
        S::Command(_, args) | S::Common(args, _) => walk.args(args),
        _ => {}
    }
    walk.parts
}

/// The lines that must exist for the statement to work.
pub fn targets(statement: &S) -> Vec<(Want, LineRef)> {
    let needed = |arg: &Arg| match *arg {
        Arg::Line(Want::Line, _) | Arg::Line(Want::Handler, LineRef { number: 0, .. }) => None,
        Arg::Line(want, line) => Some((want, line)),
        _ => None,
    };
    match statement {
        S::Goto(target) | S::Gosub(target) => vec![(Want::Target, *target)],
        S::On { targets, .. } => targets
            .iter()
            .flatten()
            .map(|&line| (Want::Target, line))
            .collect(),
        S::Command(_, args) => args.iter().filter_map(needed).collect(),
        _ => Vec::new(),
    }
}

/// Whether the statement never goes on to the next.
pub fn ends_flow(statement: &S) -> bool {
    match statement {
        S::Command(verb, _) => verb.is(Fact::EndsFlow),
        _ => matches!(statement, S::Goto(_)),
    }
}

#[derive(Default)]
struct Walk<'a> {
    parts: Vec<Part<'a>>,
    parameters: &'a [Name],
}

impl<'a> Walk<'a> {
    fn printed(&mut self, item: &'a PrintItem) {
        match item {
            PrintItem::Value(value) | PrintItem::Written(value, _) => self.value(Want::Any, value),
            PrintItem::Tab(value) | PrintItem::Spaces(value) => self.value(Want::Number, value),
            PrintItem::Using(format, values) => {
                self.value(Want::String, format);
                values.iter().for_each(|value| self.value(Want::Any, value));
            }
            PrintItem::NextZone | PrintItem::NewLine => {}
        }
    }

    fn args(&mut self, args: &'a [Arg]) {
        let whole = |name| Use {
            name,
            indices: None,
        };
        for arg in args {
            match arg {
                Arg::Value(want, value) => self.value(*want, value),
                Arg::Variable(Want::Declared, variable) => {
                    self.variable(variable, Part::Dimensioned)
                }
                Arg::Variable(Want::Existing, variable) => self.variable(variable, Part::Pointed),
                Arg::Variable(_, variable) => self.variable(variable, Part::Set),
                Arg::Array(Want::DeclaredArray, name) => {
                    self.parts.push(Part::Dimensioned(whole(name)))
                }
                Arg::Array(_, name) => self.parts.push(Part::Set(whole(name))),
                _ => {}
            }
        }
    }

    fn variable(
        &mut self,
        Variable { name, indices }: &'a Variable,
        role: fn(Use<'a>) -> Part<'a>,
    ) {
        if !indices.is_empty() || self.parameters.iter().all(|own| own.text != name.text) {
            let indices = Some(&indices[..]);
            self.parts.push(role(Use { name, indices }));
        }
        indices
            .iter()
            .for_each(|index| self.value(Want::Integer, index));
    }

    fn value(&mut self, want: Want, value: &'a Expr) {
        self.parts.push(Part::Value(want, value));
        match &value.kind {
            ExprKind::Variable(variable) => self.variable(variable, Part::Read),
            // The original lets a string through a minus sign.
            ExprKind::Negate(inner) => self.value(Want::Any, inner),
            ExprKind::Not(inner) => self.value(Want::Number, inner),
            ExprKind::Binary(_, sides) => sides.iter().for_each(|side| self.value(Want::Any, side)),
            ExprKind::Call(_, args) => self.args(args),
            ExprKind::UserCall(_, values) => {
                values.iter().for_each(|value| self.value(Want::Any, value))
            }
            ExprKind::Number(_) | ExprKind::String(_) | ExprKind::Broken(_) => {}
        }
    }
}
