//! How likely each character is after the four before it: in BASIC at large, and in this listing.

use rustc_hash::FxHashMap;

use crate::language::syntax::Dialect;
use crate::listing::zones::{Zone, zone_after};
use crate::tools::recover::lattice::Cost;

/// Records of a kind of text, four characters, the next one, and its count. `training/ngrams.py` writes them.
const GRAMS: &[u8] = include_bytes!("../models/ngrams.bin");
const ORDER: u32 = 4;
const END: u8 = b'\n';
/// What each count gives up to the shorter contexts.
const DISCOUNT: f32 = 0.8;
/// How much this listing's own habits count.
const OWN_SHARE: f32 = 0.4;
/// Each of the dialect's keywords counts as if it had been seen this often.
const KEYWORD_COUNT: i32 = 3;

/// The end of a text so far.
#[derive(Clone, Copy)]
pub struct Context {
    recent: u32,
    last: u8,
    zone: Zone,
}

impl Context {
    pub const START: Context = Context {
        recent: END as u32,
        last: b' ',
        zone: Zone::Code,
    };

    /// `text` has just gained its last byte.
    pub fn after(self, text: &[u8]) -> Context {
        let last = text[text.len() - 1];
        if self.is_in_run(last) {
            return self;
        }
        // Other machines glued words to DATA and REM, so only a sign can end those.
        let turns: &[u8] = match self.zone {
            Zone::Code => b"\"'MmAa",
            Zone::String | Zone::Data => b"\":",
            Zone::Remark => b"",
        };
        let zone = if turns.contains(&last) {
            zone_after(text)
        } else {
            self.zone
        };
        Context {
            recent: self.recent << 8 | u32::from(folded(last)),
            last,
            zone,
        }
    }

    /// Several blanks say no more than one.
    fn is_in_run(self, byte: u8) -> bool {
        byte == b' ' && self.last == b' '
    }

    fn kind(self) -> u8 {
        match self.zone {
            Zone::Code => 0,
            Zone::Data if !self.last.is_ascii_alphabetic() => 1,
            Zone::Data | Zone::String | Zone::Remark => 2,
        }
    }

    fn key(self, order: u32) -> u64 {
        key(self.kind(), self.recent, order)
    }

    fn case_before(self) -> usize {
        let letter = usize::from(self.last.is_ascii_alphabetic())
            + usize::from(self.last.is_ascii_lowercase());
        letter + if self.zone == Zone::Code { 0 } else { 3 }
    }
}

fn key(kind: u8, recent: u32, order: u32) -> u64 {
    u64::from(kind) << 48
        | u64::from(order) << 40
        | (u64::from(recent) & ((1 << (8 * order)) - 1)) << 8
}

/// Case has a model of its own, and no digit above 1 is likelier than another.
fn folded(byte: u8) -> u8 {
    match byte {
        b'2'..=b'9' => b'2',
        _ => byte.to_ascii_uppercase(),
    }
}

/// Each byte of a line and then its end, with what stands before it.
fn steps(text: &[u8]) -> impl Iterator<Item = (Context, u8)> {
    let (text, mut context) = (text.trim_ascii_end(), Context::START);
    (0..=text.len()).map(move |at| {
        context = if at > 0 {
            context.after(&text[..at])
        } else {
            context
        };
        (context, text.get(at).copied().unwrap_or(END))
    })
}

/// A shorter context counts only the longer ones that it has been seen in, as Kneser and Ney have it.
#[derive(Default)]
struct Counts {
    grams: FxHashMap<u64, i32>,
    /// Of each context: the sum of its counts, and how many are not zero.
    contexts: FxHashMap<u64, (i32, i32)>,
}

impl Counts {
    fn add(&mut self, kind: u8, recent: u32, symbol: u8, mut amount: i32) {
        for key in (0..=ORDER).rev().map(|order| key(kind, recent, order)) {
            let (count, (sum, kinds)) = (
                self.grams.entry(key | u64::from(symbol)).or_default(),
                self.contexts.entry(key).or_default(),
            );
            let before = *count;
            (*count, *sum) = (before + amount, *sum + amount);
            amount = count.signum() - before.signum();
            *kinds += amount;
            if amount == 0 {
                break;
            }
        }
    }

    fn chance(&self, context: Context, symbol: u8) -> f32 {
        let mut chance = 1.0 / 200.0;
        for key in (0..=ORDER).map(|order| context.key(order)) {
            let Some(&(sum @ 1.., kinds)) = self.contexts.get(&key) else {
                break;
            };
            let count = self
                .grams
                .get(&(key | u64::from(symbol)))
                .map_or(0.0, |&count| count as f32);
            chance = ((count - DISCOUNT).max(0.0) + DISCOUNT * kinds as f32 * chance) / sum as f32;
        }
        chance
    }
}

pub struct NgramModel {
    usual: Counts,
    own: Counts,
    /// The capitals and the small letters after each [`Context::case_before`].
    cases: [[f32; 2]; 6],
}

impl NgramModel {
    pub fn new(dialect: &Dialect) -> NgramModel {
        let mut usual = Counts::default();
        for &[kind, a, b, c, d, symbol, low, high] in GRAMS.as_chunks().0 {
            usual.add(
                kind,
                u32::from_be_bytes([a, b, c, d]),
                symbol,
                u16::from_le_bytes([low, high]).into(),
            );
        }
        for keyword in dialect.all_keywords() {
            let name = keyword.name().as_bytes();
            for (context, byte) in steps(name).take(name.len()) {
                usual.add(context.kind(), context.recent, byte, KEYWORD_COUNT);
            }
        }
        let word = [[2.0, 1.0], [2.0, 1.0], [0.1, 4.0]];
        NgramModel {
            usual,
            own: Counts::default(),
            cases: std::array::from_fn(|at| word[at % 3]),
        }
    }

    /// Adds a line of this listing, or with -1 takes it out again.
    pub fn count(&mut self, text: &[u8], amount: i32) {
        for (context, byte) in steps(text).filter(|&(context, byte)| !context.is_in_run(byte)) {
            self.own
                .add(context.kind(), context.recent, folded(byte), amount);
        }
    }

    /// Letters whose two cases look alike would teach nothing.
    pub fn learn_case(&mut self, text: &[u8]) {
        let is_telling = |byte: u8| b"ABDEFGHMNRT".contains(&byte.to_ascii_uppercase());
        for (context, byte) in steps(text).filter(|step| is_telling(step.1)) {
            let is_small = byte.is_ascii_lowercase();
            // One small letter in a word of capitals is more likely misread.
            if !context.last.is_ascii_lowercase() || is_small {
                self.cases[context.case_before()][usize::from(is_small)] += 1.0;
            }
        }
    }

    pub fn next(&self, context: Context, byte: u8) -> Cost {
        if context.is_in_run(byte) {
            return 1.5;
        }
        let symbol = folded(byte);
        let chance = (1.0 - OWN_SHARE) * self.usual.chance(context, symbol)
            + OWN_SHARE * self.own.chance(context, symbol);
        let [capitals, small] = self.cases[context.case_before()];
        let share = match byte {
            b'A'..=b'Z' => capitals / (capitals + small),
            b'a'..=b'z' => small / (capitals + small),
            b'2'..=b'9' => 1.0 / 8.0,
            _ => 1.0,
        };
        -(chance * share).ln()
    }

    pub fn line(&self, text: &[u8]) -> Cost {
        steps(text)
            .map(|(context, byte)| self.next(context, byte))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machines::TEST_DIALECT;

    #[test]
    fn basic_is_likelier_than_what_looks_like_it() {
        let model = NgramModel::new(TEST_DIALECT);
        for (right, wrong) in [
            ("GOTO 100", "G0T0 1OO"),
            ("PRINT A$;:CLS", "PRINT AS::CLS"),
            ("? \"YOU WIN\"", "? \"Y0U W1N\""),
        ] {
            assert!(
                model.line(right.as_bytes()) < model.line(wrong.as_bytes()),
                "{right}"
            );
        }
    }

    #[test]
    fn a_line_that_is_taken_out_leaves_no_trace() {
        let mut model = NgramModel::new(TEST_DIALECT);
        model.count(b"QZ=QZ+1", 1);
        let before = model.line(b"XQ7=0");
        model.count(b"XQ7=QZ", 1);
        assert!(model.line(b"XQ7=0") < before);
        model.count(b"XQ7=QZ", -1);
        assert_eq!(model.line(b"XQ7=0"), before);
    }
}
