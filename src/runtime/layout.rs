//! All statements in one row: the program's, its end, the direct line's, and that line's end.

use std::collections::HashMap;
use std::rc::Rc;

use crate::language::error::{Code, Result};
use crate::language::program::{Line, Program};
use crate::language::syntax::{Keyword, Statement};

/// An index into that row. It serves jumps, loops, GOSUB, RESUME, CONT and traps alike.
pub type Position = usize;

pub struct PlacedLine {
    /// `None` for the direct line.
    pub number: Option<u16>,
    pub line: Rc<Line>,
    pub start: Position,
}

pub struct Layout {
    lines: Vec<PlacedLine>,
    /// For each position, an index into `lines`. An end belongs to the line before it.
    line_at: Vec<u32>,
    program_end: Position,
    /// The NEXT of each FOR and the WEND of each WHILE.
    loop_ends: HashMap<Position, Position>,
}

impl Layout {
    pub fn new(program: &Program, direct: &[u8]) -> Layout {
        let mut layout = Layout {
            lines: Vec::new(),
            line_at: Vec::new(),
            program_end: 0,
            loop_ends: HashMap::new(),
        };
        for (number, line) in program.lines() {
            layout.place(Some(number), Rc::clone(line));
        }
        layout.program_end = layout.place_end();
        layout.place(None, Rc::new(Line::new(direct)));
        layout.place_end();
        layout.pair_loops();
        layout
    }

    fn place(&mut self, number: Option<u16>, line: Rc<Line>) {
        let start = self.line_at.len();
        self.line_at.resize(
            start + line.parsed().statements.len(),
            self.lines.len() as u32,
        );
        self.lines.push(PlacedLine {
            number,
            line,
            start,
        });
    }

    fn place_end(&mut self) -> Position {
        self.line_at.push(self.lines.len().saturating_sub(1) as u32);
        self.line_at.len() - 1
    }

    /// By the order of the text alone, as the original does: names and jumps do not count.
    fn pair_loops(&mut self) {
        let (mut fors, mut whiles) = (Vec::new(), Vec::new());
        for position in 0..self.len() {
            let Some(statement) = self.statement(position) else {
                (fors, whiles) = (Vec::new(), Vec::new());
                continue;
            };
            let closing = |start: Position| (start, position);
            match statement.keyword {
                Some(Keyword::For) => fors.push(position),
                Some(Keyword::While) => whiles.push(position),
                Some(Keyword::Next) => self.loop_ends.extend(fors.pop().map(closing)),
                Some(Keyword::Wend) => self.loop_ends.extend(whiles.pop().map(closing)),
                _ => {}
            }
        }
    }

    pub fn len(&self) -> usize {
        self.line_at.len()
    }

    pub fn program_end(&self) -> Position {
        self.program_end
    }

    pub fn direct_start(&self) -> Position {
        self.program_end + 1
    }

    pub fn line(&self, position: Position) -> &PlacedLine {
        &self.lines[self.line_at[position] as usize]
    }

    /// `None` at either end.
    pub fn statement(&self, position: Position) -> Option<&Statement> {
        let placed = self.line(position);
        placed
            .line
            .parsed()
            .statements
            .get(position.checked_sub(placed.start)?)
    }

    /// The program's statements that stand after a colon or a line number, from `start` on.
    /// READ and CHAIN see no others.
    pub fn heads_from(&self, start: Position) -> impl Iterator<Item = (Position, &Statement)> {
        let heads = (start..self.program_end).filter(|&position| self.head(position) == position);
        heads.filter_map(|position| Some((position, self.statement(position)?)))
    }

    pub fn find(&self, number: u16) -> Result<Position> {
        let numbered = &self.lines[..self.lines.len() - 1];
        match numbered.binary_search_by_key(&Some(number), |placed| placed.number) {
            Ok(index) => Ok(numbered[index].start),
            Err(_) => Err(Code::UNDEFINED_LINE.because(format!("there is no line {number}"))),
        }
    }

    pub fn loop_end(&self, start: Position) -> Option<Position> {
        self.loop_ends.get(&start).copied()
    }

    /// Where RESUME starts the statement again.
    pub fn head(&self, position: Position) -> Position {
        self.statement(position).map_or(position, |statement| {
            self.line(position).start + statement.head
        })
    }

    /// The place after the next colon or at the next line, where RETURN and RESUME NEXT go on.
    pub fn after(&self, position: Position) -> Position {
        (position + 1..self.len())
            .find(|&later| self.head(later) == later)
            .unwrap_or(position)
    }
}
