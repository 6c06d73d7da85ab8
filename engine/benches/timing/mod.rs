//! Timing and reporting functions that the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::time::Duration;

pub fn median_ms(mut times: Vec<Duration>) -> f64 {
    let middle = times.len() / 2;
    times.select_nth_unstable(middle).1.as_secs_f64() * 1000.0
}

/// A suffix for a line of the report, which says whether `ratio` meets its goal.
pub fn goal_note(ratio: f64, goal: Option<f64>) -> String {
    goal.map_or(String::new(), |goal| format!(" ({} {goal})", if ratio <= goal { "within" } else { "OVER" }))
}
