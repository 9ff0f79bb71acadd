//! What is read off a picture.

use std::fs;

use serde_json::json;

use super::{GAME, listing, recover, report, smudged, story};
use crate::support::paper::{CELL, MARGIN, printed};
use crate::support::{Output, program, project, rbasic};

#[test]
fn a_page_gives_its_listing_and_a_count() {
    let output = recover(printed(GAME).png(), &[]);
    assert_eq!((output.status, output.stdout.as_str()), (0, GAME));
    assert!(output.stderr.contains("7 lines read"), "{}", output.stderr);
}

#[test]
fn a_page_may_be_skewed_or_turned() {
    for degrees in [-7.0, 90.0, 183.0] {
        assert_eq!(
            listing(printed(GAME).turned(degrees).png(), &[]),
            GAME,
            "{degrees}"
        );
    }
}

#[test]
fn print_may_be_white_on_black() {
    assert_eq!(listing(printed(GAME).inverted().png(), &[]), GAME);
}

const COLUMNS: &str = "\
100 FOR I=1 TO 9:READ A(I):    150 PRINT \"THE SUM IS\";T:GO
NEXT I                         TO 170
110 T=0                        160 PRINT \"NEVER\"
120 FOR I=1 TO 9:T=T+A(I):N    170 DATA 11,22,33,44,55,66,
EXT I                          77,88,99
130 IF T>9 THEN 150            180 END
140 IF T=0 THEN PRINT \"NOTH
ING TO ADD\"
";
const RIGHT_COLUMN: &str = "\
150 PRINT \"THE SUM IS\";T:GOTO 170
160 PRINT \"NEVER\"
170 DATA 11,22,33,44,55,66,77,88,99
180 END
";

#[test]
fn columns_are_read_in_turn_and_wrapped_rows_are_joined() {
    let left = "100 FOR I=1 TO 9:READ A(I):NEXT I\n110 T=0\n120 FOR I=1 TO 9:T=T+A(I):NEXT I\n\
        130 IF T>9 THEN 150\n140 IF T=0 THEN PRINT \"NOTHING TO ADD\"\n";
    assert_eq!(
        listing(printed(COLUMNS).png(), &[]),
        format!("{left}{RIGHT_COLUMN}")
    );
}

#[test]
fn a_gulf_or_a_rule_ends_a_row_unless_the_line_goes_on() {
    let kept = "80 IF G=0 THEN      GOTO 10\n90 GOSUB 10        'AND AGAIN\n";
    let page = format!("{GAME}{kept}100 BEEP          SEE PAGE 9\n110 END ------ THE END\n");
    assert_eq!(
        listing(printed(&page).png(), &[]),
        format!("{GAME}{kept}100 BEEP\n110 END\n")
    );
}

#[test]
fn a_wrapped_row_may_hold_all_of_a_line_or_start_with_a_number() {
    let page = "100 IF A>9 THEN PRINT A:GOTO\n    130\n110 IF A<0 THEN PRINT B:GOTO\n    100\n120 A=A+1\n\
        130\n    B=((A-1)*(A-2)+(A-3))/2\n";
    let lines = "100 IF A>9 THEN PRINT A:GOTO 130\n110 IF A<0 THEN PRINT B:GOTO 100\n120 A=A+1\n\
        130 B=((A-1)*(A-2)+(A-3))/2\n";
    assert_eq!(listing(printed(page).png(), &[]), lines);
}

#[test]
fn a_region_picks_a_part_of_the_page() {
    assert_eq!(
        listing(printed(COLUMNS).png(), &["--region", "50,0,100,100"]),
        RIGHT_COLUMN
    );
    recover("", &["--region", "50,0,20,100"]).fails(2, &["per cent"]);
}

#[test]
fn prose_and_variants_for_other_machines_are_left_out() {
    let page = format!(
        "Type in these lines:\n\n\n{GAME}\n\nOn a VIC, make these changes:\n\n\n20 N=INT(RND(1)*100)+1\n70 END\n"
    );
    let output = recover(printed(&page).png(), &[]);
    assert_eq!(output.stdout, GAME);
    assert!(
        output.stderr.contains("variants") && output.stderr.contains("20, 70"),
        "{}",
        output.stderr
    );
}

#[test]
fn a_page_without_a_listing_says_so() {
    for text in [
        "",
        "In 1983 we sold\n20 copies of the game,\nand none in 1984.",
    ] {
        let output = recover(printed(text).png(), &["-o", "game.bas"]);
        output.fails(1, &["scan: no listing was found", "0 lines read"]);
        assert!(!output.path("game.bas").exists());
    }
}

#[test]
fn a_clear_misprint_is_kept_and_marked() {
    let misprinted = GAME.replace("THEN GOTO 30", "THNE GOTO 35");
    let line = &report(printed(&misprinted).png())["lines"][5];
    assert_eq!(line["text"], "IF G<>N THNE GOTO 35");
    assert_ne!(line["doubts"], json!([]));
}

#[test]
fn a_doubt_has_its_column_its_readings_and_its_place() {
    let line = &report(smudged(GAME, 0.2))["lines"][1];
    let doubts = line["doubts"].as_array().unwrap();
    let doubt = doubts
        .iter()
        .find(|doubt| doubt["column"] == 12)
        .expect("a doubt");
    let mut readings = [
        &line["text"].as_str().unwrap()[11..12],
        doubt["readings"][0].as_str().unwrap(),
    ];
    readings.sort();
    assert_eq!(readings, ["3", "8"]);
    let middle = |start: &str, size: &str| {
        let [start, size] = [start, size].map(|key| doubt["place"][key].as_u64().unwrap() as usize);
        start + size / 2
    };
    assert_eq!(
        (
            middle("x", "width") / CELL.0,
            middle("y", "height") / CELL.1
        ),
        (MARGIN + 14, MARGIN + 1)
    );
}

#[test]
fn the_proof_sheet_has_a_strip_for_each_row_and_keeps_text_as_text() {
    let page = smudged(&GAME.replace("WELL DONE!", "<B>WON</B>"), 0.2);
    let sheet = listing(page, &["--format", "html"]);
    assert_eq!(sheet.matches("<img ").count(), 7);
    assert!(sheet.contains("<mark>") && sheet.contains("&lt;") && !sheet.contains("<B>"));
}

#[test]
fn checksums_are_read_and_verified() {
    let page = "BB 1290 GOTO 1380\nHC 1360 NEXT J\nJD 1640 RETURN\nPF 1770 NEXT J,B\nJP 2810 RETURN\n\
        JE 2900 A=1-PN:B=0\n";
    assert_eq!(listing(printed(page).png(), &["--checksums"]), page);
    let lines = &report(printed(page).png())["lines"];
    assert_eq!(
        lines[2]["checksum"],
        json!({"letters": "JD", "matches": true})
    );
    assert_eq!(
        lines[3]["checksum"],
        json!({"letters": "PF", "matches": false})
    );
    assert_eq!(
        lines[3]["doubts"].as_array().unwrap().last().unwrap()["reason"],
        "checksum"
    );
}

#[test]
fn compare_finds_a_typo_against_the_page() {
    let compare = |typed: &str| {
        let command = rbasic(&["compare", "typed.bas", "page.png", "--hide-same"]);
        command
            .file("typed.bas", typed)
            .file("page.png", printed(GAME).png())
            .run()
    };
    assert_eq!(compare(GAME).status, 0);
    let output = compare(&GAME.replace("*100", "*160").replace("G>N", "G<N"));
    assert_eq!(output.status, 1);
    assert!(
        output.stdout.contains("5 the same, 2 changed in code"),
        "{}",
        output.stdout
    );
}

#[test]
fn the_typed_text_settles_only_what_the_page_leaves_open() {
    let is_same = |number: &str, force: f32| {
        let command =
            rbasic(&["compare", "typed.bas", "page.png"]).file("page.png", smudged(GAME, force));
        command
            .file("typed.bas", GAME.replace("100", number))
            .run()
            .status
            == 0
    };
    assert!(is_same("237", 0.0) && !is_same("287", 0.0));
    let is_open = |&force: &f32| is_same("237", force) && is_same("287", force);
    let force = [0.2, 0.15, 0.25, 0.1]
        .into_iter()
        .find(is_open)
        .expect("a smudge that may be either");
    assert!(!is_same("247", force));
}

#[test]
fn the_scans_in_the_readme_give_the_game() {
    let pages = [1, 2].map(|page| project(&format!("docs/images/guess5-{page}.jpg")));
    let recovered = rbasic(&["recover", &pages[0], &pages[1]]).run().stdout;
    assert_eq!(
        recovered,
        fs::read_to_string(project("programs/guess5.bas")).unwrap()
    );
    assert!(
        program(recovered)
            .input("j\n12345\n")
            .run()
            .stdout
            .contains("RIGHT PLACE")
    );
}

fn two_pages(first: &str, second: &str) -> Output {
    rbasic(&["recover", "1.png", "2.png"])
        .file("1.png", printed(first).png())
        .file("2.png", printed(second).png())
        .run()
}

#[test]
fn photographs_may_overlap_in_either_order() {
    let (top, bottom) = (story(110, 170), story(150, 210));
    assert_eq!(two_pages(&top, &bottom).stdout, story(110, 210));
    assert_eq!(two_pages(&bottom, &top).stdout, story(110, 210));
}

#[test]
fn variants_on_a_later_page_are_no_overlap() {
    let output = two_pages(GAME, "10 REM GUESS THE NUMBER:CLS\n20 N=INT(RND*100)+2\n");
    assert_eq!(output.stdout, GAME);
    assert!(
        output.stderr.contains("other versions of lines 10, 20"),
        "{}",
        output.stderr
    );
}

#[test]
fn the_rest_of_a_line_from_another_page_is_named() {
    let output = recover(
        printed(&format!("    :T=T+1:GOSUB 200\n{}", story(110, 170))).png(),
        &[],
    );
    assert!(
        output.stderr.contains("`:T=T+1:GOSUB 200` above line 110"),
        "{}",
        output.stderr
    );
}

#[test]
fn a_sample_run_is_no_part_of_the_listing() {
    let page = format!("{GAME}\nRUN\nNEXT GUESS? 80\n80 IS TOO HIGH\n1 ? 8,1\n2 ? 7,5\n");
    assert_eq!(listing(printed(&page).png(), &[]), GAME);
}

#[test]
fn a_wrap_does_not_glue_a_name_to_a_keyword() {
    let line = |number| format!("{number} IF A(N+1,M)=Z AND B(N,M+1)=Z\nTHEN GOTO 110\n");
    let page: String = (110..180).step_by(10).map(line).collect();
    assert_eq!(
        listing(printed(&page).png(), &[]),
        page.replace("Z\n", "Z ")
    );
}

#[test]
fn a_row_that_the_edge_cuts_off_is_doubted() {
    let page = printed(&story(110, 190)).png();
    let json = listing(page, &["--region", "0,0,72,100", "--format", "json"]);
    let lines = Vec::from_iter(json.lines().filter(|line| line.contains("PART")));
    assert_eq!(lines.len(), 9);
    assert!(lines.iter().all(|line| line.contains("reason")), "{json}");
}

#[test]
fn an_inverse_or_graphic_character_is_doubted_in_its_place() {
    let mut page = printed(&GAME.replace("TOO LOW", "TOO  LOW"));
    page.invert_cell(3, 25);
    page.invert_cell(6, 11);
    let lines = &report(page.png())["lines"];
    for (line, column) in [(3, 23), (6, 9)] {
        let doubts = lines[line]["doubts"].as_array().unwrap();
        let is_there = |doubt: &&serde_json::Value| doubt["column"] == column;
        assert_eq!(
            doubts.iter().find(is_there).expect("a doubt")["reason"],
            "graphic"
        );
    }
}

#[test]
fn a_valid_commodore_line_has_no_syntax_doubt() {
    let page =
        "10 POKE53280,0:FORI=1TO9\n20 GETA$:IFA$=\"A\"THEN20\n30 PRINT\"{CLR}{4 DOWN}\":NEXT\n";
    let json = listing(printed(page).png(), &["--format", "json"]);
    assert!(
        json.contains("{CLR}{4 DOWN}") && !json.contains("syntax"),
        "{json}"
    );
}

#[test]
fn a_row_that_looks_like_a_line_and_is_not_used_is_named() {
    let page = format!("{GAME}\n\n          500 PRINT \"A FOOTNOTE\"\n");
    let output = recover(printed(&page).png(), &[]);
    assert_eq!(output.stdout, GAME);
    assert!(
        output.stderr.contains("looks like a line: `500 PRINT"),
        "{}",
        output.stderr
    );
}

#[test]
fn each_stage_can_be_drawn() {
    let output = recover(printed(GAME).png(), &["--stages", "."]);
    let mut pictures = Vec::from_iter(
        [
            "1-ink",
            "2-blobs",
            "3-chains",
            "4-margins",
            "5-rows",
            "6-lines",
        ]
        .map(|stage| output.file(&format!("page-1-{stage}.png"))),
    );
    pictures.dedup();
    assert_eq!(pictures.len(), 6);
    assert!(
        pictures
            .iter()
            .all(|picture| picture.starts_with(b"\x89PNG"))
    );
}

#[test]
fn a_full_row_does_not_run_on_into_a_sample_beside_it() {
    let line =
        |number| format!("{number} LET C=INT (RND*23)+A*I        WORD   ITEM\nNT (RND*23)\n");
    let page: String = (110..170).step_by(10).map(line).collect();
    assert_eq!(
        listing(printed(&page).png(), &[]),
        page.replace("        WORD   ITEM\n", "")
    );
}

#[test]
fn a_sinclair_s_cursor_is_no_part_of_its_line() {
    assert_eq!(
        listing(printed(&GAME.replace("40 IF", "40>IF")).png(), &[]),
        GAME
    );
}

#[test]
fn a_statement_may_stand_far_from_its_number() {
    let page = story(110, 190).replace(" PRINT", "      PRINT");
    assert_eq!(listing(printed(&page).png(), &[]), page);
}

#[test]
fn a_commodore_s_checksums_are_read_and_verified() {
    let page = "\
10 POKE53280,0:A=1          :rem 215
20 FORI=1TO9:PRINTI*2+1:NEXT:B=A+2
                            :rem 116
30 GETA$:B=3                :rem 155
40 POKE198,0:PRINTA*2+1:B=A+2:GOTO10
                            :rem 124
";
    let json = listing(
        printed(page).png(),
        &["--machine", "c64", "--format", "json"],
    );
    let lines = Vec::from_iter(json.lines().filter(|line| line.contains(":rem ")));
    let mismatches = Vec::from_iter(
        lines
            .iter()
            .map(|line| line.contains(r#""reason":"checksum""#)),
    );
    assert_eq!(mismatches, [false, false, true, false], "{json}");
}
