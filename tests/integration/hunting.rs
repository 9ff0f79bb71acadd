//! The debugger, the pager and the prompt's keys, on a terminal.

use std::fs;

use crate::support::pty::Window;
use crate::support::{project, rbasic};

const TITLE: &str = "I HAVE A NUMBER: WHICH ONE?";

#[test]
fn a_slip_in_guess5_is_found_mended_and_played_past() {
    let sound = fs::read_to_string(project("programs/guess5.bas")).unwrap();
    let slipped = sound.replace("ASMA=ASMA+1", "ASMA=ASMA-1");
    let rbasic = rbasic(&["-i", "game.bas", "--seed", "1"]).file("game.bas", slipped);
    let mut window = Window::open(&rbasic);
    window.command("XREF ASMA").wait_for("ASMA is set in");
    window.command("WATCH ASMA").press("RUN\r");
    window
        .wait_for("How the game works")
        .press("j")
        .wait_for(TITLE);

    window
        .wait_until(|it| it.row(7).contains("-----"))
        .press("12345\r");
    window
        .wait_for("ASMA changed from 0 to -1 in 340")
        .at_prompt();
    window
        .command("VARS ZENB")
        .command("STACK")
        .wait_for("FOR K=1 TO 5 in 330");
    let shown = window.screen().contents();
    let secret = &shown.split_once("ZENB = ").unwrap().1[..5];
    let hits = secret.matches(['1', '2', '3', '4', '5']).count();

    let mended = sound.lines().find(|line| line.starts_with("340 ")).unwrap();
    window.press(mended).press("\r");
    window
        .command("UNWATCH")
        .command("ASMA=1")
        .command("BREAK 400")
        .command("LIST 10-60");
    assert!(!window.screen().contents().contains(TITLE));
    window.press("CONT\r").wait_for("Break in 400").at_prompt();
    window
        .command("STEP")
        .wait_for("Break in 410")
        .command("UNBREAK");

    window
        .press("CONT\r")
        .wait_until(|it| it.row(1).contains(TITLE) && it.row(8).contains("-----"));
    let first_try: Vec<String> = window.row(7).split_whitespace().map(Into::into).collect();
    assert_eq!(first_try[..2], ["12345".into(), hits.to_string()]);
    window
        .press(secret)
        .press("\r")
        .wait_for("You have hit it!")
        .press("j");
    window
        .wait_for("Ok")
        .command("SAVE \"game.bas\"")
        .press("SYSTEM\r");
    assert_eq!(window.status(), 0);
    assert_eq!(fs::read_to_string(rbasic.path("game.bas")).unwrap(), sound);
}

#[test]
fn a_look_at_a_picture_does_not_draw_on_it() {
    let listing = "10 SCREEN 1:PSET(0,0),2\n20 FOR X=0 TO 63:FOR Y=0 TO 7:S=S+POINT(X,Y):NEXT:NEXT:SCREEN 0:PRINT \"SUM\";S";
    let rbasic = rbasic(&["a.bas", "--break", "20", "--graphics", "blocks"]).file("a.bas", listing);
    let mut window = Window::open(&rbasic);
    window
        .command("PRINT \"SEEN\";POINT(0,0)")
        .wait_for("SEEN 2");
    window.command("CONT").wait_for("SUM 2");
}

#[test]
fn a_long_list_waits_after_each_window() {
    let listing: String = (1..=99).map(|number| format!("{number} REM\n")).collect();
    let rbasic = rbasic(&["-i", "a.bas"]).file("a.bas", listing);
    let mut window = Window::open(&rbasic);
    let waits_after =
        |line: &'static str| move |it: &Window| it.row(23) == line && it.row(24).contains("Space");
    window
        .at_prompt()
        .press("LIST\r")
        .wait_until(waits_after("22 REM"));
    window.press(" ").wait_until(waits_after("44 REM"));
    window.press("\r").wait_until(waits_after("45 REM"));
    window.press("PRINT 6*7\r").wait_for(" 42 \nOk");
    assert!(!window.has_sent("46"));
}

#[test]
fn escape_clears_the_line_and_function_keys_type() {
    let rbasic = rbasic(&[]);
    let mut window = Window::open(&rbasic);
    window
        .at_prompt()
        .press("10 PRINT 6*7\r")
        .press("mistake")
        .wait_for("mistake");
    window
        .press("\x1b")
        .wait_until(|it| it.cursor_row().is_empty());
    window
        .press("\x1bOP")
        .wait_for("LIST")
        .command("10")
        .wait_for("LIST 10\n10 PRINT 6*7");
    window.press("\x1bOQ").wait_for("RUN\n 42");
    window
        .command("KEY 3,\"?8*8\"+CHR$(13):KEY ON")
        .wait_for("2RUN←   3?8*8←");
    window.press("\x1bOR").wait_for(" 64");
}
