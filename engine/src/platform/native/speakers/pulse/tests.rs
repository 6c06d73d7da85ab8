//! Runs the client against a mock server, on a socket that each test makes for itself.

use super::*;
use crate::PlayOptions;
use crate::runtime::audio::Audio;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

const STREAM_CHANNEL: u32 = 7;
const COOKIE: [u8; 256] = [9; 256];

struct MockServer(Box<dyn ServerSocket>);

impl MockServer {
    /// Returns the channel and the body of the next message.
    fn receive(&mut self) -> (u32, Vec<u8>) {
        let mut header = [[0; 4]; 5];
        self.0.read_exact(header.as_flattened_mut()).unwrap();
        let mut body = vec![0; u32::from_be_bytes(header[0]) as usize];
        self.0.read_exact(&mut body).unwrap();
        (u32::from_be_bytes(header[1]), body)
    }

    /// Returns the fields of the next message, which must be `command`.
    fn expect(&mut self, command: u8) -> Vec<u8> {
        let (channel, body) = self.receive();
        assert_eq!((channel, &body[..10]), (u32::MAX, &[b'L', 0, 0, 0, command, b'L', 0, 0, 0, 0][..]));
        body[10..].to_vec()
    }

    fn say(&mut self, numbers: &[u32]) {
        let body: Vec<u8> = numbers.iter().copied().flat_map(number).collect();
        send(&mut *self.0, COMMAND_CHANNEL, &body).unwrap();
    }

    /// Takes the client through the three commands, and asks for `bytes` of samples.
    fn accept_stream(&mut self, bytes: u32) {
        assert_eq!(self.expect(8), [&b"L\0\0\0\x0fx\0\0\x01\0"[..], &COOKIE].concat());
        self.say(&[REPLY, 0, 35]);
        assert_eq!(self.expect(9), b"Ptapplication.name\0L\0\0\0\x04x\0\0\0\x04Fox\0N");
        self.say(&[REPLY, 0, 1]);
        // Two channels at 48 kHz, left and right, and the sink by its name.
        assert!(self.expect(3)[2..].starts_with(b"\x02\0\0\xbb\x80m\x02\x01\x02L\xff\xff\xff\xfftdesk\0"));
        self.say(&[REPLY, 0, STREAM_CHANNEL, 0, bytes]);
    }

    fn receive_frames(&mut self, count: usize) -> Vec<[f32; 2]> {
        let mut bytes = Vec::new();
        while bytes.len() < count * FRAME_BYTES {
            let (channel, body) = self.receive();
            assert_eq!(channel, STREAM_CHANNEL);
            bytes.extend(body);
        }
        bytes.chunks(FRAME_BYTES).map(bytemuck::pod_read_unaligned).collect()
    }
}

/// Starts a game that plays a steady level of 0.5 on the left, and a client that tries `servers`.
fn start_client(servers: Vec<PulseAddress>) -> (Audio, JoinHandle<Result<(), String>>) {
    let (sender, feeds) = mpsc::channel();
    let mut audio = Audio::with_device(move |feed| sender.send(feed).unwrap());
    let wav = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\0\0\0\x01\0\x08\0data\x01\0\0\0\xc0";
    audio.play_for_test(wav, &PlayOptions::new().with_looping(true).with_pan(-1.0));
    let feed = feeds.recv().unwrap();
    let settings = PulseSettings { servers, cookie: COOKIE, sink: Some("desk".into()) };
    (audio, thread::spawn(move || play_with(&settings, &feed, "Fox")))
}

/// The client's first address leads nowhere, and its second to the returned server.
fn connected() -> (Audio, JoinHandle<Result<(), String>>, MockServer) {
    let folder = tempfile::tempdir().unwrap();
    let listener = UnixListener::bind(folder.path().join("mock")).unwrap();
    let (audio, client) =
        start_client(["absent", "mock"].map(|name| PulseAddress::Unix(folder.path().join(name))).into());
    (audio, client, MockServer(Box::new(listener.accept().unwrap().0)))
}

#[test]
fn the_client_sends_as_much_of_the_mix_as_is_requested_until_the_game_ends() {
    let (audio, client, mut server) = connected();
    server.accept_stream(1500 * 8 + 4);
    assert_eq!(server.receive_frames(1500), [[0.5, 0.0]; 1500]);
    let underflow = 63;
    server.say(&[underflow, u32::MAX, STREAM_CHANNEL]);
    server.say(&[REQUEST, u32::MAX, STREAM_CHANNEL, 10 * 8 + 4]);
    assert_eq!(server.receive_frames(11), [[0.5, 0.0]; 11]);
    drop(audio);
    // The client may have seen the end already, and closed its socket.
    let _ = send(&mut *server.0, COMMAND_CHANNEL, &number(REQUEST));
    assert_eq!(client.join().unwrap(), Ok(()));
}

#[test]
fn the_client_plays_over_tcp() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let (_audio, client) = start_client(vec![PulseAddress::Tcp { host: "127.0.0.1".into(), port }]);
    let mut server = MockServer(Box::new(listener.accept().unwrap().0));
    server.accept_stream(80);
    assert_eq!(server.receive_frames(10), [[0.5, 0.0]; 10]);
    server.say(&[PLAYBACK_STREAM_KILLED, u32::MAX, STREAM_CHANNEL]);
    assert!(client.join().unwrap().unwrap_err().contains("closed the game's stream"));
}

#[test]
fn a_failure_names_the_server_and_the_cause() {
    for (answer, cause) in [(Some([ERROR, 0, 1]), "check the cookie"), (None, "hung up")] {
        let (_audio, client, mut server) = connected();
        server.expect(8);
        answer.into_iter().for_each(|answer| server.say(&answer));
        drop(server);
        let error = client.join().unwrap().unwrap_err();
        assert!(error.contains("/mock") && error.contains(cause), "{error}");
    }
    let folder = tempfile::tempdir().unwrap();
    let (_audio, client) = start_client(vec![PulseAddress::Unix(folder.path().join("absent"))]);
    let error = client.join().unwrap().unwrap_err();
    assert!(error.contains("no PulseAudio or PipeWire server") && error.contains("/absent"), "{error}");
}
