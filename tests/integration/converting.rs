//! `rbasic convert`.

use crate::support::{Output, rbasic};

fn converted(listing: impl AsRef<[u8]>, form: &str) -> Output {
    let args = ["convert", "a.bas", "--to", form, "-o", "OUT"];
    rbasic(&args).file("a.bas", listing).run()
}

#[test]
fn each_form_has_its_bytes_and_comes_back_as_the_same_text() {
    let listing = "10 PRINT \"é\"\n20 END\n";
    for (form, start) in [
        ("dos", &b"10 PRINT \"\x82\"\r\n20 END\r\n\x1a"[..]),
        ("tokenised", b"\xff"),
        ("protected", b"\xfe"),
        ("utf8", listing.as_bytes()),
    ] {
        let output = converted(listing, form);
        assert_eq!(output.printed(), "");
        assert!(output.file("OUT").starts_with(start), "{form}");
        assert_eq!(
            converted(output.file("OUT"), "utf8").file("OUT"),
            listing.as_bytes()
        );
    }
}

#[test]
fn dos_gets_what_the_loader_has_repaired_and_no_title() {
    let listing = "A GAME\n\n20 FORI=1TO2:NEXT\n10 IF A THEN\n   PRINT 1\n";
    let dos = b"10 IF A THEN PRINT 1\r\n20 FOR I=1 TO 2:NEXT\r\n\x1a";
    assert_eq!(converted(listing, "dos").file("OUT"), dos);
    assert!(
        converted(listing, "utf8")
            .file("OUT")
            .starts_with(b"A GAME\n")
    );
}

#[test]
fn what_gw_basic_could_not_load_is_named() {
    let line = |number: usize, length: usize| format!("{:x<length$}\n", format!("{number} REM "));
    assert_eq!(converted(line(10, 255), "dos").printed(), "");
    converted(line(10, 256), "dos").fails(1, &["line 10 has 256 characters"]);
    assert_eq!(converted(line(10, 256), "tokenised").printed(), "");
    converted("10 END\n20 30\n", "dos").fails(1, &["line 20 starts with a digit"]);
    let large: String = (1..=300).map(|number| line(number, 250)).collect();
    converted(large, "protected").fails(1, &["GW-BASIC has room for 60300"]);
    converted("10 PRINT \"→\"\n20 END\n", "dos").fails(1, &["line 10 would not load"]);
}

#[test]
fn a_file_is_replaced_only_by_force_and_with_a_backup() {
    let args = ["convert", "a.bas", "--to", "dos", "-o", "a.bas"];
    let onto_itself = || rbasic(&args).file("a.bas", "10 END\n");
    onto_itself().run().fails(2, &["exists already"]);
    let forced = onto_itself().args(&["--force"]).run();
    assert_eq!(forced.file("a.bas"), b"10 END\r\n\x1a");
    assert_eq!(forced.file("a.bas.bak"), b"10 END\n");
}
