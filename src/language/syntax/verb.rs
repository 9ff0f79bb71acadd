//! The commands and built-in functions, which all take a plain list of operands.

use super::keyword::Keyword;

/// A statement that needs no node of its own. `command.rs` has the operands of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Verb {
    Auto, Beep, Bload, Bsave, Call, Chain, Chdir, Circle, Clear, Close, Cls, Color, Cont, DefSeg,
    DefUsr, Delete, Dim, Draw, Edit, End, Environ, Erase, Error, Field, Files, GetPicture,
    GetRecord, Input, InputFile, Ioctl, KeyDefine, KeyLine, Kill, Lcopy, Line, List, Llist, Load,
    Locate, Lock, Lset, Merge, Mid, Mkdir, Motor, Name, New, OnError, OnEvent, Open, OpenShort,
    OptionBase, Out, Paint, Palette, PaletteUsing, Pcopy, Play, Poke, Preset, Pset, PutPicture,
    PutRecord, Randomize, Read, Renum, Restore, Resume, Return, Rmdir, Rset, Run, Save, Screen,
    SetDate, SetTime, Shell, Sound, Stop, Swap, SwitchEvent, System, Troff, Tron, Unlock, View, ViewPrint,
    Wait, Width, WidthFile, WidthPrinter, Window,
}

macro_rules! functions {
    ($($($keyword:ident)+ => $pattern:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Function {
            $($($keyword,)+)*
            Environ, Erdev, ErdevName, Input, Ioctl, Usr, Varptr, VarptrString,
        }

        impl Function {
            /// The function that a keyword starts, and the pattern of what follows the keyword.
            pub fn spelt(keyword: Keyword, dollar: bool) -> Option<(Function, &'static str)> {
                Some(match keyword {
                    $($(Keyword::$keyword => (Function::$keyword, $pattern),)+)*
                    Keyword::Environ if dollar => (Function::Environ, "$ ( any )"),
                    Keyword::Erdev if dollar => (Function::ErdevName, "$"),
                    Keyword::Erdev => (Function::Erdev, ""),
                    Keyword::Input if dollar => (Function::Input, "$ ( byte [, open-file] )"),
                    Keyword::Ioctl if dollar => (Function::Ioctl, "$ ( open-file )"),
                    Keyword::Usr => (Function::Usr, "[digit] ( any )"),
                    Keyword::Varptr if dollar => (Function::VarptrString, "$ ( variable )"),
                    Keyword::Varptr => (Function::Varptr, "( [# byte] [variable] )"),
                    _ => return None,
                })
            }
        }
    };
}

functions! {
    Abs Int => "( any )",
    Atn Cdbl Cint Cos Csng Exp Fix Log Sgn Sin Sqr Str Tan Mks Mkd => "( number )",
    Asc Cvd Cvi Cvs Len Val => "( string )",
    Chr Eof Exterr Loc Lof Lpos Pen Space Stick Strig Play => "( byte )",
    Hex Inp Oct Peek => "( address )",
    Fre Pos => "( any )",
    Mki => "( integer )",
    Csrlin Date Erl Err Inkey Time Timer => "",
    Left Right => "( string , byte )",
    Mid => "( string , byte [, byte] )",
    Instr => "( any , any [, any] )",
    String => "( byte , any )",
    Rnd => "[( number )]",
    Screen => "( byte , byte [, byte] )",
    Point => "( number [, number] )",
    Pmap => "( number , integer )",
}

impl Function {
    /// Whether the original wants the comma or bracket after the first value before it checks that value.
    pub(super) fn looks_at_first_value_late(self) -> bool {
        use Function as F;
        !matches!(
            self,
            F::Input | F::Ioctl | F::Play | F::Pmap | F::Point | F::Screen | F::String
        )
    }

    /// Whether the result is a string. ABS and INT give back whatever they get.
    pub fn gives_string(self) -> bool {
        use Function as F;
        matches!(
            self,
            F::Chr | F::Left | F::Mid | F::Right | F::Space | F::String | F::Str
        ) || matches!(
            self,
            F::Hex | F::Oct | F::Mki | F::Mks | F::Mkd | F::Date | F::Time
        ) || matches!(
            self,
            F::Inkey | F::Input | F::Environ | F::ErdevName | F::Ioctl
        ) || self == F::VarptrString
    }
}
