//! Noticing that a variable, an element or any element of an array has changed.

use std::collections::BTreeMap;

use crate::language::error::{Code, Result};
use crate::language::syntax::{Expr, Name, parse_expression, parse_variable};
use crate::language::value::Number;
use crate::runtime::{Machine, Value};

/// GET or ERASE may change thousands of elements at once.
const CHANGES_TOLD: usize = 5;

pub struct Watch {
    /// With its indices as numbers.
    pub name: String,
    subject: Subject,
    /// By offset, the values that are not 0 or "". So DIM and DEFSTR are no change.
    seen: BTreeMap<usize, Value>,
    bounds: Vec<(i32, i32)>,
}

enum Subject {
    One(Expr),
    Array(Name),
}

pub struct Change {
    pub name: String,
    pub old: Value,
    pub new: Value,
}

impl Watch {
    /// Indices are worked out once, so that it stays with one element. `K()` is all of them.
    pub fn new(text: &[u8], machine: &mut Machine) -> Result<Watch> {
        let variable = parse_variable(text.strip_suffix(b"()").unwrap_or(text))?;
        let mut name = variable.name.text.to_string();
        name.extend(variable.name.sigil.map(|kind| kind.sigil()));
        let subject = if text.ends_with(b"()") {
            name += "()";
            Subject::Array(variable.name)
        } else {
            let index = |index| match number(machine, index)?.round() {
                index @ 0.0..=32767.0 => Ok(index as i32),
                _ => Err(Code::SUBSCRIPT.because("an index is from 0 to 32767")),
            };
            let indices = variable.indices.iter().map(index);
            name = element(&name, &indices.collect::<Result<Vec<_>>>()?);
            Subject::One(parse_expression(name.as_bytes())?)
        };
        let (seen, bounds) = Default::default();
        Ok(Watch {
            name,
            subject,
            seen,
            bounds,
        })
    }

    /// Since it last looked.
    pub(super) fn changes(&mut self, machine: &mut Machine) -> Vec<Change> {
        let mut changes = Vec::new();
        let values: Box<dyn Iterator<Item = Value>> = match &self.subject {
            Subject::One(variable) => Box::new(machine.evaluate(variable).into_iter()),
            Subject::Array(name) => {
                let shape = machine.array(name);
                if !shape.bounds.is_empty() {
                    self.bounds = shape.bounds;
                }
                shape.values
            }
        };
        let mut tell = |offset, old, new| {
            if changes.len() < CHANGES_TOLD {
                let name = self.name.trim_end_matches("()");
                let name = element(name, &indices_at(offset, &self.bounds));
                changes.push(Change { name, old, new });
            }
        };
        let mut count = 0;
        for new in values {
            let old = self.seen.get(&count);
            if old.map_or(!is_unset(&new), |old| !is_same(old, &new)) {
                let old = match is_unset(&new) {
                    true => self.seen.remove(&count),
                    false => self.seen.insert(count, new.clone()),
                };
                tell(count, old.unwrap_or_else(|| unset_like(&new)), new);
            }
            count += 1;
        }
        for (offset, old) in self.seen.split_off(&count) {
            tell(offset, old.clone(), unset_like(&old));
        }
        changes
    }
}

fn is_unset(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.to_f64() == 0.0,
        Value::String(text) => text.is_empty(),
    }
}

fn unset_like(value: &Value) -> Value {
    match value {
        Value::Number(_) => Value::Number(Number::Integer(0)),
        Value::String(_) => Value::string(b""),
    }
}

fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.to_f64() == other.to_f64(),
        (Value::String(one), Value::String(other)) => one == other,
        _ => false,
    }
}

pub(super) fn number(machine: &mut Machine, expr: &Expr) -> Result<f64> {
    match machine.evaluate(expr)? {
        Value::Number(number) => Ok(number.to_f64()),
        Value::String(_) => Err(Code::TYPE_MISMATCH.into()),
    }
}

/// The first index runs fastest.
pub fn indices_at(mut offset: usize, bounds: &[(i32, i32)]) -> Vec<i32> {
    let index = |&(first, last): &(i32, i32)| {
        let length = (last - first + 1) as usize;
        let index = first + (offset % length) as i32;
        offset /= length;
        index
    };
    bounds.iter().map(index).collect()
}

/// A name, with any indices.
pub fn element(name: &str, indices: &[i32]) -> String {
    match Vec::from_iter(indices.iter().map(i32::to_string)).join(",") {
        none if none.is_empty() => name.into(),
        indices => format!("{name}({indices})"),
    }
}
