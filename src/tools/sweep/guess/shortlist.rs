//! The few cheapest guesses for a set of secrets, no two of them alike.

use std::cell::OnceCell;

use super::cost::Costs;
use super::number::{MAX_DIGITS, Number, Score};

struct Entry {
    cost: u32,
    guess: Number,
    likeness: OnceCell<u64>,
}

pub struct Shortlist<'a> {
    pub secrets: &'a [Number],
    costs: &'a Costs,
    room: usize,
    /// The cheapest first. A tie goes to the one that was offered first.
    entries: Vec<Entry>,
    /// What the last costs, once the list is full.
    limit: u32,
    fewest_groups: usize,
}

impl<'a> Shortlist<'a> {
    pub fn new(secrets: &'a [Number], costs: &'a Costs, room: usize) -> Shortlist<'a> {
        Shortlist {
            secrets,
            costs,
            room,
            entries: Vec::new(),
            limit: u32::MAX,
            // One group would tell nothing.
            fewest_groups: 2,
        }
    }

    /// A guess that makes fewer groups costs too much, even if it splits the secrets evenly.
    pub fn fewest_groups(&self) -> usize {
        self.fewest_groups
    }

    /// For the guesses that cannot be the secret, which leave every one to be found.
    pub fn expect_no_win(&mut self) {
        let size = self.secrets.len();
        while self.fewest_groups <= size.min(Score::COUNT)
            && self.costs.floor(size, self.fewest_groups) >= self.limit
        {
            self.fewest_groups += 1;
        }
    }

    /// `size` gives the size of the group for each score.
    #[inline(always)]
    pub fn offer(&mut self, guess: Number, size: impl Fn(usize) -> u16) {
        let cost = self.costs.of_groups(guess.digits().len(), size);
        if cost < self.limit {
            self.take(cost, guess);
        }
    }

    fn take(&mut self, cost: u32, guess: Number) {
        let likeness = OnceCell::new();
        let new = Entry {
            cost,
            guess,
            likeness,
        };
        let of = |entry: &Entry| {
            *entry
                .likeness
                .get_or_init(|| likeness_of(entry.guess, self.secrets))
        };
        let place = self.entries.partition_point(|entry| entry.cost <= cost);
        let mut ties = self.entries[..place]
            .iter()
            .rev()
            .take_while(|entry| entry.cost == cost);
        if ties.any(|entry| of(entry) == of(&new)) {
            return;
        }
        self.entries.insert(place, new);
        self.entries.truncate(self.room);
        if let Some(last) = self.entries.get(self.room - 1) {
            self.limit = last.cost;
        }
    }

    pub fn guesses(self) -> Vec<Number> {
        self.entries.iter().map(|entry| entry.guess).collect()
    }
}

/// A hash of how often each digit stands in each place of each group. It is made of sums, so it stays
/// the same when the digits are renamed or the places change their order.
fn likeness_of(guess: Number, secrets: &[Number]) -> u64 {
    let mix = |sum: u64| {
        let product = sum.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ product >> 29
    };
    let mut marks = [[0_u64; MAX_DIGITS]; 10];
    for &secret in secrets {
        let mark = mix(mix(guess.score(secret).index() as u64 + 1));
        for (place, &digit) in secret.digits().iter().enumerate() {
            let sum = &mut marks[usize::from(digit)][place];
            *sum = sum.wrapping_add(mark);
        }
    }
    let of_digit =
        |places: [u64; MAX_DIGITS]| places.map(mix).into_iter().fold(0, u64::wrapping_add);
    marks
        .map(of_digit)
        .map(mix)
        .into_iter()
        .fold(0, u64::wrapping_add)
}
