//! The loop of a host that may block: it advances the machine, and does the waiting for it.

use std::time::{Duration, Instant};
use std::{io, thread};

use super::pacer::Pacer;
use crate::pc::host::{Interruption, Wait};
use crate::runtime::{Ending, Machine, Oversight, Pause, Watcher};

/// How long a wait for music leaves the keys and the screen unattended.
const MOMENT: Duration = Duration::from_millis(10);
/// The same where the clock skips ahead, and only a recording takes time.
const UNWATCHED_MOMENT: Duration = Duration::from_secs(5);
/// Under `--speed`, shorter sleeps cost more than they give.
const SHORTEST_SLEEP: Duration = Duration::from_millis(4);
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// Time spent waiting, as for INPUT, is not made up for with a rush.
const LONGEST_LAG: Duration = Duration::from_millis(20);

/// Runs a machine that has been started, until it stops or ends.
pub fn drive(machine: &mut Machine, mut watcher: Option<&mut dyn Watcher>) -> Ending {
    machine.oversight = Oversight::default();
    let (mut pacer, mut due) = (Pacer::default(), None);
    loop {
        let mut pause = machine.advance(watcher.as_deref_mut());
        let taken = pacer.time_taken(machine);
        let kept = match pause {
            Pause::Running if !taken.is_zero() => keep_pace(machine, &mut due, taken),
            _ => Ok(()),
        };
        if !matches!(pause, Pause::Stopped(_) | Pause::Ended(_))
            && let Err(interruption) = kept.and_then(|()| sit_out_pause(machine))
        {
            pause = machine.interrupt(interruption);
        }
        if let Pause::WantsKey(Wait::Patiently) = pause {
            pacer.forget();
        }
        match pause {
            Pause::Running => {}
            Pause::WantsKey(wait) => machine.host.console.wait(wait),
            Pause::Sleeps { now, until } => doze(machine, now, until),
            Pause::Stopped(ending) | Pause::Ended(ending) => return ending,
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
            Ok(()) => doze(machine, now, machine.music_end()),
            Err(_) => machine.silence(),
        }
    }
    machine.host.audio.finish()
}

fn sit_out_pause(machine: &mut Machine) -> Result<(), Interruption> {
    while machine.host.console.throttle().is_paused {
        machine.host.console.wait(Wait::Patiently);
        machine.attend()?;
    }
    Ok(())
}

fn doze(machine: &mut Machine, now: Duration, until: Duration) {
    let host = &mut machine.host;
    let moment = if host.console.is_live() {
        MOMENT
    } else {
        UNWATCHED_MOMENT
    };
    host.audio.keep_up(now);
    host.clock.pass(moment.min(until - now));
}

/// `due` is when the last statement should have ended. This is the wall's time, never the program's.
fn keep_pace(
    machine: &mut Machine,
    due: &mut Option<Instant>,
    each: Duration,
) -> Result<(), Interruption> {
    let now = Instant::now();
    let next = *due.insert(due.filter(|&due| due + LONGEST_LAG > now).unwrap_or(now) + each);
    while let Some(early) = next.checked_duration_since(Instant::now())
        && early >= SHORTEST_SLEEP
    {
        machine.attend()?;
        thread::sleep(early.min(LONGEST_SLEEP));
    }
    Ok(())
}
