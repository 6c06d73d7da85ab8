//! The figures that say what drawing cost.

use std::ops::Add;
use std::time::Duration;

/// What a frame or one camera cost to draw. Stats can be added with `+`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DrawStats {
    /// GL draw calls, not counting clears and overlays.
    pub draw_calls: usize,
    /// Quads drawn. Each post pass, and each pass of an outlined group, counts as one.
    pub quads: usize,
    /// How long the driver took to finish drawing. It is zero unless [profiling](crate::Ctx::set_profiling) is on.
    pub time: Duration,
    pub(crate) breaks: [usize; BatchBreak::ALL.len()],
}

/// Why a node could not share a draw call with the node before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BatchBreak {
    /// It has another texture. Small images share atlas pages, but large images, text, render textures and
    /// [updated](crate::Texture::set_pixels) textures do not.
    Texture,
    /// It has another material, other uniform values, or a shader that cannot be batched.
    Material,
    /// It has another [`Blend`](crate::Blend).
    Blend,
    /// It has another [`Filter`](crate::Filter).
    Filter,
    /// Only one of the two has an outline, or an outlined group starts or ends. Within such a group or a stencil,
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

/// The state of the cache of distance fields for [outlined](crate::Node::set_outline) sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineCache {
    /// How many fields are cached.
    pub fields: usize,
    /// How many were built since the engine started. If it rises every frame, the budget is too small.
    pub built: u64,
    /// The texture memory that they take.
    pub bytes: usize,
    /// The most that [`bytes`](Self::bytes) may be.
    pub budget: usize,
}

/// How long recent frames took. Each is a mean, except `slowest_frame`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FrameTimes {
    /// From the end of one frame to the end of the next, with any wait for the display.
    pub frame: Duration,
    pub slowest_frame: Duration,
    pub update: Duration,
    pub draw: Duration,
}
