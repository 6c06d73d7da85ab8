//! What drawing cost.

use super::Ctx;
use crate::tree::NodeId;
use std::ops::Add;
use std::time::Duration;

/// What a frame or one camera cost. Two add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawStats {
    /// GL draw calls, without clears and overlays.
    pub draw_calls: usize,
    /// Quads drawn, one for each post pass and each pass of an outlined group among them.
    pub quads: usize,
    /// The time until the driver had finished. It is zero unless [profiling](crate::Ctx::set_profiling) is on.
    pub time: Duration,
    pub(crate) breaks: [usize; BatchBreak::ALL.len()],
}

/// Why a node could not share the draw call of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BatchBreak {
    /// It reads another texture. Small images share pages, but large ones, text and render textures do not.
    Texture,
    /// It has another material, other values in it, or a shader that cannot be batched.
    Material,
    /// It has another [`Blend`](crate::Blend).
    Blend,
    /// It has another [`Filter`](crate::Filter).
    Filter,
    /// One has an outline and the other has none, or an outlined group starts or ends. Within a group or a stencil,
    /// a sheet's frame counts as outlined.
    Outline,
    /// A [`ClippingNode`](crate::ClippingNode) starts or ends.
    Clip,
    /// The list of quads was full, and had to be drawn. It holds about 16,000.
    Full,
}

impl BatchBreak {
    /// Every cause.
    pub const ALL: &[Self] =
        &[Self::Texture, Self::Material, Self::Blend, Self::Filter, Self::Outline, Self::Clip, Self::Full];
}

impl DrawStats {
    /// How many batches began for this cause.
    pub fn breaks(&self, cause: BatchBreak) -> usize {
        self.breaks[cause as usize]
    }

    pub(crate) fn count_breaks(&mut self, cause: BatchBreak, count: usize) {
        self.breaks[cause as usize] += count;
    }
}

impl Add for DrawStats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            draw_calls: self.draw_calls + other.draw_calls,
            quads: self.quads + other.quads,
            time: self.time + other.time,
            breaks: std::array::from_fn(|cause| self.breaks[cause] + other.breaks[cause]),
        }
    }
}

#[derive(Default)]
pub(crate) struct FrameStats {
    pub by_camera: slotmap::SparseSecondaryMap<NodeId, DrawStats>,
    is_profiling: bool,
    has_overlay: bool,
}

/// # Costs
impl Ctx {
    /// What the last frame cost, over all cameras.
    pub fn stats(&self) -> DrawStats {
        self.stats.by_camera.values().copied().fold(DrawStats::default(), Add::add)
    }

    /// The bytes in all the engine's GL textures: images, atlas pages, glyphs, distance fields and targets.
    #[doc(alias = "getCachedTextureInfo")]
    pub fn texture_memory(&self) -> usize {
        self.driver().texture_bytes()
    }

    /// Shows the frame time, the [`stats`](Self::stats), the [texture memory](Self::texture_memory) and
    /// [why batches broke](BatchBreak) at the window's lower left, over everything, in every scene.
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
