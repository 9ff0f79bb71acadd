//! `--machine` and `--double`.

use crate::support::{Output, program, rbasic};

fn on(machine: &str, line: &str) -> Output {
    program(format!("10 {line}"))
        .args(&["--machine", machine])
        .run()
}

#[test]
fn a_statement_for_the_tandy_names_the_flag_on_a_pc() {
    for line in [
        "SCREEN 3",
        "CLEAR ,,,32768",
        "SOUND ON",
        "SOUND 440,1,15,2",
        "NOISE 4,15,1",
        "PLAY \"C\",\"E\"",
        "PLAY \"V9C\"",
        "KEY OFF:VIEW PRINT 1 TO 25",
    ] {
        on("pc", line).fails(1, &["--machine"]);
        assert_eq!(on("tandy", line).printed(), "", "{line}");
    }
}

#[test]
fn check_names_the_flag_until_it_is_given() {
    let check = |flags| {
        rbasic(&["check", "a.bas"])
            .args(flags)
            .file("a.bas", "10 SOUND ON")
            .run()
    };
    assert!(check(&[]).printed().contains("--machine tandy"));
    assert!(
        !check(&["--machine", "pcjr"])
            .printed()
            .contains("--machine")
    );
}

#[test]
fn each_mode_has_its_pixels_and_colours() {
    for (mode, right, colour) in [(3, 159, 15), (4, 319, 3), (5, 319, 15), (6, 639, 3)] {
        let line = format!(
            "CLEAR ,,,32768:SCREEN {mode}:PSET({right},199),99:PRINT POINT({right},199);POINT({right}+1,0)"
        );
        assert_eq!(on("pcjr", &line).printed(), format!(" {colour} -1 \n"));
    }
    on("tandy", "SCREEN 5").fails(1, &["CLEAR ,,,32768"]);
    on("tandy", "SCREEN 9").fails(1, &["--machine pc"]);
}

#[test]
fn the_pcjr_has_its_voices_after_sound_on() {
    on("pcjr", "PLAY \"C\",\"E\"").fails(1, &["SOUND ON"]);
    assert_eq!(on("pcjr", "SOUND ON:CLEAR:PLAY \"C\",\"E\"").printed(), "");
}

#[test]
fn three_voices_sound_together() {
    let line = "T=TIMER:PLAY \"T60C\",\"T60E\",\"T120GG\":PLAY \"\":PRINT CINT(TIMER-T)";
    assert_eq!(on("tandy", line).printed(), " 1 \n");
}

#[test]
fn the_tandy_lets_a_column_0_and_a_negative_pitch_pass() {
    assert_eq!(
        on("tandy", "SOUND -1,1:LOCATE 1,0:PRINT POS(0)").printed(),
        " 1 \n"
    );
    on("pc", "LOCATE 1,0").fails(1, &["column 0"]);
}

#[test]
fn noise_is_still_a_name_and_has_its_token() {
    assert_eq!(on("pc", "NOISE=2:PRINT NOISE").printed(), " 2 \n");
    let tokenised = b"\xFF\x01\x01\x0A\x00\xFE\xA4 \x12,\x13,\x14\x00\x00\x00";
    let listed = rbasic(&["list", "a.bas"]).file("a.bas", tokenised).run();
    assert_eq!(listed.printed(), "10 NOISE 1,2,3\n");
}

#[test]
fn double_keeps_the_precision_of_a_double_operand() {
    let printed = |flags| {
        program("10 PRINT SQR(2#);SQR(2);2#^.5")
            .args(flags)
            .run()
            .stdout
    };
    assert_eq!(printed(&[]), " 1.414214  1.414214  1.414213 \n");
    assert_eq!(
        printed(&["--double"]),
        " 1.414213562373095  1.414214  1.414213562373095 \n"
    );
}
