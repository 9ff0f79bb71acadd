//! A host that needs nothing outside the process: keys from a text, output to a text, and no sound.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::script::Script;
use super::scripted_keys::ScriptedKeys;
use super::text::add_transcript;
use crate::language::codepage::Codepage;
use crate::pc::host::{Asking, Audio, Clock, Console, Interruption, Poll, Wait};
use crate::pc::keyboard::Stroke;
use crate::pc::screen::Screen;
use crate::pc::sound::Note;

pub struct TextConsole {
    keys: ScriptedKeys,
    /// The machine owns its console, so the output needs a second owner.
    pub output: Rc<RefCell<String>>,
}

impl TextConsole {
    pub fn new(input: &str, codepage: Codepage) -> TextConsole {
        TextConsole {
            keys: ScriptedKeys::new(Script::from_bytes(input), codepage),
            output: Rc::default(),
        }
    }
}

impl Console for TextConsole {
    fn show(&mut self, screen: &mut Screen, _: bool) -> Result<(), Interruption> {
        add_transcript(&mut self.output.borrow_mut(), screen, &self.keys.codepage);
        Ok(())
    }

    fn key(&mut self) -> Result<Option<Stroke>, Interruption> {
        Ok(self.keys.typed.take().map(Stroke::from))
    }

    fn ask(&mut self, asking: Asking) -> Result<(), Interruption> {
        self.keys.ask(asking)
    }

    fn poll(
        &mut self,
        poll: &Poll<'_>,
        clock: &mut dyn Clock,
    ) -> Result<Option<Wait>, Interruption> {
        self.keys.poll(poll, clock)
    }

    /// All its keys are there from the start.
    fn wait(&mut self, _: Wait) {}

    fn is_live(&self) -> bool {
        false
    }

    fn is_redirected(&self) -> bool {
        true
    }
}

pub struct Silence;

impl Audio for Silence {
    fn play(&mut self, _: Note, _: Duration) {}

    fn keep_up(&mut self, _: Duration) {}

    fn stop(&mut self, _: Duration) {}

    fn is_heard(&self) -> bool {
        false
    }

    fn needs_bell(&self) -> bool {
        false
    }

    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}
