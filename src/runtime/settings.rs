//! What the user chooses before a run.

use std::num::NonZeroU32;

use super::Routine;
use crate::language::codepage::Codepage;
use crate::pc::model::Model;

#[derive(Clone, Default)]
pub struct Settings {
    pub model: &'static Model,
    pub codepage: Codepage,
    pub max_steps: Option<u64>,
    pub speed: Speed,
    pub caps: Caps,
    /// GW-BASIC's `/D`: the maths functions and `^` keep the precision of a double.
    pub has_double_maths: bool,
    /// What CALL can reach.
    pub routines: &'static [Routine],
}

/// The host keeps the time. The machine only pauses often enough for that.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Speed {
    #[default]
    Max,
    /// Delays and games are slow, and the rest is fast.
    Auto,
    /// Statements a second.
    Fixed(NonZeroU32),
}

/// Whether letters are typed as capitals.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Caps {
    On,
    #[default]
    Off,
    /// If the listing would not understand small ones.
    Auto,
}
