//! What is made of an OCR program's text.

use serde_json::json;

use super::{GAME, listing, recover, report};

#[test]
fn a_sound_program_comes_back_as_it_is() {
    let unusual = format!("{GAME}80 FOR I=I TO T:T(Y,1)=D:PRINT \"NAXIMUM\":NEXT\n90 ' * 18 *\n");
    assert_eq!(listing(&unusual, &[]), unusual);
}

#[test]
fn basic_settles_what_looks_alike() {
    let garbled = GAME
        .replace("30 INPUT", "3O 1NPUT")
        .replace("GOTO 30", "G0T0 3O")
        .replace("\":END", "\";END");
    assert_eq!(listing(garbled, &[]), GAME);
}

#[test]
fn an_article_gives_its_listing() {
    let wrapped = GAME.replace("THEN PRINT", "THEN\nPRINT");
    assert_eq!(
        listing(
            format!(
                "This is a game for the whole family.\n\n{wrapped}\nThat is all there is to it.\n"
            ),
            &[]
        ),
        GAME
    );
}

#[test]
fn no_character_and_no_number_is_a_reason_to_refuse() {
    let text = format!("{GAME}80 PRINT \"®\"\n9999999 ~~\n");
    assert!(listing(text, &[]).starts_with(GAME));
}

#[test]
fn a_checksum_chooses_between_readings() {
    let lines = "JD 1640 RETURN\nKB 1780 RETURN\nJO 2060 RETURN\n";
    let recovered = listing(
        format!("{lines}JE 2900 A=1-PN:8=0\nHN 3050 ARMY(J,4,A)=T:ARMY(J,S,A)=B\n"),
        &[],
    );
    assert!(
        recovered.ends_with("2900 A=1-PN:B=0\n3050 ARMY(J,4,A)=T:ARMY(J,5,A)=B\n"),
        "{recovered}"
    );
}

#[test]
fn a_number_out_of_order_is_doubted_at_its_row() {
    let line = &report(GAME.replace("40 IF", "240 IF"))["lines"][3];
    let place = json!({"file": "scan", "row": 4, "column": 1});
    assert_eq!(
        line["doubts"][0],
        json!({"column": 0, "reason": "order", "readings": [], "place": place})
    );
}

#[test]
fn prose_alone_is_no_listing() {
    recover("Dear reader,\nthe listing will follow next month.\n", &[]).fails(1, &["no listing"]);
}

#[test]
fn a_line_that_is_valid_on_its_own_machine_is_no_syntax_doubt() {
    let text = "10 POKE 53280,0\n20 PRINT CHR$(147)\n30 CLR\n40 SYS 64738\n";
    let has_doubt = |options: &[&str]| {
        listing(text, &[&["--format", "json"], options].concat()).contains("syntax")
    };
    assert_eq!(
        [has_doubt(&[]), has_doubt(&["--machine", "pc"])],
        [false, true]
    );
}

#[test]
fn a_line_may_go_on_in_the_next_text() {
    let first =
        "10 PRINT \"A LINE THAT IS WRAPPED\":GO\nTO 20\n20 LOCATE 5,52:PRINT \"ABCDEFG\";STRIN\n";
    let second = "G$(24,45)\n30 END\n";
    let command = crate::support::rbasic(&["recover", "1.txt", "2.txt"]);
    let both = command.file("1.txt", first).file("2.txt", second).run();
    assert!(
        both.stdout.contains(";STRING$(24,45)\n30 END"),
        "{}",
        both.stdout
    );
    let alone = super::recover(second, &[]);
    assert!(
        alone.stderr.contains("`G$(24,45)` above line 30"),
        "{}",
        alone.stderr
    );
}
