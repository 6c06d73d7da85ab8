//! Starts programs, and waits for what they do.

use crate::{game, wine};
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

/// This only turns a hang into a failure.
const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|cause| panic!("{:?} must be installed: {cause}", command.get_program())))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Runs a command to its end. Returns its output, or `None` if it failed.
pub fn output_of(command: &mut Command) -> Option<String> {
    let output = command.output().unwrap_or_else(|cause| panic!("{command:?} must be installed: {cause}"));
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < TIMEOUT, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// The running game, and the lines of its standard output and standard error.
pub struct Game {
    process: Process,
    lines: Receiver<String>,
}

impl Game {
    /// `connect` names the display. Returns once the game has drawn.
    pub fn start(options: &str, connect: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = wine::game_command().unwrap_or(Command::new(env::current_exe().unwrap()));
        command.env(game::OPTIONS, options).stdout(writer.try_clone().unwrap()).stderr(writer);
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET")
            .env("PULSE_SERVER", "");
        let process = Process::start(connect(&mut command));
        // It holds the pipe open.
        drop(command);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
        let game = Self { process, lines };
        game.expect("drawn");
        game
    }

    /// Returns the next lines, up to and including the first that begins with `start`.
    pub fn lines_until(&self, start: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(start)) {
            let line = self.lines.recv_timeout(TIMEOUT);
            lines.push(line.unwrap_or_else(|cause| panic!("no `{start}` came ({cause}), only {lines:#?}")));
        }
        lines
    }

    /// Waits for a line that begins with `start`, and returns the rest of that line.
    pub fn expect(&self, start: &str) -> String {
        self.lines_until(start).pop().unwrap().split_off(start.len())
    }

    /// Hides the window, resizes it to 320×240 meanwhile, and shows it again.
    pub fn assert_idles(&self, hide: impl FnOnce(), resize: impl FnOnce(), show: impl FnOnce()) {
        hide();
        self.expect("Hidden(true)");
        resize();
        let counts_while_hidden = self.expect("Resized");
        self.expect("size [320, 240]");
        show();
        let counts_on_return = self.expect("Hidden(false)");
        // The time is left out, since the frame that brings an event has already moved it.
        let [before, after] = [&counts_while_hidden, &counts_on_return].map(|it| it.rsplit_once(',').unwrap().0);
        assert_eq!(before, after);
    }

    /// Waits for the game to end, having called `on_exit` and `on_quit` once. Returns what it printed, if it failed.
    pub fn end(mut self) -> Result<(), String> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(TIMEOUT) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the game did not end: {lines:#?}"),
            }
        }
        let calls: Vec<_> = lines.iter().filter(|line| line.starts_with("on_")).collect();
        assert_eq!(calls, ["on_exit", "on_quit"], "{lines:#?}");
        match self.process.0.wait().unwrap().code() {
            Some(0) => Ok(()),
            Some(1) => Err(lines.join("\n")),
            _ => panic!("the game crashed: {lines:#?}"),
        }
    }
}
