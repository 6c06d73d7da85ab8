//! What frames cost in time and memory, and the budget for outlines.

use crate::render::{FrameReport, FrameTimes, Renderer};
use crate::{Ctx, DrawStats, OutlineCache, Result};
use std::ops::Add;
use std::time::Duration;
use web_time::Instant;

#[derive(Default)]
pub(crate) struct FrameStats {
    pub last_frame: FrameReport,
    is_profiling: bool,
    /// `Some` while the overlay is on. As a pointer, it leaves the font out of a game that never turns it on.
    pub(super) overlay: Option<fn(&mut Renderer, FrameTimes, DrawStats) -> Result>,
}

/// # Costs
impl Ctx {
    /// What the last frame cost, over all cameras.
    pub fn stats(&self) -> DrawStats {
        self.stats.last_frame.camera_stats.values().copied().fold(DrawStats::default(), Add::add)
    }

    /// The bytes in all the engine's GL textures: images, atlas pages, glyphs, distance fields and targets.
    #[doc(alias = "getCachedTextureInfo")]
    pub fn texture_memory(&self) -> usize {
        self.gpu.texture_bytes()
    }

    /// Shows the frame time, the [`stats`](Self::stats), the [texture memory](Self::texture_memory) and
    /// [why batches broke](crate::BatchBreak) at the window's lower left, over everything, in every scene.
    #[doc(alias = "setDisplayStats", alias = "showStats")]
    pub fn set_stats_overlay(&mut self, on: bool) {
        self.stats.overlay = on.then_some(Renderer::draw_stats_panel);
    }

    /// Whether the [stats overlay](Self::set_stats_overlay) is on.
    #[doc(alias = "isDisplayStats")]
    pub fn has_stats_overlay(&self) -> bool {
        self.stats.overlay.is_some()
    }

    /// Times each camera, for [`DrawStats::time`]. It waits for the driver after each one, which slows a GPU down.
    pub fn set_profiling(&mut self, on: bool) {
        self.stats.is_profiling = on;
    }

    /// Whether cameras are being timed.
    pub fn is_profiling(&self) -> bool {
        self.stats.is_profiling
    }
}

/// # Outlines
impl Ctx {
    /// The state of the cache of distance fields that outlined sprites use.
    pub fn outline_cache(&self) -> OutlineCache {
        self.gpu.outline_cache()
    }

    /// Sets the most texture memory that distance fields may take. The default is 64 MiB.
    ///
    /// The least recently used fields make way for new ones. If a sprite's field still does not fit, the sprite is
    /// outlined as a group is, at the same cost, and the engine logs one warning.
    pub fn set_outline_budget(&mut self, bytes: usize) {
        self.gpu.set_outline_budget(bytes);
    }
}

const AVERAGING_PERIOD: Duration = Duration::from_millis(500);

/// Measures frame times for the stats overlay. It averages them, so that they change slowly enough to be read.
#[derive(Default)]
pub(super) struct FrameTimer {
    last_period: Option<FrameTimes>,
    /// The sums for the current period.
    pub totals: FrameTimes,
    frames: u32,
    last_end: Option<Instant>,
}

impl FrameTimer {
    /// Records a frame that was drawn from `start` to `end`. Returns the means of the last whole period, or of the
    /// frames so far during the first period.
    pub fn end_frame(&mut self, start: Instant, end: Instant) -> FrameTimes {
        let totals = &mut self.totals;
        let frame = self.last_end.replace(end).map_or(end - start + totals.update, |last_end| end - last_end);
        totals.frame += frame;
        totals.slowest_frame = totals.slowest_frame.max(frame);
        totals.draw += end - start;
        self.frames += 1;

        let [frame, update, draw] = [totals.frame, totals.update, totals.draw].map(|total| total / self.frames);
        let means = FrameTimes { frame, update, draw, ..*totals };
        if totals.frame >= AVERAGING_PERIOD {
            *self = Self { last_period: Some(means), last_end: Some(end), ..Self::default() };
        }
        self.last_period.unwrap_or(means)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_returns_the_means_of_the_last_whole_period() {
        let (mut timer, mut now, ms) = (FrameTimer::default(), Instant::now(), Duration::from_millis);
        let mut frame = |length, update, draw| {
            now += ms(length);
            timer.totals.update += ms(update);
            timer.end_frame(now - ms(draw), now)
        };
        assert_eq!(
            frame(100, 60, 40),
            FrameTimes { frame: ms(100), slowest_frame: ms(100), update: ms(60), draw: ms(40) }
        );
        let first = FrameTimes { frame: ms(250), slowest_frame: ms(400), update: ms(40), draw: ms(25) };
        assert_eq!(frame(400, 20, 10), first);
        assert_eq!(frame(300, 1, 2), first);
        assert_eq!(frame(200, 3, 4), FrameTimes { frame: ms(250), slowest_frame: ms(300), update: ms(2), draw: ms(3) });
    }
}
