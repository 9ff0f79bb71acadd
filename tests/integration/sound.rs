//! SOUND and PLAY, measured from `--wav` and by the program's own clock.

use crate::support::{program, rbasic};

const RATE: f64 = 44_100.0;

/// The pitch in hertz and the length in hundredths of a second of each stretch of sound or silence.
fn recorded(source: &str) -> Vec<(u32, u32)> {
    let output = program(source).args(&["--wav", "s.wav"]).run();
    output.printed();
    let reader = hound::WavReader::open(output.path("s.wav")).unwrap();
    assert_eq!(f64::from(reader.spec().sample_rate), RATE);
    let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
    let pairs: Vec<&[i16]> = samples.windows(2).collect();
    let measure = |stretch: &[&[i16]]| {
        let falls: Vec<usize> = (0..stretch.len())
            .filter(|&at| stretch[at][0] > 0 && stretch[at][1] <= 0)
            .collect();
        let hertz = match falls[..] {
            [first, .., last, _] => (falls.len() - 2) as f64 * RATE / (last - first) as f64,
            _ => 0.0,
        };
        (
            hertz.round() as u32,
            (stretch.len() as f64 * 100.0 / RATE).round() as u32,
        )
    };
    pairs
        .chunk_by(|one, next| (*one == [0, 0]) == (*next == [0, 0]))
        .map(measure)
        .collect()
}

#[test]
fn notes_have_their_pitch_and_length() {
    let staccato = recorded("10 A$=\"A\": PLAY \"T120 O2 MS L2 XA$; >C1\"");
    assert_eq!(staccato, [(440, 75), (0, 25), (523, 150), (0, 50)]);
    let sounds = recorded("10 SOUND 1000,18.2: SOUND 32767,9.1: BEEP");
    assert_eq!(sounds, [(1000, 100), (0, 50), (800, 25)]);
}

#[test]
fn the_prompt_records_too() {
    let output = rbasic(&["--wav", "s.wav"]).input("BEEP\n").run();
    let samples = hound::WavReader::open(output.path("s.wav")).unwrap().len();
    assert_eq!(samples / 100, 110);
}

#[test]
fn printing_a_bell_beeps() {
    assert_eq!(recorded("10 PRINT CHR$(7)"), [(800, 25)]);
}

#[test]
fn waiting_for_music_moves_the_clock() {
    let source = "10 T=TIMER: SOUND 440,18.2*600: SOUND 440,1: PRINT CINT((TIMER-T)/60)";
    assert_eq!(
        program(source).args(&["--seed", "1"]).run().printed(),
        " 10 \n"
    );
}

#[test]
fn background_notes_are_counted_trapped_and_stopped() {
    let source = "10 ON PLAY(2) GOSUB 50: PLAY ON: PLAY \"MB CDEFG\": PRINT PLAY(0);\n\
        20 WHILE PLAY(0)>0: WEND: PLAY OFF\n\
        30 PLAY \"CDE\": SOUND 99,0: PRINT PLAY(0): END\n\
        50 PRINT \"trap\";PLAY(0);: RETURN";
    assert_eq!(program(source).run().printed(), " 4 trap 1  0 \n");
}

#[test]
fn a_fault_in_a_tune_is_quoted() {
    program("10 PLAY \"CDE#\"")
        .run()
        .fails(1, &["Illegal function call", "black key at \"CDE#\""]);
}

#[test]
fn a_recording_that_cannot_be_written_is_reported() {
    let run = program("10 BEEP")
        .file("s.wav/file", "")
        .args(&["--wav", "s.wav"]);
    run.run().fails(1, &["cannot write s.wav"]);
}

#[test]
fn the_ports_of_the_speaker_make_a_tone() {
    let tone = recorded(
        "10 OUT 67,182: OUT 66,169: OUT 66,4: OUT 97,INP(97) OR 3
         20 FOR I=1 TO 60: WAIT 986,8,8: WAIT 986,8: NEXT: OUT 97,76",
    );
    assert_eq!(tone[0].0, 1000);
    assert!(tone[0].1 >= 98, "{tone:?}");
}
