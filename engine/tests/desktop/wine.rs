//! The game's Windows build, under Wine. `.ci/windows` makes the prefix, and names the program.

use crate::game::{OPTIONS, TITLE};
use crate::support::{Process, output_of, wait_for};
use crate::xvfb::Desktop;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

pub fn game_program() -> Option<OsString> {
    env::var_os("HUSK2D_TEST_WINDOWS_GAME")
}

pub fn game_command() -> Option<Command> {
    let mut wine = Command::new("wine");
    wine.arg(game_program()?);
    Some(wine)
}

/// Wine's processes stay with the display that they first saw, so they must end with it.
pub struct WineSession;

impl WineSession {
    pub fn start() -> Option<Self> {
        game_program()?;
        assert!(
            env::var_os("WINEPREFIX").is_some(),
            "the tests end every process of the prefix, so they need their own"
        );
        Some(Self)
    }
}

impl Drop for WineSession {
    fn drop(&mut self) {
        for flag in ["--kill", "--wait"] {
            output_of(Command::new("wineserver").arg(flag));
        }
    }
}

pub fn a_minimised_window_idles() {
    let desktop = Desktop::managed();
    let (game, window) = desktop.open("");
    desktop.run(&format!("xdotool windowminimize {window}"));
    game.expect("Hidden(true)");
    desktop.run(&format!("xdotool windowactivate {window}"));
    let lines = game.lines_until("Hidden(false)");
    assert!(!lines.iter().any(|line| line.starts_with("size")), "{lines:#?}");
}

pub fn every_way_out_calls_on_exit_once() {
    let desktop = Desktop::managed();
    let end_by = |line: &str| {
        let (game, window) = desktop.open("");
        desktop.run(&line.replace("WINDOW", &window));
        game.end()
    };
    end_by("xdotool key Escape").unwrap();
    end_by("wmctrl -i -c WINDOW").unwrap();
    // Standard error is a pipe, so no message box holds the game up.
    assert!(end_by("xdotool key F1").unwrap_err().contains("the callback failed"));
}

pub fn a_failure_that_nobody_would_see_opens_a_message_box() {
    for (key, status) in [("F1", 1), ("F3", 101)] {
        let desktop = Desktop::managed();
        // `start` opens a program as Explorer does, with no standard error.
        let mut start = Command::new("wine");
        start.args(["start", "/wait", "/unix"]).arg(game_program().unwrap());
        let mut game = Process::start(start.env("DISPLAY", &desktop.display).env(OPTIONS, ""));
        let window = desktop.focus_window_other_than("");
        desktop.run(&format!("xdotool key {key}"));
        desktop.focus_window_other_than(&window);
        assert_eq!(game.0.try_wait().unwrap(), None);
        desktop.run("xdotool key Return");
        wait_for("the game ends", || game.0.try_wait().unwrap().is_some());
        assert_eq!(game.0.wait().unwrap().code(), Some(status));
    }
}

pub fn saves_are_in_the_players_roaming_folder() {
    let user = output_of(Command::new("id").arg("-un")).unwrap();
    let prefix = PathBuf::from(env::var_os("WINEPREFIX").unwrap());
    let save = prefix.join(format!("drive_c/users/{user}/AppData/Roaming/{TITLE}/score.json"));
    let _ = fs::remove_file(&save);
    let desktop = Desktop::managed();
    let (game, _) = desktop.open("");
    // A new title must not move the saves.
    desktop.run("xdotool key t w");
    game.expect("KeyUp(W)");
    assert!(fs::read_to_string(save).unwrap().contains('7'));
}
