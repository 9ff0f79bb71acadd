//! The program as a file: what LOAD found, and what SAVE writes.

use std::collections::BTreeMap;
use std::iter;
use std::rc::Rc;

use crate::app::doubts::ScanDoubt;
use crate::language::codepage::Codepage;
use crate::language::program::{Line, Program};
use crate::language::syntax::{Dialect, SavedState};
use crate::listing::saving::separate_from_prose;
use crate::listing::{
    Encoding, SourceFile, SourceLine, TextFormat, count_replacement_chars, saved_state,
};
use crate::runtime::Model;

/// The format and layout of the file that was last loaded, kept so that SAVE changes no more than it must.
pub struct Document {
    /// The bytes that were last saved, or that were loaded without any repair. SAVE overwrites a file with
    /// this content without mentioning the backup.
    pub stored: Option<Vec<u8>>,
    pub format: TextFormat,
    /// The file's rows in their original order: the program lines, and everything that the loader skipped,
    /// such as a title, prose, and lines replaced by a later one with the same number.
    pub layout: Vec<SourceLine>,
    /// The bytes of the loaded text file and their program, so that an unchanged program is saved byte for byte.
    original: Option<(Vec<u8>, Program)>,
    /// The program as it was last loaded or saved.
    pub saved: Program,
    pub doubts: Vec<ScanDoubt>,
    /// The model to go back to if UNDO restores this document.
    pub model: Option<&'static Model>,
}

impl Document {
    pub fn empty(dialect: &'static Dialect) -> Document {
        Document {
            stored: None,
            format: TextFormat {
                encoding: Encoding::Utf8,
                bom: false,
                line_end: if cfg!(windows) { "\r\n" } else { "\n" },
            },
            layout: Vec::new(),
            original: None,
            saved: Program::new(dialect),
            doubts: Vec::new(),
            model: None,
        }
    }

    pub fn new(file: Vec<u8>, source: &SourceFile) -> Document {
        let program = source.program();
        let is_in_program =
            |number, line: &Rc<Line>| program.get(number).is_some_and(|it| Rc::ptr_eq(it, line));
        let layout_row = |source_line: &SourceLine| match source_line.number {
            Some(number) if !is_in_program(number, &source_line.line) => {
                source_line.as_ignored_row(&source_line.row())
            }
            _ => source_line.clone(),
        };
        let is_verbatim =
            source.repairs.is_empty() && source.entries.iter().all(|it| it.letters.is_none());
        Document {
            stored: is_verbatim.then(|| file.clone()),
            format: source
                .form
                .unwrap_or(Document::empty(source.dialect).format),
            layout: source.entries.iter().map(layout_row).collect(),
            original: source.form.map(|_| (file, program.clone())),
            saved: program,
            doubts: Vec::new(),
            model: None,
        }
    }

    /// Remembers the characters of typed or merged lines that the code page lacks, so that SAVE can write them.
    pub fn add_foreign(&mut self, entries: &[SourceLine]) {
        let has_foreign =
            |source_line: &&SourceLine| source_line.foreign.iter().any(|&it| it != '■');
        for source_line in entries
            .iter()
            .filter(|it| it.number.is_some())
            .filter(has_foreign)
        {
            self.original = None;
            match self
                .layout
                .iter_mut()
                .find(|old| old.number == source_line.number)
            {
                Some(old) => old.clone_from(source_line),
                None => {
                    let end = self.layout.iter().rposition(|it| it.number.is_some());
                    self.layout.insert(
                        end.map_or(self.layout.len(), |it| it + 1),
                        source_line.clone(),
                    );
                }
            }
        }
    }

    /// After a renumbering, moves each line's doubts, and the skipped rows above it, to its new number.
    pub fn renumber(&mut self, numbers: &BTreeMap<u16, u16>, before: &Program, after: &Program) {
        for source_line in &mut self.layout {
            let Some(old) = source_line.number else {
                let mut state = SavedState::default();
                if saved_state::read_row(&source_line.line, &mut state) && state.autostart.is_some()
                {
                    state.autostart = after.saved_state.autostart.or(state.autostart);
                    source_line.line = saved_state::to_rows(&state, after.dialect()).remove(0);
                }
                continue;
            };
            // The rows above a line that was deleted go to the next line.
            let new = numbers.range(old..).next().map_or(u16::MAX, |it| *it.1);
            if let Some(line) = after
                .get(new)
                .filter(|_| before.get(old) == Some(&source_line.line))
            {
                source_line.line = Rc::clone(line);
            }
            (source_line.number, source_line.letters) =
                (Some(new), source_line.letters.filter(|_| new == old));
        }
        for ((_, old), (_, new)) in before.lines().zip(after.lines()) {
            let doubts_of = |line: &Rc<Line>| {
                let doubts = self.doubts.iter();
                Vec::from_iter(doubts.filter(|it| Rc::ptr_eq(&it.line, line)).cloned())
            };
            if doubts_of(new).is_empty() {
                let moved = doubts_of(old).into_iter().map(|doubt| ScanDoubt {
                    line: Rc::clone(new),
                    ..doubt
                });
                self.doubts.extend(moved);
            }
        }
    }

    /// The text files that SAVE can try, starting with the one most like the loaded file. The later ones
    /// are for a program that would not load back from that. UTF-8 writes a control byte as its glyph, and
    /// a byte order mark saves the loader from guessing the encoding. The last ones have only the program
    /// lines, since the loader may not recognise a short program among much other text.
    pub fn save_candidates<'a>(
        &'a self,
        program: &Program,
        codepage: &'a Codepage,
    ) -> impl Iterator<Item = Vec<u8>> + use<'a> {
        let unchanged = self.original.as_ref().filter(|(_, old)| old == program);
        let rows = self.rows(program);
        let lines = Vec::from_iter(rows.iter().filter(|row| row.number.is_some()).cloned());
        let separated = separate_from_prose(&rows);
        let in_utf8 = |bom| TextFormat {
            encoding: Encoding::Utf8,
            bom,
            ..self.format
        };
        let encode = move |(rows, format): (Rc<[SourceLine]>, TextFormat)| {
            format.encode_with(rows.iter().map(|it| (it.row(), &it.foreign[..])), codepage)
        };
        let [rows, separated, lines] = [rows, separated, lines].map(Rc::<[SourceLine]>::from);
        let texts = [
            (rows.clone(), self.format),
            (separated.clone(), self.format),
            (rows.clone(), in_utf8(false)),
            (rows, in_utf8(true)),
            (separated, in_utf8(true)),
            (lines.clone(), self.format),
            (lines, in_utf8(true)),
        ];
        let texts = texts.into_iter().map(encode);
        unchanged
            .map(|(file, _)| file.clone())
            .into_iter()
            .chain(texts)
    }

    /// The program's lines in order, each preceded by the skipped rows that were above it in the file.
    fn rows(&self, program: &Program) -> Vec<SourceLine> {
        let (heading, body) = self.layout.split_at(
            self.layout
                .iter()
                .take_while(|it| it.number.is_none())
                .count(),
        );
        // A group is a program line with the skipped rows above it, and is sorted by that line's number.
        // The rows at the end of the file have no line, and sort last.
        let mut groups: Vec<&[SourceLine]> =
            body.split_inclusive(|it| it.number.is_some()).collect();
        let number =
            |group: &[SourceLine]| group.last().and_then(|it| it.number).unwrap_or(u16::MAX);
        groups.sort_by_key(|group| number(group));
        let (mut rows, mut groups) = (heading.to_vec(), groups.into_iter().peekable());
        let is_skipped = |source_line: &&SourceLine| source_line.number.is_none();
        for (line_number, line) in program.lines() {
            let mut source_line = SourceLine::detached(Some(line_number), line);
            for group in iter::from_fn(|| groups.next_if(|group| number(group) <= line_number)) {
                rows.extend(group.iter().filter(is_skipped).cloned());
                match group.last().filter(|it| it.number == Some(line_number)) {
                    Some(loaded) if loaded.line == *line => source_line = loaded.clone(),
                    // If an edited line has as many `■` placeholders as before, they stand for the same characters.
                    Some(loaded)
                        if loaded.foreign.len() == count_replacement_chars(line.text()) =>
                    {
                        source_line.foreign.clone_from(&loaded.foreign);
                    }
                    _ => {}
                }
            }
            rows.push(source_line);
        }
        rows.extend(groups.flatten().filter(is_skipped).cloned());
        rows
    }
}
