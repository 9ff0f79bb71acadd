//! A run in a worker, in turns that are short enough for keys to get in between.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::offsets::{Offsets, Stretch};
use super::options::{Options, settings, unloadable};
use crate::app::ending::{advice, failed_entry, placed, trouble};
use crate::hosts::browser::{Browser, KeyEvent, Keyboard, Monitor, Sight, Speaker};
use crate::hosts::memory_disk::MemoryDisk;
use crate::hosts::{Driver, FRAME, Need, Silence, WallClock};
use crate::listing::{self, as_file};
use crate::pc::host::{Audio, Host, Interruption, Wait};
use crate::runtime::{Ending, Machine, Speed};

const TURN: Duration = Duration::from_millis(8);
/// How often a busy program's files are handed over.
const FILE_INTERVAL: Duration = Duration::from_millis(500);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Listener")]
    #[derive(Clone)]
    pub type Listener;

    #[wasm_bindgen(method)]
    fn see(this: &Listener, sight: Ts<Sight>);
    #[wasm_bindgen(method)]
    fn hear(this: &Listener, samples: Vec<f32>);
    #[wasm_bindgen(method)]
    fn keep(this: &Listener, name: String, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(method)]
    fn pace(this: &Listener, notice: Option<String>);
    #[wasm_bindgen(method)]
    fn end(this: &Listener, end: Ts<End>);
}

#[wasm_bindgen(typescript_custom_section)]
const LISTENER: &str = "
export interface Listener {
    see(sight: Sight): void;
    hear(samples: Float32Array<ArrayBuffer>): void;
    /** A file has changed, or gone. */
    keep(name: string, bytes: Uint8Array<ArrayBuffer> | undefined): void;
    pace(notice: string | undefined): void;
    end(end: End): void;
}";

#[derive(Deserialize, Tsify)]
pub struct Job {
    /// The name of its own file, so that another program can CHAIN back to it.
    name: String,
    listing: String,
    #[tsify(type = "[string, Uint8Array][]")]
    files: Vec<(String, ByteBuf)>,
    /// What to type, as if the input were redirected.
    #[tsify(type = "Uint8Array | undefined")]
    keys: Option<ByteBuf>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct End {
    message: Option<String>,
    advice: Option<String>,
    /// Where it failed, in the listing as it was run.
    stretch: Option<Stretch>,
    can_continue: bool,
    notes: Vec<String>,
}

#[wasm_bindgen]
pub struct Session {
    machine: Machine,
    /// While the program runs.
    driver: Option<Driver>,
    listing: String,
    listener: Listener,
    keyboard: Rc<RefCell<Keyboard>>,
    speaker: Speaker,
    disk: MemoryDisk,
    files_kept_at: Instant,
    notice: Option<String>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(job: Ts<Job>, options: Ts<Options>, listener: Listener) -> Result<Session, JsError> {
        let (job, mut settings) = (job.to_rust()?, settings(&options)?);
        let (file, codepage) = (as_file(&job.listing), &settings.codepage);
        let program = listing::load(&file, codepage).map_err(unloadable)?.program;
        let files = job
            .files
            .into_iter()
            .map(|(name, bytes)| (name, bytes.into_vec()));
        let disk = MemoryDisk::new([(job.name, file)].into_iter().chain(files));
        let watcher = listener.clone();
        let see = move |sight: Sight| sight.into_ts().into_iter().for_each(|it| watcher.see(it));
        let is_live = job.keys.is_none();
        let console = Browser::new(
            Monitor::new(codepage.clone(), see),
            job.keys.map(ByteBuf::into_vec),
            codepage,
        );
        let (keyboard, speaker) = (Rc::clone(&console.keyboard), Speaker::default());
        let mut audio: Box<dyn Audio> = Box::new(speaker.clone());
        if !is_live {
            (audio, settings.speed) = (Box::new(Silence), Speed::Max);
            settings.caps = settings.caps.unwatched();
        }
        let host = Host {
            console: Box::new(console),
            clock: Box::new(WallClock::new(is_live)),
            disk: Box::new(disk.clone()),
            audio,
        };
        let mut machine = Machine::new(host, settings);
        machine.edit(|empty| *empty = program);
        machine.start();
        Ok(Session {
            driver: Some(Driver::new(&mut machine)),
            machine,
            listing: job.listing,
            listener,
            keyboard,
            speaker,
            disk,
            files_kept_at: Instant::now(),
            notice: None,
        })
    }

    /// Gives the milliseconds until the next turn, or nothing if only a key can bring one.
    pub fn turn(&mut self) -> Result<Option<f64>, JsError> {
        let mut rest = self.work()?;
        let (now, at_most) = (Instant::now(), |rest: Option<Duration>| {
            rest.unwrap_or(FRAME).min(FRAME)
        });
        if rest.is_none() {
            // A pause may come between two frames.
            let _ = self
                .machine
                .host
                .console
                .show(&mut self.machine.screen, true);
        }
        if rest.is_none() || now >= self.files_kept_at + FILE_INTERVAL {
            self.keep_files();
        }
        if let Some(samples) = self.speaker.samples(self.driver.is_none()) {
            rest = Some(at_most(rest));
            if !samples.is_empty() {
                self.listener.hear(samples);
            }
        }
        let notice = self.keyboard.borrow().lever.notice(now);
        if self.notice != notice {
            self.notice.clone_from(&notice);
            self.listener.pace(notice);
        }
        Ok(rest.map(|rest| rest.as_secs_f64() * 1000.0))
    }

    pub fn key(&self, event: Ts<KeyEvent>) -> Result<(), JsError> {
        self.keyboard.borrow_mut().accept(event.to_rust()?);
        Ok(())
    }

    pub fn paste(&self, text: &str) {
        self.keyboard.borrow_mut().paste(text);
    }

    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&self) {
        self.keyboard.borrow_mut().release_all();
    }

    #[wasm_bindgen(js_name = pressBreak)]
    pub fn press_break(&mut self) {
        match self.driver {
            Some(_) => self.keyboard.borrow_mut().press_break(),
            None => self.machine.silence(),
        }
    }

    pub fn resume(&mut self) {
        self.machine.start_direct(b"CONT");
        self.driver = Some(Driver::new(&mut self.machine));
    }

    /// The pace and the capitals can change in the middle of a run.
    pub fn adjust(&mut self, options: Ts<Options>) -> Result<(), JsError> {
        if self.machine.host.console.is_live() {
            let (new, settings) = (settings(&options)?, &mut self.machine.settings);
            (settings.speed, settings.caps) = (new.speed, new.caps);
            self.driver = self.driver.take().map(|_| Driver::new(&mut self.machine));
        }
        Ok(())
    }
}

impl Session {
    fn work(&mut self) -> Result<Option<Duration>, JsError> {
        let (start, is_live) = (Instant::now(), self.machine.host.console.is_live());
        while let Some(driver) = &mut self.driver {
            match driver.turn(&mut self.machine, None) {
                Need::End(ending) => self.end(&ending)?,
                Need::Time(time) if !is_live => self.machine.host.clock.pass(time),
                Need::Time(time) | Need::Delay(time) => return Ok(Some(time)),
                Need::Key(Wait::Briefly) if is_live => return Ok(Some(FRAME)),
                Need::Key(Wait::Patiently) if is_live => break,
                Need::Key(_) | Need::Nothing => {}
            }
            if start.elapsed() >= TURN {
                return Ok(Some(Duration::ZERO));
            }
        }
        Ok(None)
    }

    fn keep_files(&mut self) {
        self.files_kept_at = Instant::now();
        for (name, bytes) in self.disk.take_changes() {
            self.listener.keep(name, bytes);
        }
    }

    fn end(&mut self, ending: &Ending) -> Result<(), JsError> {
        self.driver = None;
        let mut end = End {
            message: trouble(ending),
            advice: None,
            stretch: None,
            can_continue: false,
            notes: self.machine.take_notes(),
        };
        match ending {
            Ending::Stopped(line) | Ending::Interrupted(Interruption::Break, line) => {
                (end.message, end.can_continue) = (Some(placed("Break", *line)), true);
            }
            Ending::Failed(failure) => {
                let entry = failed_entry(
                    failure,
                    &as_file(&self.listing),
                    &self.machine.settings.codepage,
                );
                let offsets = Offsets::new(&self.listing);
                end.stretch = entry.map(|entry| offsets.stretch(&entry, failure.span.range()));
                end.advice = Some(advice(failure));
            }
            _ => {}
        }
        if !end.can_continue
            && let Err(error) = self.machine.close_files()
        {
            end.message.get_or_insert(error.to_string());
        }
        self.keep_files();
        self.listener.end(end.into_ts()?);
        Ok(())
    }
}
