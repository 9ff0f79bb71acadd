//! Event traps: ON KEY, ON TIMER and their kin.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Machine;
use super::args::Args;
use super::evaluate::byte;
use super::signal::{Flow, illegal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Key(u8),
    Timer,
    Play,
    /// These three can be trapped, but never happen: the PC has no such devices.
    Pen,
    Strig(u8),
    Com(u8),
}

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

    pub fn watches_keys(&self) -> bool {
        self.traps
            .keys()
            .any(|&event| matches!(event, Event::Key(_)) && self.is_watched(event))
    }

    /// Tells whether a trap took the event.
    pub fn raise(&mut self, event: Event) -> bool {
        let watched = self.is_watched(event);
        if watched {
            self.traps.entry(event).or_default().pending = true;
        }
        watched
    }

    pub fn is_any_pending(&self) -> bool {
        self.traps.values().any(|trap| trap.pending)
    }

    pub fn handled(&mut self, event: Event) {
        self.traps.entry(event).or_default().held = false;
    }

    fn take_due(&mut self) -> Option<(Event, u16)> {
        let (&event, trap) = self
            .traps
            .iter_mut()
            .find(|(_, trap)| trap.pending && !trap.held)?;
        (trap.pending, trap.held) = (false, true);
        Some((event, trap.handler?))
    }
}

impl Machine {
    /// Between statements: calls the handler of an event that has happened.
    pub(super) fn serve_events(&mut self) -> Flow<()> {
        let in_program = self.position < self.layout.program_end();
        if self.events.traps.is_empty() || !in_program || self.errors.is_handling() {
            return Ok(());
        }
        if self.events.is_watched(Event::Timer) {
            let now = self.host.clock.elapsed();
            if now >= self.events.timer_due {
                self.events.timer_due = now + self.events.timer_period;
                self.events.raise(Event::Timer);
            }
        }
        if self.events.is_watched(Event::Play) {
            self.watch_music();
        }
        if self.events.watches_keys() {
            self.feed_key_traps()?;
        }
        if let Some((event, handler)) = self.events.take_due() {
            self.position = self.gosub(self.layout.find(handler)?, self.position, Some(event))?;
        }
        Ok(())
    }

    pub(super) fn on_event(&mut self, args: &Args) -> Flow<()> {
        let number = args.number(1);
        let event = match args.word(0) {
            Some("TIMER") => Event::Timer,
            word => event(word, byte(number.round())?)?,
        };
        let handler = args.line(3).filter(|&number| number != 0);
        handler.map(|number| self.layout.find(number)).transpose()?;
        if event == Event::Timer {
            let seconds = number.to_f64();
            if seconds <= 0.0 || seconds > 86400.0 {
                return illegal("ON TIMER takes up to 86400 seconds");
            }
            self.events.timer_period = Duration::from_secs_f64(seconds);
            self.events.timer_due = self.host.clock.elapsed() + self.events.timer_period;
        }
        if event == Event::Play {
            if number.round() == 0 {
                return illegal("ON PLAY takes 1 to 32 notes");
            }
            self.speaker.trap_below = number.round() as usize;
        }
        self.events.traps.entry(event).or_default().handler = handler;
        Ok(())
    }

    pub(super) fn switch_event(&mut self, args: &Args) -> Flow<()> {
        // These are accepted here, and stand for no event.
        if let (Some("KEY" | "COM"), 0) | (Some("STRIG"), 1 | 3 | 5) = (args.word(0), args.byte(1))
        {
            return Ok(());
        }
        let event = event(args.word(0), args.byte(1))?;
        if event == Event::Timer && !self.events.is_watched(event) {
            self.events.timer_due = self.host.clock.elapsed() + self.events.timer_period;
        }
        let trap = self.events.traps.entry(event).or_default();
        match args.word(2) {
            Some("ON") => (trap.on, trap.held) = (true, false),
            Some("OFF") => (trap.on, trap.pending) = (false, false),
            _ => trap.held = true,
        }
        Ok(())
    }
}

fn event(word: Option<&str>, number: u8) -> Flow<Event> {
    Ok(match (word.unwrap_or_default(), number) {
        ("KEY", 1..=20) => Event::Key(number),
        ("TIMER", _) => Event::Timer,
        ("PLAY", 0..=32) => Event::Play,
        ("PEN", _) => Event::Pen,
        ("STRIG", 0 | 2 | 4 | 6) => Event::Strig(number),
        ("COM", 1 | 2) => Event::Com(number),
        (word, _) => return illegal(format!("there is no {word}({number})")),
    })
}
