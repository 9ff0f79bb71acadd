//! An answer to INPUT while it is being typed. It enters the transcript only when it is complete.

use super::{Cell, Screen};

#[derive(Clone)]
pub struct Draft {
    pub text: Vec<u8>,
    /// The index in `text` at which the next key goes.
    pub cursor: usize,
    row: usize,
    column: usize,
}

impl Screen {
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    pub fn show_draft(&mut self, text: &[u8], cursor: usize) {
        if self.draft.is_none() && self.column == self.width {
            self.new_line();
        }
        let old_length = self.rewind_draft().len();
        let (mut row, column) = (self.row, self.column);
        for at in 0..text.len().max(old_length) {
            if self.column == self.width && self.next_row() {
                row = row.saturating_sub(1);
                self.transcript.scroll();
            }
            let byte = text.get(at).copied().unwrap_or(b' ');
            self.set_cell(
                self.row,
                self.column,
                Cell {
                    byte,
                    attribute: self.attribute,
                },
            );
            self.column += 1;
        }
        self.row = self.row.min(row + (column + cursor) / self.width);
        self.column = (column + cursor) % self.width;
        self.revision += 1;
        self.draft = Some(Draft {
            text: text.to_vec(),
            cursor,
            row,
            column,
        });
    }

    /// Makes the draft ordinary text, with the cursor after it.
    pub fn accept_draft(&mut self) {
        self.revision += u64::from(self.draft.is_some());
        for byte in self.rewind_draft() {
            self.put(byte);
        }
    }

    fn rewind_draft(&mut self) -> Vec<u8> {
        let Some(draft) = self.draft.take() else {
            return Vec::new();
        };
        (self.row, self.column) = (draft.row, draft.column);
        draft.text
    }
}
