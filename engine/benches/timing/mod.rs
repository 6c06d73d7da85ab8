//! What the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses a part")]

use std::time::Duration;

pub fn median_ms(mut times: Vec<Duration>) -> f64 {
    let middle = times.len() / 2;
    times.select_nth_unstable(middle).1.as_secs_f64() * 1000.0
}

/// To follow a ratio in a line of the report.
pub fn verdict(ratio: f64, goal: Option<f64>) -> String {
    goal.map_or(String::new(), |goal| format!(" ({} {goal})", if ratio <= goal { "within" } else { "OVER" }))
}
