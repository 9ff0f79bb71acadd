//! The evaluator. `resolve/` turns a statement into a typed tree, `execute` and `numeric` walk it,
//! and each other file serves one family of statements.

mod args;
mod assign;
mod calendar;
mod commands;
mod control;
mod data;
mod display;
mod editing;
mod ending;
mod errors;
mod evaluate;
mod events;
mod execute;
mod files;
mod function_keys;
mod functions;
mod graphics;
mod input;
mod keyboard;
mod layout;
mod memory;
mod numeric;
mod pace;
mod pointers;
mod print;
mod programs;
mod resolve;
mod scalar;
mod signal;
mod sound;
mod strings;
mod system;
mod tree;
mod user_functions;
mod variables;

use std::num::NonZeroU32;
use std::rc::Rc;

pub use ending::{Ending, Failure, Request};
pub use system::Routine;

use crate::language::codepage::Codepage;
use crate::language::error::Result;
use crate::language::program::Program;
use crate::language::value::Rnd;
use crate::pc::host::{Host, Key};
use crate::pc::screen::Screen;
use layout::{Layout, Position};
use resolve::{DefaultKinds, Resolved};

/// Programs that CHAIN to each other for ever must not fill the memory with notes.
const MOST_NOTES: usize = 100;

#[derive(Clone, Default)]
pub struct Settings {
    pub codepage: Codepage,
    pub max_steps: Option<u64>,
    /// Statements a second.
    pub speed: Option<NonZeroU32>,
    /// What CALL can reach.
    pub routines: &'static [Routine],
}

pub struct Machine {
    pub screen: Screen,
    pub host: Host,
    settings: Settings,

    program: Program,
    /// The line that `.` stands for.
    current_line: u16,
    layout: Rc<Layout>,
    resolved: Rc<Resolved>,
    /// Resolved under other DEFINTs. Some programs switch back and forth.
    set_aside: Vec<Rc<Resolved>>,

    /// The statement in progress.
    position: Position,
    /// Where a command leaves off: after itself, unless it jumps.
    next: Position,
    /// Where CONT goes on.
    paused_at: Option<Position>,
    /// Statements to go until keys, screen and traps are next seen to.
    fuel: u32,
    pace: pace::Pace,
    tracing: bool,

    variables: variables::Variables,
    functions: user_functions::UserFunctions,
    /// Strings in the making, one after the other.
    scratch: Vec<u8>,
    /// Likewise the indices of an array with many dimensions.
    indices: Vec<i32>,
    parked: Option<Box<signal::Signal>>,
    stack: Vec<control::Frame>,
    data: data::Cursor,
    rnd: Rnd,
    errors: errors::ErrorTrap,
    events: events::Events,

    keyboard: keyboard::Keyboard,
    files: files::Files,
    speaker: sound::Speaker,
    memory: memory::Memory,
    calendar: calendar::Calendar,
    environment: system::Environment,
    notes: Vec<String>,
}

impl Machine {
    pub fn new(host: Host, settings: Settings) -> Machine {
        let layout = Rc::new(Layout::new(&Program::default(), b""));
        Machine {
            screen: Screen::default(),
            host,
            program: Program::default(),
            current_line: 0,
            resolved: Rc::new(Resolved::new(&layout, DefaultKinds::default())),
            layout,
            set_aside: Vec::new(),
            position: 0,
            next: 0,
            paused_at: None,
            fuel: 1,
            pace: pace::Pace::default(),
            tracing: false,
            variables: variables::Variables::default(),
            functions: user_functions::UserFunctions::default(),
            scratch: Vec::new(),
            indices: Vec::new(),
            parked: None,
            stack: Vec::new(),
            data: data::Cursor::default(),
            rnd: Rnd::default(),
            errors: errors::ErrorTrap::default(),
            events: events::Events::default(),
            keyboard: keyboard::Keyboard::default(),
            files: files::Files::default(),
            speaker: sound::Speaker::default(),
            memory: memory::Memory::default(),
            calendar: calendar::Calendar::default(),
            environment: system::Environment::new(!settings.routines.is_empty()),
            notes: Vec::new(),
            settings,
        }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The only way to change the program. As in the original, it clears the variables and CONT.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Program) -> T) -> T {
        self.clear();
        self.paused_at = None;
        change(&mut self.program)
    }

    /// Sets the line that `.` stands for.
    pub fn set_current_line(&mut self, number: u16) {
        self.current_line = number;
    }

    /// Runs the program from its first line.
    pub fn run(&mut self) -> Ending {
        self.clear();
        self.lay_out(b"");
        self.position = 0;
        self.begin()
    }

    /// Runs statements that were typed without a line number.
    pub fn direct(&mut self, text: &[u8]) -> Ending {
        self.lay_out(text);
        self.position = self.layout.direct_start();
        self.begin()
    }

    /// Closes the program's files, before the machine is put away.
    pub fn close_files(&mut self) -> Result<()> {
        self.files.close_all()
    }

    /// The keys that were typed for the program, which did not take them.
    pub fn take_typed_ahead(&mut self) -> Vec<Key> {
        self.keyboard.buffer.drain(..).collect()
    }

    /// What the user should hear of besides errors: guesses in loading, and where LPRINT went.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    fn note(&mut self, note: String) {
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Numbers the statements of the program as it is now, and drops the trees made from the old one.
    fn lay_out(&mut self, direct: &[u8]) {
        self.layout = Rc::new(Layout::new(&self.program, direct));
        self.stack
            .retain(|frame| frame.position() < self.layout.direct_start());
        self.errors.leave_direct_line(&self.layout);
        self.forget_resolved(self.resolved.kinds);
    }

    fn forget_resolved(&mut self, kinds: DefaultKinds) {
        self.resolved = Rc::new(Resolved::new(&self.layout, kinds));
        self.set_aside.clear();
        self.end_burst();
    }

    /// What RUN, CLEAR and every edit have in common.
    fn clear(&mut self) {
        self.variables.clear();
        self.functions = user_functions::UserFunctions::default();
        self.rnd = Rnd::default();
        self.silence();
        self.speaker = sound::Speaker::default();
        self.screen.reset_pen();
        self.reset_control();
        // An edit must not cost time for each line, so unused trees are left alone.
        if self.resolved.is_used() || self.resolved.kinds != DefaultKinds::default() {
            self.forget_resolved(DefaultKinds::default());
        }
    }

    fn reset_control(&mut self) {
        self.stack.clear();
        self.data = data::Cursor::default();
        self.errors = errors::ErrorTrap::default();
        self.events = events::Events::default();
    }
}
