//! Games on several threads at once. Only on Windows do they share anything: the classes of their hidden windows.

use crate::support::empty_game;
use std::process::Command;
use std::sync::Barrier;
use std::{env, thread};

/// The test runs itself again, because only a process's first games can race.
#[test]
fn several_threads_can_make_the_first_games_at_once() {
    const VARIABLE: &str = "HUSK2D_TEST_FIRST_GAMES";
    const THREADS: usize = 8;
    if env::var_os(VARIABLE).is_some() {
        let start = Barrier::new(THREADS);
        let make_game = || {
            start.wait();
            empty_game();
        };
        return thread::scope(|scope| (0..THREADS).for_each(|_| _ = scope.spawn(make_game)));
    }
    for _ in 0..10 {
        let mut again = Command::new(env::current_exe().unwrap());
        again.args(["--exact", "threads::several_threads_can_make_the_first_games_at_once"]).env(VARIABLE, "1");
        let output = again.output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("1 passed"), "{report}");
    }
}
