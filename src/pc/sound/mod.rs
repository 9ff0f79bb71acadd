//! The PC's speaker as plain data: notes, when they sound, and their samples.

mod music;
mod queue;
mod synthesiser;

use std::time::Duration;

pub use music::Music;
pub use queue::Queue;
pub use synthesiser::{SAMPLE_RATE, Synthesiser};

/// The original counts time in 400ths of a second.
const UNIT: Duration = Duration::from_micros(2500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// In hertz; zero is a rest.
    pub frequency: u16,
    /// A note of no length sounds until the next one comes.
    pub length: Duration,
    /// The silence that parts it from the next note.
    pub gap: Duration,
}

impl Note {
    pub const BEEP: Note = Note {
        frequency: 800,
        length: Duration::from_millis(250),
        gap: Duration::ZERO,
    };

    /// The note of SOUND, whose length is in ticks of the 18.2 Hz clock.
    pub fn from_ticks(frequency: u16, ticks: f64) -> Note {
        Note {
            frequency,
            length: UNIT * (ticks * 22.0).round() as u32,
            gap: Duration::ZERO,
        }
    }
}
