//! The game's view of what drawing costs, and the budget for outlines.

use crate::render::FrameReport;
use crate::{Ctx, DrawStats, OutlineCache};
use std::ops::Add;

#[derive(Default)]
pub(crate) struct FrameStats {
    pub last_frame: FrameReport,
    is_profiling: bool,
    has_overlay: bool,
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
        self.stats.has_overlay = on;
    }

    /// Whether the [stats overlay](Self::set_stats_overlay) is on.
    #[doc(alias = "isDisplayStats")]
    pub fn has_stats_overlay(&self) -> bool {
        self.stats.has_overlay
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
    /// outlined as a group is, at the same cost.
    pub fn set_outline_budget(&mut self, bytes: usize) {
        self.gpu.set_outline_budget(bytes);
    }
}
