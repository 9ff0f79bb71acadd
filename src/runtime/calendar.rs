//! DATE$, TIME$ and TIMER. Setting them moves the program's own clock, never the system's.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};

use super::Machine;
use super::signal::{Flow, illegal};
use crate::language::value::Single;

#[derive(Default)]
pub struct Calendar {
    shift: TimeDelta,
    /// A loop that looks at the time is not waiting for a key alone.
    pub readings: u64,
}

/// The numbers between the separators, if there is nothing else.
fn fields(text: &[u8], separators: [char; 2]) -> Option<Vec<u32>> {
    let parts = str::from_utf8(text).ok()?.split(separators);
    parts.map(|part| part.trim().parse().ok()).collect()
}

impl Machine {
    fn now(&mut self) -> NaiveDateTime {
        self.calendar.readings += 1;
        self.host.clock.start() + self.host.clock.elapsed() + self.calendar.shift
    }

    pub(super) fn date(&mut self) -> String {
        let now = self.now();
        format!("{:02}-{:02}-{}", now.month(), now.day(), now.year())
    }

    pub(super) fn time(&mut self) -> String {
        let now = self.now();
        format!("{:02}:{:02}:{:02}", now.hour(), now.minute(), now.second())
    }

    /// Seconds since midnight, in DOS's hundredths.
    pub(super) fn timer(&mut self) -> Single {
        let now = self.now();
        let hundredths = now.num_seconds_from_midnight() * 100 + now.nanosecond() / 10_000_000;
        Single::from_f64(f64::from(hundredths) / 100.0)
    }

    pub(super) fn set_date(&mut self, text: &[u8]) -> Flow<()> {
        let date = match fields(text, ['-', '/']).as_deref() {
            Some(&[month, day, year @ 0..=77]) => {
                NaiveDate::from_ymd_opt(year as i32 + 2000, month, day)
            }
            Some(&[month, day, year @ 80..=99]) => {
                NaiveDate::from_ymd_opt(year as i32 + 1900, month, day)
            }
            Some(&[month, day, year @ 1980..=2099]) => {
                NaiveDate::from_ymd_opt(year as i32, month, day)
            }
            _ => None,
        };
        let Some(date) = date else {
            return illegal("a date is \"mm-dd-yyyy\", from 1980 to 2099");
        };
        let today = self.now().date();
        self.calendar.shift += date - today;
        Ok(())
    }

    pub(super) fn set_time(&mut self, text: &[u8]) -> Flow<()> {
        let time = fields(text, [':', '.']).and_then(|fields| {
            let field = |index: usize| fields.get(index).copied().unwrap_or(0);
            NaiveTime::from_hms_opt(field(0), field(1), field(2))
        });
        let Some(time) = time else {
            return illegal("a time is \"hh\", \"hh:mm\" or \"hh:mm:ss\"");
        };
        let now = self.now().time();
        self.calendar.shift += time - now;
        Ok(())
    }
}
