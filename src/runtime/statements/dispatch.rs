//! Makes a call of each row in the tables of `language/syntax`, so that a handler whose parameters
//! do not match its row does not compile. This is the evaluator's way into the library.

use crate::language::syntax::{Fact, Function, Verb, functions, statements, unsupported_feature};
use crate::runtime::Machine;
use crate::runtime::eval::operands::{Take, kinds::*};
use crate::runtime::eval::tree::{self, Node, Numeric, Operand, StringExpr};
use crate::runtime::signal::unsupported;

/// Goes through a pattern, takes each operand in its turn, and calls the handler with them all.
/// A `?` marks what lies inside square brackets.
#[rustfmt::skip]
macro_rules! call {
    ($call:tt [$($done:tt)*] $(?)? {$name:ident = $word:tt} $($rest:tt)*) =>
        { call!($call [$($done)* $name: bool,] $($rest)*) };
    ($call:tt [$($done:tt)*] {$name:ident $in:tt $kind:ident} $($rest:tt)*) =>
        { call!($call [$($done)* $name: $kind,] $($rest)*) };
    ($call:tt [$($done:tt)*] $(?)? {$name:ident $in:tt $kind:ident $(?)?} $($rest:tt)*) =>
        { call!($call [$($done)* $name: Option<$kind>,] $($rest)*) };
    ($call:tt $done:tt ($($inner:tt)*) $($rest:tt)*) => { call!($call $done $($inner)* $($rest)*) };
    ($call:tt $done:tt ? ($($inner:tt)*) $($rest:tt)*) => { call!($call $done $(? $inner)* $($rest)*) };
    ($call:tt $done:tt $(?)? [$($inner:tt)*] $($rest:tt)*) => { call!($call $done $(? $inner)* $($rest)*) };
    ($call:tt $done:tt ? $word:tt $($rest:tt)*) => { call!($call $done $($rest)*) };
    ($call:tt $done:tt $word:tt $($rest:tt)*) => { call!($call $done $($rest)*) };
    (($row:path, $handler:ident) [$($name:ident: $type:ty,)*]) => {
        |machine, operands| {
            if $row.is(Fact::Graphic) {
                machine.screen.drawing()?;
            }
            if $row.is(Fact::Slow) {
                machine.end_burst();
            }
            let operands = &mut operands.iter();
            $(let $name = <$type as Take>::take(machine, operands)?;)*
            handle!($row, machine, $handler($($name),*))
        }
    };
}

/// Three words stand in for a handler. An `inline` row has a step or a node of its own in `resolve/`.
#[rustfmt::skip]
macro_rules! handle {
    ($row:path, $machine:ident, inline $names:tt) => { unsupported("this inline form") };
    ($row:path, $machine:ident, nothing $names:tt) => { Ok(Default::default()) };
    ($row:path, $machine:ident, unsupported $names:tt) =>
        { unsupported(unsupported_feature($row.facts()).unwrap_or_default()) };
    ($row:path, $machine:ident, $handler:ident $names:tt) => { $machine.$handler $names };
}

macro_rules! statement_handlers {
    ($($name:ident => $handler:ident($($part:tt)*) $(is $($fact:expr),+)?;)*) => {
        #[allow(unused_variables)]
        pub(in crate::runtime) fn statement_handler(verb: Verb) -> tree::Handler<()> {
            match verb {
                $(Verb::$name => call!((Verb::$name, $handler) [] $($part)*),)*
            }
        }
    };
}

#[rustfmt::skip]
macro_rules! node {
    (String, $evaluate:expr) => { Node::String(StringExpr::branch($evaluate)) };
    ($kind:ident, $evaluate:expr) => { Node::$kind(Numeric::branch($evaluate)) };
}

macro_rules! function_handlers {
    ($($name:ident => $handler:ident $pattern:tt $(-> $result:ident)? $(is $($fact:expr),+)?;)*) => {
        #[allow(unused_variables)]
        pub(in crate::runtime) fn function_node(function: Function, operands: Box<[Operand]>) -> Node {
            match function {
                $($(Function::$name => {
                    let handler: tree::Handler<_> = call!((Function::$name, $handler) [] $pattern);
                    node!($result, move |machine| handler(machine, &operands))
                })?)*
                // A function that takes the type of its operand is inline.
                _ => node!(Integer, |_| unsupported("this inline form")),
            }
        }
    };
}

impl Machine {
    statements!(statement_handlers);
    functions!(function_handlers);
}
