//! STICK and STRIG. A script has no joystick.

use super::prelude::*;
use crate::pc::joystick::Joystick;
use crate::pc::keyboard::Stroke;
use crate::runtime::eval::control::Event;

impl Machine {
    /// It is read first, so that the keys that come next are known to be the joystick's.
    pub(super) fn joystick<T>(&mut self, read: impl FnOnce(&mut Joystick) -> T) -> Flow<Option<T>> {
        if !self.host.console.is_live() {
            return Ok(None);
        }
        let state = read(&mut self.keyboard.joystick);
        self.look_at_held_keys()?;
        Ok(Some(state))
    }

    /// Both joysticks follow the same keys, since a listing may read either.
    pub(super) fn stick(&mut self, which: u8) -> Flow<i32> {
        if which > 3 {
            return illegal("this function takes 0 to 3");
        }
        let axis = usize::from(which % 2);
        Ok(self.joystick(|it| it.position(axis))?.unwrap_or(0))
    }

    pub(super) fn strig(&mut self, which: u8) -> Flow<i32> {
        if which > 7 {
            return illegal("this function takes 0 to 7");
        }
        let read = [Joystick::was_pressed, Joystick::is_down][usize::from(which % 2)];
        let button = usize::from(which / 4);
        Ok(-i32::from(
            self.joystick(|it| read(it, button))? == Some(true),
        ))
    }

    /// Tells whether ON STRIG took the stroke.
    pub(super) fn trap_button(&mut self, stroke: Stroke) -> bool {
        let is_press = stroke.is_down && self.host.console.is_live();
        Joystick::button(stroke).is_some_and(|button| {
            let mut traps = [0, 2]
                .map(|stick| Event::Strig(4 * button as u8 + stick))
                .into_iter();
            is_press && traps.any(|trap| self.events.raise(trap))
        })
    }
}
