//! How much evidence is enough.
//!
//! In a program, every row is BASIC unless it shows otherwise. In an article, every row is prose
//! unless it shows otherwise. In a paste, a row that need not be part of the listing is a command.

use std::cmp::Ordering::Greater;

use super::joint::{Break, Joint};
use super::number::{Look, Number, Position};
use super::wording::{PROSE, starts_with_jump};
use crate::listing::zones::Zone;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    Program,
    Article,
    Paste,
}

/// A number at the head of a row, which may start a line or go on with the one above.
pub struct Head<'a> {
    pub number: &'a Number<'a>,
    pub is_in_order: bool,
    /// The whole row against the line above, if one is open.
    pub joint: Option<Joint<'a>>,
    pub below: &'a dyn Fn() -> Below,
}

/// What is known of a row from the rows below it.
#[derive(Clone, Copy, Default)]
pub struct Below {
    /// The next text starts a line.
    pub is_line: bool,
    /// That line starts in this very row.
    pub shares_row: bool,
    /// One of the next rows closes a string.
    pub closes_string: bool,
}

impl Below {
    pub const LINE_IN_ROW: Below = Below {
        is_line: true,
        shares_row: true,
        closes_string: false,
    };
}

impl Policy {
    /// The usual case, which needs no look at the line above: in order, and followed by code.
    pub fn is_plain_line(self, number: &Number<'_>, is_in_order: bool) -> bool {
        self != Policy::Article
            && is_in_order
            && number.position == Position::HeadsRow
            && !number.is_misread
            && number.row_ends() == 0
            && number.look() == Look::Code
    }

    pub fn starts_line(self, head: &Head<'_>) -> bool {
        let Head {
            number,
            is_in_order,
            ..
        } = *head;
        let is_before_next_row = || number.next_row().is_none_or(|next| next == Greater);
        let is_plain = number.position == Position::HeadsRow && !number.is_misread;
        if self != Policy::Article && is_plain {
            return match &head.joint {
                // A title may start with a number too: `101 GAMES`.
                None if number.row_ends() > 0 || !number.has_words() => true,
                None => is_in_order && !number.is_glued() && is_before_next_row(),
                Some(joint) => !is_tied(head, joint),
            };
        }
        let is_page_number = number.row_ends() > 1;
        let is_sentence = matches!(number.after(), [b'A'..=b'Z', b'a'..=b'z', ..]);
        let is_enough = match number.look() {
            Look::Prose | Look::Garbled if !is_in_order || !is_plain || number.row_ends() > 0 => {
                false
            }
            Look::Garbled if !is_sentence => is_before_next_row(),
            Look::Prose | Look::Garbled => {
                head.joint.as_ref().is_some_and(Joint::adjoins)
                    && number.next_row() == Some(Greater)
            }
            Look::Code if is_in_order => !is_page_number || number.has_statement(),
            Look::Code => {
                is_plain && number.row_ends() == 0 && !is_sentence && number.has_statement()
            }
        };
        is_enough
            && !head
                .joint
                .as_ref()
                .is_some_and(|joint| is_tied(head, joint))
    }

    /// Whether a row without a number goes on with the line above.
    pub fn continues(self, joint: &Joint<'_>, below: Below) -> bool {
        if joint.between == Break::Cut
            && (self != Policy::Article || joint.has_same_style() || joint.is_code())
        {
            return true;
        }
        if joint.is_furniture() {
            let is_wanted = match joint.zone {
                Zone::String => below.closes_string,
                Zone::Remark => joint.between == Break::Wrap && below.is_line,
                Zone::Code | Zone::Data => {
                    let is_expected = joint.statement.ends_with(b",")
                        || joint.between == Break::Wrap && below.is_line;
                    joint.breaks_off() && joint.is_number()
                        || (joint.breaks_off() || is_expected) && joint.reads_on()
                }
            };
            return joint.adjoins() && (is_wanted || below.shares_row);
        }
        match self {
            Policy::Article => continues_in_article(joint, below),
            Policy::Program | Policy::Paste => {
                continues_in_program(joint) || continues_in_article(joint, below)
            }
        }
    }
}

/// Whether the row that a number heads is the rest of the line above, as in a long DATA list.
fn is_tied(head: &Head<'_>, joint: &Joint<'_>) -> bool {
    let Head {
        number,
        is_in_order,
        ..
    } = *head;
    let is_list = joint.zone == Zone::Data && joint.statement.ends_with(b",");
    let is_whole = || number.has_statement() && !starts_with_jump(number.after());
    if !is_in_order && joint.between == Break::Cut {
        true
    } else if number.row_ends() > 0 {
        joint.breaks_off()
            || is_list && !(is_in_order && is_whole())
            || joint.zone == Zone::String && !is_in_order
    } else if number.has_sign() {
        !is_in_order || joint.is_unfinished() || joint.reads_on()
    } else if is_whole() {
        false
    } else if is_in_order && number.look() == Look::Code {
        starts_with_jump(number.after()) && joint.breaks_off() && joint.reads_on()
    } else if joint.zone == Zone::String
        && joint.adjoins()
        && !joint.row.contains(&b'"')
        && (head.below)().closes_string
    {
        true
    } else if is_in_order {
        // Numbers swallow blanks, so a digit above would make any number read on.
        let wants_operand =
            joint.breaks_off() && !joint.statement.last().is_some_and(u8::is_ascii_digit);
        (wants_operand || joint.closes_string()) && joint.reads_on_after(b" ")
    } else {
        match joint.zone {
            Zone::String => joint.adjoins() || joint.closes_string(),
            Zone::Remark => joint.adjoins() && number.look() < Look::Code,
            Zone::Code | Zone::Data => {
                (joint.is_unfinished() || joint.between == Break::Wrap) && joint.reads_on()
            }
        }
    }
}

fn continues_in_program(joint: &Joint<'_>) -> bool {
    match joint.zone {
        Zone::String | Zone::Remark if joint.adjoins() => true,
        _ if joint.is_code() => true,
        _ => {
            joint.adjoins() && joint.score() > PROSE && (joint.is_unfinished() || joint.reads_on())
        }
    }
}

fn continues_in_article(joint: &Joint<'_>, below: Below) -> bool {
    let is_wrap = joint.between <= Break::Wrap;
    // The words of a remark read just like prose, so only the page can tell them apart.
    let has_more_words = || match joint.between {
        Break::Cut | Break::Wrap => joint.has_same_style() || below.shares_row,
        Break::Plain => {
            below.shares_row || below.is_line && joint.has_same_style() || joint.is_in_capitals()
        }
        Break::BlankRow | Break::Text => {
            below.is_line && joint.is_in_capitals() && below.shares_row
        }
    };
    match joint.zone {
        _ if joint.statement.is_empty() => joint.is_code() || joint.adjoins(),
        Zone::Remark => has_more_words(),
        Zone::String => {
            joint.closes_string() && joint.reads_on()
                || below.closes_string
                    && (joint.adjoins() || joint.has_same_style() && joint.score() < 0)
                || joint.adjoins() && joint.row.contains(&b'"') && joint.is_code()
                || has_more_words()
        }
        Zone::Code | Zone::Data if joint.adjoins() => {
            let is_list =
                joint.zone == Zone::Data && joint.row.contains(&b',') && !joint.row.ends_with(b".");
            joint.is_code()
                || joint.mends_line()
                || joint.score() > 0 && below.is_line
                || (below.is_line || joint.is_in_capitals())
                    && joint.score() > PROSE
                    && joint.reads_on()
                || (is_wrap || joint.is_unfinished()) && (joint.score() > PROSE || is_list)
        }
        Zone::Code | Zone::Data => {
            let is_expected = joint.is_unfinished() || joint.is_bound() || below.is_line;
            joint.has_same_style() && joint.score() > PROSE && joint.mends_line()
                || joint.is_code() && joint.score() >= 0 && (is_expected || joint.mends_row())
        }
    }
}

/// Whether a pasted row is part of the listing, and so is not run.
/// `is_placed` says that its place among the other rows marks it as that.
pub fn is_pasted(joint: &Joint<'_>, is_command: bool, is_placed: bool) -> bool {
    let dangles = (joint.statement == b":" || joint.breaks_off()) && joint.reads_on();
    if is_command {
        return dangles;
    }
    is_placed
        || dangles
        || joint.is_bound()
        || joint.row.starts_with(b"'")
        || joint.closes_string()
        || joint.mends_line()
        || joint.mends_row()
}
