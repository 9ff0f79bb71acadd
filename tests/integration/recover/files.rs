//! The kinds of file that are read, those that are refused, and the one that is written.

use std::fs;

use super::{GAME, listing, recover};
use crate::support::paper::{Paper, pdf, printed, tiff};
use crate::support::{project, rbasic};

fn halves() -> [&'static str; 2] {
    GAME.split_at(GAME.find("50 IF").unwrap()).into()
}

fn pages() -> [Paper; 2] {
    halves().map(printed)
}

#[test]
fn files_and_their_pages_are_read_in_order() {
    let [first, second] = pages();
    let command = rbasic(&["recover", "a.png", "b.png"]);
    assert_eq!(
        command
            .file("a.png", first.png())
            .file("b.png", second.png())
            .run()
            .stdout,
        GAME
    );
    assert_eq!(listing(tiff(&pages()), &[]), GAME);
    assert_eq!(listing(pdf(&pages().map(Some)), &[]), GAME);
}

#[test]
fn a_pdf_may_have_something_before_its_header() {
    assert_eq!(
        listing([b"\r\n", &pdf(&[Some(printed(GAME))])[..]].concat(), &[]),
        GAME
    );
}

#[test]
fn pages_are_picked_by_number() {
    let [first, second] = pages().map(Some);
    let file = pdf(&[first, None, second]);
    assert_eq!(listing(&file, &["--pages", "3"]), halves()[1]);
    recover(&file, &["--pages", "2"]).fails(1, &["scan, page 2", "no picture"]);
    recover(&file, &["--pages", "2-9"]).fails(2, &["no page 9", "the last is 3"]);
    recover(&file, &["--pages", "3-1"]).fails(2, &["12-14,17"]);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let jpeg = fs::read(project("docs/images/guess5-1.jpg")).unwrap();
    for file in [
        printed(GAME).png(),
        jpeg,
        tiff(&pages()),
        pdf(&[Some(printed(GAME))]),
    ] {
        for length in [9, file.len() / 2] {
            recover(&file[..length], &[]).fails(2, &["cannot read scan", "damaged"]);
        }
    }
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let mut file = Vec::new();
    drop(png::Encoder::new(&mut file, 30_000, 30_000).write_header());
    recover(file, &[]).fails(2, &["30000 by 30000", "limit"]);
}

#[test]
fn a_picture_in_a_pdf_cannot_hide_its_size() {
    let mut file = pdf(&[Some(printed(GAME))]);
    let pixels = file
        .windows(16)
        .position(|run| run == [file[file.len() / 20]; 16])
        .unwrap();
    file[pixels..][..16].copy_from_slice(b"\xFF\x4F\xFF\x51\0\x29\0\0\0\0\xFF\0\0\0\xFF\0");
    recover(file, &[]).fails(2, &["65280 by 65280", "limit"]);
}

#[test]
fn a_missing_file_and_a_foreign_format_are_named() {
    rbasic(&["recover", "nowhere.png"])
        .run()
        .fails(2, &["cannot read nowhere.png"]);
    recover("GIF89a\x01\0\x01\0", &[]).fails(2, &["GIF", "convert it"]);
}

#[test]
fn the_output_overwrites_nothing_unasked() {
    let over_old = |options: &[&str]| {
        let command = rbasic(&["recover", "ocr.txt", "-o", "game.bas"]).args(options);
        command.file("ocr.txt", GAME).file("game.bas", "old").run()
    };
    let refused = over_old(&[]);
    refused.fails(2, &["game.bas exists", "--force"]);
    assert_eq!(refused.file("game.bas"), b"old");
    let forced = over_old(&["--force"]);
    assert_eq!(
        [forced.file("game.bas"), forced.file("game.bas.bak")],
        [GAME.as_bytes(), b"old"]
    );
    let fresh = recover(GAME, &["-o", "new.bas"]);
    assert_eq!(
        (fresh.file("new.bas"), fresh.stdout),
        (GAME.into(), String::new())
    );
}
