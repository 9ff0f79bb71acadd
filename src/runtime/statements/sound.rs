//! BEEP, SOUND, NOISE and PLAY.

use std::time::Duration;

use super::prelude::*;
use crate::pc::macro_language::Scanner;
use crate::pc::model::{Model, Voices};
use crate::pc::sound::{LOUDEST, Music, Note, Queue, TONE_VOICES, USUAL_VOLUME, VOICES};
use crate::runtime::ending::Pause;
use crate::runtime::eval::control::Event;
use crate::runtime::progress::{Awaited, Part};
use crate::runtime::signal::Signal;

/// The time that passes each time a program asks for something that only time can change.
const MOMENT: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Speaker {
    music: [Music; TONE_VOICES],
    queues: [Queue; VOICES],
    /// MB holds for all voices, and for SOUND.
    background: bool,
    /// SOUND ON.
    is_on: bool,
    /// ON PLAY(n) happens when fewer than n notes come to be waiting.
    pub trap_below: usize,
    last_waiting: usize,
    /// With the chip it happens once after each PLAY, when a note starts, however few there were.
    trap_at: Option<Duration>,
}

impl Speaker {
    pub fn new(model: &Model) -> Speaker {
        Speaker {
            is_on: model.voices == Voices::Always,
            ..Speaker::default()
        }
    }

    pub fn reset(&mut self) {
        *self = Speaker {
            is_on: self.is_on,
            ..Speaker::default()
        };
    }
}

fn timed(hertz: i32, ticks: Single, lowest: i32) -> Flow<Option<Note>> {
    match ticks.to_f64().abs() {
        0.0 => Ok(None),
        ticks @ ..=65535.0 if hertz == 0 || hertz >= lowest => {
            Ok(Some(Note::from_ticks(hertz as u16, ticks)))
        }
        _ => illegal(format!(
            "SOUND takes {lowest} to 32767 hertz, and up to 65535 ticks"
        )),
    }
}

impl Machine {
    fn has_chip(&self) -> bool {
        self.speaker.is_on || self.settings.model.voices == Voices::Always
    }

    fn need_chip(&self) -> Flow<()> {
        match self.has_chip() {
            true => Ok(()),
            false => fail!(SYNTAX, "volumes and voices need SOUND ON first"),
        }
    }

    pub(super) fn switch_sound(&mut self, state: OnOff) -> Flow<()> {
        self.speaker.is_on = state == OnOff::On;
        Ok(())
    }

    pub(super) fn beep(&mut self) -> Flow<()> {
        self.beep_times(1)
    }

    pub(super) fn beep_times(&mut self, count: usize) -> Flow<()> {
        self.progress.beeps = count;
        self.play_on()
    }

    pub(super) fn sound(&mut self, hertz: i32, ticks: Single) -> Flow<()> {
        if self.has_chip() {
            return self.sound_voice(hertz, ticks, None, None);
        }
        self.sound_or_silence(timed(hertz, ticks, 37)?)
    }

    pub(super) fn sound_voice(
        &mut self,
        hertz: i32,
        ticks: Single,
        volume: Option<i32>,
        voice: Option<u8>,
    ) -> Flow<()> {
        self.need_chip()?;
        let (volume @ -1..=15, voice @ ..TONE_VOICES) =
            (volume.unwrap_or(-1), voice.map_or(0, usize::from))
        else {
            return illegal("the volumes are 0 to 15, and the voices 0 to 2");
        };
        let volume = volume.try_into().unwrap_or(USUAL_VOLUME);
        self.sound_or_silence(
            timed(hertz, ticks, i16::MIN.into())?.map(|note| note.on_chip(voice, volume)),
        )
    }

    pub(super) fn noise(&mut self, source: u8, volume: u8, ticks: Single) -> Flow<()> {
        if !self.speaker.is_on || source > 7 || volume > LOUDEST {
            return illegal("NOISE takes a source to 7 and a volume to 15, after SOUND ON");
        }
        let noise = |note: Note| Note {
            source,
            ..note.on_chip(TONE_VOICES, volume)
        };
        self.sound_or_silence(timed(1, ticks, 0)?.map(noise))
    }

    fn sound_or_silence(&mut self, note: Option<Note>) -> Flow<()> {
        let Some(note) = note else {
            self.silence();
            return Ok(());
        };
        let ready = self.queue_note(note, self.speaker.background);
        self.sleep_until(ready)
    }

    pub(super) fn play(&mut self, music: Bytes) -> Flow<()> {
        self.play_parts([Some(music), None, None])
    }

    pub(super) fn play_voices(
        &mut self,
        first: Option<Bytes>,
        second: Option<Bytes>,
        third: Option<Bytes>,
    ) -> Flow<()> {
        self.need_chip()?;
        self.play_parts([first, second, third])
    }

    /// On the chip, they begin together once all voices are free.
    fn play_parts(&mut self, parts: [Option<Bytes>; TONE_VOICES]) -> Flow<()> {
        let ends = self.speaker.queues[..TONE_VOICES].iter().map(Queue::end);
        let start = ends.max().filter(|_| self.has_chip());
        let part = |(voice, text): (usize, Option<Bytes>)| {
            let scanner = Scanner::new(&text?);
            Some(Part {
                voice,
                scanner,
                ready: None,
                start,
            })
        };
        self.progress.music = parts.into_iter().enumerate().filter_map(part).collect();
        self.play_on()
    }

    /// Sounds what the statement has left to sound, up to a note that must be waited for.
    pub(in crate::runtime) fn play_on(&mut self) -> Flow<()> {
        while self.progress.is_beeping || self.progress.beeps > 0 {
            if !std::mem::take(&mut self.progress.is_beeping) {
                (self.progress.beeps, self.progress.is_beeping) = (self.progress.beeps - 1, true);
                let ready = self.queue_note(Note::BEEP, false);
                self.sleep_until(ready)?;
            } else if self.host.audio.needs_bell() {
                self.screen.ring_bell();
            }
        }
        loop {
            self.progress
                .music
                .sort_by_key(|part| (part.ready, part.voice));
            match self
                .progress
                .music
                .first_mut()
                .map(|part| part.ready.take())
            {
                None => return Ok(()),
                Some(Some(ready)) => self.sleep_until(ready)?,
                Some(None) => self.play_command()?,
            }
        }
    }

    /// Carries out the next command of the first part.
    fn play_command(&mut self) -> Flow<()> {
        let mut part = self.progress.music.remove(0);
        let Some(letter) = part.scanner.command() else {
            let is_awaited = !self.speaker.background && self.progress.music.is_empty();
            let start = part.start.filter(|_| is_awaited);
            return start.map_or(Ok(()), |start| self.sleep_until(start));
        };
        let mut music = self.speaker.music[part.voice];
        (music.background, music.has_chip) = (self.speaker.background, self.has_chip());
        let note = music.command(letter, &mut part.scanner, self);
        let note = note.map_err(|error| self.macro_signal(error))?;
        (self.speaker.music[part.voice], self.speaker.background) = (music, music.background);
        if let Some(mut note) = note {
            if let Some(start) = part.start {
                note = note.on_chip(part.voice, music.volume);
                self.rest_until(start, part.voice);
            }
            part.ready = Some(self.queue_note(note, music.background));
        }
        self.progress.music.insert(0, part);
        if letter == b'X' {
            self.enter_string()
        } else {
            Ok(())
        }
    }

    fn rest_until(&mut self, time: Duration, voice: usize) {
        let now = self.host.clock.elapsed();
        let length = self.speaker.queues[voice].hold_until(time, now);
        if !length.is_zero() {
            self.host.audio.play(
                Note {
                    voice,
                    length,
                    frequency: 0,
                    ..Note::BEEP
                },
                now,
            );
        }
    }

    /// Gives the time at which the program may go on.
    pub(super) fn queue_note(&mut self, note: Note, background: bool) -> Duration {
        let now = self.host.clock.elapsed();
        self.host.audio.play(note, now);
        let ready = self.speaker.queues[note.voice].push(note, background, now);
        self.watch_music();
        let next = self.speaker.queues[note.voice].waiting(now).next();
        self.speaker.trap_at = self.speaker.trap_at.or(next);
        ready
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

    /// The program is waiting for time to pass, so a little goes by after this burst.
    pub(super) fn linger(&mut self, now: Duration, at_most_until: Duration) {
        let until = at_most_until.min(now + MOMENT);
        self.rest = Some(Pause::Sleeps { now, until });
        self.end_burst();
    }

    /// PLAY(n).
    pub(super) fn notes_waiting(&mut self, voice: u8) -> Flow<i32> {
        let is_voice = |voice: &usize| *voice < TONE_VOICES && self.has_chip();
        let (voice, now) = (
            Some(voice.into()).filter(is_voice),
            self.host.clock.elapsed(),
        );
        let starts: Vec<_> = self.speaker.queues[voice.unwrap_or(0)]
            .waiting(now)
            .collect();
        if let Some(&next) = starts.first() {
            self.linger(now, next);
        }
        Ok(starts.len() as i32)
    }

    pub(super) fn watch_music(&mut self) {
        let now = self.host.clock.elapsed();
        let queues = self.speaker.queues[..TONE_VOICES].iter();
        let waiting = queues
            .map(|queue| queue.waiting(now).count())
            .max()
            .unwrap_or(0);
        let before = std::mem::replace(&mut self.speaker.last_waiting, waiting);
        let happens = waiting < self.speaker.trap_below
            && match self.has_chip() {
                true => self.speaker.trap_at.take_if(|time| *time <= now).is_some(),
                false => before >= self.speaker.trap_below,
            };
        if happens {
            self.events.raise(Event::Play);
        }
    }

    pub fn silence(&mut self) {
        if std::mem::take(&mut self.speaker.queues)
            .iter()
            .any(Queue::is_used)
        {
            self.speaker.last_waiting = 0;
            self.host.audio.stop(self.host.clock.elapsed());
        }
    }

    /// When the last note will be over.
    pub fn music_end(&self) -> Duration {
        self.speaker
            .queues
            .iter()
            .map(Queue::end)
            .max()
            .unwrap_or_default()
    }
}
