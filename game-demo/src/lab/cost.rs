//! A mode's draw calls and frame time, smoothed so that the figures can be read.

use husk2d::DrawStats;
use std::time::Duration;

/// A browser neither waits for the driver nor has a fine clock, so its times would mislead.
pub const HAS_TIMES: bool = !crate::system::IN_BROWSER;
const SECONDS_BETWEEN_READINGS: f32 = 0.5;

#[derive(Default)]
pub struct Cost {
    draw_calls: usize,
    /// The median frame time over the last complete interval.
    time: Option<Duration>,
    recent: Vec<Duration>,
    age: f32,
}

impl Cost {
    pub fn record(&mut self, dt: f32, stats: DrawStats) {
        self.draw_calls = stats.draw_calls;
        if stats.draw_calls == 0 || !HAS_TIMES {
            *self = Self { draw_calls: stats.draw_calls, ..Self::default() };
            return;
        }
        self.recent.push(stats.time);
        self.age += dt;
        if self.age >= SECONDS_BETWEEN_READINGS {
            self.recent.sort();
            (self.time, self.age) = (Some(self.recent[self.recent.len() / 2]), 0.0);
            self.recent.clear();
        }
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} draw call{}", self.draw_calls, if self.draw_calls == 1 { "" } else { "s" })?;
        self.time.map_or(Ok(()), |time| write!(f, " · {:.2} ms", time.as_secs_f64() * 1000.0))
    }
}
