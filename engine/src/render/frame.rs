//! What the renderer is given for one frame, and what it hands back.

use crate::DrawStats;
use crate::base::ScreenFit;
use crate::tree::{DrawOrder, NodeId, Tree};
use slotmap::SparseSecondaryMap;

pub(crate) struct FrameInput<'a> {
    pub tree: &'a Tree,
    /// Up to date with `tree`.
    pub order: &'a DrawOrder,
    pub changes: &'a TreeChanges,
    pub fit: ScreenFit,
    pub shader_time: f64,
    /// Whether to wait for the driver after each camera, and time it.
    pub is_profiling: bool,
}

/// What has changed in the tree since the last frame. The caller reuses the lists, so a frame allocates nothing.
#[derive(Default)]
pub(crate) struct TreeChanges {
    /// Whether the draw order was rebuilt.
    pub is_reordered: bool,
    /// Sprites that are in the draw order for the first time.
    pub added: Vec<NodeId>,
    /// Sprites whose cached quads are out of date. A move alone counts only for [`FrameReport::still_sprites`].
    pub edited: Vec<NodeId>,
}

#[derive(Default)]
pub(crate) struct FrameReport {
    pub camera_stats: SparseSecondaryMap<NodeId, DrawStats>,
    /// Sprites that stand still out of view. From now on the renderer culls them without reading their positions, so
    /// the caller must drain this list, and report each sprite's next move as an edit.
    pub still_sprites: Vec<NodeId>,
}
