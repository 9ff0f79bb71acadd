//! Where notes go: to a WAV file, to a sound server, to both or nowhere.

#[cfg(unix)]
mod pulse;
mod wav;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;
use std::time::Duration;

use crate::pc::host::Audio;
use crate::pc::sound::Note;
#[cfg(unix)]
use pulse::Pulse;
use wav::Recorder;

/// The default is silent.
#[derive(Default)]
pub struct Loudspeaker {
    recorder: Option<io::Result<Recorder<BufWriter<File>>>>,
    /// Whether somebody is there who wants to hear it.
    aloud: bool,
    /// Reached at the first note.
    #[cfg(unix)]
    server: Option<Pulse>,
}

impl Loudspeaker {
    pub fn new(aloud: bool, recording: Option<&Path>) -> Loudspeaker {
        let record = |path| Recorder::new(BufWriter::new(File::create(path)?));
        Loudspeaker {
            recorder: recording.map(record),
            aloud,
            #[cfg(unix)]
            server: None,
        }
    }
}

impl Audio for Loudspeaker {
    fn play(&mut self, note: Note, now: Duration) {
        if let Some(Ok(recorder)) = &mut self.recorder {
            recorder.play(note, now);
        }
        #[cfg(unix)]
        if self.aloud {
            self.server.get_or_insert_with(Pulse::connect).play(note);
        }
    }

    fn keep_up(&mut self, now: Duration) {
        if let Some(Ok(recorder)) = &mut self.recorder {
            recorder.keep_up(now);
        }
    }

    fn stop(&mut self, now: Duration) {
        if let Some(Ok(recorder)) = &mut self.recorder {
            recorder.stop(now);
        }
        #[cfg(unix)]
        if let Some(server) = &self.server {
            server.stop();
        }
    }

    fn is_heard(&self) -> bool {
        #[cfg(unix)]
        if let Some(server) = &self.server {
            return server.is_connected();
        }
        false
    }

    fn needs_bell(&self) -> bool {
        self.aloud && !self.is_heard()
    }

    fn finish(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if let Some(server) = self.server.take() {
            server.finish();
        }
        self.recorder
            .take()
            .map_or(Ok(()), |recorder| recorder?.finish())
    }
}
