//! The cross-reference: where each name is set and read, and what leads to each line.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::walk::{Part, Use, ends_flow, parts};
use crate::language::program::{Line, Program, references};
use crate::language::syntax::{
    ExprKind, Keyword, Name, Statement, StatementKind as S, Token, Verb, lex,
};
use crate::language::value::Kind;

#[derive(Default)]
pub struct Xref {
    names: BTreeMap<Key, Uses>,
    /// For each line that is named, whether or not it exists: the lines that do so, and with what word.
    pub leads: BTreeMap<u16, BTreeSet<(u16, &'static str)>>,
    /// The type of each letter's names, where DEFINT and its kin give it just one.
    defaults: BTreeMap<u8, Kind>,
}

/// A name without its sign, its type, and whether it is an array.
type Key = (String, Kind, bool);

pub type Uses = BTreeMap<Role, BTreeSet<u16>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Declared,
    Set,
    Read,
    /// In a statement that has a fault.
    Unclear,
}

impl Role {
    const ALL: [Role; 4] = [Role::Declared, Role::Set, Role::Read, Role::Unclear];

    /// It is in the JSON, and so never changes.
    pub fn word(self) -> &'static str {
        match self {
            Role::Declared => "declared",
            Role::Set => "set",
            Role::Read => "read",
            Role::Unclear => "unclear",
        }
    }
}

impl Xref {
    pub fn of(program: &Program) -> Xref {
        let mut xref = Xref {
            defaults: defaults(program),
            ..Xref::default()
        };
        for (number, line) in program.lines() {
            for statement in &line.parsed().statements {
                xref.add_statement(number, statement);
                if matches!(statement.kind, S::Broken(_)) {
                    xref.add_broken(number, &line.text()[statement.span.range()]);
                }
            }
            for reference in references(line.text()) {
                let word = reference.keyword.map_or("", Keyword::name);
                let leads = xref.leads.entry(reference.target).or_default();
                leads.insert((number, word));
            }
        }
        xref
    }

    fn add_statement(&mut self, line: u16, statement: &Statement) {
        let function = |name: &Name| format!("FN{}", name.text);
        // The walk counts every variable among a statement's operands as set.
        let roles_of_target: &[Role] = match &statement.kind {
            S::Command(Verb::PutPicture | Verb::PaletteUsing, _) => &[Role::Read],
            S::Command(Verb::Swap | Verb::Mid | Verb::Call, _) => &[Role::Set, Role::Read],
            S::Common(..) => &[Role::Declared],
            _ => &[Role::Set],
        };
        let mut add = |text: String, name: &Name, is_array: bool, role: Role| {
            let kind = self.kind(&name.text, name.sigil);
            self.add((text, kind, is_array), role, line);
        };
        match &statement.kind {
            S::DefFn(new) => add(function(&new.name), &new.name, false, Role::Declared),
            S::Next(Some(name)) => add(name.text.to_string(), name, false, Role::Set),
            _ => {}
        }
        for part in parts(&statement.kind) {
            let (used, roles): (Use, &[Role]) = match part {
                Part::Read(used) | Part::Pointed(used) => (used, &[Role::Read]),
                Part::Set(used) => (used, roles_of_target),
                Part::Dimensioned(used) => (used, &[Role::Declared]),
                Part::Value(_, value) => {
                    if let ExprKind::UserCall(name, _) = &value.kind {
                        add(function(name), name, false, Role::Read);
                    }
                    continue;
                }
            };
            for &role in roles {
                add(used.name.text.to_string(), used.name, used.is_array(), role);
            }
        }
    }

    fn add_broken(&mut self, line: u16, text: &[u8]) {
        for lexeme in lex(text).iter().filter(|it| it.token == Token::Name) {
            let (name, sigil) = unsigned(&text[lexeme.span.range()]);
            let rest = text[lexeme.span.range().end..].trim_ascii_start();
            let kind = self.kind(&name, sigil);
            self.add((name, kind, rest.starts_with(b"(")), Role::Unclear, line);
        }
    }

    fn add(&mut self, key: Key, role: Role, line: u16) {
        let uses = self.names.entry(key).or_default();
        uses.entry(role).or_default().insert(line);
    }

    fn kind(&self, name: &str, sigil: Option<Kind>) -> Kind {
        let default = || self.defaults.get(name.as_bytes().first()?).copied();
        sigil.or_else(default).unwrap_or(Kind::Single)
    }

    /// The names that fit. Without a sign that is every type, and without `(` arrays too.
    pub fn find(&self, wanted: &str) -> impl Iterator<Item = (String, &Uses)> {
        let (wanted, indices) = wanted.split_at(wanted.find('(').unwrap_or(wanted.len()));
        let (wanted, sigil) = unsigned(wanted.replace(' ', "").as_bytes());
        let fits = move |(name, kind, is_array): &Key| {
            *name == wanted
                && sigil.is_none_or(|sigil| sigil == *kind)
                && (*is_array || indices.is_empty())
        };
        let found = self.names.iter().filter(move |(key, _)| fits(key));
        found.map(|(key, uses)| (spelt(key), uses))
    }

    pub fn text(&self, program: &Program) -> String {
        let mut text = String::new();
        let mut row = |head: &str, label: &str, items: Vec<String>| {
            let (head, indent) = (format!("{head:13} {label:9}"), " ".repeat(23));
            let options = textwrap::Options::new(79).break_words(false);
            let options = options.initial_indent(&head).subsequent_indent(&indent);
            text += &(textwrap::fill(&items.join(" "), options) + "\n");
        };
        for (key, uses) in &self.names {
            let mut name = spelt(key);
            for (role, lines) in uses {
                let lines = lines.iter().map(u16::to_string).collect();
                row(&std::mem::take(&mut name), role.word(), lines);
            }
        }
        for (&target, leads) in &self.leads {
            let mark = program.get(target).map_or(" missing", |_| "");
            let mut head = format!("{target}{mark}");
            for word in leads.iter().map(|lead| lead.1).collect::<BTreeSet<_>>() {
                let lines = leads.iter().filter(|lead| lead.1 == word);
                let lines = lines.map(|lead| lead.0.to_string()).collect();
                row(&std::mem::take(&mut head), word, lines);
            }
        }
        text
    }

    pub fn json(&self, program: &Program) -> String {
        let name = |(key, uses): (&Key, &Uses)| {
            let mut object = json!({ "name": spelt(key) });
            for role in Role::ALL {
                object[role.word()] = uses.get(&role).into_iter().flatten().copied().collect();
            }
            object
        };
        let line = |(&target, leads): (&u16, &BTreeSet<(u16, &str)>)| {
            let from = |(line, by): &(u16, &str)| json!({ "line": line, "by": by });
            let from: Value = leads.iter().map(from).collect();
            json!({ "line": target, "exists": program.get(target).is_some(), "from": from })
        };
        let names: Value = self.names.iter().map(name).collect();
        let lines: Value = self.leads.iter().map(line).collect();
        format!("{}\n", json!({ "names": names, "lines": lines }))
    }
}

fn spelt((name, kind, is_array): &Key) -> String {
    kind.spelt(name) + if *is_array { "()" } else { "" }
}

fn unsigned(name: &[u8]) -> (String, Option<Kind>) {
    let sigil = name.last().copied().and_then(Kind::from_sigil);
    let bare = &name[..name.len() - usize::from(sigil.is_some())];
    (String::from_utf8_lossy(bare).to_ascii_uppercase(), sigil)
}

fn defaults(program: &Program) -> BTreeMap<u8, Kind> {
    let mut given: BTreeMap<u8, BTreeSet<Kind>> = BTreeMap::new();
    for (_, line) in program.lines() {
        for statement in &line.parsed().statements {
            if let S::DefType { kind, first, last } = statement.kind {
                (first..=last).for_each(|letter| _ = given.entry(letter).or_default().insert(kind));
            }
        }
    }
    let single = |(letter, mut kinds): (u8, BTreeSet<Kind>)| {
        Some((letter, kinds.pop_first().filter(|_| kinds.is_empty())?))
    };
    given.into_iter().filter_map(single).collect()
}

/// Whether a run can go from the line's start on to the next line.
pub fn runs_on(line: &Line) -> bool {
    let statements = &line.parsed().statements;
    let mut reached = BTreeSet::from([0]);
    for (index, statement) in statements.iter().enumerate() {
        match statement.kind {
            _ if !reached.contains(&index) || ends_flow(&statement.kind) => {}
            S::If { otherwise, .. } => reached.extend([index + 1, otherwise]),
            S::Else => return true,
            _ => reached.extend([index + 1]),
        }
    }
    reached.contains(&statements.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing;

    fn table(text: &str) -> Vec<String> {
        let program = listing::load(text.as_bytes(), &Default::default());
        let program = program.unwrap().program;
        let text = Xref::of(&program).text(&program);
        let tidy = |row: &str| row.split_whitespace().collect::<Vec<_>>().join(" ");
        text.lines().map(tidy).collect()
    }

    #[test]
    fn names_are_told_apart_by_type_and_shape() {
        let listing = "10 DEFINT A:DIM A(3):INPUT A,A$\n20 A!=A%+A(A):PRINT \"A\" 'A";
        let rows = ["A% set 10", "read 20", "A%() declared 10", "read 20"];
        assert_eq!(
            table(listing),
            [&rows[..], &["A set 20", "A$ set 10"]].concat()
        );
    }

    #[test]
    fn operands_have_the_role_that_their_statement_gives_them() {
        let listing = "10 DEF FNF(X)=X+Y\n20 GET(0,0)-(1,1),P\n30 PUT(0,0),P:Y=VARPTR(Z)+FNF(1)";
        let rows = ["FNF declared 10", "read 30", "P() set 20", "read 30"];
        let more = ["Y set 30", "read 10", "Z read 30"];
        assert_eq!(table(listing), [&rows[..], &more].concat());
        assert_eq!(table("10 IF E<0 THN 20")[0], "E unclear 10");
    }

    #[test]
    fn every_kind_of_reference_leads_to_a_line() {
        let listing = "10 ON ERROR GOTO 0:ON 1 GOSUB 10,30\n20 IF 1 THEN 10 ELSE RESTORE 10";
        let rows = [
            "10 GOSUB 10",
            "RESTORE 20",
            "THEN 20",
            "30 missing GOSUB 10",
        ];
        assert_eq!(table(listing), rows);
    }

    #[test]
    fn a_line_runs_on_unless_every_way_through_it_jumps() {
        for text in ["A=1", "IF A THEN 10", "IF A THEN B=1 ELSE END", "GOSUB 10"] {
            assert!(runs_on(&Line::new(text.as_bytes())), "{text}");
        }
        for text in ["GOTO 10:A=1", "IF A THEN 10 ELSE RETURN", "END 'done"] {
            assert!(!runs_on(&Line::new(text.as_bytes())), "{text}");
        }
    }
}
