//! The machine that runs a program. `eval/` resolves and walks, `statements/` is the library,
//! and `running` has the main loop.

mod ending;
mod eval;
mod inspection;
mod mending;
mod pace;
mod positions;
mod progress;
mod ranges;
mod running;
mod settings;
mod signal;
mod statements;
mod variables;

use std::rc::Rc;

pub use ending::{Ending, Failure, Pause, Request};
pub use eval::control::Event;
pub use inspection::{Open, Shape, Spot, Watcher};
pub use pace::{Cue, LastStep, Oversight};
pub use positions::pair_loops;
pub use settings::{Caps, Settings, Speed};
pub use statements::system::Routine;
pub use variables::Value;

use crate::language::error::Result;
use crate::language::program::Program;
use crate::language::value::Rnd;
use crate::pc::host::Host;
use crate::pc::keyboard::Key;
use crate::pc::screen::Screen;
use eval::resolve::{DefaultKinds, Resolved};
use eval::{control, user_functions};
use mending::Stop;
use positions::{Position, Positions};
use statements::{calendar, data, errors, events, files, keyboard, memory, ports, sound, system};

/// Programs that CHAIN to each other for ever must not fill the memory with notes.
const MOST_NOTES: usize = 100;

pub struct Machine {
    pub screen: Screen,
    pub host: Host,
    pub settings: Settings,
    pub oversight: Oversight,

    program: Program,
    /// The line that `.` stands for.
    current_line: u16,
    positions: Rc<Positions>,
    resolved: Rc<Resolved>,
    /// Resolved under other DEFINTs. Some programs switch back and forth.
    set_aside: Vec<Rc<Resolved>>,

    /// The statement in progress.
    position: Position,
    /// Where a command leaves off: after itself, unless it jumps.
    next: Position,
    stop: Stop,
    /// Statements to go until keys, screen and traps are next seen to.
    fuel: u32,
    pace: pace::Pace,
    progress: progress::Progress,
    /// What the host may do after this burst, since the program is only waiting.
    rest: Option<Pause>,
    tracing: bool,
    /// A debugger is working out an expression, which must take no key and print nothing.
    is_looking: bool,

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
    ports: ports::Ports,
    calendar: calendar::Calendar,
    environment: system::Environment,
    notes: Vec<String>,
}

impl Machine {
    pub fn new(host: Host, settings: Settings) -> Machine {
        let positions = Rc::new(Positions::new(&Program::default(), b"", settings.model));
        Machine {
            screen: Screen::new(settings.model),
            host,
            oversight: Oversight::default(),
            program: Program::default(),
            current_line: 0,
            resolved: Rc::new(Resolved::new(&positions, DefaultKinds::default())),
            positions,
            set_aside: Vec::new(),
            position: 0,
            next: 0,
            stop: Stop::None,
            fuel: 1,
            pace: pace::Pace::default(),
            progress: progress::Progress::default(),
            rest: None,
            tracing: false,
            is_looking: false,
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
            speaker: sound::Speaker::new(settings.model),
            memory: memory::Memory::default(),
            ports: ports::Ports::default(),
            calendar: calendar::Calendar::default(),
            environment: system::Environment::new(!settings.routines.is_empty()),
            notes: Vec::new(),
            settings,
        }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Changes the program. As in the original, that clears the variables and CONT.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Program) -> T) -> T {
        self.clear();
        self.forget_stop();
        change(&mut self.program)
    }

    /// Sets the line that `.` stands for.
    pub fn set_current_line(&mut self, number: u16) {
        self.current_line = number;
    }

    /// Gets ready to run the program from its first line. [`Self::advance`] does the running.
    pub fn start(&mut self) {
        self.clear();
        self.lay_out(b"");
        (self.position, self.pace) = (0, pace::Pace::default());
    }

    /// Gets ready to run statements that were typed without a line number.
    pub fn start_direct(&mut self, text: &[u8]) {
        self.lay_out(text);
        (self.position, self.pace) = (self.positions.direct_start(), pace::Pace::default());
    }

    /// Gets ready to go on with the statement after a [`Request`].
    pub fn go_on(&mut self) {
        self.position = self.next;
    }

    /// Closes the program's files, before the machine is put away.
    pub fn close_files(&mut self) -> Result<()> {
        self.files.close_all()
    }

    /// The keys that were typed for the program, which did not take them.
    pub fn take_typed_ahead(&mut self) -> Vec<Key> {
        self.keyboard.take_typed_ahead()
    }

    /// What the user should hear of besides errors, such as guesses in loading and where LPRINT went.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes.extend(self.ports.take_note());
        std::mem::take(&mut self.notes)
    }

    fn line_number(&self) -> Option<u16> {
        self.positions.line(self.position).number
    }

    fn note(&mut self, note: &str) {
        if self.notes.len() < MOST_NOTES && !self.notes.iter().any(|old| old == note) {
            self.notes.push(note.into());
        }
    }

    /// Numbers the statements of the program as it is now, and drops the trees made from the old one.
    fn lay_out(&mut self, direct: &[u8]) {
        self.positions = Rc::new(Positions::new(&self.program, direct, self.settings.model));
        self.keyboard.wants_capitals = None;
        self.leave_direct_line();
        self.carry_over();
        self.forget_resolved(self.resolved.kinds);
    }

    /// Nothing can go back into a direct line that has been replaced. A GOSUB there that a watcher
    /// has halted goes back to the prompt.
    fn leave_direct_line(&mut self) {
        let (end, is_halted) = (self.positions.program_end(), self.is_halted());
        self.stack.retain_mut(|frame| match frame {
            control::Frame::Gosub { back, .. } if *back > end && is_halted => {
                *back = self.positions.direct_end();
                true
            }
            _ => frame.position() <= end,
        });
        self.errors
            .handling
            .take_if(|(_, position)| *position >= end);
    }

    fn forget_resolved(&mut self, kinds: DefaultKinds) {
        self.resolved = Rc::new(Resolved::new(&self.positions, kinds));
        self.set_aside.clear();
        self.end_burst();
    }

    /// What RUN, CLEAR and every edit have in common.
    fn clear(&mut self) {
        self.variables.clear();
        self.functions = user_functions::UserFunctions::default();
        self.rnd = Rnd::default();
        self.silence();
        self.speaker.reset();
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
