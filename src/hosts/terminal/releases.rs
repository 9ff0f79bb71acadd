//! When keys come up. Few terminals tell, so for the others a key is down while it keeps repeating.

use std::time::{Duration, Instant};

use crate::pc::keyboard::Stroke;

/// Asks whether the terminal has the kitty keyboard protocol, switches it on, and off again.
pub const QUESTION: &str = "\x1b[?u";
pub const REPORT: &str = "\x1b[>31u";
pub const STOP_REPORTING: &str = "\x1b[<u";

/// Long enough for a slow game to see a tap.
const TAP: Duration = Duration::from_millis(200);
/// Longer than the time between two repeats.
const REPEAT: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Releases {
    /// The scan code of each key that is down, and until when.
    held: Vec<(u8, Instant)>,
}

impl Releases {
    pub fn expect(&mut self, stroke: Stroke, now: Instant) {
        match self.held.iter_mut().find(|(scan, _)| *scan == stroke.scan) {
            Some((_, until)) => *until = (*until).max(now + REPEAT),
            None => self.held.push((stroke.scan, now + TAP)),
        }
    }

    pub fn take_due(&mut self, now: Instant) -> Option<Stroke> {
        let index = self.held.iter().position(|&(_, until)| until <= now)?;
        Some(Stroke::release(self.held.remove(index).0, 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pc::keyboard::{Key, scan};

    #[test]
    fn a_key_stays_down_while_it_repeats() {
        let (mut releases, start) = (Releases::default(), Instant::now());
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        for time in (0..=500).step_by(50) {
            assert_eq!(releases.take_due(at(time)), None);
            releases.expect(Key::Char(b' ').into(), at(time));
        }
        assert_eq!(
            releases.take_due(at(700)),
            Some(Stroke::release(scan::SPACE, 0))
        );
        assert_eq!(releases.take_due(at(700)), None);
    }
}
