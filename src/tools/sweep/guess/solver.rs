//! Chooses each guess from the clues alone, and plays every secret that way.

use std::ops::RangeInclusive;

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::lookahead::Lookahead;
use super::number::{Clue, Number, Rules};
use super::ranking::Fresh;
use crate::tools::sweep::{Method, Progress};

/// How many guesses can be played out at each turn.
pub const EFFORTS: RangeInclusive<usize> = 1..=1000;

/// One secret, and the guesses that found it.
#[derive(Debug, PartialEq, Eq)]
pub struct Game {
    pub secret: Number,
    pub guesses: Vec<Number>,
}

pub struct Solver {
    rules: Rules,
    effort: usize,
    lookahead: Lookahead,
}

impl Solver {
    pub fn new(rules: Rules, method: Method, effort: usize) -> Solver {
        let lookahead = Lookahead::new(rules, method, effort);
        Solver {
            rules,
            effort,
            lookahead,
        }
    }

    /// What to try next, unless no secret fits the clues.
    pub fn next_guess(&self, clues: &[Clue], progress: Progress) -> Option<Number> {
        let secrets = self.rules.secrets(clues);
        let fresh = self.fresh(clues.iter().map(|clue| clue.guess));
        (!secrets.is_empty()).then(|| self.lookahead.choose(&secrets, fresh, progress))
    }

    /// A game for each secret, in ascending order.
    pub fn play_all(&self, progress: Progress) -> Vec<Game> {
        let secrets = self.rules.secrets(&[]);
        // With an effort, choosing the first guess is nearly all the work.
        let opening = self
            .lookahead
            .choose(&secrets, Fresh::at_first(self.rules), progress);
        let progress = if self.effort == 1 { progress } else { &|_| () };
        let mut games = self.play(&secrets, &[], opening, progress);
        games.sort_unstable_by_key(|game| game.secret);
        games
    }

    /// Secrets that have given the same clues so far get the same guess, so they play together.
    fn play(
        &self,
        secrets: &[Number],
        tried: &[Number],
        guess: Number,
        progress: Progress,
    ) -> Vec<Game> {
        let guesses = [tried, &[guess]].concat();
        let fresh = self.fresh(guesses.iter().copied());
        let play_on = |group: Vec<Number>| {
            let next = self.lookahead.choose(&group, fresh, progress);
            self.play(&group, &guesses, next, progress)
        };
        let mut games: Vec<_> = guess
            .groups(secrets)
            .into_par_iter()
            .flat_map_iter(play_on)
            .collect();
        if secrets.contains(&guess) {
            progress(1);
            games.push(Game {
                secret: guess,
                guesses,
            });
        }
        games
    }

    fn fresh(&self, tried: impl Iterator<Item = Number>) -> Fresh {
        tried.fold(Fresh::at_first(self.rules), Fresh::after)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::ranking::Ranking;
    use super::*;

    fn play_all(digits: usize, leading_zero: bool, method: Method, effort: usize) -> Vec<Game> {
        let rules = Rules {
            digits,
            leading_zero,
        };
        Solver::new(rules, method, effort).play_all(&|_| ())
    }

    fn total(games: &[Game]) -> usize {
        games.iter().map(|game| game.guesses.len()).sum()
    }

    #[test]
    fn both_methods_play_the_same_games() {
        for (digits, leading_zero, effort) in [
            (2, false, 1),
            (2, true, 4),
            (3, false, 1),
            (3, true, 1),
            (3, false, 2),
        ] {
            assert_eq!(
                play_all(digits, leading_zero, Method::Fast, effort),
                play_all(digits, leading_zero, Method::Plain, effort)
            );
        }
    }

    /// The search as it is defined, with no bound, memory or short cut.
    fn fewest_tries(ranking: &Ranking, effort: usize, secrets: &[Number], fresh: Fresh) -> usize {
        let with = |&guess: &Number| {
            let tries =
                |group: &Vec<Number>| fewest_tries(ranking, effort, group, fresh.after(guess));
            secrets.len() + guess.groups(secrets).iter().map(tries).sum::<usize>()
        };
        ranking
            .cheapest(effort, secrets, fresh)
            .iter()
            .map(with)
            .min()
            .unwrap()
    }

    #[test]
    fn bounds_and_memory_lose_nothing() {
        for (digits, leading_zero, effort) in [(2, true, 5), (2, false, 3), (3, true, 2)] {
            let rules = Rules {
                digits,
                leading_zero,
            };
            let (ranking, fresh) = (Ranking::new(rules, Method::Fast), Fresh::at_first(rules));
            assert_eq!(
                total(&play_all(digits, leading_zero, Method::Fast, effort)),
                fewest_tries(&ranking, effort, &rules.secrets(&[]), fresh)
            );
        }
    }

    #[test]
    fn a_hint_from_the_clues_alone_is_the_guess_of_the_sweep() {
        let rules = Rules {
            digits: 3,
            leading_zero: false,
        };
        for Game { secret, guesses } in play_all(3, false, Method::Fast, 4).into_iter().step_by(97)
        {
            let clue = |&guess: &Number| Clue {
                guess,
                score: guess.score(secret),
            };
            let clues: Vec<_> = guesses.iter().map(clue).collect();
            for turn in 1..clues.len() {
                let hint = Solver::new(rules, Method::Fast, 4).next_guess(&clues[..turn], &|_| ());
                assert_eq!(hint, Some(guesses[turn]));
            }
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
                .map(|method| Solver::new(rules, method, 1).next_guess(&clues, &|_| ()));
            prop_assert!(fast.is_some());
            prop_assert_eq!(fast, plain);
        }
    }
}
