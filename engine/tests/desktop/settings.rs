//! What the game asks of its window, as the X server sees it. These tests also run under Wine.

use crate::game::{HOT_SPOT, NEW_TITLE, TITLE, picture};
use crate::support::{Game, wait_for};
use crate::xvfb::Desktop;

/// The game's picture, as X11 keeps icons and cursors.
fn argb(blue: u8) -> Vec<u32> {
    picture(blue).bytes().as_chunks().0.iter().map(|&[r, g, b, a]| u32::from_be_bytes([a, r, g, b])).collect()
}

pub fn the_title_and_the_icon_are_the_games() {
    let desktop = Desktop::managed();
    let (_game, window) = desktop.open("");
    let title = || String::from_utf8(desktop.property(&window, "_NET_WM_NAME")).unwrap();
    let has_icon = |blue| {
        let icon: Vec<u8> = [vec![32, 32], argb(blue)].concat().into_iter().flat_map(u32::to_ne_bytes).collect();
        desktop.property(&window, "_NET_WM_ICON").starts_with(&icon)
    };
    assert_eq!(title(), TITLE);
    wait_for("it has the first icon", || has_icon(1));
    desktop.run("xdotool key t i");
    wait_for("it has the new title and icon", || title() == NEW_TITLE && has_icon(2));
}

pub fn the_game_sets_its_size_even_if_the_player_may_not() {
    for options in ["", "fixed"] {
        let desktop = Desktop::managed();
        let (game, window) = desktop.open(options);
        desktop.run("xdotool key g");
        game.expect("size [300, 200]");
        wait_for("it has grown", || desktop.run(&format!("xdotool getwindowgeometry {window}")).contains("300x200"));
    }
}

pub fn the_first_scene_can_set_the_size() {
    let desktop = Desktop::managed();
    let (_game, window) = desktop.open("grows");
    wait_for("it has grown", || desktop.run(&format!("xdotool getwindowgeometry {window}")).contains("300x200"));
}

pub fn a_new_size_waits_until_full_screen_ends() {
    let desktop = Desktop::managed();
    let (game, window) = desktop.open("");
    let geometry = || desktop.run(&format!("xdotool getwindowgeometry {window}"));
    desktop.run("xdotool key F11");
    game.expect("size [640, 480]");
    desktop.run("xdotool key g");
    game.expect("KeyUp(G)");
    assert!(geometry().contains("640x480"));
    desktop.run("xdotool key F11");
    game.expect("size [300, 200]");
    wait_for("it has the new size", || geometry().contains("300x200"));
}

pub fn the_cursor_has_the_games_picture_and_can_hide() {
    let desktop = Desktop::managed();
    let (game, window) = desktop.open("");
    let is_hidden = || desktop.cursor().is_some_and(|it| it.cursor_image.iter().all(|pixel| pixel >> 24 == 0));
    let is_picture = || desktop.cursor().is_some_and(|it| it.cursor_image == argb(3) && [it.xhot, it.yhot] == HOT_SPOT);
    desktop.run(&format!("xdotool mousemove --window {window} 50 50"));
    game.expect("PointerMoved(Vec2(50.");
    desktop.run("xdotool key k");
    wait_for("the cursor is the picture", is_picture);
    desktop.run("xdotool key h");
    wait_for("the cursor is hidden", is_hidden);
    desktop.run("xdotool key h");
    wait_for("the picture is back", is_picture);
    desktop.run("xdotool key x");
    // An arrow's hot spot is in its corner, and a cross's is near its middle.
    let is_middle = |at: u16, side: u16| (side / 3..side * 2 / 3).contains(&at);
    wait_for("the cursor is a cross", || {
        desktop.cursor().is_some_and(|it| is_middle(it.xhot, it.width) && is_middle(it.yhot, it.height))
    });
}

pub fn a_confined_cursor_stays_in_the_window() {
    let desktop = Desktop::managed();
    let (game, window) = desktop.open("");
    let can_leave = || desktop.run("xdotool mousemove 0 0 getmouselocation").starts_with("x:0 y:0");
    assert!(can_leave());
    desktop.run(&format!("xdotool mousemove --window {window} 50 50 key j"));
    wait_for("the cursor is confined", || !can_leave());

    // A hidden cursor still moves.
    desktop.run("xdotool key h");
    game.expect("KeyUp(H)");
    desktop.run(&format!("xdotool mousemove --window {window} 20 30"));
    game.expect("PointerMoved(Vec2(20.");

    desktop.run("xdotool key g");
    game.expect("size [300, 200]");
    let far_corner = || desktop.run(&format!("xdotool mousemove --window {window} 290 190 getmouselocation"));
    let near_corner = || desktop.run(&format!("xdotool mousemove --window {window} 0 0 getmouselocation"));
    let x_of = |location: String| location.split([':', ' ']).nth(1).unwrap().parse::<i32>().unwrap();
    wait_for("it reaches all of the larger window", || x_of(far_corner()) - x_of(near_corner()) == 290 && !can_leave());

    let _other = Game::start("", |it| it.env("DISPLAY", &desktop.display));
    wait_for("the cursor is free while another window has the keyboard", can_leave);
    desktop.run(&format!("xdotool windowactivate {window}"));
    wait_for("the cursor is confined again", || !can_leave());
    desktop.run("xdotool key j");
    wait_for("the cursor is free", can_leave);
}

pub fn without_vsync_frames_do_not_wait() {
    let desktop = Desktop::managed();
    let (game, _) = desktop.open("");
    desktop.run("xdotool sleep 0.5 key u");
    let lines = game.lines_until("KeyDown(U)");
    assert!(!lines.iter().any(|line| line == "unpaced"), "{lines:#?}");
    game.expect("unpaced");
}

pub fn a_game_that_asks_can_refuse_to_close() {
    let desktop = Desktop::managed();
    let (game, window) = desktop.open("asks");
    desktop.run(&format!("wmctrl -i -c {window}"));
    game.expect("CloseRequested");

    // The window comes back, so that the player sees the game's question.
    desktop.run(&format!("xdotool windowminimize {window}"));
    game.expect("Hidden(true)");
    desktop.run(&format!("wmctrl -i -c {window}"));
    game.expect("CloseRequested");
    game.expect("Hidden(false)");

    desktop.run(&format!("xdotool windowfocus --sync {window} key Escape"));
    game.end().unwrap();
}
