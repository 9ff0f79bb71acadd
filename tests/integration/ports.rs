//! OUT, INP and WAIT. The speaker's ports are with the other sounds.

use crate::support::program;

#[test]
fn an_empty_port_floats_and_is_named_once() {
    let output = program("10 FOR I=1 TO 3:OUT 768,1:PRINT INP(768);INP(769);:NEXT").run();
    assert_eq!(output.stdout.trim(), ["255"; 6].join("  "));
    output.fails(0, &["ports 768 (&H300), 769 (&H301)"]);
    assert_eq!(output.stderr.lines().count(), 1);
}

#[test]
fn shifting_the_picture_does_no_harm() {
    let output = program("10 SCREEN 1:OUT 980,2:OUT 981,43:PRINT \"on\"").run();
    assert_eq!(output.printed(), "on\n");
}

#[test]
fn what_cannot_be_done_says_so() {
    program("10 OUT 980,9:OUT 981,1")
        .run()
        .fails(0, &["another size", "not supported"]);
    program("10 WAIT 768,1,1")
        .run()
        .fails(1, &["port 768", "never end"]);
    program("10 A=INP(&H3FD)")
        .run()
        .fails(1, &["serial line", "not supported"]);
}

#[test]
fn retrace_comes_sixty_times_a_second() {
    let listing = "10 T=TIMER:FOR I=1 TO 120:WAIT &H3DA,8,8:WAIT &H3DA,8:NEXT:PRINT CINT(TIMER-T)";
    assert_eq!(
        program(listing).args(&["--seed", "1"]).run().printed(),
        " 2 \n"
    );
}

#[test]
fn the_keyboard_gives_a_scan_code_and_then_its_release() {
    let run = program("10 WAIT 96,128,128:PRINT INP(96);INKEY$").input("a");
    assert_eq!(run.run().printed(), " 158 a\n");
}

#[test]
fn the_printer_takes_a_byte_at_each_strobe() {
    let listing =
        "10 FOR B=65 TO 66:WAIT 889,128:OUT 888,B:OUT 890,13:OUT 890,12:NEXT:LPRINT \"C\"";
    assert_eq!(program(listing).run().file("LPT1.TXT"), b"ABC\r\n");
}

#[test]
fn the_ega_writes_only_the_planes_and_bits_that_are_chosen() {
    let listing = "10 SCREEN 7:DEF SEG=&HA000:OUT &H3C4,2:OUT &H3C5,5:OUT &H3CE,8:OUT &H3CF,&H40
                   20 POKE 4000,255:PRINT POINT(0,100);POINT(1,100)";
    assert_eq!(program(listing).run().printed(), " 0  5 \n");
}
