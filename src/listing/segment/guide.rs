//! A program that has a say where the page leaves a doubt. No text ever comes from it.

use std::collections::{HashMap, HashSet};

use super::pieces::{Role, Segments};
use crate::language::program::Program;

pub enum Guide<'a> {
    None,
    Typed(TypedCopy<'a>),
    /// The lines are to join this program, and a guess must not replace one of its own.
    Existing(&'a Program),
}

/// Somebody's copy of this very listing.
pub struct TypedCopy<'a> {
    program: &'a Program,
    /// The lines that it has just as they are read without it. There it has nothing to settle.
    agreed: HashSet<u32>,
    is_run_together: bool,
}

/// What counts in telling how far a line goes.
fn spelling(text: &[u8]) -> Vec<u8> {
    let letters = text
        .iter()
        .filter(|&&byte| !byte.is_ascii_whitespace() && byte != b':');
    letters.map(u8::to_ascii_uppercase).collect()
}

impl<'a> TypedCopy<'a> {
    pub fn new(program: &'a Program, text: &[u8], unguided: &Segments) -> TypedCopy<'a> {
        let (mut lines, mut last) = (HashMap::<u32, Vec<u8>>::new(), 0);
        for piece in &unguided.pieces {
            let text = &text[piece.range.clone()];
            match piece.role {
                Role::Starts { number, digits, .. } => {
                    lines.insert(number, spelling(&text[digits.into()..]));
                    last = number;
                }
                Role::Continues(_) => lines.entry(last).or_default().extend(spelling(text)),
                Role::Aside => {}
            }
        }
        let mut copy = TypedCopy {
            program,
            agreed: HashSet::new(),
            is_run_together: unguided.tally.is_run_together(),
        };
        lines.retain(|&number, line| copy.line(number).as_ref() == Some(line));
        copy.agreed = lines.into_keys().collect();
        copy
    }

    fn line(&self, number: u32) -> Option<Vec<u8>> {
        Some(spelling(self.program.get(number.try_into().ok()?)?.text()))
    }
}

impl Guide<'_> {
    fn for_line(&self, number: u32) -> Option<&TypedCopy<'_>> {
        match self {
            Guide::Typed(copy) if !copy.agreed.contains(&number) => Some(copy),
            _ => None,
        }
    }

    /// Whether a line goes on with `more` after `line`, or ends there. `None` if the guide cannot tell.
    pub fn goes_on(&self, number: u32, line: &[u8], more: &[u8]) -> Option<bool> {
        let typed = self.for_line(number)?.line(number)?;
        let (line, more) = (spelling(line), spelling(more));
        match typed.strip_prefix(&line[..]) {
            Some([]) => Some(false),
            Some(rest) => (rest.starts_with(&more) || rest.ends_with(&more)).then_some(true),
            None => (typed.len() > line.len() + 1 && typed.ends_with(&more)).then_some(true),
        }
    }

    /// Whether line `inner` starts after the text of line `outer`, where its number is buried.
    pub fn parts(&self, outer: u32, line: &[u8], inner: u16, is_sure: bool) -> bool {
        match (self, self.for_line(outer)) {
            (Guide::Existing(program), _) => is_sure && program.get(inner).is_none(),
            (_, Some(copy)) if !is_sure => {
                match self.goes_on(outer, line, inner.to_string().as_bytes()) {
                    Some(goes_on) => !goes_on,
                    None => copy.is_run_together || copy.program.get(inner).is_some(),
                }
            }
            _ => is_sure,
        }
    }
}
