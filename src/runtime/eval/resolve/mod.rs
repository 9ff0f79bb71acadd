//! From syntax to the resolved tree, one statement at a time, when it is first reached.
//!
//! It cannot be done sooner: DEFINT and its kin run like any statement, and change what `A` means.

mod call;
mod convert;
mod expression;
mod operators;
mod places;
mod statement;

use std::cell::Cell;
use std::rc::Rc;

use super::tree::{LazyStep, Node, Place};
use super::user_functions::UserFunctions;
use crate::language::syntax::{Definition, Expr, Name, Variable};
use crate::language::value::Kind;
use crate::runtime::positions::{Position, Positions};
use crate::runtime::variables::Variables;
use crate::runtime::{Machine, Settings};

/// The kind of a name without a type sign, by its first letter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DefaultKinds([Kind; 26]);

impl Default for DefaultKinds {
    fn default() -> Self {
        DefaultKinds([Kind::Single; 26])
    }
}

impl DefaultKinds {
    pub fn of(&self, name: &Name) -> Kind {
        name.sigil
            .unwrap_or_else(|| self.0[usize::from(name.text.as_bytes()[0] - b'A')])
    }
}

/// The statements that have been resolved under one table of default kinds.
pub struct Resolved {
    pub kinds: DefaultKinds,
    pub steps: Box<[LazyStep]>,
    used: Cell<bool>,
}

impl Resolved {
    pub fn new(positions: &Positions, kinds: DefaultKinds) -> Resolved {
        let steps = (0..positions.len()).map(|_| LazyStep::default()).collect();
        Resolved {
            kinds,
            steps,
            used: Cell::new(false),
        }
    }

    pub fn is_used(&self) -> bool {
        self.used.get()
    }
}

struct Resolver<'a> {
    positions: &'a Positions,
    settings: &'a Settings,
    kinds: DefaultKinds,
    variables: &'a mut Variables,
    functions: &'a mut UserFunctions,
    /// The user function whose body this is.
    scope: Option<&'a Definition>,
}

impl Machine {
    fn resolver<'a>(&'a mut self, scope: Option<&'a Definition>) -> Resolver<'a> {
        Resolver {
            positions: &self.positions,
            settings: &self.settings,
            kinds: self.resolved.kinds,
            variables: &mut self.variables,
            functions: &mut self.functions,
            scope,
        }
    }

    #[cold]
    #[inline(never)]
    pub(in crate::runtime) fn resolve(&mut self, position: Position, LazyStep(step): &LazyStep) {
        self.resolved.used.set(true);
        step.get_or_init(|| self.resolver(None).statement(position));
    }

    pub(in crate::runtime) fn resolve_variable(&mut self, variable: &Variable) -> Place {
        self.resolver(None).place(variable)
    }

    pub(in crate::runtime) fn resolve_expression(&mut self, expr: &Expr) -> Node {
        self.resolver(None).node(expr)
    }

    /// The parameters of a user function, and its body as the function's own kind.
    pub(super) fn resolve_function(
        &mut self,
        definition: &Definition,
        kind: Kind,
    ) -> (Vec<Place>, Node) {
        let mut resolver = self.resolver(Some(definition));
        let names = definition.parameters.iter();
        let parameters = names.map(|name| resolver.scalar(name)).collect();
        (parameters, resolver.of_kind(kind, &definition.body))
    }

    pub(super) fn def_type(&mut self, kind: Kind, first: u8, last: u8) {
        const TABLES_KEPT: usize = 8;
        let mut kinds = self.resolved.kinds;
        kinds.0[usize::from(first - b'A')..=usize::from(last - b'A')].fill(kind);
        if kinds == self.resolved.kinds {
            return;
        }
        let resolved = match self.set_aside.iter().position(|kept| kept.kinds == kinds) {
            Some(index) => self.set_aside.remove(index),
            None => Rc::new(Resolved::new(&self.positions, kinds)),
        };
        self.set_aside
            .insert(0, std::mem::replace(&mut self.resolved, resolved));
        self.set_aside.truncate(TABLES_KEPT);
        self.functions.forget_bodies();
        self.end_burst();
    }
}
