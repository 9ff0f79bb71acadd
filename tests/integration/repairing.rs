//! Searching, repairing and undoing at the prompt, and `rbasic xref`.

use serde_json::{Value, json};

use crate::support::{prompt, rbasic};

const LISTING: &str = "10 E=5:GOSUB 40\n20 IF E>0 THEN 40\n30 E$=\"Energy\"\n40 PRINT E:RETURN\n";

#[test]
fn find_ignores_case_and_blanks() {
    let output = prompt(&format!(
        "{LISTING}FIND gosub40\nFIND \"ENERGY\"\nFIND E=6\n"
    ));
    let found = ["10 E=5:GOSUB 40", "30 E$=\"Energy\"", "No line has E=6"];
    assert_eq!(output.answers(), found);
}

#[test]
fn xref_shows_the_uses_of_a_name_and_the_ways_to_a_line() {
    let output = prompt(&format!("{LISTING}XREF e!\nXREF 40\n"));
    let expected = "E is set in|  10 E=5:GOSUB 40|E is read in|  20 IF E>0 THEN 40|  40 PRINT E:RETURN|\
        Line 40 is referred to in|  10 E=5:GOSUB 40|  20 IF E>0 THEN 40|\
        The line above falls through to 40|  30 E$=\"Energy\"";
    assert_eq!(output.answers().join("|"), expected);
}

#[test]
fn the_whole_table_comes_as_json() {
    let output = rbasic(&["xref", "a", "--format", "json"])
        .file("a.bas", LISTING)
        .run();
    let table: Value = serde_json::from_str(output.printed()).unwrap();
    let name = json!({"name": "E", "declared": [], "set": [10], "read": [20, 40], "unclear": []});
    let from = json!([{"line": 10, "by": "GOSUB"}, {"line": 20, "by": "THEN"}]);
    assert_eq!(table["names"][0], name);
    assert_eq!(
        table["lines"],
        json!([{"line": 40, "exists": true, "from": from}])
    );
}

#[test]
fn check_fix_and_compare_work_on_what_is_in_memory() {
    let script = "10 PRIMT 1\n20 A=1+2\nCHECK\nFIX\nCOMPARE \"page\"\n";
    let output = rbasic(&[])
        .file("page", "10 PRINT 1\n20 A=1-2\n")
        .input(script)
        .run();
    let (checked, compared) = output.stdout.split_once("After the repairs").unwrap();
    assert!(checked.contains("1 error, 0 warnings; FIX repairs 1 of them"));
    assert!(
        checked.ends_with("- 10 PRIMT 1\n+ 10 PRINT 1\n"),
        "{checked}"
    );
    assert!(
        compared.contains("A=1-2") && !compared.contains("PRINT"),
        "{compared}"
    );
}

#[test]
fn every_kind_of_change_is_undone_and_redone() {
    let listed = |script: &str| {
        let script =
            format!("1 PRIMT 1\n2 GOTO 1\n3 CHAIN \"more\"\n{script}\nPRINT \"|\"\nLIST\n");
        let output = rbasic(&[])
            .file("MORE.BAS", "2 END\n9 END")
            .input(script)
            .run();
        output.stdout.split_once('|').unwrap().1.to_owned()
    };
    let original = listed("");
    for change in [
        "2 CLS",
        "2",
        "4 CLS",
        "DELETE 1-2",
        "RENUM",
        "MERGE \"more\"",
        "LOAD \"more\"",
        "NEW",
        "FIX",
        "AUTO 5\nCLS\n",
        "RUN 3",
    ] {
        assert_ne!(listed(change), original, "{change}");
        assert_eq!(listed(&format!("{change}\nUNDO")), original, "{change}");
        assert_eq!(
            listed(&format!("{change}\nUNDO\nREDO")),
            listed(change),
            "{change}"
        );
    }
    prompt("1 CLS\nUNDO\n2 CLS\nREDO\n").fails(0, &["nothing to redo"]);
}

#[test]
fn undoing_a_load_brings_back_the_form_of_the_earlier_file() {
    let file = b"TITLE\r\n10 print \"\x82\"\r\n";
    let script = "LOAD \"guess5\"\nUNDO\nSAVE \"b\"\nUNDO\n";
    let output = rbasic(&["-i", "a.bas"])
        .file("a.bas", file)
        .input(script)
        .run();
    assert_eq!(output.file("b"), file);
    output.fails(0, &["nothing to undo"]);
}

#[test]
fn a_bundled_program_is_read_by_name_unless_a_file_has_it() {
    let listed = rbasic(&["list", "guess5"]).run();
    assert!(listed.printed().starts_with("10 REM *** I HAVE A NUMBER"));
    let opened = rbasic(&["-i", "guess5"]).input("LIST 15\n").run();
    assert!(opened.printed().contains("15 GOSUB 20"));
    let compared = rbasic(&["compare", "guess5", "a"])
        .file("a", listed.printed())
        .run();
    assert_eq!(compared.status, 0);
    let own = rbasic(&["list", "guess5"])
        .file("GUESS5.BAS", "1 CLS")
        .run();
    assert_eq!(own.printed(), "1 CLS\n");
    let checked = rbasic(&["check", "guess5"])
        .file("guess5.bas", "1 CLS")
        .run();
    assert_eq!(checked.printed(), "guess5.bas: no faults found\n");
}

#[cfg(unix)]
#[test]
fn edit_opens_the_whole_program_and_loses_nothing() {
    use std::os::unix::fs::PermissionsExt;

    use crate::support::recovered;

    let edited = |commands: &str| {
        let script = "10 A=1\n20 PRINT A\nBREAK 20\nRUN\nEDIT\nCONT\n";
        let rbasic = rbasic(&[]).file("editor", format!("#!/bin/sh\n{commands}\n"));
        std::fs::set_permissions(rbasic.path("editor"), PermissionsExt::from_mode(0o700)).unwrap();
        rbasic.variable("VISUAL", "editor").input(script).run()
    };
    let added = edited("echo '30 PRINT A+1' >>\"$1\"");
    assert_eq!(added.answers(), ["+ 30 PRINT A+1", " 1 ", " 2 "]);
    for commands in [
        "echo '30 CLS' >>\"$1\"; exit 3",
        "printf '99999 CLS\\n30 CLS\\n' >\"$1\"",
    ] {
        let failed = edited(commands);
        assert_eq!(failed.answers(), [" 1 "]);
        assert!(recovered(&failed.stderr)[0].ends_with("30 CLS\n"));
    }
}

#[cfg(feature = "recover")]
#[test]
fn a_scan_loads_with_doubts_that_last_until_their_line_is_entered_again() {
    let page = crate::support::project("docs/images/guess5-1.jpg");
    let script = format!(
        "LOAD \"{page}\"\nLIST 110\nDELETE 13-\nDELETE -11\nRENUM\nCHECK\n10 REM\nCHECK\nUNDO\nCHECK\n"
    );
    let output = prompt(&script);
    let tallies = output
        .stdout
        .lines()
        .filter(|row| row.starts_with("no faults"));
    let has_doubts: Vec<bool> = tallies.map(|row| row.contains("the scan has")).collect();
    assert_eq!(has_doubts, [true, false, true], "{}", output.stdout);
    assert_eq!(output.answers()[0], "110 CLS: COLOR 2");
    output.fails(
        0,
        &[
            "to look at; REVIEW steps through them",
            "unsaved program is kept",
        ],
    );
}
