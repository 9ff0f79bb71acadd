//! The reserved words, and their codes in tokenised files.

macro_rules! keywords {
    ($($variant:ident $name:literal $code:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Keyword {
            $($variant,)*
        }

        impl Keyword {
            pub const ALL: &[Keyword] = &[$(Keyword::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Keyword::$variant => $name,)*
                }
            }

            /// The keyword with this upper-case spelling.
            pub fn from_name(name: &str) -> Option<Keyword> {
                match name {
                    $($name => Some(Keyword::$variant),)*
                    _ => None,
                }
            }

            /// Its one or two bytes in a tokenised file.
            pub fn code(self) -> u16 {
                match self {
                    $(Keyword::$variant => $code,)*
                }
            }

            pub fn from_code(code: u16) -> Option<Keyword> {
                match code {
                    $($code => Some(Keyword::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

keywords! {
    Apostrophe "'" 0xD9, Abs "ABS" 0xFF86, And "AND" 0xEE, Asc "ASC" 0xFF95, Atn "ATN" 0xFF8E,
    Auto "AUTO" 0xAA, Beep "BEEP" 0xC5, Bload "BLOAD" 0xC3, Bsave "BSAVE" 0xC2, Call "CALL" 0xB3,
    Calls "CALLS" 0xFEA1, Cdbl "CDBL" 0xFF9E, Chain "CHAIN" 0xFE8C, Chdir "CHDIR" 0xFE97,
    Chr "CHR$" 0xFF96, Cint "CINT" 0xFF9C, Circle "CIRCLE" 0xFE91, Clear "CLEAR" 0x92,
    Close "CLOSE" 0xBB, Cls "CLS" 0xC0, Color "COLOR" 0xBF, Com "COM" 0xFE90,
    Common "COMMON" 0xFE8B, Cont "CONT" 0x99, Cos "COS" 0xFF8C, Csng "CSNG" 0xFF9D,
    Csrlin "CSRLIN" 0xDB, Cvd "CVD" 0xFD83, Cvi "CVI" 0xFD81, Cvs "CVS" 0xFD82, Data "DATA" 0x84,
    Date "DATE$" 0xFE8D, Def "DEF" 0x97, Defdbl "DEFDBL" 0xAF, Defint "DEFINT" 0xAD,
    Defsng "DEFSNG" 0xAE, Defstr "DEFSTR" 0xAC, Delete "DELETE" 0xA9, Dim "DIM" 0x86,
    Draw "DRAW" 0xFE92, Edit "EDIT" 0xA6, Else "ELSE" 0xA1, End "END" 0x81,
    Environ "ENVIRON" 0xFE9B, Eof "EOF" 0xFFA3, Eqv "EQV" 0xF1, Erase "ERASE" 0xA5,
    Erdev "ERDEV" 0xFE95, Erl "ERL" 0xD4, Err "ERR" 0xD5, Error "ERROR" 0xA7, Exp "EXP" 0xFF8B,
    Exterr "EXTERR" 0xFD8B, Field "FIELD" 0xFE82, Files "FILES" 0xFE81, Fix "FIX" 0xFF9F,
    Fn "FN" 0xD1, For "FOR" 0x82, Fre "FRE" 0xFF8F, Get "GET" 0xFE89, Gosub "GOSUB" 0x8D,
    Goto "GOTO" 0x89, Hex "HEX$" 0xFF9A, If "IF" 0x8B, Imp "IMP" 0xF2, Inkey "INKEY$" 0xDE,
    Inp "INP" 0xFF90, Input "INPUT" 0x85, Instr "INSTR" 0xD8, Int "INT" 0xFF85,
    Ioctl "IOCTL" 0xFE96, Key "KEY" 0xC9, Kill "KILL" 0xFE87, Lcopy "LCOPY" 0xFEA0,
    Left "LEFT$" 0xFF81, Len "LEN" 0xFF92, Let "LET" 0x88, Line "LINE" 0xB0, List "LIST" 0x93,
    Llist "LLIST" 0x9E, Load "LOAD" 0xBC, Loc "LOC" 0xFFA4, Locate "LOCATE" 0xCA,
    Lock "LOCK" 0xFEA7, Lof "LOF" 0xFFA5, Log "LOG" 0xFF8A, Lpos "LPOS" 0xFF9B,
    Lprint "LPRINT" 0x9D, Lset "LSET" 0xFE85, Merge "MERGE" 0xBD, Mid "MID$" 0xFF83,
    Mkd "MKD$" 0xFD86, Mkdir "MKDIR" 0xFE98, Mki "MKI$" 0xFD84, Mks "MKS$" 0xFD85, Mod "MOD" 0xF3,
    Motor "MOTOR" 0xC1, Name "NAME" 0xFE84, New "NEW" 0x94, Next "NEXT" 0x83, Not "NOT" 0xD3,
    Oct "OCT$" 0xFF99, Off "OFF" 0xDD, On "ON" 0x95, Open "OPEN" 0xBA, Option "OPTION" 0xB8,
    Or "OR" 0xEF, Out "OUT" 0x9C, Paint "PAINT" 0xFE8F, Palette "PALETTE" 0xFE9F,
    Pcopy "PCOPY" 0xFEA5, Peek "PEEK" 0xFF97, Pen "PEN" 0xFFA0, Play "PLAY" 0xFE93,
    Pmap "PMAP" 0xFE9E, Point "POINT" 0xDC, Poke "POKE" 0x98, Pos "POS" 0xFF91,
    Preset "PRESET" 0xC7, Print "PRINT" 0x91, Pset "PSET" 0xC6, Put "PUT" 0xFE88,
    Randomize "RANDOMIZE" 0xB9, Read "READ" 0x87, Rem "REM" 0x8F, Renum "RENUM" 0xAB,
    Reset "RESET" 0xFE8A, Restore "RESTORE" 0x8C, Resume "RESUME" 0xA8, Return "RETURN" 0x8E,
    Right "RIGHT$" 0xFF82, Rmdir "RMDIR" 0xFE99, Rnd "RND" 0xFF88, Rset "RSET" 0xFE86,
    Run "RUN" 0x8A, Save "SAVE" 0xBE, Screen "SCREEN" 0xC8, Sgn "SGN" 0xFF84, Shell "SHELL" 0xFE9A,
    Sin "SIN" 0xFF89, Sound "SOUND" 0xC4, Space "SPACE$" 0xFF98, Spc "SPC(" 0xD2, Sqr "SQR" 0xFF87,
    Step "STEP" 0xCF, Stick "STICK" 0xFFA1, Stop "STOP" 0x90, Str "STR$" 0xFF93,
    Strig "STRIG" 0xFFA2, String "STRING$" 0xD6, Swap "SWAP" 0xA4, System "SYSTEM" 0xFE83,
    Tab "TAB(" 0xCE, Tan "TAN" 0xFF8D, Then "THEN" 0xCD, Time "TIME$" 0xFE8E, Timer "TIMER" 0xFE94,
    To "TO" 0xCC, Troff "TROFF" 0xA3, Tron "TRON" 0xA2, Unlock "UNLOCK" 0xFEA8, Using "USING" 0xD7,
    Usr "USR" 0xD0, Val "VAL" 0xFF94, Varptr "VARPTR" 0xDA, View "VIEW" 0xFE9C, Wait "WAIT" 0x96,
    Wend "WEND" 0xB2, While "WHILE" 0xB1, Width "WIDTH" 0xA0, Window "WINDOW" 0xFE9D,
    Write "WRITE" 0xB7, Xor "XOR" 0xF0,
}

/// The statements that the Tandy and the PCjr add, with their codes.
pub const TANDY_WORDS: [(&str, u16); 2] = [("NOISE", 0xFEA4), ("TERM", 0xFEA6)];

impl Keyword {
    /// The keyword with this spelling, in either case.
    pub fn from_word(word: &[u8]) -> Option<Keyword> {
        let mut longest = *b"RANDOMIZE";
        let spelling = longest.get_mut(..word.len())?;
        spelling.copy_from_slice(word);
        spelling.make_ascii_uppercase();
        Keyword::from_name(str::from_utf8(spelling).ok()?)
    }

    /// The name without the bracket of TAB and SPC.
    pub fn word(self) -> &'static str {
        self.name().trim_end_matches('(')
    }

    /// Whether digits after this word are line numbers, which RENUM changes.
    pub fn takes_line_numbers(self) -> bool {
        use Keyword as K;
        matches!(self, K::Goto | K::Gosub | K::Then | K::Else | K::Erl)
            || matches!(self, K::Restore | K::Resume | K::Return | K::Run)
            || matches!(
                self,
                K::Auto | K::Delete | K::Edit | K::List | K::Llist | K::Renum
            )
    }
}
