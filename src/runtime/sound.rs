//! BEEP, SOUND and PLAY.

use std::time::Duration;

use super::Machine;
use super::args::Args;
use super::events::Event;
use super::signal::{Flow, illegal};
use crate::pc::macro_language::Scanner;
use crate::pc::sound::{Music, Note, Queue};

/// How long a wait for music leaves the keys and the screen unattended.
const MOMENT: Duration = Duration::from_millis(10);
/// The same where the clock skips ahead, and only a recording takes time.
const UNWATCHED_MOMENT: Duration = Duration::from_secs(5);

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
        self.sound_note(Note::BEEP, false)?;
        if self.host.audio.needs_bell() {
            self.screen.ring_bell();
        }
        Ok(())
    }

    pub(super) fn sound(&mut self, args: &Args) -> Flow<()> {
        match (args.integer(0), args.single(1).to_f64().abs()) {
            (_, 0.0) => self.silence(),
            (hertz @ (0 | 37..), ticks @ ..=65535.0) => {
                self.sound_note(
                    Note::from_ticks(hertz as u16, ticks),
                    self.speaker.music.background,
                )?;
            }
            _ => return illegal("SOUND takes 37 to 32767 hertz, and up to 65535 ticks"),
        }
        Ok(())
    }

    pub(super) fn play(&mut self, args: &Args) -> Flow<()> {
        let (mut scanner, mut music) = (Scanner::new(args.string(0)), self.speaker.music);
        while let Some(letter) = scanner.command() {
            let note = music.command(letter, &mut scanner, self);
            let note = note.map_err(|error| self.macro_signal(error))?;
            self.speaker.music = music;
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
        self.wait_until(ready)
    }

    fn wait_until(&mut self, time: Duration) -> Flow<()> {
        while let now = self.host.clock.elapsed()
            && now < time
        {
            self.host.audio.keep_up(now);
            self.stay_responsive()?;
            let watched = self.host.console.is_live();
            let moment = if watched { MOMENT } else { UNWATCHED_MOMENT };
            self.host.clock.pass(moment.min(time - now));
            // A trap may have fallen due meanwhile.
            self.end_burst();
        }
        Ok(())
    }

    /// PLAY(n). A program that asks is waiting for the music, so a little time goes by.
    pub(super) fn notes_waiting(&mut self) -> i32 {
        let now = self.host.clock.elapsed();
        if let Some(next) = self.speaker.queue.next_start(now) {
            self.host.clock.pass((next - now).min(MOMENT / 10));
            self.end_burst();
        }
        self.speaker.queue.waiting(now) as i32
    }

    pub(super) fn watch_music(&mut self) {
        let waiting = self.speaker.queue.waiting(self.host.clock.elapsed());
        let before = std::mem::replace(&mut self.speaker.last_waiting, waiting);
        if (waiting + 1..=before).contains(&self.speaker.trap_below) {
            self.events.raise(Event::Play);
        }
    }

    pub(super) fn silence(&mut self) {
        if std::mem::take(&mut self.speaker.queue).is_used() {
            self.speaker.last_waiting = 0;
            self.host.audio.stop(self.host.clock.elapsed());
        }
    }

    /// Lets the last notes be heard or recorded, unless Break cuts them short, and completes a recording.
    pub fn finish_sound(&mut self) -> std::io::Result<()> {
        let waits = self.host.audio.is_heard() || !self.host.console.is_live();
        if waits && self.wait_until(self.speaker.queue.end()).is_err() {
            self.silence();
        }
        self.host.audio.finish()
    }
}
