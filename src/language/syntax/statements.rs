//! Every statement that needs no node of its own: its name, its handler, its syntax and its facts.
//!
//! `pattern.rs` explains the notation. The first row that fits is taken. `{end}` stands where the
//! original looks for stray text before it acts, not after.

/// Hands the table to a macro: `vocabulary.rs` makes names of it, `command.rs` a grammar,
/// and the runtime the calls of its handlers.
#[rustfmt::skip]
macro_rules! statements { ($make:ident) => { $make! {
    // Flow
    Cont => cont(CONT);
    End => end(END {end}) is EndsFlow, Idle;
    ReturnTo => return_to(RETURN {if sees_line} {line: Target} {ignore_rest}) is EndsFlow;
    Return => inline(RETURN {end}) is EndsFlow;
    Stop => stop(STOP {end}) is EndsFlow, Idle;
    System => system(SYSTEM {end}) is EndsFlow;
    Trace => trace({state in Tracing});

    // Errors and events
    Error => raise_error(ERROR {code: Byte} {end});
    OnErrorOff => untrap_errors(ON ERROR GOTO {if at_statement_end});
    OnError => on_error(ON ERROR "GOTO" {handler: Handler});
    Resume => resume(RESUME {next = NEXT} [{line: Handler}] {end}) is EndsFlow;
    OnEvent => on_event(ON {source in Numbered} ({number: Number}) GOSUB {handler: Handler});
    OnPen => on_pen(ON PEN [({unused: Number})] GOSUB {handler: Handler});
    OnPlay => on_play(ON PLAY ({notes: Number}) GOSUB {handler: Handler});
    OnTimer => on_timer(ON TIMER ({seconds: Number}) GOSUB {handler: Handler});
    SwitchNumbered => switch_numbered({source in Numbered} {if "("} ({number: Byte}) {state in Switch});
    SwitchPlain => switch_plain({source in Plain} {state in Switch});
    SwitchJoystick => nothing(STRIG {state in OnOff});

    // Variables
    Dim => dim(DIM {array: Declared}) is List;
    Erase => erase(ERASE {array: DeclaredArray}) is List;
    Justify => justify({side in Side} {target: StringVariable} = {text: String});
    Mid => overwrite("MID$" ({target: StringVariable}, {first: Byte} [, {length: Byte}]) = {text: Source});
    OptionBase => option_base(OPTION "BASE" {base in Base});
    RandomizeAsked => ask_for_seed(RANDOMIZE {if at_statement_end});
    Randomize => randomize(RANDOMIZE {seed: Any});
    Read => inline(READ {target: Variable}) is List;
    Restore => restore(RESTORE {line_or_end} [{line: DataLine}]);
    Swap => inline(SWAP {one: Variable}, {other: Variable});

    // The keyboard
    InputFile => input_from_file(INPUT {if "#"} {file: OpenFile}, {targets: Variables});
    Input => input(INPUT {stay_on_row = ";"} {prompt: Question} {targets: Variables});
    LineInputFile => line_from_file(LINE INPUT {if "#"} {file: OpenFile}, {target: StringVariable});
    LineInput => line_input(LINE INPUT {stay_on_row = ";"} {prompt: Prompt} {target: StringVariable});
    KeyLine => key_line(KEY {wish in KeyLine});
    KeyDefine => define_key(KEY {key: Byte}, {text: String});

    // The screen
    Cls => cls(CLS [{part: Byte}] {one_number} [,] {end});
    Color => color(COLOR [{first: Byte}] [, {second: Byte?} [, {third: Byte?} [, {surplus: Byte}]]])
        is WholeNumbers;
    Locate => locate_cursor(LOCATE [{row: Byte}] [, [{column: Byte}] [, [{visible: Byte}]
        [, [{top_line: Byte}] [, [{bottom_line: Byte}] [,]]]]] {end}) is WholeNumbers;
    PaletteUsing => palette_using(PALETTE USING {first: Variable} {end});
    Palette => palette(PALETTE [{attribute: Integer}, {colour: Integer}] {end});
    Pcopy => copy_page(PCOPY {from: Byte}, {to: Byte} {end});
    Screen => screen_mode(SCREEN {mode: Byte?} [, {switch: Byte?} [, {active: Byte?}
        [, {visible: Byte?} [, {erase: Byte} [, {unused: Byte} [, {surplus: Byte}]]]]]]) is WholeNumbers;
    ViewPrint => view_print(VIEW PRINT [{top: Byte} TO {bottom: Byte}] {end});
    WidthFile => file_width(WIDTH {if "#"} {file: File}, {width: Byte});
    WidthPrinter => printer_width(WIDTH LPRINT {width: Byte});
    WidthDevice => device_width(WIDTH {if sees_string} {device: String}, {width: Byte} {end});
    Width => width(WIDTH {plain_width} {first: Any} [, [{second: Byte}] [,]] {end});

    // Graphics
    Circle => circle(CIRCLE {centre: Point}, {radius: Single}
        [, {colour: Byte?} [, {start: Single?} [, {end: Single?} [, {aspect: Single}]]]]) is Graphic;
    Draw => draw(DRAW {commands: String}) is Graphic, Slow;
    GetPicture => get_picture(GET {if "("} {one: Point} - {other: Point}, {array: Array}) is Graphic;
    Line => line(LINE [{from: Point}] - {to: Point}
        [, {colour: Byte?} [, {shape in Shape?} {filled = F} [, {style: Integer}]]]) is Graphic;
    Paint => paint(PAINT {start: Point} [, {paint: Tile?} [, {border: Byte?} [, {background: Any}]]])
        is Graphic, Slow;
    Plot => plot({ink in Ink} {point: Point} [, {colour: Byte}]) is Graphic;
    PutPicture => put_picture(PUT {if "("} {corner: Point}, {array: Array} [, {blend in Blend}]) is Graphic;
    ViewAll => reset_view(VIEW {if at_statement_end}) is Graphic;
    View => view(VIEW {absolute = SCREEN} {one: Corner} - {other: Corner} [, {fill: Byte?} [, {border: Byte}]])
        is Graphic;
    WindowOff => reset_window(WINDOW {if at_statement_end}) is Graphic;
    Window => window(WINDOW {downward = SCREEN} {one: Pair} - {other: Pair}) is Graphic;

    // Sound
    BeepSwitch => nothing(BEEP {state in OnOff}) is Tandy;
    Beep => beep(BEEP);
    Chord => play_voices(PLAY {if has_two_operands} {first: String?}, {second: String?} [, {third: String}] {end})
        is Tandy;
    Play => play(PLAY {music: String});
    SoundSwitch => switch_sound(SOUND {state in OnOff}) is Tandy;
    Voice => sound_voice(SOUND {if has_three_operands} {hertz: Integer}, {ticks: Single}, {volume: Integer?}
        [, {voice: Byte}] {end}) is Tandy;
    Sound => sound(SOUND {hertz: Integer}, {ticks: Single} {no_more_operands});
    Noise => noise(NOISE {source: Byte}, {volume: Byte}, {ticks: Single} {end}) is Tandy;

    // Files
    CloseAll => close_all(CLOSE {if at_statement_end});
    Close => close(CLOSE {file: File}) is List;
    Field => field(FIELD {file: OpenFile} {fields: Fields});
    Files => list_files(FILES [{pattern: String}]) is Slow;
    Folder => change_folder({change in Folder} {path: String});
    GetRecord => get_record(GET {file: File} [, {record: Number}]);
    Kill => kill(KILL {path: String});
    Lock => lock({change in Locking} {file: OpenFile} {comma_or_end} [, {first: Number?} [TO {last: Number}]]);
    Name => rename(NAME {old: String} AS {new: String});
    OpenShort => open_short(OPEN {if comma_follows_value} {mode: String}, {file: File}, {path: String}
        [, {length: Integer}]) is Opens;
    Open => open(OPEN {path: String} [FOR {mode in Mode}] [ACCESS {access: Rights}] {shared = SHARED}
        [LOCK {denied: Rights}] AS {file: File} [LEN = {length: Integer}]) is Opens;
    PutRecord => put_record(PUT {file: File} [, {record: Number}]);
    Reset => close_all(RESET {end});

    // The program
    Auto => auto(AUTO [{first: Line}] [, {auto_step}] [{step: Line}] {end});
    Chain => chain(CHAIN {merge = MERGE} {path: String} [, [{first: Address}]
        [, {all = ALL} [,] [DELETE {deleted: Range} [, {ignore_rest}]]]] {end}) is EndsFlow;
    ClearVideo => clear_with_video(CLEAR {if has_four_operands} {unused: Integer?}, {memory: Address?},
        {stack: Address?}, {video: Number} {end}) is Tandy;
    Clear => clear_statement(CLEAR [{unused: Integer}] [, {memory: Address?} [, {stack: Address?}]] {end});
    Delete => delete(DELETE {lines: Range} {end});
    Edit => edit_line(EDIT {line: Line} {end});
    List => list(LIST {lines: Range} [, {path: String}] {end});
    Llist => list_on_printer(LLIST {lines: Range} {end});
    Load => load(LOAD {path: String} [, {run in AndRun}] {end}) is EndsFlow;
    Merge => merge(MERGE {path: String} {end});
    New => new_program(NEW {end}) is EndsFlow;
    Renum => renum(RENUM [{first: Line}] [, [{from: Line}] [, {step: Line}]] {end});
    RunFrom => run_from(RUN {if sees_line} {line: Target} {ignore_rest}) is EndsFlow;
    Run => run_file(RUN [{path: String} [, {keep_files in AndRun}]] {end}) is EndsFlow;
    Save => save(SAVE {path: String} [, {format in SaveAs}] {end}) is Slow;

    // Memory and the system. The address of DEF USR matters only to USR, and the original ignores
    // LCOPY and MOTOR.
    Bload => bload(BLOAD {path: String} [, {offset: Address}] {end}) is Slow;
    Bsave => bsave(BSAVE {path: String}, {offset: Address}, {length: Address} {end}) is Slow;
    Call => call({word in Calling} {routine: Routine} [({arguments: Variables})]) is Slow;
    DefSeg => def_seg(DEF SEG [= {segment: Address}]);
    DefUsr => nothing(DEF USR {digit} = {address: Address});
    Environ => set_environ(ENVIRON {entry: String});
    Ioctl => ioctl(IOCTL {file: OpenFile}, {text: String}) is Unsupported("a device driver");
    Lcopy => nothing(LCOPY [{unused: Byte}]);
    Motor => nothing(MOTOR [{state: Byte}]);
    Out => out(OUT {port: Address}, {value: Byte});
    Poke => poke(POKE {offset: Address}, {value: Byte});
    SetDate => set_date("DATE$" = {text: String});
    SetTime => set_time("TIME$" = {text: String});
    Shell => shell(SHELL [{command: String}]);
    Term => unsupported(TERM {end}) is Tandy, Unsupported("the PCjr's serial terminal");
    Wait => wait(WAIT {port: Address}, {mask: Byte} [, {flip: Byte}]);
}}}

pub(crate) use statements;
