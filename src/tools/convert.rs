//! A program in another form, and what in it would keep GW-BASIC from loading that.

use std::rc::Rc;

use crate::language::codepage::{CTRL_Z, Codepage};
use crate::language::program::{Format, Line};
use crate::listing::saving::unfaithfulness;
use crate::listing::{Encoding, Form, Reading};

/// The original reads a line of text, with its number, into a buffer of this size.
const LONGEST_LINE: usize = 255;
/// What GW-BASIC 3.23 has free for the tokens and the variables together.
const MEMORY: usize = 60_300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Dos,
    Tokenised,
    Protected,
    Utf8,
}

impl Target {
    pub const NAMES: [(&str, Target); 4] = [
        ("dos", Target::Dos),
        ("tokenised", Target::Tokenised),
        ("protected", Target::Protected),
        ("utf8", Target::Utf8),
    ];
}

pub struct Conversion {
    pub file: Vec<u8>,
    pub obstacles: Vec<String>,
}

pub fn convert(reading: &Reading, target: Target, codepage: &Codepage) -> Conversion {
    let program = reading.program();
    let lines = || program.lines().map(|(number, line)| line.numbered(number));
    let file = match target {
        Target::Dos => [DOS_TEXT.encode(lines(), codepage), vec![CTRL_Z]].concat(),
        Target::Tokenised => program.saved(Format::Tokenised),
        Target::Protected => program.saved(Format::Protected),
        Target::Utf8 => Form::PLAIN.encode(reading.heading().chain(lines()), codepage),
    };
    let mut obstacles = Vec::from_iter(unfaithfulness(&file, &program, codepage));
    if target == Target::Dos {
        obstacles.extend(program.lines().filter_map(unreadable_as_text));
    }
    let size = program.saved(Format::Tokenised).len();
    if target != Target::Utf8 && size > MEMORY {
        obstacles.push(format!(
            "the program takes {size} bytes, and GW-BASIC has room for {MEMORY}"
        ));
    }
    Conversion { file, obstacles }
}

const DOS_TEXT: Form = Form {
    encoding: Encoding::Codepage,
    bom: false,
    line_end: "\r\n",
};

fn unreadable_as_text((number, line): (u16, &Rc<Line>)) -> Option<String> {
    let length = line.numbered(number).len();
    let first = line.text().trim_ascii_start().first();
    let cause = if length > LONGEST_LINE {
        format!("has {length} characters, and GW-BASIC reads {LONGEST_LINE} from text")
    } else if first.is_some_and(u8::is_ascii_digit) {
        "starts with a digit, which GW-BASIC would add to its number".into()
    } else {
        return None;
    };
    Some(format!(
        "line {number} {cause}; change it, or use `--to tokenised`"
    ))
}
