//! What holds for every listing, however it is damaged, wrapped or surrounded.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::support::{Output, program, rbasic};

/// Text that is never run. It quotes lines, to tempt a reader that looks for them.
const QUOTING: &str = r#"[A-Za-z ]{0,12}( [1-9][05] (KILL A\$|RETURN|X=1|PRINT 7))?[a-z ]{0,8}"#;
const DEBRIS: [&str; 22] = [
    "", " ", "\n", "\n\n", "O", "l", "0", "1", ".", ",", ";", ":", "\"", "(", ")", "'", "“",
    "\u{a0}", "$", " 25 ", "REM", "DATA ",
];

/// Sound programs that print all the text that they hold, but for their remarks.
fn programs(text: &str) -> impl Strategy<Value = String> {
    let statement = format!(
        r#"PRINT "{text}";A|[A-E]=[0-9]{{1,3}}\+A|CLS|IF A>[0-9]{{2}} THEN B=[1-9]0|FOR I=1 TO [1-3]:NEXT|READ A\$:PRINT A\$:DATA Q{text}Q(,[0-9]{{1,3}}){{0,9}}"#
    );
    let line = format!("({statement})(: ?({statement})){{0,3}}(: REM {text}| '{text})?");
    let lines = prop::collection::vec(prop::string::string_regex(&line).unwrap(), 1..9);
    let numbered = |(index, line)| format!("{index}0 {line}\n");
    lines.prop_map(move |lines| (1..).zip(lines).map(numbered).collect())
}

/// Those programs, perhaps run together, wrapped and set among prose, and then with debris in them.
fn damaged() -> impl Strategy<Value = String> {
    let harm = (
        any::<prop::sample::Index>(),
        0..3_usize,
        prop::sample::select(&DEBRIS[..]),
    );
    let page = (20..160_usize, any::<[bool; 2]>());
    (programs(QUOTING), page, prop::collection::vec(harm, 0..8)).prop_map(
        |(program, (width, shape), harms)| {
            let listing = laid_out(&program, width, shape[0]);
            let mut text: Vec<char> = if shape[1] { article(&listing) } else { listing }
                .chars()
                .collect();
            for (place, length, debris) in harms {
                let at = place.index(text.len() - length);
                text.splice(at..at + length, debris.chars());
            }
            text.into_iter().collect()
        },
    )
}

fn laid_out(program: &str, width: usize, run_together: bool) -> String {
    textwrap::fill(
        &program.replace('\n', if run_together { " " } else { "\n" }),
        width,
    )
}

fn article(listing: &str) -> String {
    format!("Type in these\n20 lines:\n{listing}\n\nIn line 10 it all starts.\n")
}

fn command(args: &[&str], file: &str) -> Output {
    rbasic(args).args(&["a"]).file("a", file).run()
}

fn compare(program: &str, listing: &str) -> Output {
    let command = rbasic(&["compare", "--hide-same", "a", "b"]);
    command.file("a", program).file("b", listing).run()
}

fn diagnostics(file: &str) -> Vec<Value> {
    let report: Value =
        serde_json::from_str(&command(&["check", "--format=json"], file).stdout).unwrap();
    report["diagnostics"].as_array().unwrap().clone()
}

fn numbers(listed: &str) -> Vec<&str> {
    listed
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1988),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_sound_program_is_never_changed(source in programs(QUOTING)) {
        let run = program(&source).run();
        prop_assert_eq!((run.status, &*run.stderr), (0, ""));
        prop_assert_eq!(command(&["check", "--fix"], &source).stdout, source);
    }

    #[test]
    fn a_fault_elsewhere_turns_no_text_into_code(source in programs(QUOTING)) {
        let damaged = article(&format!("1 A=1 2 B=2 3 CLS\n4 PRIMT\n{source}"));
        let fixed = command(&["check", "--fix"], &damaged).stdout;
        prop_assert!(fixed.contains(&format!("1 A=1\n2 B=2\n3 CLS\n4 PRINT\n{source}")), "{}", fixed);
    }

    #[test]
    fn every_command_sees_the_same_lines(file in damaged()) {
        let listed = command(&["list"], &file);
        prop_assume!(listed.status == 0);
        let compared = compare(&file, &format!("{file}\n"));
        prop_assert_eq!(compared.status, 0, "{}", compared.stdout);
        let loaded = rbasic(&[]).file("a", &file).input("LOAD \"a\"\nLIST\n").run().stdout;
        let loaded = loaded.replace("Ok\n", "");
        prop_assert_eq!(numbers(&loaded), numbers(&listed.stdout));
    }

    #[test]
    fn a_repair_keeps_the_lines_and_leaves_none_to_make(file in damaged()) {
        let (listed, fixed) = (command(&["list"], &file), command(&["check", "--fix"], &file));
        prop_assume!(listed.status == 0);
        prop_assert!(!fixed.stderr.contains("cannot repair"), "{}", fixed.stderr);
        let again = command(&["list"], &fixed.stdout).stdout;
        let lines = numbers(&again);
        prop_assert!(numbers(&listed.stdout).iter().all(|number| lines.contains(number)), "{}", again);
        let offers: Vec<Value> = diagnostics(&fixed.stdout).into_iter().filter(|one| one["fixable"] == true).collect();
        prop_assert!(offers.is_empty(), "{:?} in {}", offers, fixed.stdout);
    }

    #[test]
    fn a_mark_points_at_its_text_in_the_file(file in damaged()) {
        let rows: Vec<Vec<char>> = file.lines().map(|row| row.chars().collect()).collect();
        for one in diagnostics(&file).iter().filter(|one| one["code"] == "misspelt-keyword") {
            let [row, column] = ["row", "column"].map(|field| one[field].as_u64().unwrap() as usize - 1);
            prop_assert_eq!(one["message"].as_str().unwrap().chars().nth(1), Some(rows[row][column]));
        }
    }

    #[test]
    fn a_program_is_the_same_as_itself_in_an_article(
        source in programs("[A-Za-z ]{0,30}"),
        width in 20..80_usize,
        run_together: bool,
    ) {
        let article = article(&laid_out(&source, width, run_together));
        let compared = compare(&source, &article);
        prop_assert_eq!(compared.status, 0, "{}{}", article, compared.stdout);
    }
}

#[test]
fn the_typed_program_hides_no_difference() {
    for (typed, printed) in [
        ("10 PRINT A", "10 PRINT A\n:GOTO 10"),
        ("10 DATA 1,2\n20 END", "10 DATA 1,2\n,3\n20 END"),
        ("10 CLS\n30 END", "10 CLS 20 BEEP 30 END"),
        ("10 PRINT \"Hi\"", "10 PRINT \"HI\""),
    ] {
        assert_eq!(compare(typed, &article(printed)).status, 1, "{printed}");
    }
    let remark = compare("10 REM WAS\n20 CLS", "10 REM WAS 20 CLS");
    assert!(remark.stdout.contains("20 extra"), "{}", remark.stdout);
}

#[test]
fn a_listing_without_capitals_says_nothing_of_case() {
    assert_eq!(compare("10 PRINT \"Hi\"", "10 print \"hi\"").status, 0);
}
