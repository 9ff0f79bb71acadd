//! Several programs on the pages, and a book's variants for other machines.

use super::{GAME, listing, recover, story};
use crate::support::paper::printed;
use crate::support::rbasic;

#[test]
fn a_listing_that_ends_above_another_is_a_program_of_its_own() {
    let page = printed(&format!(
        "{}\n\nPROGRAM 2\n{}",
        story(300, 350),
        story(10, 90)
    ))
    .png();
    let output = recover(&page, &[]);
    assert_eq!(output.stdout, story(10, 90));
    assert!(
        output
            .stderr
            .contains("1 is lines 300 to 350, left out; 2 is lines 10 to 90"),
        "{}",
        output.stderr
    );
    assert_eq!(listing(&page, &["--program", "1"]), story(300, 350));
    recover(&page, &["--program", "3"]).fails(2, &["no program 3", "the last is 2"]);
}

#[test]
fn two_programs_may_have_the_same_numbers() {
    let text = format!("{GAME}\nAnother game\n\n{}", story(10, 60));
    assert_eq!(listing(&text, &[]), GAME);
    assert_eq!(listing(&text, &["--program", "2"]), story(10, 60));
}

#[test]
fn pages_in_the_wrong_order_are_joined_and_the_user_is_told() {
    let command = rbasic(&["recover", "1.txt", "2.txt"]);
    let output = command
        .file("1.txt", story(100, 160))
        .file("2.txt", story(10, 90))
        .run();
    assert_eq!(output.stdout, story(10, 160));
    assert!(
        output.stderr.contains("2 parts that are out of order"),
        "{}",
        output.stderr
    );
}

#[test]
fn a_heading_says_which_machine_variants_are_for() {
    let page = format!(
        "{GAME}\n\nFor the Apple:\n\n20 N=INT(RND(1)*100)+1\n\n\nFor the TRS-80:\n\n20 N=RND(100)\n"
    );
    let page = printed(&page).png();
    for (machine, formula) in [
        ("apple2", "INT(RND(1)*100)+1"),
        ("trs80", "RND(100)"),
        ("pc", "INT(RND*100)+1"),
    ] {
        assert_eq!(
            listing(&page, &["--machine", machine]),
            GAME.replace("INT(RND*100)+1", formula),
            "{machine}"
        );
    }
}

#[test]
fn a_sign_says_which_machine_a_variant_is_for() {
    let variants = "40,50 Replace PRINT with LPRINT\n20 N=RND(100)\n10 leave out this line\n30,60 GET G\n70 do the rest\n";
    let mut page = printed(&format!("{GAME}\n\n{variants}"));
    let disc = |x: f32, y: f32| x.hypot(y) < 1.0;
    let triangle = |x: f32, y: f32| x.abs() < (y + 1.0) / 2.0;
    for (row, shape) in (9..).zip([disc, |_, _| true, disc, triangle, triangle]) {
        page.draw_sign(row, shape);
    }
    let run = |machine| recover(page.png(), &["--machine", machine]);
    let apple = GAME.replace("THEN PRINT", "THEN LPRINT");
    assert_eq!(run("apple2").stdout, apple.split_once('\n').unwrap().1);
    assert_eq!(
        run("trs80").stdout,
        GAME.replace("INT(RND*100)+1", "RND(100)")
    );
    let commodore = run("c64");
    assert!(commodore.stdout.contains("\n30 GET G\n") && commodore.stdout.contains("\n60 GET G\n"));
    assert!(
        commodore.stderr.contains("by hand: `70 do the rest`"),
        "{}",
        commodore.stderr
    );
}
