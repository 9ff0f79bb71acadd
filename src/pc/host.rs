//! What the interpreter needs from the world outside. `hosts/` has the real ones.

use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::time::Duration;

use chrono::NaiveDateTime;

use crate::language::error::Result;
use crate::pc::keyboard::Stroke;
use crate::pc::screen::Screen;
use crate::pc::sound::Note;

pub struct Host {
    pub console: Box<dyn Console>,
    pub clock: Box<dyn Clock>,
    pub disk: Box<dyn Disk>,
    pub audio: Box<dyn Audio>,
}

/// The display and the keyboard. Its methods are called very often, so a host limits its own rate.
pub trait Console {
    /// Takes the screen's transcript and draws what has changed: at once if `now`, else by the next frame.
    fn show(&mut self, screen: &mut Screen, now: bool) -> std::result::Result<(), Interruption>;

    /// The screen is about to be cleared, so this is the moment at which its picture is complete.
    fn before_clear(&mut self, _: &mut Screen) -> std::result::Result<(), Interruption> {
        Ok(())
    }

    /// The next key that has gone down or up. It never waits.
    fn key(&mut self) -> std::result::Result<Option<Stroke>, Interruption>;

    /// The program cares which keys are being held, so real releases are worth some trouble.
    fn want_releases(&mut self) {}

    fn throttle(&self) -> Throttle {
        Throttle::default()
    }

    /// The program wants a key, and has none. A script may now type one.
    fn ask(&mut self, _: Asking) -> std::result::Result<(), Interruption> {
        Ok(())
    }

    /// The same for INKEY$, which does not wait. Tells whether the program is as good as waiting.
    fn poll(
        &mut self,
        poll: &Poll<'_>,
        clock: &mut dyn Clock,
    ) -> std::result::Result<Option<Wait>, Interruption>;

    /// Blocks until a key may have come. Only the host's own loop calls this.
    fn wait(&mut self, wait: Wait);

    /// Whether a person is typing, not a script.
    fn is_live(&self) -> bool;

    /// Whether the keys come from a file or a pipe. To DOS, a device has no end.
    fn is_redirected(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    /// The program can do nothing without a key.
    Needs,
    /// It has traps for keys, and never says when it wants one.
    Traps,
}

/// What shows whether a program that asks for keys is getting anywhere without them.
pub struct Poll<'a> {
    /// The screen's revision.
    pub screen: u64,
    /// A digest of its place and its numbers.
    pub state: &'a dyn Fn() -> u64,
    pub has_timer: bool,
    pub is_paced: bool,
}

/// How much the program wants a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// It keeps asking, but has other things to do. A terminal rests for a frame.
    Briefly,
    /// It can do nothing without one. A terminal may still give up after a frame, to redraw.
    Patiently,
}

/// What the user has asked of the pace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Throttle {
    /// Steps faster, or slower if negative. Two of them double the pace.
    pub steps: i8,
    pub is_paused: bool,
}

impl Throttle {
    pub fn factor(self) -> f64 {
        (f64::from(self.steps) / 2.0).exp2()
    }
}

/// Why a run must stop, through no fault of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    Break,
    EndOfInput,
    /// The reader of the output has gone, as after `| head`.
    OutputClosed,
    /// Input or output failed, for this reason.
    Failed(String),
    /// The process was asked to end, by the signal with this number.
    Terminated(u8),
}

pub trait Clock {
    /// The local date and time at which `elapsed` was zero.
    fn start(&self) -> NaiveDateTime;

    fn elapsed(&mut self) -> Duration;

    /// Lets time go by: by sleeping if somebody is watching, else by moving the clock on.
    fn pass(&mut self, time: Duration);
}

/// The speaker. Times are those of the [`Clock`].
pub trait Audio {
    /// Sounds the note once those before it in its voice are over.
    fn play(&mut self, note: Note, now: Duration);

    /// Records what has sounded so far, so that a long note is not left for one long moment.
    fn keep_up(&mut self, now: Duration);

    /// Cuts off the note that sounds, and drops those that wait.
    fn stop(&mut self, now: Duration);

    /// Whether the notes reach somebody's ears.
    fn is_heard(&self) -> bool;

    /// Whether the terminal's bell must stand in for BEEP.
    fn needs_bell(&self) -> bool;

    /// Completes a recording.
    fn finish(&mut self) -> std::io::Result<()>;
}

pub trait Stream: Read + Write + Seek {}

impl<T: Read + Write + Seek> Stream for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Write, starting empty.
    Create,
    /// Read and write, creating the file if need be.
    Update,
    /// The same, but never a file that lies beside the program.
    Append,
}

/// What FILES shows.
pub struct Directory {
    /// The current folder, as DOS would name it.
    pub current: String,
    pub entries: Vec<FolderEntry>,
    pub free_bytes: u64,
}

pub struct FolderEntry {
    pub name: String,
    pub is_folder: bool,
}

/// Files, the printer and the shell. Paths are as the program spelt them, for DOS.
pub trait Disk {
    fn open(&mut self, path: &str, access: Access) -> Result<Box<dyn Stream>>;

    /// Keeps what a file holds, before `new` replaces it. Gives the words that say where.
    fn back_up(&mut self, path: &str, new: &[u8]) -> Result<Option<String>>;

    /// What matches a path with `*` and `?` in its last part.
    fn list(&mut self, pattern: &str) -> Result<Directory>;

    fn change(&mut self, change: Change<'_>) -> Result<()>;

    /// The folder that CHDIR has led to, as the system knows it. The prompt loads and saves there.
    fn folder(&self) -> PathBuf {
        PathBuf::new()
    }

    /// The name of the file that stands for the printer, and that file.
    fn printer(&mut self) -> Result<(String, Box<dyn Write>)>;

    fn shell(&mut self, command: &str) -> Result<Job>;
}

/// What a command prints, in pieces that may be empty but never take long. Dropping it ends the command.
pub type Job = Box<dyn Iterator<Item = String>>;

#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// Takes wildcards.
    Kill(&'a str),
    Rename(&'a str, &'a str),
    MakeFolder(&'a str),
    RemoveFolder(&'a str),
    EnterFolder(&'a str),
}
