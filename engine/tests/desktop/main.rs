//! A real window, under a window manager and under a Wayland compositor. `.ci/run` lists the programs that it needs.
//!
//! A window opens only on a process's main thread, which the usual test harness keeps for itself. So this program has
//! no harness: it runs the tests, and each test starts it again as the game.

mod game;
mod support;
mod wayland;
mod x11;

use std::env;

macro_rules! named {
    ($($test:path),+ $(,)?) => { [$((stringify!($test), $test as fn())),+] };
}

fn main() -> husk2d::Result {
    if let Ok(options) = env::var(game::OPTIONS) {
        return game::play(&options);
    }
    let tests = named![
        x11::a_window_that_is_out_of_sight_gets_events_and_draws_nothing,
        x11::shortcuts_type_nothing_but_alt_gr_does,
        x11::the_game_follows_the_window_managers_full_screen,
        x11::a_game_that_starts_in_full_screen_can_leave_it,
        x11::a_window_past_the_drivers_limit_is_survived,
        x11::a_screen_past_the_drivers_limit_is_drawn_smaller_and_stretched,
        x11::every_way_out_calls_on_exit_once,
        wayland::a_window_on_another_workspace_gets_events_and_draws_nothing,
        wayland::the_game_follows_the_compositors_full_screen,
        wayland::losing_the_compositor_calls_on_exit,
    ];
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for (name, test) in tests.into_iter().filter(|(name, _)| name.contains(&filter)) {
        println!("test {name}");
        test();
    }
    Ok(())
}
