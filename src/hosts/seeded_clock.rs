//! A made-up clock, for runs that must repeat.

use std::thread::sleep;
use std::time::{Duration, Instant};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

use crate::pc::host::Clock;

/// Starts at a time of day that the seed picks, and moves on by a millisecond each time it is read.
pub struct SeededClock {
    seed: u64,
    elapsed: Duration,
    /// If somebody is watching: the wall's time that this clock has caught up with.
    paced_to: Option<Instant>,
}

impl SeededClock {
    pub fn new(seed: u64, live: bool) -> SeededClock {
        SeededClock {
            seed,
            elapsed: Duration::ZERO,
            paced_to: live.then(Instant::now),
        }
    }
}

impl Clock for SeededClock {
    fn start(&self) -> NaiveDateTime {
        // Before 23:00, since few listings survive midnight. The stride is prime to the range,
        // so that seeds differ in hours, minutes and seconds alike.
        const HUNDREDTHS: u64 = 23 * 360_000;
        const STRIDE: u64 = 5_117_321;
        let day = NaiveDate::from_ymd_opt(1988, 8, 1)
            .unwrap_or_default()
            .and_time(NaiveTime::MIN);
        day + TimeDelta::milliseconds((self.seed % HUNDREDTHS * STRIDE % HUNDREDTHS * 10) as i64)
    }

    fn elapsed(&mut self) -> Duration {
        self.pass(Duration::from_millis(1));
        self.elapsed
    }

    fn pass(&mut self, time: Duration) {
        const LONGEST_LAG: Duration = Duration::from_millis(20);
        self.elapsed += time;
        if let Some(paced_to) = &mut self.paced_to {
            let now = Instant::now();
            *paced_to = if *paced_to + LONGEST_LAG < now {
                now
            } else {
                *paced_to
            } + time;
            sleep(paced_to.saturating_duration_since(now));
        }
    }
}
