//! The sound back end for Linux: a client of PulseAudio's socket protocol, which PipeWire also serves.
//!
//! Playing takes three commands. Sending them here needs no C library, and builds faster than the `pulseaudio` crate.
//! A message is a 20-byte header and a body. A command's body is a list of big-endian fields, each with a one-byte tag.

use crate::runtime::audio::{DeviceFeed, MIX_RATE};
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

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

/// Plays until the game ends, or the server fails.
pub(super) fn play(feed: &DeviceFeed, title: &str) -> Result<(), String> {
    let path = socket_path().filter(|path| path.exists()).ok_or("no PulseAudio or PipeWire server is running")?;
    UnixStream::connect(&path).and_then(|socket| stream_to(&socket, feed, title)).map_err(|cause| {
        let cause = if cause.kind() == io::ErrorKind::UnexpectedEof { "it hung up".into() } else { cause.to_string() };
        format!("the sound server at {} cannot be used ({cause})", path.display())
    })
}

fn socket_path() -> Option<PathBuf> {
    let named = env::var("PULSE_SERVER").ok().and_then(|server| server.strip_prefix("unix:").map(PathBuf::from));
    let folder = env::var_os("PULSE_RUNTIME_PATH").or_else(|| env::var_os("XDG_RUNTIME_DIR"));
    named.or(folder.map(|folder| PathBuf::from(folder).join("pulse/native")))
}

/// The server demands a cookie of 256 bytes even when it trusts the user's id instead.
fn cookie() -> Vec<u8> {
    let in_home = [".config/pulse/cookie", ".pulse-cookie"].map(|name| Some(env::home_dir()?.join(name)));
    let mut paths = env::var_os("PULSE_COOKIE").map(PathBuf::from).into_iter().chain(in_home.into_iter().flatten());
    paths.find_map(|path| fs::read(path).ok()).unwrap_or_else(|| vec![0; 256])
}

fn stream_to(socket: &UnixStream, feed: &DeviceFeed, title: &str) -> io::Result<()> {
    socket.set_read_timeout(Some(TIMEOUT))?;
    socket.set_write_timeout(Some(TIMEOUT))?;
    call(socket, AUTH, &[number(PROTOCOL_VERSION), blob(&cookie())].concat())?;
    call(socket, SET_CLIENT_NAME, &properties(&[("application.name", title)]))?;
    let [channel, _stream_index, first_request] = call(socket, CREATE_PLAYBACK_STREAM, &stream_fields(title))?;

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
fn stream_fields(title: &str) -> Vec<u8> {
    let native_f32 = if cfg!(target_endian = "little") { 5 } else { 6 };
    let latency_bytes = MIX_RATE / 1000 * LATENCY_MILLISECONDS * FRAME_BYTES as u32;
    let sample_spec = [&[b'a', native_f32, 2][..], &MIX_RATE.to_be_bytes()].concat();
    let left_and_right = [b'm', 2, 1, 2];
    let default = number(u32::MAX);
    let default_device = [&default[..], b"N"].concat();
    // The buffer's maximum length, "do not start paused", target length, pre-buffering and smallest request.
    let buffering = [&default[..], b"0", &number(latency_bytes), &default, &number(latency_bytes / 4)].concat();
    let sync_group = number(0);
    let unused_volumes = b"v\x02\0\0\0\0\0\0\0\0";
    // Nine flags come before the properties, and five after. Only "adjust latency" is on.
    let names = properties(&[("media.name", title), ("media.role", "game")]);
    let options = [&b"000000001"[..], &names, b"00000"].concat();
    [&sample_spec[..], &left_and_right, &default_device, &buffering, &sync_group, unused_volumes, &options].concat()
}

fn number(value: u32) -> Vec<u8> {
    [&b"L"[..], &value.to_be_bytes()].concat()
}

fn blob(bytes: &[u8]) -> Vec<u8> {
    [b"x", &(bytes.len() as u32).to_be_bytes()[..], bytes].concat()
}

fn properties(pairs: &[(&str, &str)]) -> Vec<u8> {
    let mut list = b"P".to_vec();
    for (key, value) in pairs {
        let value = [value.as_bytes(), b"\0"].concat();
        list.extend([b"t", key.as_bytes(), b"\0", &number(value.len() as u32), &blob(&value)].concat());
    }
    [list, b"N".to_vec()].concat()
}

fn send(mut socket: &UnixStream, channel: u32, body: &[u8]) -> io::Result<()> {
    socket.write_all([body.len() as u32, channel, 0, 0, 0].map(u32::to_be_bytes).as_flattened())?;
    socket.write_all(body)
}

/// Sends a command, and waits for the reply. Only one is ever pending, so its sequence number is always 0.
fn call(socket: &UnixStream, command: u32, fields: &[u8]) -> io::Result<[u32; 3]> {
    send(socket, COMMAND_CHANNEL, &[&number(command), &number(0), fields].concat())?;
    wait_for(socket, REPLY)
}

/// Skips messages until one holds the `wanted` command, and returns its first three fields, read as numbers.
fn wait_for(mut socket: &UnixStream, wanted: u32) -> io::Result<[u32; 3]> {
    loop {
        let mut header = [[0; 4]; 5];
        socket.read_exact(header.as_flattened_mut())?;
        let mut body = Vec::new();
        socket.take(u32::from_be_bytes(header[0]).into()).read_to_end(&mut body)?;
        let field = |index: usize| body.as_chunks::<5>().0.get(index).map(|[_tag, n @ ..]| u32::from_be_bytes(*n));
        let fields = [2, 3, 4].map(|index| field(index).unwrap_or(0));
        match field(0) {
            Some(ERROR) => return Err(io::Error::other(format!("it refused, with PulseAudio error {}", fields[0]))),
            Some(PLAYBACK_STREAM_KILLED) => return Err(io::Error::other("it closed the game's stream")),
            command if command == Some(wanted) => return Ok(fields),
            _ => {}
        }
    }
}
