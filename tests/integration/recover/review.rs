//! The doubts that `recover -o` keeps, and REVIEW.

use std::fs;

use serde_json::{Value, json};

use super::{GAME, smudged};
use crate::support::{Output, rbasic};

const PROGRAM: &str = "10 A=1O+2O\n20 PRINT \"B#\"\n35 B=3O\n";

fn doubt(line: usize, column: usize, readings: &[&str], shape: Option<u32>) -> Value {
    let (number, text) = PROGRAM.lines().nth(line).unwrap().split_once(' ').unwrap();
    json!({"line": number.parse::<u16>().unwrap(), "text": text, "column": column, "gap": false,
        "reason": "this is unclear", "readings": readings, "shape": shape, "strip": null})
}

fn doubts() -> String {
    let doubts = [
        doubt(0, 4, &["0"], Some(1)),
        doubt(0, 7, &["0"], Some(1)),
        doubt(1, 9, &[], Some(2)),
        doubt(2, 0, &["30", "20"], None),
        doubt(2, 4, &["0", "8"], Some(1)),
    ];
    json!({"format": 1, "doubts": doubts}).to_string()
}

/// On a pipe, each line of `keys` is one key or one answer.
fn review(keys: &str) -> Output {
    rbasic(&["review", "a.bas"])
        .file("a.bas", PROGRAM)
        .file("a.bas.doubts", doubts())
        .input(keys)
        .run()
}

#[test]
fn one_key_takes_a_reading_and_another_applies_it_to_the_twins() {
    let output = review("1\ny\nt\n{CLR}\n1\n");
    assert_eq!(
        output.file("a.bas"),
        b"10 A=10+20\n20 PRINT \"B{CLR}\"\n30 B=30\n"
    );
    assert!(
        output.stdout.contains("2 more doubts, in lines 10, 35"),
        "{}",
        output.stdout
    );
    assert!(!output.path("a.bas.doubts").exists());
}

#[test]
fn the_work_can_be_left_and_taken_up_again() {
    let first = review("1\nn\n \n\nq\n");
    assert!(first.stdout.contains("3 doubts left"), "{}", first.stdout);
    let second = first.again(&["review", "a.bas"]).input("1\nn\n\n2\n").run();
    assert_eq!(
        second.file("a.bas"),
        b"10 A=10+20\n20 PRINT \"B#\"\n35 B=38\n"
    );
}

#[test]
fn a_decision_can_be_taken_back_and_a_line_retyped() {
    let output = review("1\ny\nb\ne\nA=5\nq\n");
    assert_eq!(
        output.file("a.bas"),
        PROGRAM.replace("1O+2O", "5").as_bytes()
    );
    assert!(output.stdout.contains("3 doubts left"), "{}", output.stdout);
}

#[test]
fn a_new_number_does_not_overwrite_another_line() {
    let output = review(" \n \n \n2\nq\n");
    assert!(
        output.stderr.contains("there is a line 20 already"),
        "{}",
        output.stderr
    );
    assert_eq!(output.file("a.bas"), PROGRAM.as_bytes());
}

#[test]
fn a_line_that_was_edited_elsewhere_has_no_doubts() {
    let command = rbasic(&["-i", "a.bas"]).file("a.bas", PROGRAM.replace("1O+2O", "5"));
    let output = command
        .file("a.bas.doubts", doubts())
        .input("CHECK\n")
        .run();
    assert!(
        output.stdout.contains("the scan has 3 doubts"),
        "{}",
        output.stdout
    );
}

#[test]
fn recover_keeps_the_doubts_with_their_strips() {
    let output = rbasic(&["recover", "p.png", "-o", "a.bas"])
        .file("p.png", smudged(GAME, 0.2))
        .run();
    assert!(
        output.stderr.contains("rbasic review a.bas"),
        "{}",
        output.stderr
    );
    let kept: Value = serde_json::from_slice(&output.file("a.bas.doubts")).unwrap();
    let is_smudge = |doubt: &&Value| doubt["line"] == 20 && doubt["column"] == 12;
    assert!(
        kept["doubts"]
            .as_array()
            .unwrap()
            .iter()
            .find(is_smudge)
            .unwrap()["strip"]
            .is_string()
    );
    #[cfg(unix)]
    for (graphics, start) in [
        ("kitty", "\x1b_Ga=T"),
        ("sixel", "\x1bP0;1q"),
        ("blocks", "▀"),
    ] {
        let command = rbasic(&["review", "a.bas", "--graphics", graphics]);
        let command = command
            .file("a.bas", output.file("a.bas"))
            .file("a.bas.doubts", kept.to_string());
        let mut window = crate::support::pty::Window::open(&command);
        assert!(
            window.wait_for("Enter: right").has_sent(start),
            "{graphics}"
        );
        assert_eq!(window.press("q").status(), 0);
    }
}

#[test]
fn another_file_of_that_name_is_left_alone() {
    let command = rbasic(&["recover", "p.png", "-o", "a.bas"]).file("p.png", smudged(GAME, 0.2));
    let output = command.file("a.bas.doubts", "my notes").run();
    assert!(
        output.status == 0 && output.stderr.contains("cannot use a.bas.doubts"),
        "{}",
        output.stderr
    );
    assert_eq!(fs::read(output.path("a.bas.doubts")).unwrap(), b"my notes");
}
