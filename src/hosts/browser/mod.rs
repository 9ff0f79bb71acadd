//! A person at a web page. Nothing here may wait, since keys arrive only between turns.

mod keyboard;
mod monitor;
mod speaker;

use std::cell::RefCell;
use std::rc::Rc;

pub use keyboard::{KeyEvent, Keyboard};
pub use monitor::{Monitor, Sight};
pub use speaker::Speaker;

use super::script::Script;
use super::scripted_keys::ScriptedKeys;
use super::watching::Idleness;
use crate::language::codepage::Codepage;
use crate::pc::host::{Asking, Clock, Console, Interruption, Poll, Throttle, Wait};
use crate::pc::keyboard::Stroke;
use crate::pc::screen::Screen;

pub struct Browser {
    monitor: Monitor,
    /// The machine owns its console, so the keyboard needs a second owner.
    pub keyboard: Rc<RefCell<Keyboard>>,
    /// What types in the person's place.
    script: Option<ScriptedKeys>,
    idleness: Idleness,
}

impl Browser {
    pub fn new(monitor: Monitor, script: Option<Vec<u8>>, codepage: &Codepage) -> Browser {
        Browser {
            monitor,
            keyboard: Rc::new(Keyboard::new(codepage.clone()).into()),
            script: script
                .map(|bytes| ScriptedKeys::new(Script::from_bytes(bytes), codepage.clone())),
            idleness: Idleness::default(),
        }
    }
}

impl Console for Browser {
    fn show(&mut self, screen: &mut Screen, now: bool) -> Result<(), Interruption> {
        self.monitor.show(screen, now);
        Ok(())
    }

    fn before_clear(&mut self, screen: &mut Screen) -> Result<(), Interruption> {
        self.monitor.before_clear(screen);
        Ok(())
    }

    fn key(&mut self) -> Result<Option<Stroke>, Interruption> {
        let stroke = self.keyboard.borrow_mut().take()?;
        if stroke.is_some() {
            self.idleness.note_key();
        }
        Ok(match &mut self.script {
            Some(script) => script.typed.take().map(Stroke::from),
            None => stroke,
        })
    }

    fn throttle(&self) -> Throttle {
        self.keyboard.borrow().lever.throttle
    }

    fn ask(&mut self, asking: Asking) -> Result<(), Interruption> {
        let script = self.script.as_mut();
        script.map_or(Ok(()), |script| script.ask(asking))
    }

    fn poll(
        &mut self,
        poll: &Poll<'_>,
        clock: &mut dyn Clock,
    ) -> Result<Option<Wait>, Interruption> {
        match &mut self.script {
            Some(script) => script.poll(poll, clock),
            None => Ok(self.idleness.poll(poll)),
        }
    }

    /// The page does the waiting.
    fn wait(&mut self, _: Wait) {}

    fn is_live(&self) -> bool {
        self.script.is_none()
    }

    fn is_redirected(&self) -> bool {
        self.script.is_some()
    }
}
