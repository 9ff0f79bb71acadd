//! Every built-in function: its name, its handler, its syntax, the type of its result and its facts.
//!
//! The table is read as that of `statements.rs` is. With no type, the result has that of the operand.

#[rustfmt::skip]
macro_rules! functions { ($make:ident) => { $make! {
    // Numbers. ABS and INT give back even a string.
    Abs => inline(ABS ({x: Any}));
    Fix => inline(FIX ({x: Number}));
    Int => inline(INT ({x: Any}));
    Cdbl => inline(CDBL ({x: Number})) -> Double;
    Cint => inline(CINT ({x: Number})) -> Integer;
    Csng => inline(CSNG ({x: Number})) -> Single;
    Maths => inline({function in Maths} ({x: Number})) -> Single;
    Rnd => inline(RND [({x: Number})]) -> Single;
    Sgn => inline(SGN ({x: Number})) -> Integer;

    // Strings
    Asc => inline(ASC ({text: String})) -> Integer;
    Chr => inline("CHR$" ({code: Byte})) -> String;
    Instr => instr(INSTR {if has_no_start} ({text: String}, {sought: String})) -> Integer is Eager;
    InstrFrom => instr_from(INSTR ({first: Position}, {text: String}, {sought: String})) -> Integer is Eager;
    Left => inline("LEFT$" ({text: String}, {length: Byte})) -> String;
    Len => inline(LEN ({text: String})) -> Integer;
    Mid => inline("MID$" ({text: String}, {first: Byte} [, {length: Byte}])) -> String;
    Right => inline("RIGHT$" ({text: String}, {length: Byte})) -> String;
    Space => spaces("SPACE$" ({count: Byte})) -> String;
    String => repeated("STRING$" ({count: Byte}, {character: Any})) -> String is Eager;

    // Between the two
    Cvd => cvd(CVD ({bytes: String})) -> Double;
    Cvi => cvi(CVI ({bytes: String})) -> Integer;
    Cvs => cvs(CVS ({bytes: String})) -> Single;
    Hex => hex("HEX$" ({number: Address})) -> String;
    Mkd => mkd("MKD$" ({number: Number})) -> String;
    Mki => mki("MKI$" ({number: Integer})) -> String;
    Mks => mks("MKS$" ({number: Single})) -> String;
    Oct => oct("OCT$" ({number: Address})) -> String;
    Str => str("STR$" ({number: Number})) -> String;
    Val => val(VAL ({text: String})) -> Double;

    // The keyboard, the screen and files
    Csrlin => csrlin(CSRLIN) -> Integer;
    Eof => eof(EOF ({file: Byte})) -> Integer is ReadsKeys;
    Inkey => inkey("INKEY$") -> String;
    Input => input_string(INPUT {if "$"} "$" ({count: Byte} [, {file: OpenFile}])) -> String is Eager, ReadsKeys;
    Loc => loc(LOC ({file: Byte})) -> Single;
    Lof => lof(LOF ({file: Byte})) -> Single;
    Lpos => lpos(LPOS ({printer: Byte})) -> Integer;
    Play => notes_waiting(PLAY ({unused: Byte})) -> Integer is Eager;
    Pixel => pixel(POINT {if has_second_value} ({x: Single}, {y: Single})) -> Single is Eager, Graphic;
    Point => last_point(POINT ({axis: Number})) -> Single is Eager;
    Pmap => pmap(PMAP ({value: Number}, {mapping: Integer})) -> Single is Eager;
    Pos => pos(POS ({unused: Any})) -> Integer;
    Screen => screen_cell(SCREEN ({row: Byte}, {column: Byte} [, {attribute: Byte}])) -> Integer is Eager;

    // The machine
    Date => date("DATE$") -> String;
    Environ => environ(ENVIRON {if "$"} "$" ({which: Any})) -> String;
    Erl => erl(ERL) -> Integer;
    Err => err(ERR) -> Integer;
    Fre => free_memory(FRE ({unused: Any})) -> Integer;
    Inp => inp(INP ({port: Address})) -> Integer;
    Peek => peek(PEEK ({offset: Address})) -> Integer;
    Stick => stick(STICK ({which: Byte})) -> Integer;
    Strig => strig(STRIG ({which: Byte})) -> Integer;
    Time => time("TIME$") -> String;
    Timer => timer(TIMER) -> Single;
    VarptrString => varptr_string(VARPTR {if "$"} "$" ({variable: Existing})) -> String;
    VarptrFile => buffer_address(VARPTR {if sees_file_in_brackets} ({file: File})) -> Integer;
    Varptr => varptr(VARPTR ({variable: Existing})) -> Integer;

    // As on a PC with no light pen and no device fault
    ErdevName => nothing(ERDEV {if "$"} "$") -> String;
    Erdev => nothing(ERDEV) -> Integer;
    Exterr => exterr(EXTERR ({which: Byte})) -> Integer;
    Pen => pen(PEN ({which: Byte})) -> Integer;
    Ioctl => ioctl_string(IOCTL {if "$"} "$" ({file: OpenFile})) -> String is Eager, Unsupported("a device driver");
    Usr => unsupported(USR {digit} ({argument: Any})) -> Integer is Unsupported("machine code");
}}}

pub(crate) use functions;
