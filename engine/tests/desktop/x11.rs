//! The game on an X server, under Openbox or with no window manager.

use crate::support::{Game, wait_for};
use crate::xvfb::Desktop;

pub fn a_window_that_is_out_of_sight_gets_events_and_draws_nothing() {
    let desktop = Desktop::managed();
    for way in ["minimised", "on another desktop", "covered"] {
        let (game, window) = desktop.open("");
        let mut cover = None;
        game.assert_idles(
            || match way {
                "minimised" => _ = desktop.run(&format!("xdotool windowminimize {window}")),
                "on another desktop" => _ = desktop.run("xdotool set_desktop 1"),
                _ => cover = Some(Game::start("fullscreen", |it| it.env("DISPLAY", &desktop.display))),
            },
            || _ = desktop.run(&format!("xdotool windowsize {window} 320 240")),
            || _ = desktop.run(&format!("xdotool windowactivate {window}")),
        );
        desktop.run(&format!("xdotool windowminimize {window}"));
        game.expect("Hidden(true)");
        desktop.run(&format!("wmctrl -i -c {window}"));
        game.end().unwrap();
    }
}

pub fn shortcuts_type_nothing_but_alt_gr_does() {
    let desktop = Desktop::bare();
    desktop.run("setxkbmap de");
    let (game, _) = desktop.open("");
    desktop.run("xdotool key a ctrl+v alt+f super+s ctrl+alt+t ctrl+shift+p shift+b ISO_Level3_Shift+q c F5");
    let lines = game.lines_until("KeyDown(F5)");
    let typed: String = lines.iter().filter_map(|line| line.strip_prefix("Text(\"")?.split('"').next()).collect();
    assert_eq!(typed, "aB@c");
    assert!(lines.iter().any(|line| line.starts_with("KeyDown(V)")));
}

pub fn the_game_follows_the_window_managers_full_screen() {
    let desktop = Desktop::managed();
    let (game, window) = desktop.open("");
    let geometry = || desktop.run(&format!("xdotool getwindowgeometry {window}"));
    let at_first = geometry();

    desktop.run(&format!("wmctrl -i -r {window} -b add,fullscreen"));
    game.expect("fullscreen true");
    desktop.run("xdotool key F11");
    wait_for("the window is back in its place", || geometry() == at_first);

    desktop.run("xdotool key F11");
    wait_for("the window fills the display", || geometry().contains("640x480"));
    game.expect("fullscreen true");
    desktop.run(&format!("wmctrl -i -r {window} -b remove,fullscreen"));
    game.expect("fullscreen false");
    desktop.run("xdotool key F11");
    wait_for("the window fills the display again", || geometry().contains("640x480"));
}

pub fn a_game_that_starts_in_full_screen_can_leave_it() {
    let desktop = Desktop::managed();
    let (game, window) = desktop.open("fullscreen");
    let geometry = || desktop.run(&format!("xdotool getwindowgeometry {window}"));
    wait_for("the window fills the display", || geometry().contains("640x480"));
    desktop.run("xdotool key F11");
    game.expect("size [200, 100]");
}

pub fn a_window_past_the_drivers_limit_is_survived() {
    let desktop = Desktop::bare();
    let (game, window) = desktop.open("");
    for [width, height] in [[17_000, 20], [20, 32_767], [300, 100]] {
        desktop.run(&format!("xdotool windowsize {window} {width} {height}"));
        game.expect(&format!("size [{width}, {height}]"));
    }
    wait_for("it draws again", || desktop.pixel(299, 99) == [0, 0, 255]);
    desktop.run("xdotool key Escape");
    game.end().unwrap();
}

/// The design is 100 times as tall as it is wide, so to fill 400 px across, the screen would be 40,000 px tall.
pub fn a_screen_past_the_drivers_limit_is_drawn_smaller_and_stretched() {
    let desktop = Desktop::bare();
    let (game, window) = desktop.open("tall");
    desktop.run(&format!("xdotool windowsize {window} 400 100"));
    let (red, blue) = ([255, 0, 0], [0, 0, 255]);
    let points = [(0, 0), (199, 99), (200, 0), (399, 99)];
    wait_for("each half has its colour", || points.map(|(x, y)| desktop.pixel(x, y)) == [red, red, blue, blue]);
    desktop.run("xdotool mousemove 100 50");
    let y: f32 = game.expect("PointerMoved(Vec2(0.5, ").split(')').next().unwrap().parse().unwrap();
    // The screen is centred to within a magnified pixel, which is 0.02 units.
    assert!((y - 100.0).abs() <= 0.02, "{y}");
}

pub fn every_way_out_calls_on_exit_once() {
    let desktop = Desktop::managed();
    let end_by = |options: &str, line: &str| {
        let (game, window) = desktop.open(options);
        desktop.run(&line.replace("WINDOW", &window));
        game.end()
    };
    end_by("", "xdotool key Escape").unwrap();
    end_by("", "wmctrl -i -c WINDOW").unwrap();
    assert!(end_by("", "xdotool key F1").unwrap_err().contains("the callback failed"));
    assert!(end_by("", "xdotool key F2").unwrap_err().contains("the scene failed"));
    assert!(end_by("bad-exit", "wmctrl -i -c WINDOW").unwrap_err().contains("the exit failed"));
    let both = end_by("bad-exit", "xdotool key F1").unwrap_err();
    assert!(both.contains("the exit failed") && both.lines().last().unwrap().contains("the callback failed"), "{both}");
    // This destroys the window without asking. If that happens in the middle of a frame, the driver reports an error.
    for _ in 0..5 {
        let _ = end_by("", "xdotool windowclose WINDOW");
    }
}
