//! What `check` can find: each rule with its code, its usual severity and its explanation.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The line cannot do what was meant.
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

macro_rules! rules {
    ($($name:ident $code:literal $severity:ident $explanation:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rule {
            $($name,)*
        }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$name,)*];

            /// It is in the JSON, and so never changes.
            pub fn code(self) -> &'static str {
                match self {
                    $(Rule::$name => $code,)*
                }
            }

            /// An error that is in doubt, or does no harm, is reported as a warning.
            pub fn severity(self) -> Severity {
                match self {
                    $(Rule::$name => Severity::$severity,)*
                }
            }

            pub fn explanation(self) -> &'static str {
                match self {
                    $(Rule::$name => $explanation,)*
                }
            }
        }
    };
}

rules! {
    Syntax "syntax" Error
    "The statement is not BASIC, as in `A=(1+2` or `IF A PRINT B`. `--fix` puts in a lost THEN or a \
    lost `;` after a prompt, and mends signs such as `**` and `==`."

    MisspeltKeyword "misspelt-keyword" Error
    "A word is nearly a keyword, as `PRIMT`, `G0T0` and `SQT(2)` are. `--fix` mends it if just one \
    keyword fits."

    ScanningSlip "scanning-slip" Error
    "A letter stands for a digit or a point for a comma, as in `1O0` and `LOCATE 25.30`. `--fix` mends it."

    BuriedLine "buried-line" Error
    "Two lines are run together, as in `80 A=1 90 PRINT A`. `--fix` parts them in code. In a remark, a \
    string or DATA it never does, and this is a warning unless a jump needs the line."

    Checksum "checksum" Error
    "The line does not give the two letters that COMPUTE! printed before it. Every blank counts."

    MissingLine "missing-line" Error
    "A jump, a trap or RESTORE names a line that does not exist."

    TypeMismatch "type-mismatch" Error
    "A string stands where a number belongs, or the reverse, as in `A$=1` and `LEN(5)`."

    UnmatchedLoop "unmatched-loop" Error
    "A FOR has no NEXT, a WEND no WHILE, or the reverse. They pair by their order in the text, whatever \
    the jumps."

    UndefinedFunction "undefined-function" Error
    "`FNA(1)` has no DEF FNA. A variable's name cannot start with FN."

    OperandCount "operand-count" Error
    "An array or a function has another number of operands than its DIM or DEF, as `A(1)` after `DIM A(9,9)`."

    Limit "limit" Error
    "A line is too long, its number too high, or an expression too deep."

    Unreadable "unreadable" Error
    "The file cannot be read, or is no listing."

    CutShort "cut-short" Warning
    "A tokenised file breaks off before its end, as after a bad copy."

    UnsetVariable "unset-variable" Warning
    "A variable is read but never set. A similar name is suggested."

    Unreachable "unreachable" Warning
    "Nothing leads to these lines. A jump to them may be lost."

    NumberingGap "numbering-gap" Warning
    "Numbers that are otherwise regular skip one. A line may be left out."

    OutOfOrder "out-of-order" Warning
    "One line breaks the order of the file. Its number may have lost or gained a digit."

    RepeatedLine "repeated-line" Warning
    "A number comes twice, and the later line replaces the earlier."

    UnclosedString "unclosed-string" Warning
    "The closing quote is missing, which is legal but may swallow code."

    IgnoredText "ignored-text" Warning
    "Text follows `GOTO 100` or `GOSUB 100` without a colon. No run reads it."

    Unsupported "unsupported" Warning
    "The program uses machine code, a serial line, IOCTL or a screen mode that rbasic lacks."

    OtherMachine "other-machine" Warning
    "A statement such as `SCREEN 5` or `SOUND ON` is for another computer. `--machine` chooses it."

    DelayLoop "delay-loop" Warning
    "An empty FOR loop is a pause at a terminal, as on a PC. On a pipe it takes `--speed` to make it one."

    NoLines "no-lines" Warning
    "The file is empty."

    WrappedLine "wrapped-line" Warning
    "Loading joined a row to the line above. `--fix` writes them as one."

    UnnumberedLine "unnumbered-line" Warning
    "Loading added a statement without a number to the line above. `--fix` writes them as one."

    GluedKeywords "glued-keywords" Warning
    "Loading parted keywords from names, as in `FORI=1TO9`. `--fix` writes the blanks."

    Typography "typography" Warning
    "Loading read a curly quote, a dash or a no-break space as the plain character. `--fix` writes that."

    SkippedText "skipped-text" Warning
    "Loading skipped a title, a page header or prose."

    ForeignCharacter "foreign-character" Warning
    "The code page lacks a character. `--codepage` chooses another page."
}
