//! `rbasic sweep` and `rbasic hint`.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use crate::support::{Output, rbasic};

fn run(command: &str) -> Output {
    rbasic(&command.split(' ').collect::<Vec<_>>()).run()
}

fn parsed(command: &str) -> Value {
    serde_json::from_str(run(&format!("{command} --format json")).printed()).unwrap()
}

#[test]
fn the_table_has_279_values_or_280_from_zero() {
    for (command, count) in [("sweep 1089", 279), ("sweep 1089 --from 0", 280)] {
        let ending = format!(" 998 999\nThere are {count} values that do not work.\n");
        assert!(run(command).printed().ends_with(&ending));
    }
    assert_eq!(
        run("sweep 1089 --from 998 --format csv").printed(),
        "value\n998\n999\n"
    );
    assert_eq!(
        parsed("sweep 1089 --from 998"),
        json!({ "from": 998, "to": 999, "count": 2, "values": [998, 999] })
    );
}

#[test]
fn the_tally_comes_in_three_formats() {
    assert_eq!(
        run("sweep 1089 --tally").printed(),
        "  end  count\n 1089    450\n450 numbers of 3 digits all have the same end.\n"
    );
    for how in ["--threads 1", "--threads 3", "--plain"] {
        assert_eq!(
            run(&format!("sweep 1089 --digits 4 --tally --format csv {how}")).printed(),
            "end,count\n9999,2025\n10890,2025\n10989,450\n"
        );
    }
    assert_eq!(
        parsed("sweep 1089 --digits 2 --tally"),
        json!({ "digits": 2, "numbers": 45, "ends": [{ "end": 99, "count": 45 }] })
    );
}

/// The length of each game, once it is clear that equal clues always led to the same guess.
fn fair_games(options: &str) -> Vec<usize> {
    let output = run(&format!("sweep guess5 {options} --format csv"));
    let rows = output.printed().strip_prefix("secret,guesses\n").unwrap();
    let mut next_guess = HashMap::new();
    let mut secrets = BTreeSet::new();
    let length = |row| {
        let (secret, guesses) = str::split_once(row, ',').unwrap();
        assert!(secrets.insert(secret) && guesses.ends_with(secret), "{row}");
        let mut clues = Vec::new();
        for guess in guesses.split(' ') {
            assert_eq!(*next_guess.entry(clues.clone()).or_insert(guess), guess);
            let hits = guess.chars().filter(|&digit| secret.contains(digit));
            let placed = guess.chars().zip(secret.chars()).filter(|(a, b)| a == b);
            clues.push((hits.count(), placed.count()));
        }
        clues.len()
    };
    rows.lines().map(length).collect()
}

fn mean(lengths: &[usize]) -> f64 {
    lengths.iter().sum::<usize>() as f64 / lengths.len() as f64
}

#[test]
fn the_formats_of_guess5_tell_of_the_same_games() {
    let lengths = fair_games("--digits 3");
    let (total, worst) = (lengths.iter().sum::<usize>(), lengths.iter().max().unwrap());
    let summary = format!(
        "\n648 secrets in {total} tries: mean {:.4}, worst {worst}.\n",
        mean(&lengths)
    );
    assert!(run("sweep guess5 --digits 3").printed().ends_with(&summary));

    let result = parsed("sweep guess5 --digits 3");
    assert_eq!(result["total"], total);
    assert_eq!(result["worst"], *worst);
    assert_eq!(result["histogram"][0], json!({ "tries": 1, "count": 1 }));
    assert_eq!(
        result["games"][0],
        json!({ "secret": "102", "guesses": ["123", "134", "056", "102"] })
    );
}

#[test]
fn bulls_and_cows_is_played_close_to_its_optimum() {
    let output = run("sweep guess5 --digits 4 --leading-zero");
    let ending = "5040 secrets in 26403 tries: mean 5.2387, worst 8.\n\
                  That is 0.0256 above the optimum of Bulls and Cows, 5.2131.\n";
    assert!(output.printed().ends_with(ending), "{}", output.stdout);
}

#[test]
fn an_effort_saves_tries_on_any_number_of_threads() {
    let total = |options| fair_games(options).iter().sum::<usize>();
    assert_eq!(total("--digits 3 --effort 1"), total("--digits 3"));
    assert!(total("--digits 3 --effort 4") < total("--digits 3"));
    let [one, three] =
        [1, 3].map(|n| parsed(&format!("sweep guess5 --digits 3 --effort 4 --threads {n}")));
    assert_eq!(one, three);
    let hint = parsed("hint 123=2,0 --effort 4");
    let games = one["games"].as_array().unwrap();
    let game = games
        .iter()
        .find(|game| game["secret"] == hint["secrets"][0]);
    assert_eq!(game.unwrap()["guesses"][1], hint["guess"]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "takes minutes without --release")]
fn an_effort_of_16_comes_within_18_tries_of_the_optimum() {
    let lengths = fair_games("--digits 4 --leading-zero --effort 16");
    assert_eq!(lengths.iter().sum::<usize>(), 26292);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "takes minutes without --release")]
fn eight_tries_find_every_secret_of_guess5() {
    let lengths = fair_games("--digits 5");
    assert_eq!((lengths.len(), lengths.iter().max()), (27216, Some(&8)));
    assert!(mean(&lengths) <= 5.65);
}

#[test]
fn wrong_usage_is_refused_with_what_is_allowed() {
    for (command, words) in [
        ("sweep 1089 --tally --digits 1", "2 to 11"),
        ("sweep 1089 --tally --digits 12", "2 to 11"),
        ("sweep 1089 --digits 4", "--tally"),
        ("sweep 1089 --tally --from 0", "--from"),
        ("sweep 1089 --from -1", "0 to 999"),
        ("sweep 1089 --from 99999999999999999999", "0 to 999"),
        ("sweep 1089 --threads 0", "1 to 256"),
        ("sweep 1089 --format xml", "text, csv, json"),
        ("sweep guess5 --digits six", "2 to 5"),
        ("sweep guess5 --effort 0", "1 to 1000"),
        ("hint --effort -1", "1 to 1000"),
        ("hint 35789", "35789=3,1"),
        ("hint 35788=3,1", "all different"),
        ("hint 357890=3,1", "2 to 5 digits"),
        ("hint 3578é=3,1", "2 to 5 digits"),
        ("hint 35789=6,1", "0 to 5"),
        ("hint 35789=1,3", "HITS comes first"),
        ("hint 35789=3,1 1234=1,0", "1234=1,0 must have 5 digits"),
    ] {
        run(command).fails(2, &[words]);
    }
}

#[test]
fn a_hint_counts_the_secrets_and_suggests_a_guess() {
    assert_eq!(
        run("hint 43756=5,5").printed(),
        "1 secret remains: 43756.\nTry 43756.\n"
    );
    assert_eq!(
        run("hint 123=3,0").printed(),
        "2 secrets remain: 231 312.\nTry 231.\n"
    );
    assert_eq!(
        run("hint --digits 2 --format csv").printed(),
        "remaining,guess\n81,12\n"
    );
    assert_eq!(
        parsed("hint 120=3,0 --leading-zero"),
        json!({ "remaining": 2, "guess": "012", "secrets": ["012", "201"] })
    );
}

#[test]
fn only_the_clues_that_clash_are_named() {
    let output = run("hint 13579=3,1 12345=5,0 12346=1,0");
    output.fails(1, &["contradict each other: 12345=5,0 12346=1,0"]);
    assert!(!output.stderr.contains("13579"));
    run("hint 12345=5,4").fails(1, &["12345=5,4 contradicts the rules"]);
    run("hint 01234=5,5").fails(1, &["--leading-zero"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sweep = rbasic(&["sweep", "guess5", "--digits", "3"]);
    let mut child = sweep.command().spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
