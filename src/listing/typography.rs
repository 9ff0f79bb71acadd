//! Retypes Unicode in a code page, undoing what web pages and word processors do to a listing.

use super::origin::Grid;
use super::repair::RepairKind;
use crate::language::codepage::Codepage;

/// `■` in every DOS page. A question mark would be read as PRINT.
const STAND_IN: u8 = 0xfe;

/// The text of a file as it grows, row by row.
pub struct Retyping<'a> {
    codepage: &'a Codepage,
    /// The pages have a no-break space of their own. It stays in strings until one is seen in code.
    spaces_are_fake: bool,
    pub bytes: Vec<u8>,
    pub grid: Grid,
    /// At most one of each kind for a row.
    pub repairs: Vec<(usize, RepairKind)>,
}

impl<'a> Retyping<'a> {
    pub fn new(codepage: &'a Codepage) -> Self {
        Retyping {
            codepage,
            spaces_are_fake: false,
            bytes: Vec::new(),
            grid: Grid::default(),
            repairs: Vec::new(),
        }
    }

    pub fn copy(&mut self, row: &[u8]) {
        self.grid.row_starts.push(self.bytes.len() as u32);
        self.bytes.extend(row);
        self.bytes.push(b'\n');
    }

    pub fn retype(&mut self, row: &str) {
        self.grid.row_starts.push(self.bytes.len() as u32);
        let (mut changed, mut foreign) = (None, None);
        let mut opening_quote = None;
        let last_straight_quote = row.rfind('"').unwrap_or(0);
        for (at, character) in row.char_indices() {
            self.spaces_are_fake |= character == '\u{a0}' && opening_quote.is_none();
            let (own, offset) = (self.codepage.encode(character), self.bytes.len());
            match (own, plain(character)) {
                (Some(byte), _) if character != '\u{a0}' || !self.spaces_are_fake => {
                    self.bytes.push(byte);
                }
                // Curly quotes between straight ones belong to the string, and must not end it.
                (_, Some("\"")) if opening_quote == Some('"') && at < last_straight_quote => {
                    changed.get_or_insert((offset, RepairKind::Typography(character)));
                    self.bytes.push(b'\'');
                    continue;
                }
                (_, Some(twin)) => {
                    changed.get_or_insert((offset, RepairKind::Typography(character)));
                    self.bytes.extend(twin.bytes());
                    self.grid
                        .added
                        .extend(offset as u32 + 1..self.bytes.len() as u32);
                    self.grid
                        .dropped
                        .extend(twin.is_empty().then_some(offset as u32));
                }
                (_, None) => {
                    let page = self.codepage.number();
                    foreign.get_or_insert((offset, RepairKind::Foreign(character, page)));
                    self.bytes.push(STAND_IN);
                }
            }
            if character == '"' || own.is_none() && plain(character) == Some("\"") {
                opening_quote = opening_quote.xor(Some(character));
            }
        }
        self.repairs
            .extend([changed, foreign].into_iter().flatten());
        self.bytes.push(b'\n');
    }
}

fn plain(character: char) -> Option<&'static str> {
    Some(match character {
        '“' | '”' | '„' | '‟' | '″' | '＂' => "\"",
        '‘' | '’' | '‚' | '′' => "'",
        '‐'..='―' | '−' => "-",
        '…' => "...",
        '×' | '∗' => "*",
        '≠' => "<>",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => " ",
        // Soft hyphens, marks of direction and other characters without width.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => "",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crate::language::codepage::Codepage;
    use crate::listing::{listed, load};

    #[test]
    fn typeset_signs_become_plain() {
        assert_eq!(listed("10\u{a0}?“a\u{a0}b”;2−1"), "10 ?\"a b\";2-1");
        assert_eq!(listed("10 ?\"say “hi”\u{a0}\""), "10 ?\"say 'hi'\u{a0}\"");
    }

    #[test]
    fn a_character_that_the_page_lacks_is_named() {
        let listing = load("10 A=1\n20 ?\"5 €\"".as_bytes(), &Codepage::default()).unwrap();
        assert!(listing.notes[0].starts_with("row 2 (line 20): code page 437 has no `€` (U+20AC)"));
    }
}
