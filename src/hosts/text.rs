//! The screen as plain text.

use crate::language::codepage::Codepage;
use crate::pc::screen::{Piece, Screen};

/// Takes what has been printed since the last time.
pub fn add_transcript(text: &mut String, screen: &mut Screen, codepage: &Codepage) {
    for piece in screen.take_transcript() {
        match piece {
            Piece::Glyph(cell) => text.push(codepage.glyph(cell.byte)),
            Piece::NewLine => text.push('\n'),
            Piece::Bell => {}
        }
    }
}

/// The 25 rows as text, without the blanks at their ends.
pub fn screen_text(screen: &Screen, codepage: &Codepage) -> String {
    let rows = screen.rows().map(|row| {
        let text: String = row.iter().map(|cell| codepage.glyph(cell.byte)).collect();
        text.trim_end_matches(' ').to_owned() + "\n"
    });
    rows.collect()
}
