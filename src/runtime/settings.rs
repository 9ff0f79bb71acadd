//! What the user chooses before a run.

use std::num::NonZeroU32;
use std::str::FromStr;

use super::Routine;
use crate::language::codepage::Codepage;
use crate::pc::model::{Model, PC};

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

impl FromStr for Speed {
    type Err = String;

    /// docs/performance.md derives the presets.
    fn from_str(text: &str) -> Result<Speed, String> {
        let rate = match text.to_ascii_lowercase().as_str() {
            "auto" => return Ok(Speed::Auto),
            "max" => return Ok(Speed::Max),
            "xt" => NonZeroU32::new(PC.pace),
            "at" => NonZeroU32::new(1600),
            number => number.parse().ok(),
        };
        let most = u32::MAX;
        let expected = || format!("expected auto, xt, at, max, or 1 to {most} statements a second");
        rate.map(Speed::Fixed).ok_or_else(expected)
    }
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

impl Caps {
    pub const NAMES: [(&str, Caps); 3] =
        [("on", Caps::On), ("off", Caps::Off), ("auto", Caps::Auto)];

    /// A script's letters stay as they are, unless capitals were asked for.
    pub fn unwatched(self) -> Caps {
        if self == Caps::On { self } else { Caps::Off }
    }
}
