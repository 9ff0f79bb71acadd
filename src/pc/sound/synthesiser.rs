//! Notes as the square waves of the PC's speaker.

use std::collections::VecDeque;
use std::time::Duration;

use super::Note;

pub const SAMPLE_RATE: u32 = 44_100;

/// A square wave is loud, so this is well below full scale.
const AMPLITUDE: f64 = 6000.0;

/// Listings use `SOUND 32767` for a rest, as nobody can hear it.
const AUDIBLE: std::ops::Range<u16> = 1..20_000;

/// Plays its notes one after another.
#[derive(Default)]
pub struct Synthesiser {
    notes: VecDeque<Note>,
    /// How far the first note has got.
    elapsed: Duration,
    /// In cycles. It runs on from note to note, so that they join without a click.
    phase: f64,
}

impl Synthesiser {
    pub const SAMPLE: Duration = Duration::from_nanos(1_000_000_000 / SAMPLE_RATE as u64);

    pub fn push(&mut self, note: Note) {
        if self
            .notes
            .pop_back_if(|last| last.length.is_zero())
            .is_some()
            && self.notes.is_empty()
        {
            self.elapsed = Duration::ZERO;
        }
        self.notes.push_back(note);
    }

    /// Whether nothing is left but, at most, a note that would never end.
    pub fn is_done(&self) -> bool {
        self.notes.front().is_none_or(|note| note.length.is_zero())
    }

    pub fn sample(&mut self) -> i16 {
        let Some(&note) = self.notes.front() else {
            self.elapsed = Duration::ZERO;
            return 0;
        };
        let endless = note.length.is_zero();
        let sounds = AUDIBLE.contains(&note.frequency) && (endless || self.elapsed < note.length);
        self.elapsed += Self::SAMPLE;
        if !endless && self.elapsed >= note.length + note.gap {
            self.elapsed -= note.length + note.gap;
            self.notes.pop_front();
        }
        if !sounds {
            return 0;
        }
        // The wave's mean over the sample, from its integral, keeps high notes from aliasing.
        let integral = |phase: f64| 0.5 - (phase.fract() - 0.5).abs();
        let step = f64::from(note.frequency) / f64::from(SAMPLE_RATE);
        let level = (integral(self.phase + step) - integral(self.phase)) / step;
        self.phase = (self.phase + step).fract();
        (level * AMPLITUDE).round() as i16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cycles in the next second.
    fn pitch(synthesiser: &mut Synthesiser) -> usize {
        let samples: Vec<_> = (0..SAMPLE_RATE).map(|_| synthesiser.sample()).collect();
        let falls = |pair: &&[i16]| pair[0] >= 0 && pair[1] < 0;
        samples.windows(2).filter(falls).count()
    }

    #[test]
    fn notes_follow_one_another_and_end() {
        let mut synthesiser = Synthesiser::default();
        for frequency in [440, 32767, 100] {
            synthesiser.push(Note::from_ticks(frequency, 18.2));
        }
        assert_eq!([(); 4].map(|()| pitch(&mut synthesiser)), [440, 0, 100, 0]);
        assert!(synthesiser.is_done());
    }

    #[test]
    fn a_very_short_note_lasts_until_the_next() {
        let mut synthesiser = Synthesiser::default();
        synthesiser.push(Note::from_ticks(200, 0.01));
        assert_eq!(pitch(&mut synthesiser), 200);
        synthesiser.push(Note::from_ticks(300, 18.2));
        assert_eq!(pitch(&mut synthesiser), 300);
    }
}
