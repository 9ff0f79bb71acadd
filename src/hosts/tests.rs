//! The machine as a browser drives it: nothing blocks, and a key comes only after a pause.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::{NoDisk, SeededClock, Silence, screen_text};
use crate::language::codepage::Codepage;
use crate::listing::load;
use crate::pc::host::{Clock, Console, Host, Interruption, Poll, Wait};
use crate::pc::keyboard::{Key, Stroke};
use crate::pc::screen::Screen;
use crate::runtime::{Ending, Machine, Pause, Settings};

struct Late(Rc<Cell<Option<Key>>>);

impl Console for Late {
    fn show(&mut self, _: &mut Screen, _: bool) -> Result<(), Interruption> {
        Ok(())
    }

    fn key(&mut self) -> Result<Option<Stroke>, Interruption> {
        Ok(self.0.take().map(Stroke::from))
    }

    fn poll(&mut self, _: &Poll<'_>, _: &mut dyn Clock) -> Result<Option<Wait>, Interruption> {
        Ok(Some(Wait::Briefly))
    }

    fn wait(&mut self, _: Wait) {
        panic!("the machine must leave waiting to its host");
    }

    fn is_live(&self) -> bool {
        true
    }
}

/// The last screen, and a letter for each pause: a key, a sleep, a stop or the end.
fn played(listing: &str, keys: &str) -> (String, String) {
    let (page, next) = (Codepage::default(), Rc::new(Cell::new(None)));
    let host = Host {
        console: Box::new(Late(Rc::clone(&next))),
        clock: Box::new(SeededClock::new(0, false)),
        disk: Box::new(NoDisk),
        audio: Box::new(Silence),
    };
    let mut machine = Machine::new(host, Settings::default());
    machine.edit(|program| *program = load(listing.as_bytes(), &page).unwrap().program);
    machine.start();
    let (mut keys, mut pauses) = (keys.bytes(), String::new());
    loop {
        match machine.advance() {
            Pause::Running => {}
            Pause::WantsKey(_) => {
                pauses.push('k');
                next.set(Some(Key::Char(keys.next().unwrap())));
            }
            Pause::Sleeps { now, until } => {
                pauses.push('z');
                assert!(until - now < Duration::from_secs(2));
                machine.host.clock.pass(until - now);
            }
            Pause::Stopped(_) => {
                pauses.push('s');
                machine.start_direct(b"CONT");
            }
            Pause::Ended(ending) => {
                assert!(matches!(ending, Ending::Finished), "{ending:?}");
                let screen = screen_text(&machine.screen, &page);
                return (screen.trim_end().replace('\n', "|"), pauses + ".");
            }
        }
    }
}

#[test]
fn input_keeps_its_answer_and_asks_once() {
    let (screen, pauses) = played("10 INPUT \"N\";N:PRINT N*2", "x\r23\x081\r");
    assert_eq!(screen, "N? x|?Redo from start|N? 21| 42");
    assert_eq!(pauses, "kkkkkkk.");
}

#[test]
fn an_expression_that_waits_reads_and_prints_once() {
    let (screen, pauses) = played("10 PRINT \"<\";INPUT$(2);\"-\";INPUT$(1);\">\"", "abc");
    assert_eq!((&*screen, &*pauses), ("<ab-c>", "kkk."));
}

#[test]
fn waiting_draws_no_further_random_number() {
    let plain = played("10 A=RND:PRINT A+97;RND", "").0;
    assert_eq!(played("10 PRINT RND+ASC(INPUT$(1));RND", "a").0, plain);
    let within = "10 DEF FNK=ASC(INPUT$(1))\n20 PRINT RND+FNK;RND";
    assert_eq!(played(within, "a").0, plain);
}

#[test]
fn a_loop_that_polls_hands_back_control() {
    let (screen, pauses) = played("10 K$=INKEY$:IF K$=\"\" THEN 10 ELSE PRINT K$", "q");
    assert_eq!((&*screen, &*pauses), ("q", "k."));
}

#[test]
fn music_goes_on_after_each_sleep() {
    let (screen, pauses) = played("10 A$=\"DE\":PLAY \"C XA$; F\":PRINT 1:STOP:PRINT 2", "");
    assert_eq!(screen, " 1| 2");
    assert!(
        pauses.starts_with("zzz") && pauses.ends_with("zs."),
        "{pauses}"
    );
}
