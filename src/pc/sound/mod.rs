//! The PC's speaker and the Tandy's sound chip as plain data: notes, when they sound, and their samples.

mod music;
mod queue;
mod synthesiser;
mod timer;

use std::time::Duration;

pub use music::Music;
pub use queue::Queue;
pub use synthesiser::{SAMPLE_RATE, Synthesiser};
pub use timer::{TIMER_HERTZ, Timer};

/// The original counts time in 400ths of a second.
const UNIT: Duration = Duration::from_micros(2500);

/// The chip has three voices for tones, and a fourth for noise. The speaker is the first.
pub const TONE_VOICES: usize = 3;
pub const VOICES: usize = TONE_VOICES + 1;
pub const LOUDEST: u8 = 15;
/// The chip's volume until a program sets one.
pub const USUAL_VOLUME: u8 = 8;
/// The chip plays any lower note as this one.
const LOWEST_ON_CHIP: u16 = 110;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub voice: usize,
    /// Each step down is two decibels, and zero is silence.
    pub volume: u8,
    /// For the voice of noise, the source from 0 to 7.
    pub source: u8,
    /// In hertz; zero is a rest.
    pub frequency: u16,
    /// A note of no length sounds until the next one comes.
    pub length: Duration,
    /// The silence that parts it from the next note.
    pub gap: Duration,
}

impl Note {
    pub const BEEP: Note = Note {
        voice: 0,
        volume: LOUDEST,
        source: 0,
        frequency: 800,
        length: Duration::from_millis(250),
        gap: Duration::ZERO,
    };

    /// The note of SOUND, whose length is in ticks of the 18.2 Hz clock.
    pub fn from_ticks(frequency: u16, ticks: f64) -> Note {
        Note {
            frequency,
            length: UNIT * (ticks * 22.0).round() as u32,
            ..Note::BEEP
        }
    }

    /// The same note as the sound chip plays it.
    pub fn on_chip(self, voice: usize, volume: u8) -> Note {
        let is_rest = self.frequency == 0;
        Note {
            voice,
            volume,
            frequency: if is_rest {
                0
            } else {
                self.frequency.max(LOWEST_ON_CHIP)
            },
            ..self
        }
    }
}
