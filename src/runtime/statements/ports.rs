//! OUT, INP and WAIT: the devices that listings reach without BASIC's help.

use std::collections::BTreeSet;
use std::time::Duration;

use super::prelude::*;
use crate::pc::screen::Reach;
use crate::pc::sound::{Note, TIMER_HERTZ, Timer};

const END_OF_INTERRUPT: u16 = 0x20;
const INTERRUPT_MASK: u16 = 0x21;
const CLOCK_COUNT: u16 = 0x40;
const SPEAKER_COUNT: u16 = 0x42;
const TIMER_CONTROL: u16 = 0x43;
const KEYBOARD: u16 = 0x60;
const SPEAKER_GATE: u16 = 0x61;
const SOUND_CHIP: u16 = 0xC0;
const GAME: u16 = 0x201;
const VIDEO_STATUS: u16 = 0x3DA;
pub const PRINTER_DATA: u16 = 0x378;
const PRINTER_STATUS: u16 = 0x379;
const PRINTER_CONTROL: u16 = 0x37A;

/// What a port gives that has nothing behind it.
const FLOATING: u8 = 0xFF;
const PRINTER_READY: u8 = 0xDF;
const RELEASED: u8 = 0x80;
const VERTICAL_RETRACE: u8 = 8;
const FRAME: Duration = Duration::from_micros(16_688);
/// A program that tries every port must not fill the screen with their numbers.
const MOST_NAMED: usize = 8;

#[derive(Default)]
pub struct Ports {
    timer: Timer,
    interrupt_mask: u8,
    printer_data: u8,
    printer_control: u8,
    /// The last frame whose retrace the program has seen.
    frame: u128,
    is_between_lines: bool,
    empty: BTreeSet<u16>,
}

impl Ports {
    pub fn take_note(&mut self) -> Option<String> {
        let empty = std::mem::take(&mut self.empty);
        let mut names: Vec<_> = empty
            .iter()
            .take(MOST_NAMED)
            .map(|&port| name(port))
            .collect();
        names.extend(
            (empty.len() > MOST_NAMED).then(|| format!("{} more", empty.len() - MOST_NAMED)),
        );
        let (ports, names) = (
            if empty.len() == 1 { "port" } else { "ports" },
            names.join(", "),
        );
        let note =
            format!("there is no device at {ports} {names}: INP gave 255, and OUT did nothing");
        (!empty.is_empty()).then_some(note)
    }
}

fn name(port: u16) -> String {
    format!("{port} (&H{port:X})")
}

/// The printer answers at the monochrome adapter's ports too, since listings know only one of the two.
fn device(port: u16) -> Flow<u16> {
    match port {
        0x2F8..=0x2FF | 0x3F8..=0x3FF => {
            unsupported(&format!("port {}, a serial line,", name(port)))
        }
        0x3BC..=0x3BE => Ok(port - 0x3BC + PRINTER_DATA),
        _ => Ok(port),
    }
}

impl Machine {
    pub(super) fn out(&mut self, port: u16, byte: u8) -> Flow<()> {
        let ports = &mut self.ports;
        let pitch = ports.timer.frequency();
        let mut reach = Reach::Done;
        match device(port)? {
            END_OF_INTERRUPT | GAME | PRINTER_STATUS => {}
            INTERRUPT_MASK => ports.interrupt_mask = byte,
            CLOCK_COUNT => reach = Reach::Unsupported("another rate of the clock"),
            SPEAKER_COUNT => ports.timer.load(byte),
            TIMER_CONTROL => ports.timer.control(byte),
            SPEAKER_GATE => ports.timer.gate = byte,
            SOUND_CHIP if self.settings.model.has_tandy_basic => {
                reach = Reach::Unsupported("a note without SOUND")
            }
            PRINTER_DATA => ports.printer_data = byte,
            PRINTER_CONTROL => {
                // The printer takes its byte when the strobe, the lowest bit, goes up.
                if byte & 1 > std::mem::replace(&mut ports.printer_control, byte) & 1 {
                    self.print_raw(self.ports.printer_data)?;
                }
            }
            port => reach = self.screen.write_port(port, byte),
        }
        match reach {
            Reach::Done => {}
            Reach::NoDevice => self.ports.empty.extend([port]),
            Reach::Unsupported(what) => self.note(&format!(
                "OUT {} asked for {what}, which is not supported",
                name(port)
            )),
        }
        let frequency = self.ports.timer.frequency();
        if frequency != pitch {
            self.queue_note(Note::from_ticks(frequency, 0.0), true);
        }
        Ok(())
    }

    pub(super) fn inp(&mut self, port: u16) -> Flow<i32> {
        let byte = match device(port)? {
            INTERRUPT_MASK => self.ports.interrupt_mask,
            CLOCK_COUNT | SPEAKER_COUNT => {
                let seconds = self.host.clock.elapsed().as_secs_f64();
                !((seconds * f64::from(TIMER_HERTZ)) as u64 as u8)
            }
            KEYBOARD => self.scan_code()?,
            SPEAKER_GATE => self.ports.timer.gate,
            // A button that is down clears its bit for both joysticks.
            GAME => match self.joystick(|it| [0, 1].map(|button| u8::from(it.is_down(button))))? {
                Some([first, second]) => 0xF0 - 0x50 * first - 0xA0 * second,
                None => FLOATING,
            },
            PRINTER_DATA => self.ports.printer_data,
            PRINTER_STATUS => PRINTER_READY,
            PRINTER_CONTROL => self.ports.printer_control,
            VIDEO_STATUS => self.video_status(),
            port => self.screen.read_port(port).unwrap_or_else(|| {
                self.ports.empty.insert(port);
                FLOATING
            }),
        };
        Ok(byte.into())
    }

    /// It runs again until the bits come, so that Break and the traps get through.
    pub(super) fn wait(&mut self, port: u16, mask: u8, flip: Option<u8>) -> Flow<()> {
        if (self.inp(port)? as u8 ^ flip.unwrap_or(0)) & mask != 0 {
            return Ok(());
        }
        let changing = match port {
            CLOCK_COUNT | SPEAKER_COUNT | KEYBOARD => 0xFF,
            GAME if self.host.console.is_live() => 0xF0,
            VIDEO_STATUS => VERTICAL_RETRACE | 1,
            _ => 0,
        };
        if mask & changing == 0 {
            let port = name(port);
            return fail!(
                UNSUPPORTED,
                "nothing here changes these bits of port {port}, so WAIT would never end"
            );
        }
        self.next = self.position;
        Ok(())
    }

    fn scan_code(&mut self) -> Flow<u8> {
        self.look_at_held_keys()?;
        let Some(stroke) = &mut self.keyboard.last_stroke else {
            // The Enter that started the program has come up.
            return Ok(28 | RELEASED);
        };
        let code = stroke.scan | (RELEASED * u8::from(!stroke.is_down));
        // A script lets go of a key once it has been seen.
        stroke.is_down &= self.host.console.is_live();
        Ok(code)
    }

    /// Each frame's retrace is seen once, however slow or fast the program is.
    fn video_status(&mut self) -> u8 {
        self.screen.status_was_read();
        let now = self.host.clock.elapsed();
        let frame = now.as_micros() / FRAME.as_micros();
        if std::mem::replace(&mut self.ports.frame, frame) != frame {
            return VERTICAL_RETRACE | 1;
        }
        self.linger(now, now + FRAME);
        self.ports.is_between_lines ^= true;
        self.ports.is_between_lines.into()
    }
}
