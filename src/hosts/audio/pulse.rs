//! Plays notes on a PulseAudio or PipeWire server. Without one, they go unheard.

use std::error::Error;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

use pulseaudio::protocol::{self, Command, CommandReply};

use crate::pc::sound::{Note, SAMPLE_RATE, Synthesiser};

/// Bytes that the server holds ahead: 60 ms, short enough for the sounds of a game.
const BUFFER: u32 = SAMPLE_RATE * 2 * 60 / 1000;

/// Time for the server to play what it holds.
const TAIL: Duration = Duration::from_millis(150);

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The connection, on a thread of its own so that a slow server cannot hold the program up.
pub struct Pulse {
    /// `None` silences the speaker.
    notes: Sender<Option<Note>>,
    /// Never receives anything; it hangs up when the thread ends.
    ended: Receiver<()>,
}

impl Pulse {
    pub fn connect() -> Pulse {
        let (notes, receiver) = mpsc::channel();
        let (alive, ended) = mpsc::channel();
        if let Some(path) = pulseaudio::socket_path_from_env() {
            std::thread::spawn(move || {
                let _alive = alive;
                _ = Server::connect(&path).and_then(|mut server| server.stream(&receiver));
            });
        }
        Pulse { notes, ended }
    }

    /// True also while the server has yet to answer.
    pub fn is_connected(&self) -> bool {
        self.ended.try_recv() == Err(TryRecvError::Empty)
    }

    pub fn play(&self, note: Note) {
        _ = self.notes.send(Some(note));
    }

    pub fn stop(&self) {
        _ = self.notes.send(None);
    }

    /// Hangs up once the sound that is on its way has been heard.
    pub fn finish(self) {
        _ = self.ended.recv_timeout(TAIL);
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn connect(path: &Path) -> Outcome<Server> {
        let mut server = Server {
            socket: BufReader::new(UnixStream::connect(path)?),
            version: protocol::MAX_VERSION,
        };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let reply: protocol::AuthReply = server.ask(Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            // A server that trusts its own user still wants a cookie of the right size.
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);
        let mut properties = protocol::Props::new();
        properties.set(protocol::Prop::ApplicationName, c"rbasic");
        server.ask::<protocol::SetClientNameReply>(Command::SetClientName(properties))?;
        Ok(server)
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Outcome<Reply> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Gives the server samples whenever it asks, until the sender of the notes is gone.
    fn stream(&mut self, notes: &Receiver<Option<Note>>) -> Outcome<()> {
        let stream: protocol::CreatePlaybackStreamReply =
            self.ask(Command::CreatePlaybackStream(stream_parameters()))?;
        let mut synthesiser = Synthesiser::default();
        let mut wanted = stream.requested_bytes;
        loop {
            match notes.try_recv() {
                Ok(Some(note)) => synthesiser.push(note),
                Ok(None) => synthesiser = Synthesiser::default(),
                Err(TryRecvError::Disconnected) => return Ok(()),
                Err(TryRecvError::Empty) => {
                    let samples = (0..wanted / 2).map(|_| synthesiser.sample());
                    let bytes: Vec<u8> = samples.flat_map(i16::to_le_bytes).collect();
                    if !bytes.is_empty() {
                        protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0)?;
                    }
                    wanted = self.next_request()?;
                }
            }
        }
    }

    fn next_request(&mut self) -> Outcome<u32> {
        loop {
            match protocol::read_command_message(&mut self.socket, self.version)?.1 {
                Command::Request(request) => return Ok(request.length),
                Command::PlaybackStreamKilled(_) => return Err("the stream was closed".into()),
                _ => {}
            }
        }
    }
}

fn stream_parameters() -> protocol::PlaybackStreamParams {
    let mut parameters = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::S16Le,
            channels: 1,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::mono(),
        ..Default::default()
    };
    parameters.buffer_attr.target_length = BUFFER;
    parameters.flags.adjust_latency = true;
    parameters
}
