//! The names of the statements and functions, and what is known of each without running it.

use super::functions::functions;
use super::statements::statements;
use crate::language::value::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// It never goes on to the next statement.
    EndsFlow,
    /// A line that holds no more than this needs no way in.
    Idle,
    /// It may be repeated after a comma. Each item is a statement, which acts before the next is read.
    List,
    /// It needs a graphics mode, which is tested before any operand is read.
    Graphic,
    /// A whole burst of these could take seconds.
    Slow,
    /// A function checks its first value before it looks for the comma or bracket after it.
    Eager,
    /// A function may have to wait for a key.
    ReadsKeys,
    /// A fraction among its operands is more likely a point for a comma.
    WholeNumbers,
    /// It may name a device.
    Opens,
    /// Only the BASIC of the Tandy and the PCjr has this row.
    Tandy,
    Unsupported(&'static str),
}

/// Makes an enum of a table's rows.
macro_rules! names {
    ($enum:ident $($name:ident => $handler:ident $pattern:tt $(-> $result:ident)? $(is $($fact:expr),+)?;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $enum {
            $($name,)*
        }

        impl $enum {
            #[inline]
            pub fn facts(self) -> &'static [Fact] {
                use Fact::*;
                match self {
                    $(Self::$name => &[$($($fact),+)?],)*
                }
            }

            #[inline]
            pub fn is(self, fact: Fact) -> bool {
                self.facts().contains(&fact)
            }

            /// The type of its result, if it has one of its own.
            pub fn result(self) -> Option<Kind> {
                match self {
                    $(Self::$name => None$(.or(Some(Kind::$result)))?,)*
                }
            }
        }
    };
}

macro_rules! verb_names { ($($rows:tt)*) => { names!(Verb $($rows)*); } }
macro_rules! function_names { ($($rows:tt)*) => { names!(Function $($rows)*); } }

statements!(verb_names);
functions!(function_names);

/// What the facts say that rbasic does not support.
pub fn unsupported_feature(facts: &[Fact]) -> Option<&'static str> {
    facts.iter().find_map(|fact| match fact {
        Fact::Unsupported(feature) => Some(*feature),
        _ => None,
    })
}
