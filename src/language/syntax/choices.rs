//! The operands that are one word out of a few.

pub trait Choice: Copy + 'static {
    const ALL: &[Self];
    const WORDS: &[&str];
}

macro_rules! choices {
    ($($name:ident: $($variant:ident $word:literal),+;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant,)+
        }

        impl Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const WORDS: &[&str] = &[$($word),+];
        }
    )*};
}

choices! {
    AndRun: Yes "R";
    Base: Zero "0", One "1";
    Blend: Set "PSET", Invert "PRESET", And "AND", Or "OR", Xor "XOR";
    Calling: Near "CALL", Far "CALLS";
    Folder: Enter "CHDIR", Make "MKDIR", Remove "RMDIR";
    Ink: Foreground "PSET", Background "PRESET";
    KeyLine: On "ON", Off "OFF", List "LIST";
    Locking: Lock "LOCK", Unlock "UNLOCK";
    Maths: Atn "ATN", Cos "COS", Exp "EXP", Log "LOG", Sin "SIN", Sqr "SQR", Tan "TAN";
    Mode: Input "INPUT", Output "OUTPUT", Append "APPEND", Random "RANDOM";
    Numbered: Com "COM", Key "KEY", Strig "STRIG";
    OnOff: On "ON", Off "OFF";
    Plain: Pen "PEN", Play "PLAY", Timer "TIMER";
    Right: Read "READ", Write "WRITE";
    SaveAs: Ascii "A", Protected "P";
    Shape: Filled "BF", Outline "B";
    Side: Left "LSET", Right "RSET";
    Switch: On "ON", Off "OFF", Stop "STOP";
    Tracing: On "TRON", Off "TROFF";
}
