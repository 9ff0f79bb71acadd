//! Event traps: ON KEY, ON TIMER and their kin.

use std::collections::BTreeMap;
use std::time::Duration;

use super::function_keys::LAST_TRAP;
use super::prelude::*;
use crate::pc::host::Asking;
use crate::runtime::eval::control::Event;

#[derive(Default)]
struct Trap {
    handler: Option<u16>,
    on: bool,
    /// By STOP, or while the handler runs. The event is remembered meanwhile.
    held: bool,
    pending: bool,
}

#[derive(Default)]
pub struct Events {
    traps: BTreeMap<Event, Trap>,
    timer_period: Duration,
    timer_due: Duration,
}

impl Events {
    pub fn is_watched(&self, event: Event) -> bool {
        self.traps
            .get(&event)
            .is_some_and(|trap| trap.on && trap.handler.is_some())
    }

    pub fn watched(&self) -> impl Iterator<Item = Event> {
        self.traps
            .keys()
            .copied()
            .filter(|&event| self.is_watched(event))
    }

    /// Tells whether a trap took the event.
    pub fn raise(&mut self, event: Event) -> bool {
        let watched = self.is_watched(event);
        if watched {
            self.traps.entry(event).or_default().pending = true;
        }
        watched
    }

    pub fn handled(&mut self, event: Event) {
        self.traps.entry(event).or_default().held = false;
    }

    pub fn restart_timer(&mut self, now: Duration) {
        self.timer_due = now + self.timer_period;
    }

    /// Each trap that has a handler: its line, and its state in a word.
    pub fn handlers(&self) -> impl Iterator<Item = (Event, u16, &'static str)> {
        self.traps.iter().filter_map(|(&event, trap)| {
            let state = match (trap.on, trap.held) {
                (false, _) => "off",
                (true, true) => "held",
                (true, false) => "on",
            };
            Some((event, trap.handler?, state))
        })
    }

    pub fn handlers_mut(&mut self) -> impl Iterator<Item = &mut u16> {
        self.traps.values_mut().flat_map(|trap| &mut trap.handler)
    }

    fn take_due(&mut self) -> Option<(Event, u16)> {
        let mut traps = self.traps.iter_mut();
        let (&event, trap) = traps.find(|(_, trap)| trap.pending && !trap.held)?;
        (trap.pending, trap.held) = (false, true);
        Some((event, trap.handler?))
    }
}

impl Machine {
    /// Between statements: calls the handler of an event that has happened.
    pub(in crate::runtime) fn serve_events(&mut self) -> Flow<()> {
        let in_program = self.position < self.positions.program_end();
        if self.events.traps.is_empty() || !in_program || self.errors.is_handling() {
            return Ok(());
        }
        if self.events.is_watched(Event::Timer) {
            let now = self.host.clock.elapsed();
            if now >= self.events.timer_due {
                self.events.restart_timer(now);
                self.events.raise(Event::Timer);
            }
        }
        if self.events.is_watched(Event::Play) {
            self.watch_music();
        }
        let is_pending = self.events.traps.values().any(|trap| trap.pending);
        let watches_keys = self
            .events
            .watched()
            .any(|event| matches!(event, Event::Key(_)));
        if watches_keys && self.keyboard.buffer.is_empty() && !is_pending {
            self.ask_console(Asking::Traps)?;
        }
        if let Some((event, handler)) = self.events.take_due() {
            self.position =
                self.gosub(self.positions.find(handler)?, self.position, Some(event))?;
        }
        Ok(())
    }

    fn set_trap(&mut self, event: Event, handler: u16) -> Flow<()> {
        self.events.traps.entry(event).or_default().handler = self.handler_at(handler)?;
        Ok(())
    }

    pub(super) fn on_event(&mut self, source: Numbered, number: Number, handler: u16) -> Flow<()> {
        self.set_trap(numbered(source, byte(number.round())?)?, handler)
    }

    pub(super) fn on_pen(&mut self, unused: Option<Number>, handler: u16) -> Flow<()> {
        unused.map(|number| byte(number.round())).transpose()?;
        self.set_trap(Event::Pen, handler)
    }

    pub(super) fn on_play(&mut self, notes: Number, handler: u16) -> Flow<()> {
        let notes @ 1..=32 = byte(notes.round())? else {
            return illegal("ON PLAY takes 1 to 32 notes");
        };
        self.set_trap(Event::Play, handler)?;
        self.speaker.trap_below = notes.into();
        Ok(())
    }

    pub(super) fn on_timer(&mut self, seconds: Number, handler: u16) -> Flow<()> {
        let (seconds, _) = (seconds.to_f64(), self.handler_at(handler)?);
        if seconds <= 0.0 || seconds > 86400.0 {
            return illegal("ON TIMER takes up to 86400 seconds");
        }
        self.events.timer_period = Duration::from_secs_f64(seconds);
        self.events.restart_timer(self.host.clock.elapsed());
        self.set_trap(Event::Timer, handler)
    }

    pub(super) fn switch_numbered(
        &mut self,
        source: Numbered,
        number: u8,
        state: Switch,
    ) -> Flow<()> {
        match (source, number) {
            // These are accepted here, and stand for no event.
            (Numbered::Key | Numbered::Com, 0) | (Numbered::Strig, 1 | 3 | 5) => Ok(()),
            _ => self.switch(numbered(source, number)?, state),
        }
    }

    pub(super) fn switch_plain(&mut self, source: Plain, state: Switch) -> Flow<()> {
        if source == Plain::Timer && !self.events.is_watched(Event::Timer) {
            self.events.restart_timer(self.host.clock.elapsed());
        }
        match source {
            Plain::Pen => self.switch(Event::Pen, state),
            Plain::Play => self.switch(Event::Play, state),
            Plain::Timer => self.switch(Event::Timer, state),
        }
    }

    fn switch(&mut self, event: Event, state: Switch) -> Flow<()> {
        let trap = self.events.traps.entry(event).or_default();
        match state {
            Switch::On => (trap.on, trap.held) = (true, false),
            Switch::Off => (trap.on, trap.pending) = (false, false),
            Switch::Stop => trap.held = true,
        }
        Ok(())
    }
}

fn numbered(source: Numbered, number: u8) -> Flow<Event> {
    let word = Numbered::WORDS[source as usize];
    match (source, number) {
        (Numbered::Key, 1..=LAST_TRAP) => Ok(Event::Key(number)),
        (Numbered::Strig, 0 | 2 | 4 | 6) => Ok(Event::Strig(number)),
        (Numbered::Com, 1 | 2) => Ok(Event::Com(number)),
        _ => illegal(format!("there is no {word}({number})")),
    }
}
