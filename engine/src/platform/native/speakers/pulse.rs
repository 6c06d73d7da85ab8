//! Sound on Linux: a kira back end that speaks to PulseAudio or PipeWire, with no C library.

use crate::runtime::audio::{Feed, MIX_RATE};
use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, Prop, Props, ProtocolError};
use std::ffi::CString;
use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

/// Asked of the server, from our mix to the speakers.
const LATENCY_MILLISECONDS: u32 = 40;
/// A server that is silent for this long is connected to afresh.
const TIMEOUT: Duration = Duration::from_secs(10);
const FRAME_BYTES: usize = size_of::<[f32; 2]>();
const FRAMES_PER_WRITE: usize = 1024;

/// Returns when the game ends, or the server fails.
pub(super) fn play(feed: &Feed, title: &str) -> Result<(), String> {
    let socket = pulseaudio::socket_path_from_env().ok_or("no PulseAudio or PipeWire server is running")?;
    let explain = |what: &str, cause| {
        let cause = match cause {
            ProtocolError::Io(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => "it hung up".to_owned(),
            ProtocolError::Io(cause) => cause.to_string(),
            cause => cause.to_string(),
        };
        format!("the sound server at {} {what} ({cause})", socket.display())
    };
    let settings = Settings { socket: socket.clone(), title: CString::new(title).unwrap_or_default() };
    let mut manager = super::start::<Pulse>(feed, settings).map_err(|cause| explain("cannot be used", cause))?;
    manager.backend_mut().serve(feed).map_err(|cause| explain("has stopped", cause))
}

struct Settings {
    socket: PathBuf,
    title: CString,
}

struct Pulse {
    connection: Connection,
    stream: protocol::CreatePlaybackStreamReply,
    renderer: Option<Renderer>,
}

impl Backend for Pulse {
    type Settings = Settings;
    type Error = ProtocolError;

    fn setup(settings: Settings, _: usize) -> Result<(Self, u32), ProtocolError> {
        let mut connection = Connection::open(&settings)?;
        let stream = connection.ask(&Command::CreatePlaybackStream(stream_parameters(&settings)))?;
        Ok((Self { connection, stream, renderer: None }, MIX_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ProtocolError> {
        self.renderer = Some(renderer);
        Ok(())
    }
}

impl Pulse {
    /// The server keeps the time: it asks for bytes as it plays them.
    fn serve(&mut self, feed: &Feed) -> Result<(), ProtocolError> {
        let Self { connection, stream, renderer: Some(renderer) } = self else { return Ok(()) };
        let mut buffer = [[0.0_f32; 2]; FRAMES_PER_WRITE];
        let mut bytes_wanted = stream.requested_bytes as usize;
        while feed.is_wanted() {
            let frames = (bytes_wanted / FRAME_BYTES).min(FRAMES_PER_WRITE);
            if frames == 0 {
                bytes_wanted += connection.next_request()?;
                continue;
            }
            let samples = buffer[..frames].as_flattened_mut();
            renderer.on_start_processing();
            renderer.process(samples, 2);
            protocol::write_memblock(connection.socket.get_mut(), stream.channel, bytemuck::cast_slice(samples), 0)?;
            bytes_wanted -= frames * FRAME_BYTES;
        }
        Ok(())
    }
}

fn stream_parameters(settings: &Settings) -> protocol::PlaybackStreamParams {
    use protocol::SampleFormat::{Float32Be, Float32Le};
    let format = if cfg!(target_endian = "little") { Float32Le } else { Float32Be };
    let target_length = MIX_RATE / 1000 * LATENCY_MILLISECONDS * FRAME_BYTES as u32;
    let mut props = Props::new();
    props.set(Prop::MediaName, &settings.title);
    props.set(Prop::MediaRole, c"game");
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: MIX_RATE },
        channel_map: protocol::ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length, minimum_request_length: target_length / 4, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..Default::default()
    }
}

struct Connection {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Connection {
    fn open(settings: &Settings) -> Result<Self, ProtocolError> {
        let socket = UnixStream::connect(&settings.socket)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.set_write_timeout(Some(TIMEOUT))?;
        let mut connection = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        // The server wants a cookie of this length even where it goes by the user's id.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth =
            protocol::AuthParams { version: connection.version, supports_shm: false, supports_memfd: false, cookie };
        connection.version =
            connection.ask::<protocol::AuthReply>(&Command::Auth(auth))?.version.min(connection.version);

        let mut props = Props::new();
        props.set(Prop::ApplicationName, &settings.title);
        connection.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;
        Ok(connection)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Waits for a message, and gives the bytes that it asks for.
    fn next_request(&mut self) -> Result<usize, ProtocolError> {
        let length = protocol::read_descriptor(&mut self.socket)?.length;
        let mut message = (&mut self.socket).take(length.into());
        let command = Command::read_tag_prefixed(&mut message, self.version);
        // A notice that the crate reads only in part must not be taken for the next message.
        while let unread @ 1.. = message.fill_buf()?.len() {
            message.consume(unread);
        }
        match command {
            Ok((_, Command::Request(request))) => Ok(request.length as usize),
            Ok((_, Command::PlaybackStreamKilled(_))) => Err(io::Error::other("it closed the game's stream").into()),
            _ => Ok(0),
        }
    }
}
