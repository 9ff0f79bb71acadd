//! Parts keywords from names, for listings from BASICs that need no spaces: `FORI=1TO9`.

use std::collections::{BTreeMap, HashSet};

use crate::language::limits;
use crate::language::program::Line;
use crate::language::syntax::{
    Arg, Keyword as K, Lexeme, Name, Statement, StatementKind, Token, lex,
};

/// The statements that are found with something glued to their end.
#[rustfmt::skip]
const STATEMENTS: &[K] = &[
    K::Chain, K::Circle, K::Clear, K::Close, K::Color, K::Data, K::Defdbl, K::Defint, K::Defsng,
    K::Defstr, K::Def, K::Dim, K::Draw, K::Else, K::End, K::Erase, K::Error, K::Field, K::For, K::Get,
    K::Gosub, K::Goto, K::If, K::Input, K::Key, K::Kill, K::Let, K::Line, K::Locate, K::Lprint,
    K::Lset, K::Next, K::On, K::Open, K::Option, K::Out, K::Play, K::Poke, K::Print, K::Put,
    K::Randomize, K::Read, K::Rem, K::Restore, K::Resume, K::Return, K::Rset, K::Run, K::Screen,
    K::Sound, K::Stop, K::Swap, K::While, K::Width, K::Write,
];
const OPERATORS: &[K] = &[K::And, K::Or, K::Mod];

/// The variables that the program sets. SCORE is one of them, and not `SC OR E`.
type Names = HashSet<Box<[u8]>>;

/// The faulty lines that parse once their keywords stand apart: the index of each, and its new text.
pub fn lines(lines: &[(usize, &Line)]) -> BTreeMap<usize, Line> {
    let is_faulty = |line: &Line| !line.parsed().faults.is_empty();
    let mut mended = BTreeMap::new();
    if !lines.iter().any(|(_, line)| is_faulty(line)) {
        return mended;
    }
    let mut names = Names::new();
    for (_, line) in lines {
        learn(line, &mut names);
    }
    for &(index, line) in lines.iter().filter(|(_, line)| is_faulty(line)) {
        if let Some(line) = split(line.text(), &names) {
            learn(&line, &mut names);
            mended.insert(index, line);
        }
    }
    // `IFA=BTHEN90` is a sound assignment, but not in a listing whose code has shown itself to be glued.
    let is_code = |line: &Line| {
        !matches!(
            line.parsed().statements[..],
            [Statement {
                kind: StatementKind::Remark,
                ..
            }]
        )
    };
    if mended.values().any(is_code) {
        let present =
            |&(index, line): &(usize, &'_ Line)| read_names(mended.get(&index).unwrap_or(line));
        let read: Names = lines.iter().flat_map(present).collect();
        let is_unread = |name: &Name| is_doubtful(name) && !read.contains(name.text.as_bytes());
        for &(index, line) in lines {
            let line = mended.get(&index).unwrap_or(line);
            let mut statements = line.parsed().statements.iter();
            if statements.any(|s| matches!(&s.kind, StatementKind::Let(v, _) if is_unread(&v.name)))
            {
                mended.extend(split(line.text(), &names).map(|line| (index, line)));
            }
        }
    }
    mended
}

/// The names in a line other than those that it sets with `=`.
fn read_names(line: &Line) -> Vec<Box<[u8]>> {
    let statements = &line.parsed().statements;
    let is_set = |span| {
        statements
            .iter()
            .any(|s| matches!(&s.kind, StatementKind::Let(v, _) if v.name.span == span))
    };
    let names = lex(line.text())
        .into_iter()
        .filter(|word| word.token == Token::Name && !is_set(word.span));
    let letters = |word: Lexeme| {
        line.text()[word.span.range()]
            .iter()
            .filter(|b| b.is_ascii_alphanumeric())
    };
    names
        .map(|word| letters(word).map(u8::to_ascii_uppercase).collect())
        .collect()
}

/// The text with spaces around its keywords, if that makes it parse.
pub fn unglued(text: &[u8]) -> Option<Vec<u8>> {
    split(text, &Names::new()).map(|line| line.text().to_vec())
}

fn is_doubtful(name: &Name) -> bool {
    let starts = |word: &&str| name.text.starts_with(word);
    ["IF", "FOR", "DEFFN"].iter().any(starts) || starts(&"LET") && name.text.len() <= 5
}

fn learn(line: &Line, names: &mut Names) {
    let sound = line.parsed().faults.is_empty();
    for statement in &line.parsed().statements {
        let mut add = |name: &Name| names.extend([name.text.as_bytes().into()]);
        match &statement.kind {
            StatementKind::Let(variable, _) => {
                let glued = |keyword: &K| variable.name.text.starts_with(keyword.name());
                if sound && !is_doubtful(&variable.name) || !STATEMENTS.iter().any(glued) {
                    add(&variable.name);
                }
            }
            StatementKind::For(for_loop) => add(&for_loop.counter),
            StatementKind::Command(_, args) => {
                for arg in args {
                    if let Arg::Variable(_, variable) = arg {
                        add(&variable.name);
                    }
                }
            }
            _ => {}
        }
    }
}

fn split(text: &[u8], names: &Names) -> Option<Line> {
    [OPERATORS, &[]].into_iter().find_map(|operators| {
        let splitter = Splitter {
            text,
            upper: text.to_ascii_uppercase(),
            names,
            operators,
            at: 0,
            spaced: Vec::new(),
        };
        let spaced = splitter.line();
        let line = (spaced != text).then(|| Line::new(&spaced))?;
        line.parsed().faults.is_empty().then_some(line)
    })
}

struct Splitter<'a> {
    text: &'a [u8],
    upper: Vec<u8>,
    names: &'a Names,
    operators: &'a [K],
    at: usize,
    spaced: Vec<u8>,
}

impl Splitter<'_> {
    fn line(mut self) -> Vec<u8> {
        while let Some(&byte) = self.text.get(self.at) {
            if matches!(byte, b' ' | b'\t' | b'\n' | b':') {
                self.copy(1);
            } else {
                self.statement();
            }
        }
        self.spaced
    }

    fn statement(&mut self) {
        let keyword = self.opening_keyword();
        match keyword {
            Some(keyword) => self.keyword(keyword),
            None => self.copy(self.word().len()),
        }
        match keyword {
            Some(K::Rem) => self.copy(self.text.len() - self.at),
            Some(K::Else) => {}
            Some(K::Data) => {
                while self.text.get(self.at).is_some_and(|&byte| byte != b':') {
                    self.copy_other();
                }
            }
            _ => self.operands(keyword),
        }
    }

    fn opening_keyword(&self) -> Option<K> {
        let word = self.word();
        let whole = K::from_word(word);
        if whole.is_some() || self.names.contains(word) {
            return whole;
        }
        let keyword = self.sees(STATEMENTS)?;
        let after = &self.text[self.at + word.len()..];
        // `PRINTT "A"` is a slip, and `FORM=1` an assignment.
        let slip = keyword == K::Print && word.len() == 6 && after.starts_with(b" ");
        let statement = self.upper[self.at..].split(|&byte| byte == b':').next()?;
        let has = |word: &[u8]| statement.windows(word.len()).any(|found| found == word);
        let complete = match keyword {
            K::For => has(b"TO"),
            K::If => has(b"THEN") || has(b"GOTO") || statement.contains(&b'"'),
            _ => true,
        };
        (complete && !slip).then_some(keyword)
    }

    /// Reads up to the next statement.
    fn operands(&mut self, statement: Option<K>) {
        let mut inner: &[K] = match statement {
            Some(K::If) => &[K::Then, K::Goto],
            Some(K::For) => &[K::To],
            Some(K::On) => &[K::Goto, K::Gosub],
            _ => &[K::Else],
        };
        let second: &[K] = match statement {
            Some(K::On) => &[K::Error],
            Some(K::Line) => &[K::Input],
            Some(K::Print | K::Lprint) => &[K::Using],
            _ => &[],
        };
        if let Some(keyword) = self.sees(second) {
            self.keyword(keyword);
        }
        // Whether the letters before belong to a name.
        let mut in_name = false;
        while let Some(&byte) = self.text.get(self.at).filter(|&&byte| byte != b':') {
            let word = self.word();
            if !byte.is_ascii_alphabetic() {
                in_name &= byte.is_ascii_digit();
                self.copy_other();
            } else if !in_name && let Some(length) = self.known_name(inner) {
                self.copy(length);
            } else if let Some(keyword) = self.inner_keyword(word, inner, in_name) {
                self.keyword(keyword);
                in_name = false;
                match keyword {
                    K::Then | K::Else => return,
                    K::To => inner = &[K::Step, K::Else],
                    K::Goto | K::Gosub => inner = &[K::Else],
                    _ => {}
                }
            } else {
                in_name = true;
                self.copy(1);
            }
        }
    }

    /// The length of a known name that stands here, with a keyword or nothing glued to its end.
    fn known_name(&self, inner: &[K]) -> Option<usize> {
        let word = self.word();
        (3..=word.len().min(limits::NAME_LENGTH))
            .rev()
            .find(|&length| {
                let (name, rest) = word.split_at(length);
                let follows = |keyword: &K| rest.starts_with(keyword.name().as_bytes());
                self.names.contains(name)
                    && (rest.is_empty() || inner.iter().chain(OPERATORS).any(follows))
            })
    }

    fn inner_keyword(&self, word: &[u8], inner: &[K], in_name: bool) -> Option<K> {
        let before = self.spaced.trim_ascii_end();
        let ends_value = |last: &u8| last.is_ascii_alphanumeric() || b")\"$%!#.".contains(last);
        let last_word = before.rsplit(|byte| !byte.is_ascii_alphabetic()).next()?;
        let last_keyword = K::from_word(last_word);
        let after_value = in_name
            || before.last().is_some_and(ends_value)
                && (last_keyword.is_none_or(|last| last == K::Error) || inner == [K::Else]);
        let with_sign = self.upper.get(self.at..=self.at + word.len());
        let glued = self.sees(inner).or(self.sees(self.operators));
        (K::from_word(word).filter(|_| !in_name))
            .or(glued.filter(|_| after_value))
            .or(with_sign.and_then(K::from_word))
            .or(self.sees(&[K::Not]).filter(|_| !after_value))
    }

    /// The letters and digits from here on, in capitals.
    fn word(&self) -> &[u8] {
        let rest = &self.upper[self.at..];
        let letters = rest
            .iter()
            .take(80)
            .take_while(|b| b.is_ascii_alphanumeric());
        &rest[..letters.count()]
    }

    fn sees(&self, keywords: &[K]) -> Option<K> {
        let here = |keyword: &K| self.upper[self.at..].starts_with(keyword.name().as_bytes());
        keywords.iter().copied().find(here)
    }

    fn keyword(&mut self, keyword: K) {
        if self.spaced.last().is_some_and(u8::is_ascii_alphanumeric) {
            self.spaced.push(b' ');
        }
        self.copy(keyword.name().len());
        let glued = |next: &u8| next.is_ascii_alphanumeric() || *next == b'.';
        if self.text.get(self.at).is_some_and(glued) && !keyword.name().ends_with(['(', '$']) {
            self.spaced.push(b' ');
        }
    }

    /// Copies a string, a remark or one byte.
    fn copy_other(&mut self) {
        let rest = &self.text[self.at..];
        let closing_quote = || rest[1..].iter().position(|&byte| byte == b'"');
        self.copy(match rest[0] {
            b'"' => closing_quote().map_or(rest.len(), |at| at + 2),
            b'\'' => rest.len(),
            _ => 1,
        });
    }

    fn copy(&mut self, length: usize) {
        self.spaced.extend(&self.text[self.at..self.at + length]);
        self.at += length;
    }
}

#[cfg(test)]
mod tests {
    use crate::listing::listed;

    #[test]
    fn glued_keywords_are_parted() {
        for line in [
            "FOR I=A TO 9 STEP 2:PRINT I:NEXT I",
            "IF A>1 AND NOT B OR C THEN PRINT TAB(3)X CHR$(7)ELSE GOSUB 10",
            "REM ARKABLE:FORI",
            "ON X GOTO 10,20:ON ERROR GOTO 10",
            "DATA TOM,ORE:READ A$",
            "SCORE=TOTAL:IF SCORE>1 THEN PRINT TOTAL",
            "if a$=\"OR\"then 10",
        ] {
            let glued = line.replace(' ', "");
            assert_eq!(listed(format!("10 {glued}")), format!("10 {line}"));
        }
    }

    #[test]
    fn other_lines_stay() {
        for line in [
            "IFLAG=1",
            "FORI=ATOB",
            "PRINTT \"A\"",
            "FORI=1TO",
            "GO SUBTLE",
        ] {
            assert_eq!(listed(format!("10 {line}")), format!("10 {line}"));
        }
    }

    #[test]
    fn a_variable_that_is_read_stays_one() {
        for glued in ["REMARKABLE", "NEXTI"] {
            let lines = listed(format!("10 LETS=3:PRINT LETS\n20 {glued}"));
            assert!(lines.starts_with("10 LETS=3:"), "{lines}");
        }
        assert_eq!(listed("10 LETS=3\n20 REMARK"), "10 LETS=3|20 REM ARK");
    }

    #[test]
    fn a_glued_listing_is_glued_throughout() {
        assert_eq!(
            listed("10 IFLAG=1\n20 FORI=ATOB\n30 NEXTI\n40 DEFFNA(X)=X"),
            "10 IFLAG=1|20 FOR I=A TO B|30 NEXT I|40 DEF FNA(X)=X"
        );
    }
}
