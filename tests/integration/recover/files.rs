//! The kinds of file that are read, those that are refused, and the one that is written.

use std::fs;

use super::{GAME, listing, recover};
use crate::support::paper::{Paper, printed, tiff};
use crate::support::pdf::pdf;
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
    recover(&file, &["--pages", "2"]).fails(1, &["scan, page 2", "no listing"]);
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
    let mut writer = png::Encoder::new(&mut file, 30_000, 30_000)
        .write_header()
        .unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
    drop(writer);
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
    recover("\0\0\0 ftypavif", &[]).fails(2, &["AVIF", "convert it"]);
}

#[test]
fn every_format_is_read_whole_or_refused() {
    let expected = "10 FOR I=1 TO 3\n20 PRINT \"HELLO\";I\n30 NEXT I\n";
    let paths = fs::read_dir(project("tests/pictures")).unwrap();
    let paths = paths.map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some()) {
        let file = fs::read(&path).unwrap();
        if path
            .file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("refused")
        {
            recover(&file, &[]).fails(2, &["cannot read scan", "rare kind"]);
            continue;
        }
        assert_eq!(recover(&file, &[]).stdout, expected, "{path:?}");
        let cut = recover(&file[..file.len() * 2 / 3], &[]);
        assert!(
            cut.status == 2 && cut.stderr.contains("damaged"),
            "{path:?}: {}",
            cut.stderr
        );
    }
}

#[test]
fn a_text_that_starts_like_a_picture_is_a_text() {
    for title in ["BMX RACER", "P1 TO PLAY", "P2"] {
        assert_eq!(listing(format!("{title}\n\n{GAME}"), &[]), GAME, "{title}");
    }
}

#[test]
fn a_picture_without_a_listing_is_not_run() {
    let output = rbasic(&["a.bas"]).file("a.bas", printed("").png()).run();
    output.fails(2, &["a.bas", "a picture without a listing"]);
}

#[test]
fn a_page_is_run_on_the_machine_that_it_points_to() {
    let page = printed("10 POKE53280,0:FORI=1TO2\n20 PRINTI/3:NEXT\n30 GET A$\n").png();
    let ran = rbasic(&["page.png"]).file("page.png", &page).run();
    assert_eq!(ran.stdout, " .333333333\n .666666667\n", "{}", ran.stderr);
    let opened = rbasic(&["-i", "page.png"])
        .file("page.png", &page)
        .input("PRINT 1/3\n")
        .run();
    assert!(opened.stdout.contains(".333333333"), "{}", opened.stdout);
}
