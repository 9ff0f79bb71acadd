//! The built-in functions that have no node of their own.

use super::Machine;
use super::args::Args;
use super::evaluate::{byte, characters_before};
use super::signal::{Flow, illegal, unsupported};
use super::tree::Value;
use crate::language::error::Code;
use crate::language::syntax::Function as F;
use crate::language::value::{Double, Number, Single, parse_double};

/// What GW-BASIC 3.23 has free when it starts.
const MEMORY: usize = 60300;
/// The limits are wider than the original's, so FRE never drops below this.
const LEAST_FREE: usize = 4096;
/// Of a stored line: the next one's address, its number and its closing zero.
const LINE_OVERHEAD: usize = 5;

impl Machine {
    pub(super) fn function(&mut self, function: F, args: &Args) -> Flow<Value> {
        Ok(match function {
            F::Str => args.number(0).to_string().into(),
            F::Val => Value::Number(self.settle(parse_double(args.string(0)).0)?),
            F::Hex => format!("{:X}", args.integer(0)).into(),
            F::Oct => format!("{:o}", args.integer(0)).into(),
            F::Space => Value::String(vec![b' '; args.byte(0).into()]),
            F::String => repeated(args)?,
            F::Instr => instr(args)?.into(),

            F::Mki => Value::String((args.integer(0) as i16).to_le_bytes().into()),
            F::Mks => Value::String(self.settle(args.number(0).to_single())?.to_bytes().into()),
            F::Mkd => Value::String(args.number(0).to_double().to_bytes().into()),
            F::Cvi => i32::from(i16::from_le_bytes(leading(args)?)).into(),
            F::Cvs => Single::from_bytes(leading(args)?).into(),
            F::Cvd => Value::Number(Number::Double(Double::from_bytes(leading(args)?))),

            F::Err => i32::from(self.errors.err).into(),
            F::Erl => i32::from(self.errors.erl).into(),
            F::Fre => self.free_memory().into(),
            F::Date => self.date().into(),
            F::Time => self.time().into(),
            F::Timer => self.timer().into(),
            F::Environ => Value::String(self.environ(args)?),

            F::Inkey => Value::String(self.inkey()?),
            F::Input => Value::String(self.input_string(args)?),
            F::Csrlin => (self.screen.cursor().0 as i32 + 1).into(),
            F::Pos => (self.screen.cursor().1 as i32 + 1).into(),
            F::Screen => self.screen_function(args)?.into(),
            F::Eof => (-i32::from(self.eof(args.byte(0))?)).into(),
            F::Loc => self.loc(args.byte(0))?.into(),
            F::Lof => self.lof(args.byte(0))?.into(),
            F::Lpos => self.lpos(args.byte(0))?.into(),

            F::Point => self.point_function(args)?,
            F::Pmap => self.pmap(args)?,
            F::Play => self.notes_waiting().into(),
            F::Peek => i32::from(self.peek(args)?).into(),
            F::Varptr => self.varptr(args)?,
            F::VarptrString => self.varptr_string(args)?,

            // As on a PC with no light pen, no joystick and no device fault.
            F::Pen => absent(args, 9)?,
            F::Stick | F::Exterr => absent(args, 3)?,
            F::Strig => absent(args, 7)?,
            F::Erdev => 0.into(),
            F::ErdevName => Value::String(Vec::new()),
            F::Inp => return unsupported("access to hardware ports"),
            F::Ioctl => {
                return illegal("IOCTL$ is not supported: no device here has a control string");
            }
            F::Usr => return unsupported("machine code"),

            // `resolve` has given the rest their own nodes.
            _ => return Err(Code::INTERNAL.into()),
        })
    }

    fn free_memory(&mut self) -> i32 {
        // This visits every line and every string.
        self.end_burst();
        let program: usize = self
            .program
            .lines()
            .map(|(_, line)| LINE_OVERHEAD + line.text().len())
            .sum();
        MEMORY
            .saturating_sub(program + self.variables.bytes_used())
            .max(LEAST_FREE) as i32
    }
}

fn absent(args: &Args, last: u8) -> Flow<Value> {
    if args.byte(0) > last {
        illegal(format!("this function takes 0 to {last}"))
    } else {
        Ok(0.into())
    }
}

fn repeated(args: &Args) -> Flow<Value> {
    let character = match args.optional_string(1) {
        None => byte(args.integer(1))?,
        Some([first, ..]) => *first,
        Some([]) => return illegal("STRING$ needs a character, and the string is empty"),
    };
    Ok(Value::String(vec![character; args.byte(0).into()]))
}

fn instr(args: &Args) -> Flow<i32> {
    let (text, sought) = (args.string(1), args.string(2));
    let skipped = characters_before(args.optional_byte(0).unwrap_or(1))?;
    let found = (skipped..text.len()).find(|&at| text[at..].starts_with(sought));
    Ok(found.map_or(0, |at| at as i32 + 1))
}

fn leading<const N: usize>(args: &Args) -> Flow<[u8; N]> {
    match args.string(0).first_chunk() {
        Some(bytes) => Ok(*bytes),
        None => illegal(format!("this needs a string of {N} bytes")),
    }
}
