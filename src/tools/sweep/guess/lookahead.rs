//! Plays the best-looking guesses out to the end, to find the one that takes the fewest tries.
//!
//! What it finds depends on the secrets alone. Bounds, memory and threads only save time.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard};

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::number::{Number, Rules, Score};
use super::ranking::{Fresh, Ranking};
use crate::tools::sweep::{Method, Progress};

/// With so many secrets, bounds save less than threads do.
const WORTH_SHARING: usize = 1000;
/// They take about 140 MB.
const MOST_REMEMBERED: usize = 3_500_000;

/// The tries that a set of secrets takes in all. Without a guess, it takes at least so many.
#[derive(Clone, Copy)]
struct Verdict {
    tries: u32,
    guess: Option<Number>,
}

pub struct Lookahead {
    ranking: Ranking,
    effort: usize,
    /// For each number of secrets, the tries if every guess could win and gave every score.
    floors: Vec<u32>,
    memory: Mutex<HashMap<u128, Verdict>>,
}

impl Lookahead {
    pub fn new(rules: Rules, method: Method, effort: usize) -> Lookahead {
        let all = rules.digits as u8;
        // The win is the last score, and a last hit has no wrong place to be in.
        let branches = Score {
            hits: all,
            placed: all,
        }
        .index()
            - 1;
        let mut floors = vec![0];
        for size in 1..=rules.guesses().len() {
            let share = |branch| floors[(size - 1 + branch) / branches];
            floors.push(size as u32 + (0..branches).map(share).sum::<u32>());
        }
        Lookahead {
            ranking: Ranking::new(rules, method),
            effort,
            floors,
            memory: Mutex::default(),
        }
    }

    /// `progress` counts up to the number of secrets, if the search is a long one.
    pub fn choose(&self, secrets: &[Number], fresh: Fresh, progress: Progress) -> Number {
        if self.effort == 1 {
            return self.ranking.cheapest(1, secrets, fresh)[0];
        }
        let verdict = self.judge(secrets, fresh, u32::MAX, progress);
        verdict.guess.expect("there is no limit")
    }

    /// It has a guess if the secrets take fewer tries than `limit`.
    fn judge(&self, secrets: &[Number], fresh: Fresh, limit: u32, progress: Progress) -> Verdict {
        let known = self.known(secrets);
        if known.guess.is_some() || known.tries >= limit {
            return known;
        }
        let rivals = self.ranking.cheapest(self.effort, secrets, fresh);
        let verdict = if secrets.len() < WORTH_SHARING {
            self.best_in_turn(&rivals, secrets, fresh, limit)
        } else {
            self.best_at_once(&rivals, secrets, fresh, progress)
        };
        self.remember(secrets, verdict);
        verdict
    }

    fn best_in_turn(
        &self,
        rivals: &[Number],
        secrets: &[Number],
        fresh: Fresh,
        limit: u32,
    ) -> Verdict {
        let mut best = Verdict {
            tries: u32::MAX,
            guess: None,
        };
        for &guess in rivals {
            let limit = limit.min(best.tries);
            let tries = self.tries_with(guess, secrets, fresh, limit);
            if tries < best.tries {
                let guess = (tries < limit).then_some(guess);
                best = Verdict { tries, guess };
            }
        }
        best
    }

    /// Exact if below `limit`, and else too low at worst.
    fn tries_with(&self, guess: Number, secrets: &[Number], fresh: Fresh, limit: u32) -> u32 {
        let floors = guess
            .group_sizes(secrets)
            .map(|size| self.floors[usize::from(size)]);
        let floor = (secrets.len() - usize::from(secrets.contains(&guess))) as u32
            + floors.iter().sum::<u32>();
        if floor >= limit {
            return floor;
        }
        let groups = guess.groups(secrets);
        let bounds: Vec<_> = groups.iter().map(|group| self.known(group)).collect();
        let mut total = secrets.len() as u32 + bounds.iter().map(|known| known.tries).sum::<u32>();
        for (group, known) in groups.iter().zip(bounds) {
            if total < limit && known.guess.is_none() {
                let others = total - known.tries;
                total = others
                    + self
                        .judge(group, fresh.after(guess), limit - others, &|_| ())
                        .tries;
            }
        }
        total
    }

    fn best_at_once(
        &self,
        rivals: &[Number],
        secrets: &[Number],
        fresh: Fresh,
        progress: Progress,
    ) -> Verdict {
        let play = |&guess: &Number| {
            let tries = |group: &Vec<Number>| {
                let verdict = self.judge(group, fresh.after(guess), u32::MAX, &|_| ());
                progress((group.len() / rivals.len()) as u64);
                verdict.tries
            };
            Verdict {
                tries: secrets.len() as u32
                    + guess.groups(secrets).par_iter().map(tries).sum::<u32>(),
                guess: Some(guess),
            }
        };
        let verdicts: Vec<_> = rivals.par_iter().map(play).collect();
        let best = verdicts.into_iter().min_by_key(|verdict| verdict.tries);
        best.expect("a secret is a guess")
    }

    /// What can be said without a search.
    fn known(&self, secrets: &[Number]) -> Verdict {
        let size = secrets.len();
        let mut floor = Verdict {
            tries: self.floors[size],
            guess: None,
        };
        if size <= Score::COUNT {
            // No guess beats a secret that tells all the others apart, or else all but two.
            let clashes = |guess: &Number| {
                let scores = secrets.iter().fold(0_u32, |scores, &secret| {
                    scores | 1 << guess.score(secret).index()
                });
                size as u32 - scores.count_ones()
            };
            let guess = secrets
                .iter()
                .copied()
                .min_by_key(clashes)
                .expect("some secret remains");
            let clashes = clashes(&guess);
            let tries = 2 * size as u32 - 1 + clashes.min(1);
            if clashes <= 1 {
                return Verdict {
                    tries,
                    guess: Some(guess),
                };
            }
            floor.tries = floor.tries.max(tries);
        }
        let key = fingerprint(secrets);
        self.memory().get(&key).copied().unwrap_or(floor)
    }

    fn remember(&self, secrets: &[Number], verdict: Verdict) {
        let key = fingerprint(secrets);
        let mut memory = self.memory();
        if memory.len() >= MOST_REMEMBERED {
            // The small positions are the quickest to search again.
            let sum: usize = memory.values().map(|known| known.tries as usize).sum();
            memory.retain(|_, known| known.tries as usize > sum / MOST_REMEMBERED);
        }
        memory.insert(key, verdict);
    }

    fn memory(&self) -> MutexGuard<'_, HashMap<u128, Verdict>> {
        self.memory
            .lock()
            .expect("nothing panics while it holds the lock")
    }
}

/// Long enough that no two sets will share one.
fn fingerprint(secrets: &[Number]) -> u128 {
    let mut hasher = DefaultHasher::new();
    secrets.hash(&mut hasher);
    let half = hasher.finish();
    half.hash(&mut hasher);
    u128::from(half) << 64 | u128::from(hasher.finish())
}
