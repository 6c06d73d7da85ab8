//! The sound back end for Linux: a client of PulseAudio's socket protocol, which PipeWire also serves.
//!
//! Playing takes three commands. Sending them here needs no C library, and builds faster than the `pulseaudio` crate.
//! A message is a 20-byte header and a body. A command's body is a list of big-endian fields, each with a one-byte tag.

mod settings;
#[cfg(test)]
mod tests;

use crate::runtime::audio::{DeviceFeed, MIX_RATE};
use settings::{PulseAddress, PulseSettings};
use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::os::unix::net::UnixStream;
use std::time::Duration;

/// The oldest version that can leave the stream's volume and muting as the player last set them.
const PROTOCOL_VERSION: u32 = 15;
/// The channel of commands. Any other channel carries a stream's samples.
const COMMAND_CHANNEL: u32 = u32::MAX;
const ERROR: u32 = 0;
const REPLY: u32 = 2;
const CREATE_PLAYBACK_STREAM: u32 = 3;
const AUTH: u32 = 8;
const SET_CLIENT_NAME: u32 = 9;
const REQUEST: u32 = 61;
const PLAYBACK_STREAM_KILLED: u32 = 64;

/// The delay that we ask of the server, from the mix to the speakers.
const LATENCY_MILLISECONDS: u32 = 40;
/// If the server is silent for this long, we reconnect.
const TIMEOUT: Duration = Duration::from_secs(10);
const FRAME_BYTES: usize = size_of::<[f32; 2]>();
const FRAMES_PER_WRITE: usize = 1024;

trait ServerSocket: Read + Write {}

impl<T: Read + Write> ServerSocket for T {}

/// Plays until the game ends, or the server fails.
pub(super) fn play(feed: &DeviceFeed, title: &str) -> Result<(), String> {
    play_with(&PulseSettings::of_this_process(), feed, title)
}

/// Uses the first server that takes the connection.
fn play_with(settings: &PulseSettings, feed: &DeviceFeed, title: &str) -> Result<(), String> {
    let mut message = "no PulseAudio or PipeWire server answers".to_owned();
    for address in &settings.servers {
        match connect(address) {
            Ok(mut socket) => {
                return stream_to(&mut *socket, settings, feed, title).map_err(|cause| {
                    let has_hung_up = cause.kind() == io::ErrorKind::UnexpectedEof;
                    let cause = if has_hung_up { "it hung up".into() } else { cause.to_string() };
                    format!("the sound server at {address} cannot be used ({cause})")
                });
            }
            Err(cause) => message += &format!("; {address}: {cause}"),
        }
    }
    Err(message)
}

fn connect(address: &PulseAddress) -> io::Result<Box<dyn ServerSocket>> {
    match address {
        PulseAddress::Unix(path) => {
            let socket = UnixStream::connect(path)?;
            socket.set_read_timeout(Some(TIMEOUT))?;
            socket.set_write_timeout(Some(TIMEOUT))?;
            Ok(Box::new(socket))
        }
        PulseAddress::Tcp { host, port } => {
            let mut resolved = (host.as_str(), *port).to_socket_addrs()?;
            let socket = resolved.find_map(|address| TcpStream::connect_timeout(&address, TIMEOUT).ok());
            let socket = socket.ok_or(io::ErrorKind::ConnectionRefused)?;
            socket.set_read_timeout(Some(TIMEOUT))?;
            socket.set_write_timeout(Some(TIMEOUT))?;
            socket.set_nodelay(true)?;
            Ok(Box::new(socket))
        }
    }
}

fn stream_to(
    socket: &mut dyn ServerSocket,
    settings: &PulseSettings,
    feed: &DeviceFeed,
    title: &str,
) -> io::Result<()> {
    call(socket, AUTH, &[number(PROTOCOL_VERSION), blob(&settings.cookie)].concat())?;
    call(socket, SET_CLIENT_NAME, &properties(&[("application.name", title)]))?;
    let fields = stream_fields(title, settings.sink.as_deref());
    let [channel, _stream_index, first_request] = call(socket, CREATE_PLAYBACK_STREAM, &fields)?;

    // The server keeps the time: it requests more bytes as it plays.
    let mut bytes_wanted = first_request as usize;
    let mut buffer = [0.0; 2 * FRAMES_PER_WRITE];
    while feed.is_game_running() {
        let frames = (bytes_wanted / FRAME_BYTES).min(FRAMES_PER_WRITE);
        if frames == 0 {
            let [_channel, bytes, _] = wait_for(socket, REQUEST)?;
            bytes_wanted += bytes as usize;
        } else {
            let samples = &mut buffer[..2 * frames];
            feed.fill(samples, 2, MIX_RATE);
            send(socket, channel, bytemuck::cast_slice(samples))?;
            bytes_wanted -= frames * FRAME_BYTES;
        }
    }
    Ok(())
}

/// The fields of `CREATE_PLAYBACK_STREAM`.
fn stream_fields(title: &str, sink: Option<&str>) -> Vec<u8> {
    let native_f32 = if cfg!(target_endian = "little") { 5 } else { 6 };
    let latency_bytes = MIX_RATE / 1000 * LATENCY_MILLISECONDS * FRAME_BYTES as u32;
    let sample_spec = [&[b'a', native_f32, 2][..], &MIX_RATE.to_be_bytes()].concat();
    let left_and_right = [b'm', 2, 1, 2];
    let default = number(u32::MAX);
    // No index, and a name or none.
    let device = [default.clone(), sink.map_or(b"N".to_vec(), string)].concat();
    // The buffer's maximum length, "do not start paused", target length, pre-buffering and smallest request.
    let buffering = [&default[..], b"0", &number(latency_bytes), &default, &number(latency_bytes / 4)].concat();
    let sync_group = number(0);
    let unused_volumes = b"v\x02\0\0\0\0\0\0\0\0";
    // Nine flags come before the properties, and five after. Only "adjust latency" is on.
    let names = properties(&[("media.name", title), ("media.role", "game")]);
    let options = [&b"000000001"[..], &names, b"00000"].concat();
    [&sample_spec[..], &left_and_right, &device, &buffering, &sync_group, unused_volumes, &options].concat()
}

fn number(value: u32) -> Vec<u8> {
    [&b"L"[..], &value.to_be_bytes()].concat()
}

fn string(text: &str) -> Vec<u8> {
    [b"t", text.as_bytes(), b"\0"].concat()
}

fn blob(bytes: &[u8]) -> Vec<u8> {
    [b"x", &(bytes.len() as u32).to_be_bytes()[..], bytes].concat()
}

fn properties(pairs: &[(&str, &str)]) -> Vec<u8> {
    let mut list = b"P".to_vec();
    for (key, value) in pairs {
        let value = [value.as_bytes(), b"\0"].concat();
        list.extend([string(key), number(value.len() as u32), blob(&value)].concat());
    }
    [list, b"N".to_vec()].concat()
}

fn send(socket: &mut dyn ServerSocket, channel: u32, body: &[u8]) -> io::Result<()> {
    socket.write_all([body.len() as u32, channel, 0, 0, 0].map(u32::to_be_bytes).as_flattened())?;
    socket.write_all(body)
}

/// Sends a command, and waits for the reply. Only one is ever pending, so its sequence number is always 0.
fn call(socket: &mut dyn ServerSocket, command: u32, fields: &[u8]) -> io::Result<[u32; 3]> {
    send(socket, COMMAND_CHANNEL, &[&number(command), &number(0), fields].concat())?;
    wait_for(socket, REPLY)
}

/// Skips messages until one holds the `wanted` command, and returns its first three fields, read as numbers.
fn wait_for(socket: &mut dyn ServerSocket, wanted: u32) -> io::Result<[u32; 3]> {
    loop {
        let mut header = [[0; 4]; 5];
        socket.read_exact(header.as_flattened_mut())?;
        let mut body = Vec::new();
        Read::take(&mut *socket, u32::from_be_bytes(header[0]).into()).read_to_end(&mut body)?;
        let field = |index: usize| body.as_chunks::<5>().0.get(index).map(|[_tag, n @ ..]| u32::from_be_bytes(*n));
        let fields = [2, 3, 4].map(|index| field(index).unwrap_or(0));
        match field(0) {
            Some(ERROR) => return Err(refusal(fields[0])),
            Some(PLAYBACK_STREAM_KILLED) => return Err(io::Error::other("it closed the game's stream")),
            command if command == Some(wanted) => return Ok(fields),
            _ => {}
        }
    }
}

fn refusal(code: u32) -> io::Error {
    io::Error::other(match code {
        1 => "it denied access; check the cookie".to_owned(),
        5 => "it has no such output device".to_owned(),
        _ => format!("it refused, with PulseAudio error {code}"),
    })
}
