//! The keys that change the pace, and the notice that answers them.
//!
//! A PC's keyboard gives no code for these keys with Alt, so no listing uses them.

use std::time::Duration;

use web_time::Instant;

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
    /// Takes each press of a key other than the shift keys: its character, if Alt alone is held with it.
    /// Tells whether the key was meant for the lever.
    pub fn follow(&mut self, with_alt: Option<char>) -> bool {
        let step = match with_alt {
            Some('.') => 1,
            Some(',') => -1,
            _ if self.throttle.is_paused || with_alt == Some('/') => {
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
