//! What drawing cost.

use crate::scene::NodeId;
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
}

impl Add for DrawStats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            draw_calls: self.draw_calls + other.draw_calls,
            quads: self.quads + other.quads,
            time: self.time + other.time,
        }
    }
}

#[derive(Default)]
pub(crate) struct FrameStats {
    pub by_camera: slotmap::SparseSecondaryMap<NodeId, DrawStats>,
}

impl FrameStats {
    pub fn total(&self) -> DrawStats {
        self.by_camera.values().copied().fold(DrawStats::default(), Add::add)
    }
}
