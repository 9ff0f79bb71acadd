//! What the whole program says about its names and lines.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::draft::Draft;
use crate::language::syntax::{
    Arg, Definition, Name, Statement, StatementKind as S, Token, Verb, lex,
};
use crate::language::value::Kind;
use crate::runtime::pair_loops;
use crate::tools::walk::{Part, Use, parts};

#[derive(Default)]
pub struct Survey<'a> {
    /// In the order of their numbers.
    pub drafts: &'a [Draft],
    pub statements: Vec<(&'a Draft, &'a Statement)>,
    /// The index of each line's first statement.
    pub starts: BTreeMap<u16, usize>,
    /// From the statement that opens each loop to the one that closes it.
    pub loop_ends: HashMap<usize, usize>,
    /// Every line number that is mentioned, in a broken statement too.
    pub mentioned: HashSet<u16>,
    /// The usual distance between line numbers.
    pub step: u16,
    /// MERGE brings in lines that cannot be seen here.
    pub merges: bool,
    /// CHAIN with ALL suggests that variables come from another program too.
    pub shares_variables: bool,
    pub reads_strings: bool,
    /// The DATA statements that hold a point.
    pub data_with_points: usize,
    pub functions: HashMap<&'a str, Vec<&'a Definition>>,
    /// The uses that give each name a value.
    pub set: BTreeMap<&'a str, BTreeSet<(bool, Option<Kind>)>>,
    /// The numbers of subscripts that DIM gives each name.
    pub dimensions: HashMap<(&'a str, Option<Kind>), BTreeSet<usize>>,
    /// The types that DEFINT and its kin give each letter somewhere.
    letter_kinds: [BTreeSet<Kind>; 26],
    /// The letters that are strings from start to end.
    string_letters: [bool; 26],
}

impl<'a> Survey<'a> {
    pub fn of(drafts: &'a [Draft]) -> Self {
        let mut survey = Survey {
            drafts,
            step: usual_step(drafts),
            ..Survey::default()
        };
        // Until a jump or a variable comes, a DEFSTR is sure to run before any use.
        let mut opening = true;
        for draft in drafts {
            survey.starts.insert(draft.number, survey.statements.len());
            survey.mentioned.extend(mentioned_lines(draft));
            for statement in &draft.parsed().statements {
                survey.statements.push((draft, statement));
                survey.note_types(&statement.kind, &mut opening);
                survey.note(&statement.kind);
            }
        }
        let statements = survey.statements.iter().map(|&(_, statement)| statement);
        survey.loop_ends = pair_loops(statements.enumerate());
        survey
    }

    fn note_types(&mut self, statement: &S, opening: &mut bool) {
        match *statement {
            S::DefType { kind, first, last } => {
                for letter in usize::from(first - b'A')..=usize::from(last - b'A') {
                    self.letter_kinds[letter].insert(kind);
                    self.string_letters[letter] = *opening && kind == Kind::String;
                }
            }
            S::Command(Verb::Clear, _) => self.string_letters.fill(false),
            S::Goto(_) | S::Gosub(_) | S::If { .. } | S::On { .. } | S::Let(..) | S::For(_) => {
                *opening = false
            }
            _ => {}
        }
    }

    fn note(&mut self, statement: &'a S) {
        match statement {
            S::DefFn(definition) => {
                let alike = self.functions.entry(&definition.name.text);
                alike.or_default().push(definition);
            }
            S::Data(items) => {
                self.data_with_points +=
                    usize::from(items.iter().any(|item| item.text.contains(&b'.')));
            }
            S::Command(Verb::Merge, _) => self.merges = true,
            S::Command(Verb::Chain, args) => {
                self.merges |= args
                    .iter()
                    .any(|arg| matches!(arg, Arg::Flag("MERGE", true)));
                self.shares_variables |=
                    args.iter().any(|arg| matches!(arg, Arg::Flag("ALL", true)));
            }
            S::Command(Verb::Read, args) => {
                let string = |arg: &Arg| matches!(arg, Arg::Variable(_, v) if self.is_string(&v.name) != Some(false));
                self.reads_strings |= args.iter().any(string);
            }
            _ => {}
        }
        for part in parts(statement) {
            match part {
                Part::Set(used) | Part::Pointed(used) => {
                    let uses = self.set.entry(&used.name.text).or_default();
                    uses.insert((used.is_array(), used.name.sigil));
                }
                Part::Dimensioned(Use {
                    name,
                    indices: Some(indices),
                }) => {
                    let counts = self.dimensions.entry((&name.text, name.sigil)).or_default();
                    counts.insert(indices.len());
                }
                _ => {}
            }
        }
    }

    /// Whether a name with this type sign can be of that kind at some time.
    fn may_be(&self, text: &str, sigil: Option<Kind>, kind: Kind) -> bool {
        let default = || kind == Kind::Single || self.letter_kinds[letter(text)].contains(&kind);
        sigil.map_or_else(default, |sigil| sigil == kind)
    }

    /// `None` if that depends on the path that the run takes.
    pub fn is_string(&self, name: &Name) -> Option<bool> {
        match name.sigil {
            Some(kind) => Some(kind == Kind::String),
            None if self.string_letters[letter(&name.text)] => Some(true),
            None => (!self.may_be(&name.text, None, Kind::String)).then_some(false),
        }
    }

    pub fn is_set(&self, used: Use<'_>) -> bool {
        let Name { text, sigil, .. } = used.name;
        let mut uses = self.set.get(&**text).into_iter().flatten();
        uses.any(|&(array, other)| {
            let both =
                |&kind: &Kind| self.may_be(text, *sigil, kind) && self.may_be(text, other, kind);
            array == used.is_array() && Kind::ALL.iter().any(both)
        })
    }
}

pub fn mentioned_lines(draft: &Draft) -> impl Iterator<Item = u16> {
    lex(draft.text())
        .into_iter()
        .filter_map(|lexeme| match lexeme.token {
            Token::LineNumber(number) => Some(number),
            _ => None,
        })
}

fn letter(name: &str) -> usize {
    usize::from(name.as_bytes()[0] - b'A')
}

/// 10, unless another step is commoner.
fn usual_step(drafts: &[Draft]) -> u16 {
    let mut counts = BTreeMap::from([(10, 1)]);
    for pair in drafts.windows(2) {
        *counts.entry(pair[1].number - pair[0].number).or_default() += 1;
    }
    let commonest = counts
        .into_iter()
        .rev()
        .max_by_key(|&(step, count)| (count, step == 10));
    commonest.map_or(10, |(step, _)| step)
}
