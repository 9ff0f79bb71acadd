//! Notes as samples, made a little ahead of the time at which the page plays them.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

use crate::pc::host::Audio;
use crate::pc::sound::{Note, Synthesiser};

/// Short enough for the sounds of a game.
const AHEAD: Duration = Duration::from_millis(80);
const SMALLEST_PIECE: Duration = Duration::from_millis(20);

/// A clone is the same speaker.
#[derive(Clone, Default)]
pub struct Speaker(Rc<RefCell<Sound>>);

#[derive(Default)]
struct Sound {
    synthesiser: Synthesiser,
    /// The time of the next sample.
    position: Option<Instant>,
}

impl Speaker {
    /// The samples that are due, from -1 to 1, or `None` once there are no notes. When the program is over,
    /// a note that would never end counts as none.
    pub fn samples(&self, is_over: bool) -> Option<Vec<f32>> {
        let Sound {
            synthesiser,
            position,
        } = &mut *self.0.borrow_mut();
        let has_notes = |it: &Synthesiser| !(it.is_empty() || is_over && it.is_done());
        has_notes(synthesiser).then_some(())?;
        let (now, mut samples) = (Instant::now(), Vec::new());
        let position = position.insert(position.unwrap_or(now).max(now));
        let is_due = *position + SMALLEST_PIECE <= now + AHEAD;
        while is_due && *position < now + AHEAD && has_notes(synthesiser) {
            samples.push(f32::from(synthesiser.sample()) / 32768.0);
            *position += Synthesiser::SAMPLE;
        }
        Some(samples)
    }
}

impl Audio for Speaker {
    fn play(&mut self, note: Note, _: Duration) {
        self.0.borrow_mut().synthesiser.push(note);
    }

    fn keep_up(&mut self, _: Duration) {}

    fn stop(&mut self, _: Duration) {
        self.0.borrow_mut().synthesiser = Synthesiser::default();
    }

    fn is_heard(&self) -> bool {
        true
    }

    fn needs_bell(&self) -> bool {
        false
    }

    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}
