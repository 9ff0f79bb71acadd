//! BEEP, SOUND and PLAY.

use std::time::Duration;

use super::prelude::*;
use crate::pc::macro_language::Scanner;
use crate::pc::sound::{Music, Note, Queue};
use crate::runtime::ending::Pause;
use crate::runtime::eval::control::Event;
use crate::runtime::progress::Awaited;
use crate::runtime::signal::Signal;

/// The time that passes each time a program asks how many notes are waiting.
const MOMENT: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Speaker {
    music: Music,
    queue: Queue,
    /// ON PLAY(n) happens when fewer than n notes come to be waiting.
    pub trap_below: usize,
    last_waiting: usize,
}

impl Machine {
    pub(super) fn beep(&mut self) -> Flow<()> {
        self.beep_times(1)
    }

    pub(super) fn beep_times(&mut self, count: usize) -> Flow<()> {
        self.progress.beeps = count;
        self.play_on()
    }

    pub(super) fn sound(&mut self, hertz: i32, ticks: Single) -> Flow<()> {
        match (hertz, ticks.to_f64().abs()) {
            (_, 0.0) => self.silence(),
            (0 | 37.., ticks @ ..=65535.0) => {
                let note = Note::from_ticks(hertz as u16, ticks);
                self.sound_note(note, self.speaker.music.background)?;
            }
            _ => return illegal("SOUND takes 37 to 32767 hertz, and up to 65535 ticks"),
        }
        Ok(())
    }

    pub(super) fn play(&mut self, music: Bytes) -> Flow<()> {
        self.progress.music = Some(Scanner::new(&music));
        self.play_on()
    }

    /// Sounds what the statement has left to sound, up to a note that must be waited for.
    pub(in crate::runtime) fn play_on(&mut self) -> Flow<()> {
        while self.progress.is_beeping || self.progress.beeps > 0 {
            if !std::mem::take(&mut self.progress.is_beeping) {
                (self.progress.beeps, self.progress.is_beeping) = (self.progress.beeps - 1, true);
                self.sound_note(Note::BEEP, false)?;
            } else if self.host.audio.needs_bell() {
                self.screen.ring_bell();
            }
        }
        while let Some(mut scanner) = self.progress.music.take()
            && let Some(letter) = scanner.command()
        {
            let mut music = self.speaker.music;
            let note = music.command(letter, &mut scanner, self);
            let note = note.map_err(|error| self.macro_signal(error))?;
            (self.speaker.music, self.progress.music) = (music, Some(scanner));
            match note {
                Some(note) => self.sound_note(note, music.background)?,
                None if letter == b'X' => self.enter_string()?,
                None => {}
            }
        }
        Ok(())
    }

    fn sound_note(&mut self, note: Note, background: bool) -> Flow<()> {
        let now = self.host.clock.elapsed();
        self.host.audio.play(note, now);
        let ready = self.speaker.queue.push(note, background, now);
        self.watch_music();
        self.sleep_until(ready)
    }

    /// Leaves the statement, unless that time has come.
    pub(in crate::runtime) fn sleep_until(&mut self, until: Duration) -> Flow<()> {
        let now = self.host.clock.elapsed();
        if now >= until {
            return Ok(());
        }
        self.progress.waits_for = Some(Awaited::Time(until));
        Err(Box::new(Signal::Wait(Pause::Sleeps { now, until })))
    }

    /// PLAY(n). A program that asks is waiting for the music, so a little time goes by.
    pub(super) fn notes_waiting(&mut self, _unused: u8) -> Flow<i32> {
        let now = self.host.clock.elapsed();
        if let Some(next) = self.speaker.queue.next_start(now) {
            let until = next.min(now + MOMENT);
            self.rest = Some(Pause::Sleeps { now, until });
            self.end_burst();
        }
        Ok(self.speaker.queue.waiting(now) as i32)
    }

    pub(super) fn watch_music(&mut self) {
        let waiting = self.speaker.queue.waiting(self.host.clock.elapsed());
        let before = std::mem::replace(&mut self.speaker.last_waiting, waiting);
        if (waiting + 1..=before).contains(&self.speaker.trap_below) {
            self.events.raise(Event::Play);
        }
    }

    pub fn silence(&mut self) {
        if std::mem::take(&mut self.speaker.queue).is_used() {
            self.speaker.last_waiting = 0;
            self.host.audio.stop(self.host.clock.elapsed());
        }
    }

    /// When the last note will be over.
    pub fn music_end(&self) -> Duration {
        self.speaker.queue.end()
    }
}
