//! UNDO and REDO.

use std::collections::{BTreeSet, VecDeque};
use std::mem;
use std::rc::Rc;

use super::document::{Document, Doubt};
use super::{Answer, Repl};
use crate::app::findings::counted;
use crate::app::report::Report;
use crate::language::program::{Line, Program};

const CHANGES_KEPT: usize = 1000;
/// A change of more lines is only counted.
pub const LINES_SHOWN: usize = 10;

/// For each number, what to put there, in the reverse of the order to do it in.
type Replaced = Vec<(u16, Option<Rc<Line>>)>;

/// The way to the other side of a change. Taking it turns it into the way back.
struct Change {
    lines: Replaced,
    /// If the change was to another program altogether.
    document: Option<Document>,
}

#[derive(Default)]
pub struct History {
    done: VecDeque<Change>,
    undone: Vec<Change>,
}

impl History {
    pub fn add(&mut self, lines: Replaced, document: Option<Document>) {
        if lines.is_empty() {
            return;
        }
        self.undone.clear();
        self.done.push_back(Change { lines, document });
        if self.done.len() > CHANGES_KEPT {
            self.done.pop_front();
        }
    }
}

impl Repl {
    /// Changes the program so that UNDO can take it back, and gives what it was.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Program)) -> Program {
        let before = self.settled_program();
        self.machine.mend(change);
        self.record(&before, None);
        before
    }

    /// `displaced` is the document of the earlier program, if this is another.
    pub(super) fn record(&mut self, before: &Program, displaced: Option<Document>) {
        if displaced.is_none() {
            self.follow_renumbering(before);
        }
        let now = self.machine.program();
        // A line with the same text may yet be another, with other doubts.
        let address = |program: &Program, number| program.get(number).map(Rc::as_ptr);
        let numbers = numbers_of(before, now).filter(|&it| address(before, it) != address(now, it));
        let lines = numbers.map(|number| (number, before.get(number).cloned()));
        self.history.add(lines.collect(), displaced);
    }

    /// Carries a halted run over to the program first. A renumbering is only seen as one by itself.
    fn settled_program(&mut self) -> Program {
        self.machine.catch_up();
        self.machine.program().clone()
    }

    fn follow_renumbering(&mut self, before: &Program) {
        let now = self.settled_program();
        let Some(numbers) = before.renumbering_to(&now) else {
            return;
        };
        self.debugger.renumber(&numbers);
        for ((_, old), (_, new)) in before.lines().zip(now.lines()) {
            let has = |line: &Rc<Line>| {
                let doubts = self.document.doubts.iter();
                Vec::from_iter(doubts.filter(|it| Rc::ptr_eq(&it.line, line)).cloned())
            };
            if has(new).is_empty() {
                let moved = has(old).into_iter().map(|doubt| Doubt {
                    line: Rc::clone(new),
                    ..doubt
                });
                self.document.doubts.extend(moved);
            }
        }
    }

    pub(super) fn undo(&mut self) -> Answer {
        let change = self.history.done.pop_back();
        let mut change = change.ok_or(Report::error("there is nothing to undo"))?;
        self.cross(&mut change);
        self.history.undone.push(change);
        Ok(())
    }

    pub(super) fn redo(&mut self) -> Answer {
        let change = self.history.undone.pop();
        let mut change = change.ok_or(Report::error("there is nothing to redo"))?;
        self.cross(&mut change);
        self.history.done.push_back(change);
        Ok(())
    }

    fn cross(&mut self, Change { lines, document }: &mut Change) {
        let before = self.settled_program();
        let swap = |program: &mut Program| {
            lines.reverse();
            for (number, line) in lines {
                match mem::replace(line, program.get(*number).cloned()) {
                    Some(line) => program.share(*number, &line),
                    None => _ = program.remove(*number..=*number),
                }
            }
        };
        if let Some(document) = document {
            mem::swap(&mut self.document, document);
            self.machine.edit(swap);
        } else {
            self.machine.mend(swap);
            self.follow_renumbering(&before);
        }
        self.show_change(&before, LINES_SHOWN);
    }

    /// Each line that is gone or new, unless there are more than `most`.
    pub(super) fn show_change(&mut self, before: &Program, most: usize) {
        let now = self.machine.program();
        let numbers: Vec<u16> = numbers_of(before, now)
            .filter(|&it| before.get(it) != now.get(it))
            .collect();
        let mut text = String::new();
        for &number in numbers.iter().filter(|_| numbers.len() <= most) {
            for (mark, program) in [("- ", before), ("+ ", now)] {
                let line = program.get(number);
                text.extend(line.map(|line| format!("{mark}{}", self.listed(number, line))));
            }
        }
        if text.is_empty() {
            text = format!("{} changed", counted(numbers.len(), "line"));
        }
        self.page(&text);
    }
}

fn numbers_of(one: &Program, other: &Program) -> impl Iterator<Item = u16> + use<> {
    let numbers = one.lines().chain(other.lines()).map(|(number, _)| number);
    numbers.collect::<BTreeSet<_>>().into_iter()
}
