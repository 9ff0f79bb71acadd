//! The keys that change the pace, and the notice that answers them.
//!
//! A PC's keyboard gives no code for these keys with Alt, so no listing uses them.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::pc::host::Throttle;

const SLOWEST: i8 = -6;
const FASTEST: i8 = 20;
const NOTICE_TIME: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Lever {
    pub throttle: Throttle,
    moved_at: Option<Instant>,
}

impl Lever {
    /// Tells whether the key was meant for it.
    pub fn follow(&mut self, key: KeyEvent) -> bool {
        let with_alt = key.modifiers == KeyModifiers::ALT;
        let step = match key.code {
            _ if key.is_release() || matches!(key.code, KeyCode::Modifier(_)) => return false,
            KeyCode::Char('.') if with_alt => 1,
            KeyCode::Char(',') if with_alt => -1,
            _ if self.throttle.is_paused || with_alt && key.code.is_char('/') => {
                self.throttle.is_paused ^= true;
                return true;
            }
            _ => return false,
        };
        self.throttle.steps = (self.throttle.steps + step).clamp(SLOWEST, FASTEST);
        self.moved_at = Some(Instant::now());
        true
    }

    pub fn notice(&self, now: Instant) -> Option<String> {
        if self.moved_at.is_some_and(|time| now < time + NOTICE_TIME) {
            Some(format!(" Pace {:.0}% ", 100.0 * self.throttle.factor()))
        } else {
            self.throttle
                .is_paused
                .then(|| " Paused: any key goes on ".into())
        }
    }
}
