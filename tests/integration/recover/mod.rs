//! `rbasic recover`, and `rbasic compare` on pages.

mod accuracy;
mod files;
mod pages;
mod pdf;
mod review;
mod selection;
mod text;

use serde_json::Value;

use crate::support::paper::printed;
use crate::support::{Output, rbasic};

const GAME: &str = "\
10 REM GUESS THE NUMBER
20 N=INT(RND*100)+1
30 INPUT \"NEXT GUESS\";G
40 IF G<N THEN PRINT \"TOO LOW\"
50 IF G>N THEN PRINT \"TOO HIGH\"
60 IF G<>N THEN GOTO 30
70 PRINT \"WELL DONE!\":END
";

fn recover(file: impl AsRef<[u8]>, options: &[&str]) -> Output {
    rbasic(&["recover", "scan"])
        .args(options)
        .file("scan", file)
        .run()
}

#[track_caller]
fn listing(file: impl AsRef<[u8]>, options: &[&str]) -> String {
    let output = recover(file, options);
    assert_eq!(output.status, 0, "{}", output.stderr);
    output.stdout
}

fn report(file: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&listing(file, &["--format", "json"])).unwrap()
}

/// A page with something between a 3 and an 8 in line 20: a 3, and an 8 that is struck with this force.
fn smudged(game: &str, force: f32) -> Vec<u8> {
    let mut page = printed(&game.replace("*100", "*237"));
    page.strike(1, 14, '8', force);
    page.png()
}

fn story(first: u32, last: u32) -> String {
    let line = |number| format!("{number} PRINT \"PART {number} OF THE LEGEND\"\n");
    (first..=last).step_by(10).map(line).collect()
}
