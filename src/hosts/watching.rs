//! What every console that a person watches has in common: when to draw, and when to rest.

use std::mem;
use std::time::Duration;

use web_time::Instant;

use super::scripted_keys::KEEPS_ASKING;
use crate::pc::host::{Poll, Wait};

pub const FRAME: Duration = Duration::from_micros(16_667);
const REDRAW_TIME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Frames {
    next: Option<Instant>,
    /// Until then, the screen is taken to be half drawn after a CLS.
    redrawn_by: Option<Instant>,
}

impl Frames {
    pub fn is_due(&self, now: Instant) -> bool {
        Some(now) >= self.next.max(self.redrawn_by)
    }

    /// However long a frame takes to make, most of the time is the program's.
    pub fn note_frame(&mut self, start: Instant) {
        self.next = Some(start + FRAME.max(start.elapsed() * 4));
    }

    /// A program that clears and redraws over and over is shown only just before it clears, or it
    /// would flicker.
    pub fn note_complete(&mut self) {
        self.redrawn_by = None;
    }

    pub fn note_cleared(&mut self) {
        self.redrawn_by = Some(Instant::now() + REDRAW_TIME);
    }
}

/// A loop that only waits for a key should not keep a core busy.
#[derive(Default)]
pub struct Idleness {
    /// How often INKEY$ has found nothing, and the screen's revision when it last did.
    empty_polls: u32,
    polled_screen: u64,
}

impl Idleness {
    pub fn note_key(&mut self) {
        self.empty_polls = 0;
    }

    pub fn poll(&mut self, poll: &Poll<'_>) -> Option<Wait> {
        let is_still = mem::replace(&mut self.polled_screen, poll.screen) == poll.screen;
        self.empty_polls = if is_still {
            self.empty_polls.wrapping_add(1)
        } else {
            0
        };
        let rests = is_still && self.empty_polls.is_multiple_of(KEEPS_ASKING) && !poll.is_paced;
        rests.then_some(Wait::Briefly)
    }
}
