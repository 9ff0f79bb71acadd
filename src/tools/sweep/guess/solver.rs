//! Chooses each guess from the clues alone, and plays every secret that way.

use std::collections::BTreeMap;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::cost::Costs;
use super::number::{Clue, Number, Rules, Score};
use super::search::{Batch, Search};
use crate::tools::sweep::{Method, Progress};

/// With fewer secrets than this, trying every guess is quicker than sifting out look-alikes.
const WORTH_SIFTING: usize = 100;

/// One secret, and the guesses that found it.
#[derive(Debug, PartialEq, Eq)]
pub struct Game {
    pub secret: Number,
    pub guesses: Vec<Number>,
}

pub struct Solver {
    rules: Rules,
    method: Method,
    costs: Costs,
    guesses: Vec<Number>,
    batches: Vec<Batch>,
}

impl Solver {
    pub fn new(rules: Rules, method: Method) -> Solver {
        let guesses = rules.guesses();
        Solver {
            rules,
            method,
            costs: Costs::up_to(guesses.len()),
            batches: Batch::all(&guesses),
            guesses,
        }
    }

    /// What to try next, unless no secret fits the clues.
    pub fn next_guess(&self, clues: &[Clue]) -> Option<Number> {
        let secrets = self.rules.secrets(clues);
        let tried: Vec<_> = clues.iter().map(|clue| clue.guess).collect();
        (!secrets.is_empty()).then(|| self.choose(&secrets, &tried))
    }

    /// A game for each secret, in ascending order.
    pub fn play_all(&self, progress: Progress) -> Vec<Game> {
        let mut games = self.play(&self.rules.secrets(&[]), &[], progress);
        games.sort_unstable_by_key(|game| game.secret);
        games
    }

    /// Secrets that have given the same clues so far get the same guess, so they play together.
    fn play(&self, secrets: &[Number], tried: &[Number], progress: Progress) -> Vec<Game> {
        let guess = self.choose(secrets, tried);
        let tried = [tried, &[guess]].concat();
        let mut groups = BTreeMap::<Score, Vec<Number>>::new();
        for &secret in secrets {
            groups.entry(guess.score(secret)).or_default().push(secret);
        }
        let play_on = |(_, group): (Score, Vec<Number>)| {
            if group != [guess] {
                return self.play(&group, &tried, progress);
            }
            progress(1);
            vec![Game {
                secret: guess,
                guesses: tried.clone(),
            }]
        };
        groups.into_par_iter().flat_map_iter(play_on).collect()
    }

    /// The cheapest guess. On a tie, one that might be the secret; then the lowest.
    fn choose(&self, secrets: &[Number], tried: &[Number]) -> Number {
        if secrets.len() <= 2 {
            return secrets[0];
        }
        let costs = &self.costs;
        let search = Search { costs, secrets };
        match self.method {
            Method::Plain => (secrets.iter().chain(&self.guesses).copied())
                .min_by_key(|&guess| costs.of_guess(guess, secrets))
                .expect("some secret remains"),
            Method::Fast => {
                let fresh = self.fresh_digits(tried);
                if fresh.len() < 2 || secrets.len() < WORTH_SIFTING {
                    search.cheapest(&Batch::all(secrets), &self.batches)
                } else {
                    search.cheapest(&sift(secrets, &fresh), &sift(&self.guesses, &fresh))
                }
            }
        }
    }

    /// The digits about which neither the rules nor the clues tell one from another.
    fn fresh_digits(&self, tried: &[Number]) -> Vec<u8> {
        let lowest = u8::from(!self.rules.leading_zero);
        (lowest..10)
            .filter(|&digit| !tried.iter().any(|guess| guess.has(digit)))
            .collect()
    }
}

/// Guesses that differ only in their choice of fresh digits cost the same. This keeps the lowest
/// of each kind: the one that takes its fresh digits in order.
fn sift(guesses: &[Number], fresh: &[u8]) -> Vec<Batch> {
    let in_order = |guess: &Number| {
        let taken = guess.digits().iter().filter(|digit| fresh.contains(digit));
        taken.zip(fresh).all(|(taken, next)| taken == next)
    };
    Batch::all(&guesses.iter().copied().filter(in_order).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn play_all(digits: usize, leading_zero: bool, method: Method) -> Vec<Game> {
        let rules = Rules {
            digits,
            leading_zero,
        };
        Solver::new(rules, method).play_all(&|_| ())
    }

    #[test]
    fn both_methods_play_the_same_games() {
        for (digits, leading_zero) in [(2, false), (2, true), (3, false), (3, true)] {
            assert_eq!(
                play_all(digits, leading_zero, Method::Fast),
                play_all(digits, leading_zero, Method::Plain)
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(if cfg!(debug_assertions) { 4 } else { 200 }))]

        #[test]
        fn both_methods_choose_the_same_guess(
            (digits, tries) in prop_oneof![Just((4, 1)), Just((4, 2)), Just((5, 3)), Just((5, 4))],
            leading_zero: bool,
            picks: [prop::sample::Index; 5],
        ) {
            let rules = Rules { digits, leading_zero };
            let secret = *picks[0].get(&rules.secrets(&[]));
            let guesses = rules.guesses();
            let clue = |&guess: &Number| Clue { guess, score: guess.score(secret) };
            let clues: Vec<_> = picks[1..=tries].iter().map(|pick| clue(pick.get(&guesses))).collect();
            let [fast, plain] = [Method::Fast, Method::Plain]
                .map(|method| Solver::new(rules, method).next_guess(&clues));
            prop_assert!(fast.is_some());
            prop_assert_eq!(fast, plain);
        }
    }
}
