//! When each note starts, by the program's clock.

use std::collections::VecDeque;
use std::time::Duration;

use super::Note;

/// How many notes may wait in the background.
const CAPACITY: usize = 32;

#[derive(Default)]
pub struct Queue {
    /// When the latest notes start; some may have started already.
    starts: VecDeque<Duration>,
    end: Duration,
}

impl Queue {
    /// Adds a note, and gives the time at which the program may go on.
    pub fn push(&mut self, note: Note, background: bool, now: Duration) -> Duration {
        let start = self.end.max(now);
        self.end = start + note.length + note.gap;
        self.starts.push_back(start);
        let oldest = (self.starts.len() > CAPACITY).then(|| self.starts.pop_front());
        if background {
            oldest.flatten().unwrap_or(now)
        } else if note.gap.is_zero() {
            // The original hands the speaker one thing at a time, and does not wait for the last.
            start
        } else {
            start + note.length
        }
    }

    /// The notes that have not begun, as PLAY(n) counts them.
    pub fn waiting(&self, now: Duration) -> usize {
        self.starts.iter().filter(|&&start| start > now).count()
    }

    /// When the next note begins.
    pub fn next_start(&self, now: Duration) -> Option<Duration> {
        self.starts.iter().copied().find(|&start| start > now)
    }

    pub fn is_used(&self) -> bool {
        !self.starts.is_empty()
    }

    /// When the last note is over.
    pub fn end(&self) -> Duration {
        self.end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn in_the_foreground_a_sound_waits_for_the_one_before() {
        let (mut queue, note) = (Queue::default(), Note::from_ticks(800, 18.2));
        assert_eq!(queue.push(note, false, SECOND), SECOND);
        assert_eq!(queue.push(note, false, SECOND), 2 * SECOND);
    }

    #[test]
    fn in_the_background_only_a_full_queue_waits() {
        let (mut queue, note) = (Queue::default(), Note::from_ticks(800, 18.2));
        for _ in 0..=CAPACITY {
            assert_eq!(queue.push(note, true, SECOND), SECOND);
        }
        assert_eq!(queue.waiting(SECOND), CAPACITY);
        assert_eq!(queue.push(note, true, SECOND), 2 * SECOND);
        assert_eq!(queue.waiting(30 * SECOND), 4);
    }
}
