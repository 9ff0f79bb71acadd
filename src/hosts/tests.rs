//! The machine as a browser drives it: nothing blocks, and a key comes only after a pause.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::driver::{Driver, Need};
use super::pacer::Pacer;
use super::{NoDisk, SeededClock, Silence, screen_text};
use crate::language::codepage::Codepage;
use crate::listing::load;
use crate::pc::host::{Clock, Console, Host, Interruption, Poll, Wait};
use crate::pc::keyboard::{Key, Stroke};
use crate::pc::screen::Screen;
use crate::runtime::{Ending, Machine, Pause, Settings, Speed};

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

/// A machine that is about to run the listing, and the place for its next key.
fn started(listing: &str, settings: Settings) -> (Machine, Rc<Cell<Option<Key>>>) {
    let (page, next) = (Codepage::default(), Rc::new(Cell::new(None)));
    let host = Host {
        console: Box::new(Late(Rc::clone(&next))),
        clock: Box::new(SeededClock::new(0, false)),
        disk: Box::new(NoDisk),
        audio: Box::new(Silence),
    };
    let mut machine = Machine::new(host, settings);
    machine.edit(|program| *program = load(listing.as_bytes(), &page).unwrap().program);
    machine.start();
    (machine, next)
}

/// The last screen, and a letter for each pause: a key, a sleep, a stop or the end.
fn played(listing: &str, keys: &str) -> (String, String) {
    let (mut machine, next) = started(listing, Settings::default());
    let (mut keys, mut pauses) = (keys.bytes(), String::new());
    loop {
        match machine.advance(None) {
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
                let screen = screen_text(&machine.screen, &Codepage::default());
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

/// The seconds for which `--speed auto` would sleep, with a key at every fiftieth empty poll if it `types`.
fn slept(listing: &str, types: bool) -> f64 {
    let settings = Settings {
        speed: Speed::Auto,
        ..Settings::default()
    };
    let ((mut machine, next), mut pacer) = (started(listing, settings), Pacer::default());
    let (mut total, mut polls) = (Duration::ZERO, 0);
    loop {
        let pause = machine.advance(None);
        total += pacer.time_taken(&mut machine);
        match pause {
            Pause::WantsKey(_) => {
                polls += 1;
                next.set((types && polls % 50 == 0).then_some(Key::Char(b'x')));
            }
            Pause::Ended(ending) => {
                assert!(matches!(ending, Ending::Finished), "{ending:?}");
                return total.as_secs_f64();
            }
            _ => {}
        }
    }
}

#[test]
fn an_empty_loop_takes_the_time_that_it_took() {
    for (listing, seconds) in [
        ("10 FOR T=1 TO 1300:NEXT", 2.0),
        ("10 FOR T%=1 TO 650 ' wait\n20 NEXT T%", 1.0),
        ("10 FOR T=1 TO 99999:NEXT:PRINT 1:FOR T=1 TO 650:NEXT", 11.0),
    ] {
        assert!((slept(listing, false) - seconds).abs() < 0.01, "{listing}");
    }
}

#[test]
fn a_game_runs_at_some_tens_of_frames_a_second() {
    for frame in [
        "A$=INKEY$",
        "A=STICK(0):A=STICK(0):A=STICK(1):A=STICK(1):A=STRIG(0)",
        "A=INP(96)",
        "ON KEY(11) GOSUB 10:KEY(11) ON",
    ] {
        let game = format!("10 {frame}\n20 X=X+1:LOCATE 5,5:PRINT X:IF X<100 THEN 10");
        let seconds = slept(&game, false);
        assert!((1.0..4.0).contains(&seconds), "{frame}: {seconds}");
    }
    let sprite = "10 DIM S(9):SCREEN 1:GET(0,0)-(3,3),S:FOR X=1 TO 99:PUT(X,9),S:PUT(X,9),S:NEXT";
    assert!(slept(sprite, false) > 1.0);
    assert!(slept("10 FOR T=1 TO 300:IF INKEY$=\"\" THEN NEXT", false) > 0.5);
}

#[test]
fn a_sprite_is_on_the_screen_whenever_its_game_rests() {
    let game = "10 DIM S(9):SCREEN 1:PSET(0,0):GET(0,0)-(3,3),S
        20 PUT(X,0),S:X=(X+1) MOD 99:PUT(X,0),S:GOTO 20";
    let settings = Settings {
        speed: Speed::Auto,
        ..Settings::default()
    };
    let (mut machine, _) = started(game, settings);
    let (mut driver, mut rests) = (Driver::new(&mut machine), 0);
    while rests < 20 {
        if let Need::Delay(time) = driver.turn(&mut machine, None) {
            assert!(machine.screen.picture().pixels.contains(&3));
            std::thread::sleep(time);
            rests += 1;
        }
    }
}

#[test]
fn computing_printing_and_menus_run_flat_out() {
    for listing in [
        "10 FOR I=1 TO 999:S=S+SQR(I):PRINT S:NEXT",
        "10 FOR I=1 TO 999:S=S+SQR(I):A$=INKEY$:NEXT",
        "10 SCREEN 1:FOR X=1 TO 30:FOR Y=1 TO 30:PSET(X,Y):A$=INKEY$:NEXT Y,X",
        "10 ON KEY(1) GOSUB 10:KEY(1) ON\n20 X=X+1:PRINT X:IF X<999 THEN 20",
    ] {
        assert_eq!(slept(listing, false), 0.0, "{listing}");
    }
    let menu = "10 A$=INKEY$:IF A$=\"\" THEN 10\n20 N=N+1:PRINT N:IF N<20 THEN 10";
    assert_eq!(slept(menu, true), 0.0);
}
