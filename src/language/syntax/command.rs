//! The operands of each command. `pattern.rs` explains the notation.
//!
//! A pattern ends in `.` where the original looks for stray text before it acts, not after.

use super::keyword::Keyword as K;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Expr, ExprKind, StatementKind, Variable, Want};
use super::verb::Verb;
use crate::language::error::Code;

impl Parser<'_> {
    /// Reads what follows `keyword`, unless it starts no command.
    pub fn command(&mut self, keyword: K) -> Option<Parsed<StatementKind>> {
        let command = match keyword {
            K::Input => self.input(false),
            K::Line if self.eat("INPUT") => self.input(true),
            K::Open => self.open(),
            K::Width => self.width(),
            K::Field => self.field(),
            K::Lock => self.lock(Verb::Lock),
            K::Unlock => self.lock(Verb::Unlock),
            K::Call | K::Calls => self.call_routine(),
            K::Auto => self.auto(),
            K::Cls => self.cls(),
            K::Restore if !self.at_statement_end() && !self.sees_line() => {
                Err(self.fault(Code::UNDEFINED_LINE, "expected a line number"))
            }
            K::Com | K::Key | K::Strig if self.sees("(") => {
                self.switch_event(keyword, "( byte ) ON|OFF|STOP")
            }
            K::Play if !self.sees("ON") && !self.sees("OFF") && !self.sees("STOP") => {
                self.operands("string").map(|args| (Verb::Play, args))
            }
            K::Pen | K::Play | K::Timer => self.switch_event(keyword, "ON|OFF|STOP"),
            K::Strig => self.switch_event(keyword, "ON|OFF"),
            _ => {
                let (verb, pattern) = self.pattern_of(keyword)?;
                self.operands(pattern).map(|args| (verb, args))
            }
        };
        Some(command.map(|(verb, args)| StatementKind::Command(verb, args)))
    }

    fn pattern_of(&mut self, keyword: K) -> Option<(Verb, &'static str)> {
        Some(match keyword {
            K::Beep => (Verb::Beep, ""),
            K::Bload => (Verb::Bload, "string [, address] ."),
            K::Bsave => (Verb::Bsave, "string , address , address ."),
            K::Chain => (
                Verb::Chain,
                "[MERGE] string [, [address] [, [ALL] [,] [DELETE range [, *]]]] .",
            ),
            K::Chdir => (Verb::Chdir, "string"),
            K::Circle => (
                Verb::Circle,
                "graphics point , number [, byte? [, number? [, number? [, number]]]]",
            ),
            K::Clear => (
                Verb::Clear,
                "[integer] [, address? [, address? [, tandy]]] .",
            ),
            K::Color => (Verb::Color, "[byte] [, byte? [, byte? [, byte]]]"),
            K::Cont => (Verb::Cont, ""),
            K::Date => (Verb::SetDate, "= string"),
            K::Def if self.eat("SEG") => (Verb::DefSeg, "[= address]"),
            K::Def if self.eat("USR") => (Verb::DefUsr, "[digit] = address"),
            K::Delete => (Verb::Delete, "range ."),
            K::Draw => (Verb::Draw, "graphics string"),
            K::Edit => (Verb::Edit, "line ."),
            K::End => (Verb::End, "."),
            K::Environ => (Verb::Environ, "string"),
            K::Error => (Verb::Error, "byte ."),
            K::Files => (Verb::Files, "[string]"),
            K::Get if self.sees("(") => (Verb::GetPicture, "graphics point - point , array"),
            K::Get => (Verb::GetRecord, "file [, number]"),
            K::Ioctl => (Verb::Ioctl, "open-file , string"),
            K::Key if self.sees("ON") || self.sees("OFF") || self.sees("LIST") => {
                (Verb::KeyLine, "ON|OFF|LIST")
            }
            K::Key => (Verb::KeyDefine, "byte , string"),
            K::Kill => (Verb::Kill, "string"),
            K::Lcopy => (Verb::Lcopy, "[byte]"),
            K::Line => (
                Verb::Line,
                "graphics [point] - point [, byte? [, BF|B? [F] [, integer]]]",
            ),
            K::List => (Verb::List, "range [, string] ."),
            K::Llist => (Verb::Llist, "range ."),
            K::Load => (Verb::Load, "string [, R] ."),
            K::Locate => (
                Verb::Locate,
                "[byte] [, [byte] [, [byte] [, [byte] [, [byte] [,]]]]] .",
            ),
            K::Lset => (Verb::Lset, "variable = string"),
            K::Merge => (Verb::Merge, "string ."),
            K::Mid => (Verb::Mid, "( variable , byte [, byte] ) = string"),
            K::Mkdir => (Verb::Mkdir, "string"),
            K::Motor => (Verb::Motor, "[byte]"),
            K::Name => (Verb::Name, "string AS string"),
            K::New => (Verb::New, "."),
            K::Option => (Verb::OptionBase, "BASE 0|1"),
            K::Out => (Verb::Out, "address , byte"),
            K::Paint => (Verb::Paint, "graphics point [, tile? [, byte? [, any]]]"),
            K::Palette if self.eat("USING") => (Verb::PaletteUsing, "variable ."),
            K::Palette => (Verb::Palette, "[integer , integer] ."),
            K::Pcopy => (Verb::Pcopy, "byte , byte ."),
            K::Poke => (Verb::Poke, "address , byte"),
            K::Preset => (Verb::Preset, "graphics point [, byte]"),
            K::Pset => (Verb::Pset, "graphics point [, byte]"),
            K::Put if self.sees("(") => (
                Verb::PutPicture,
                "graphics point , array [, PSET|PRESET|AND|OR|XOR]",
            ),
            K::Put => (Verb::PutRecord, "file [, number]"),
            K::Randomize if self.at_statement_end() => (Verb::Randomize, ""),
            K::Randomize => (Verb::Randomize, "any"),
            K::Renum => (Verb::Renum, "[line] [, [line] [, line]] ."),
            K::Reset => (Verb::Close, "."),
            K::Restore => (Verb::Restore, "[line]"),
            K::Resume => (Verb::Resume, "[NEXT] [line] ."),
            K::Return if self.sees_line() => (Verb::Return, "line *"),
            K::Return => (Verb::Return, "."),
            K::Rmdir => (Verb::Rmdir, "string"),
            K::Rset => (Verb::Rset, "variable = string"),
            K::Run if self.sees_line() => (Verb::Run, "line *"),
            K::Run => (Verb::Run, "[string [, R]] ."),
            K::Save => (Verb::Save, "string [, A|P] ."),
            K::Screen => (Verb::Screen, "byte? [, byte? [, byte? [, byte? [, byte]]]]"),
            K::Shell => (Verb::Shell, "[string]"),
            K::Sound if self.sees("ON") || self.sees("OFF") => (Verb::Sound, "tandy"),
            K::Sound => (Verb::Sound, "integer , number [, tandy]"),
            K::Stop => (Verb::Stop, "."),
            K::Swap => (Verb::Swap, "variable , variable"),
            K::System => (Verb::System, "."),
            K::Time => (Verb::SetTime, "= string"),
            K::Troff => (Verb::Troff, ""),
            K::Tron => (Verb::Tron, ""),
            K::View if self.eat("PRINT") => (Verb::ViewPrint, "[byte TO byte] ."),
            K::View if self.at_statement_end() => (Verb::View, "graphics"),
            K::View => (
                Verb::View,
                "graphics [SCREEN] ( integer , integer ) - ( integer , integer ) [, byte? [, byte]]",
            ),
            K::Wait => (Verb::Wait, "address , byte [, byte]"),
            K::Window if self.at_statement_end() => (Verb::Window, "graphics"),
            K::Window => (
                Verb::Window,
                "graphics [SCREEN] ( number , number ) - ( number , number )",
            ),
            _ => return None,
        })
    }

    fn sees_line(&self) -> bool {
        matches!(self.peek(), Some(Token::LineNumber(_)))
    }

    /// The event's keyword, its number if it has one, and ON, OFF or STOP.
    fn switch_event(&mut self, event: K, pattern: &'static str) -> Parsed<(Verb, Vec<Arg>)> {
        let mut args = self.operands(pattern)?;
        if args.len() == 1 {
            args.insert(0, Arg::Omitted);
        }
        args.insert(0, Arg::Word(event.name()));
        Ok((Verb::SwitchEvent, args))
    }

    /// From a file: LINE, the file, the variables.
    /// From the keyboard: LINE, `;` to stay on the row, the whole prompt, the variables.
    fn input(&mut self, whole_line: bool) -> Parsed<(Verb, Vec<Arg>)> {
        let verb = if self.sees("#") {
            Verb::InputFile
        } else {
            Verb::Input
        };
        let args = self.collect(|parser, args| {
            args.push(if whole_line {
                Arg::Word("LINE")
            } else {
                Arg::Omitted
            });
            if verb == Verb::InputFile {
                parser.follow("open-file ,", args)?;
            } else {
                args.push(if parser.eat(";") {
                    Arg::Word(";")
                } else {
                    Arg::Omitted
                });
                args.push(parser.prompt(!whole_line)?);
            }
            parser.follow("variable", args)?;
            while !whole_line && parser.eat(",") {
                parser.follow("variable", args)?;
            }
            Ok(())
        })?;
        Ok((verb, args))
    }

    fn prompt(&mut self, mut question_mark: bool) -> Parsed<Arg> {
        let span = self.span();
        let mut text = Vec::new();
        if self.peek() == Some(Token::String) {
            text = self.string().into_vec();
            if self.eat(",") {
                question_mark = false;
            } else {
                self.expect(";")?;
            }
        }
        if question_mark {
            text.extend(b"? ");
        }
        Ok(Arg::Value(
            Want::String,
            Expr {
                kind: ExprKind::String(text.into()),
                span,
            },
        ))
    }

    fn open(&mut self) -> Parsed<(Verb, Vec<Arg>)> {
        const SHORT: &str = "file , string [, integer]";
        const LONG: &str = "[FOR INPUT|OUTPUT|APPEND|RANDOM] [ACCESS READ|WRITE [WRITE]] [SHARED] \
            [LOCK READ|WRITE [WRITE]] AS file [LEN = integer]";
        let mut verb = Verb::Open;
        let args = self.collect(|parser, args| {
            parser.follow("string", args)?;
            if parser.eat(",") {
                verb = Verb::OpenShort;
            }
            parser.follow(if verb == Verb::Open { LONG } else { SHORT }, args)
        })?;
        Ok((verb, args))
    }

    fn width(&mut self) -> Parsed<(Verb, Vec<Arg>)> {
        let (verb, pattern) = match self.peek() {
            _ if self.sees("#") => (Verb::WidthFile, "file , byte"),
            _ if self.eat("LPRINT") => (Verb::WidthPrinter, "byte"),
            Some(Token::String) => (Verb::Width, "any , byte ."),
            // After digits the original takes no operator.
            Some(Token::Number) if !self.ends_operand_at(1) => {
                self.advance();
                return Err(self.fault(
                    Code::ILLEGAL_CALL,
                    "put a width that is worked out in brackets",
                ));
            }
            _ => (Verb::Width, "any [, [byte] [,]] ."),
        };
        Ok((verb, self.operands(pattern)?))
    }

    /// The file, then a width, AS and a variable for each field.
    fn field(&mut self) -> Parsed<(Verb, Vec<Arg>)> {
        let args = self.collect(|parser, args| {
            parser.follow("open-file", args)?;
            while parser.eat(",") {
                parser.follow("byte AS variable", args)?;
            }
            Ok(())
        })?;
        Ok((Verb::Field, args))
    }

    /// The file, the first record, TO and the last record.
    fn lock(&mut self, verb: Verb) -> Parsed<(Verb, Vec<Arg>)> {
        let args = self.collect(|parser, args| {
            parser.follow("open-file", args)?;
            let ranged = parser.eat(",");
            parser.follow(if ranged { "number? [TO number]" } else { "." }, args)
        })?;
        Ok((verb, args))
    }

    /// The routine's variable, then its arguments.
    fn call_routine(&mut self) -> Parsed<(Verb, Vec<Arg>)> {
        let name = self.name()?;
        let mut args = vec![Arg::Variable(Variable {
            name,
            indices: Vec::new(),
        })];
        if self.eat("(") {
            self.follow("variable", &mut args)?;
            while self.eat(",") {
                self.follow("variable", &mut args)?;
            }
            self.expect(")")?;
        }
        Ok((Verb::Call, args))
    }

    fn cls(&mut self) -> Parsed<(Verb, Vec<Arg>)> {
        let args = self.collect(|parser, args| {
            parser.follow("[byte]", args)?;
            if !parser.ends_operand_at(0) {
                return Err(parser.fault(Code::ILLEGAL_CALL, "CLS takes one number"));
            }
            parser.follow("[,] .", args)
        })?;
        Ok((Verb::Cls, args))
    }

    fn auto(&mut self) -> Parsed<(Verb, Vec<Arg>)> {
        let mut args = self.operands("[line]")?;
        if self.eat(",") && !self.sees_line() {
            return Err(self.fault(Code::ILLEGAL_CALL, "expected the step between line numbers"));
        }
        self.follow("[line] .", &mut args)?;
        Ok((Verb::Auto, args))
    }
}
