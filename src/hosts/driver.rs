//! Advances a machine at its pace, and says what it waits for. `drive` also does the waiting.

use std::time::Duration;
use std::{io, thread};

use web_time::Instant;

use super::pacer::Pacer;
use crate::pc::host::Wait;
use crate::runtime::{Cue, Ending, Machine, Oversight, Pause, Watcher};

/// How long a wait for music leaves the keys and the screen unattended.
const MOMENT: Duration = Duration::from_millis(10);
/// The same where the clock skips ahead, and only a recording takes time.
const UNWATCHED_MOMENT: Duration = Duration::from_secs(5);
/// Under `--speed`, shorter sleeps cost more than they give.
const SHORTEST_SLEEP: Duration = Duration::from_millis(4);
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// Time spent waiting, as for INPUT, is not made up for with a rush.
const LONGEST_LAG: Duration = Duration::from_millis(20);

/// What must happen before the next turn.
pub enum Need {
    Nothing,
    Key(Wait),
    /// This much must pass on the program's clock.
    Time(Duration),
    /// The program is ahead of its pace. This is the wall's time, never the program's.
    Delay(Duration),
    End(Ending),
}

/// One stretch of a run, from its start or CONT until it stops or ends.
#[derive(Default)]
pub struct Driver {
    pacer: Pacer,
    /// When the last slow statement should have ended.
    due: Option<Instant>,
    /// It spares a run at full speed from reading the time.
    may_be_early: bool,
    /// The screen's revision when a sprite was last rubbed out.
    rubbed_out: Option<u64>,
}

impl Driver {
    pub fn new(machine: &mut Machine) -> Driver {
        machine.oversight = Oversight::default();
        Driver::default()
    }

    /// One burst, unless the program must be held back. It never waits.
    pub fn turn(
        &mut self,
        machine: &mut Machine,
        watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Need {
        let pause = match self.hold(machine) {
            Some(need) => match machine.attend() {
                Ok(()) => return need,
                Err(interruption) => machine.interrupt(interruption),
            },
            None => machine.advance(watcher),
        };
        let taken = self.pacer.time_taken(machine);
        if machine.cue() == Some(Cue::Redraw) {
            self.rubbed_out = Some(machine.screen.revision());
        }
        match pause {
            Pause::Running => {
                self.spend(taken);
                Need::Nothing
            }
            Pause::WantsKey(wait) => {
                if wait == Wait::Patiently {
                    self.pacer.forget();
                }
                Need::Key(wait)
            }
            Pause::Sleeps { now, until } => Need::Time(moment(machine, now, until)),
            Pause::Stopped(ending) | Pause::Ended(ending) => Need::End(ending),
        }
    }

    fn hold(&mut self, machine: &Machine) -> Option<Need> {
        if machine.host.console.throttle().is_paused {
            return Some(Need::Key(Wait::Patiently));
        }
        let due = self.due.filter(|_| self.may_be_early)?;
        let early = due.saturating_duration_since(Instant::now());
        // A sleep before the sprite is drawn again would make it flicker.
        self.may_be_early = match self.rubbed_out == Some(machine.screen.revision()) {
            true => early >= LONGEST_SLEEP,
            false => early >= SHORTEST_SLEEP,
        };
        self.may_be_early
            .then(|| Need::Delay(early.min(LONGEST_SLEEP)))
    }

    fn spend(&mut self, time: Duration) {
        if !time.is_zero() {
            let now = Instant::now();
            let start = self.due.filter(|&due| due + LONGEST_LAG > now);
            (self.due, self.may_be_early) = (Some(start.unwrap_or(now) + time), true);
        }
    }
}

/// Runs a machine that has been started, until it stops or ends.
pub fn drive(machine: &mut Machine, mut watcher: Option<&mut dyn Watcher>) -> Ending {
    let mut driver = Driver::new(machine);
    loop {
        match driver.turn(machine, watcher.as_deref_mut()) {
            Need::Nothing => {}
            Need::Key(wait) => machine.host.console.wait(wait),
            Need::Time(time) => machine.host.clock.pass(time),
            Need::Delay(time) => thread::sleep(time),
            Need::End(ending) => return ending,
        }
    }
}

/// Lets the last notes be heard or recorded, unless Break cuts them short, and completes a recording.
pub fn finish_sound(machine: &mut Machine) -> io::Result<()> {
    let waits = machine.host.audio.is_heard() || !machine.host.console.is_live();
    while waits
        && let now = machine.host.clock.elapsed()
        && now < machine.music_end()
    {
        match machine.attend() {
            Ok(()) => {
                let time = moment(machine, now, machine.music_end());
                machine.host.clock.pass(time);
            }
            Err(_) => machine.silence(),
        }
    }
    machine.host.audio.finish()
}

/// The next part of a wait for music.
fn moment(machine: &mut Machine, now: Duration, until: Duration) -> Duration {
    let longest = match machine.host.console.is_live() {
        true => MOMENT,
        false => UNWATCHED_MOMENT,
    };
    machine.host.audio.keep_up(now);
    longest.min(until - now)
}
