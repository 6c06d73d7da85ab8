//! An X server of the test's own, and what can be seen on it.

use crate::game::TITLE;
use crate::support::{Game, Process, output_of, wait_for};
use crate::wine::WineSession;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use tempfile::TempDir;
use x11rb::protocol::xfixes::{ConnectionExt as _, GetCursorImageReply};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _};
use x11rb::rust_connection::RustConnection;

/// The fields drop in this order.
pub struct Desktop {
    _wine: Option<WineSession>,
    window_manager: Option<Process>,
    _server: Process,
    pub display: String,
    folder: TempDir,
}

impl Desktop {
    /// With no window manager, a window is at the top left, and can have any size.
    pub fn bare() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nocursor", "-screen", "0", "640x480x24", "-fbdir"]);
        let mut server = Process::start(xvfb.arg(folder.path()).stdout(Stdio::piped()));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            _wine: WineSession::start(),
            window_manager: None,
            _server: server,
            display: format!(":{number}"),
            folder,
        }
    }

    pub fn managed() -> Self {
        let mut desktop = Self::bare();
        // Openbox announces itself before it handles windows. Once it does, it runs this command in the home folder.
        let mut openbox = desktop.command("openbox --sm-disable --startup");
        desktop.window_manager =
            Some(Process::start(openbox.arg("touch ready").stdout(Stdio::null()).stderr(Stdio::null())));
        wait_for("Openbox starts", || desktop.folder.path().join("ready").exists());
        desktop
    }

    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.display).env("HOME", self.folder.path());
        command.env("XDG_CONFIG_HOME", self.folder.path()).env("XDG_CACHE_HOME", self.folder.path());
        command
    }

    pub fn run(&self, line: &str) -> String {
        output_of(&mut self.command(line)).unwrap_or_else(|| panic!("`{line}` failed"))
    }

    /// Returns the game, with the keyboard, and its window's id.
    pub fn open(&self, options: &str) -> (Game, String) {
        let game = Game::start(options, |it| it.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1"));
        (game, self.focus_window_other_than(""))
    }

    /// Waits for a window with the game's title, gives it the keyboard, and returns its id.
    pub fn focus_window_other_than(&self, old: &str) -> String {
        let mut window = None;
        wait_for("the window opens", || {
            let found = output_of(&mut self.command(&format!("xdotool search --onlyvisible --name {TITLE}")));
            window = found.filter(|ids| ids.lines().all(|id| id != old));
            window.is_some()
        });
        let window = window.unwrap();
        self.run(&format!("xdotool windowfocus --sync {window}"));
        window
    }

    fn connect(&self) -> RustConnection {
        RustConnection::connect(Some(&self.display)).unwrap().0
    }

    pub fn property(&self, window: &str, name: &str) -> Vec<u8> {
        let server = self.connect();
        let name = server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let request = server.get_property(false, window.parse().unwrap(), name, AtomEnum::ANY, 0, 1 << 20);
        request.unwrap().reply().unwrap().value
    }

    /// `None` while the server has no cursor to show.
    pub fn cursor(&self) -> Option<GetCursorImageReply> {
        let server = self.connect();
        server.xfixes_query_version(4, 0).unwrap().reply().unwrap();
        server.xfixes_get_cursor_image().unwrap().reply().ok()
    }

    /// Xvfb keeps its screen as an XWD file: big-endian header words, a palette, then BGRX rows.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let at = (word(0) + word(19) * 12 + y * word(12) + x * 4) as usize;
        [file[at + 2], file[at + 1], file[at]]
    }
}
