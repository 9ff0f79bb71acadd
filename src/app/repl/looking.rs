//! VARS and STACK.

use super::{Answer, Repl};
use crate::language::codepage::harmless;
use crate::language::syntax::{StatementKind, upper_case};
use crate::runtime::{Event, Open, Shape, Spot, Value};
use crate::tools::debugger::{element, indices_at};

const COLUMNS: usize = 79;
/// A runaway GOSUB fills the stack with a hundred thousand.
const FRAMES_SHOWN: usize = 100;

impl Repl {
    /// As a program would write it, with CHR$ for what cannot be seen.
    pub(super) fn written(&self, value: &Value) -> String {
        let text = match value {
            Value::Number(number) => return number.to_string().trim_start().into(),
            Value::String(text) if text.is_empty() => return "\"\"".into(),
            Value::String(text) => text,
        };
        let is_plain = |byte: u8| byte >= b' ' && byte != b'"';
        let parts = text.chunk_by(|&one, &next| is_plain(one) && is_plain(next));
        let parts = parts.map(|part| match is_plain(part[0]) {
            true => format!("\"{}\"", self.codepage.decode(part)),
            false => format!("CHR$({})", part[0]),
        });
        parts.collect::<Vec<_>>().join("+")
    }

    /// A prefix with `(` asks for the whole of one array.
    pub(super) fn show_variables(&mut self, prefix: &str) -> Answer {
        let prefix = prefix.to_ascii_uppercase().replace('!', "");
        let (start, is_whole) = match prefix.split_once('(') {
            Some((name, _)) => (format!("{name}("), true),
            None => (prefix.clone(), false),
        };
        let mut shapes: Vec<Shape> = self.machine.shapes().collect();
        shapes.sort_by_key(|shape| (!shape.bounds.is_empty(), shape.name.clone()));
        let fits = |shape: &Shape| {
            let open = if shape.bounds.is_empty() { "" } else { "(" };
            let bare = shape.name.trim_end_matches(['%', '#']);
            [&*shape.name, bare]
                .iter()
                .any(|name| format!("{name}{open}").starts_with(&start))
        };
        let rows = shapes.into_iter().filter(fits).map(|shape| match is_whole {
            true => self.elements(shape),
            false => self.summary(shape),
        });
        let none = match prefix.is_empty() {
            true => "No variable has been set".into(),
            false => format!("No variable that has been set starts with {prefix}"),
        };
        self.page_or(rows.collect(), none)
    }

    /// One row. That of an array has its bounds, and as many values as fit.
    fn summary(&self, shape: Shape) -> String {
        let lasts = Vec::from_iter(shape.bounds.iter().map(|&(_, last)| last));
        let mut row = format!("{} =", element(&shape.name, &lasts));
        for (index, value) in shape.values.enumerate() {
            let value = self.written(&value);
            if index > 0 && row.chars().count() + value.chars().count() + 5 > COLUMNS {
                row += ", …";
                break;
            }
            row += &format!("{} {value}", if index > 0 { "," } else { "" });
        }
        row + "\n"
    }

    /// A row for each element, in the order of their indices.
    fn elements(&self, shape: Shape) -> String {
        let row = |(offset, value)| (indices_at(offset, &shape.bounds), self.written(&value));
        let mut rows: Vec<_> = shape.values.enumerate().map(row).collect();
        rows.sort();
        let shown =
            |(at, value): &(Vec<i32>, String)| format!("{} = {value}\n", element(&shape.name, at));
        rows.iter().map(shown).collect()
    }

    pub(super) fn show_stack(&mut self) -> Answer {
        let mut rows = Vec::new();
        match self.machine.continuation() {
            Ok(spot) => rows
                .extend(spot.map(|it| format!("Next in {}: {}", it.number, self.statement(&it)))),
            Err(error) if self.machine.is_halted() => return Err(error.into()),
            Err(_) => {}
        }
        let opened = self.machine.opened().take(FRAMES_SHOWN);
        rows.extend(opened.map(|(open, spot)| self.frame(&open, spot.as_ref())));
        if let more @ 1.. = self.machine.opened().skip(FRAMES_SHOWN).count() {
            rows.push(format!("and {more} more"));
        }
        for (event, line, state) in self.machine.traps() {
            rows.push(match event {
                Some(event) => format!("ON {} GOSUB {line} is {state}", event_name(event)),
                None => format!("ON ERROR GOTO {line} is {state}"),
            });
        }
        self.page_or(rows.join("\n"), "No GOSUB, loop or trap is open".into())
    }

    fn frame(&self, open: &Open, spot: Option<&Spot>) -> String {
        let place = spot.map_or(String::new(), |spot| format!(" in {}", spot.number));
        let text = spot.map_or(String::new(), |spot| self.statement(spot));
        match (open, spot.map(|spot| &spot.statement().kind)) {
            (
                Open::For {
                    counter,
                    limit_and_step,
                },
                Some(StatementKind::For(for_loop)),
            ) => {
                let [limit, step] = limit_and_step.map(|it| self.written(&Value::Number(it)));
                let (name, counter) = (&for_loop.counter.text, self.written(counter));
                format!("{text}{place}: {name} is {counter} of {limit}, in steps of {step}")
            }
            (Open::Trap(event), _) => format!("The trap of {}, sprung{place}", event_name(*event)),
            (Open::Error(code), _) => format!("The handler of {}{place}", code.message()),
            (Open::Gosub, None) => "GOSUB at the prompt".into(),
            _ => format!("{text}{place}"),
        }
    }

    fn statement(&self, spot: &Spot) -> String {
        let text = upper_case(&spot.line.text()[spot.statement().span.range()]);
        harmless(&self.codepage.decode(&text))
    }
}

fn event_name(event: Event) -> String {
    format!("{event:?}").to_ascii_uppercase()
}
