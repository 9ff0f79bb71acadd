//! Which guesses look best, one move ahead.

use super::batch::{self, Batch};
use super::cost::Costs;
use super::number::{Number, Rules};
use super::shortlist::Shortlist;
use crate::tools::sweep::Method;

/// With fewer secrets than this, trying every guess is quicker than sifting out look-alikes.
const WORTH_SIFTING: usize = 100;

/// The digits about which neither the rules nor the clues tell one from another, a bit for each.
#[derive(Clone, Copy)]
pub struct Fresh(u16);

impl Fresh {
    pub fn at_first(rules: Rules) -> Fresh {
        Fresh(0b11_1111_1110 | u16::from(rules.leading_zero))
    }

    pub fn after(self, guess: Number) -> Fresh {
        let without = |bits: u16, digit: &u8| bits & !(1 << digit);
        Fresh(guess.digits().iter().fold(self.0, without))
    }

    /// Guesses that differ only in their choice of fresh digits cost the same. This keeps the lowest
    /// of each kind: the one that takes its fresh digits in order.
    fn sift(self, guesses: &[Number]) -> Vec<Batch> {
        let is_fresh = |digit: &u8| self.0 >> digit & 1 == 1;
        let in_order = |guess: &Number| {
            let taken = guess.digits().iter().copied().filter(is_fresh);
            taken
                .zip((0..10).filter(is_fresh))
                .all(|(taken, next)| taken == next)
        };
        Batch::all(&guesses.iter().copied().filter(in_order).collect::<Vec<_>>())
    }
}

pub struct Ranking {
    method: Method,
    costs: Costs,
    guesses: Vec<Number>,
    batches: Vec<Batch>,
}

impl Ranking {
    pub fn new(rules: Rules, method: Method) -> Ranking {
        let guesses = rules.guesses();
        Ranking {
            method,
            costs: Costs::up_to(guesses.len()),
            batches: Batch::all(&guesses),
            guesses,
        }
    }

    /// The cheapest guesses. On a tie, one that might be the secret goes first; then the lowest.
    pub fn cheapest(&self, count: usize, secrets: &[Number], fresh: Fresh) -> Vec<Number> {
        if secrets.len() <= 2 {
            return vec![secrets[0]];
        }
        let mut list = Shortlist::new(secrets, &self.costs, count);
        if self.method == Method::Plain {
            for &guess in secrets.iter().chain(&self.guesses) {
                let sizes = guess.group_sizes(secrets);
                if !sizes.contains(&(secrets.len() as u16)) {
                    list.offer(guess, |score| sizes[score]);
                }
            }
        } else if fresh.0.count_ones() < 2 || secrets.len() < WORTH_SIFTING {
            batch::offer(&Batch::all(secrets), &mut list);
            list.expect_no_win();
            batch::offer(&self.batches, &mut list);
        } else {
            batch::offer(&fresh.sift(secrets), &mut list);
            batch::offer(&fresh.sift(&self.guesses), &mut list);
        }
        list.guesses()
    }
}
