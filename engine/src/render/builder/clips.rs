//! Adds a clipping node's stencil, and the members that it clips, to the draw list.

use super::traversal::Visit;
use super::{BuildScope, DrawListBuilder, OffscreenPass, PlacedNode};
use crate::base::Bounds;
use crate::render::draw_list::{ClipMask, ClipRegion};
use crate::render::outline::GroupContents;
use crate::{BatchBreak, Layers};
use glam::{Affine2, Vec2};

/// A clip's box counts as axis-aligned if no side strays from its axis by this many pixels.
const AXIS_TOLERANCE: f32 = 0.01;

impl DrawListBuilder<'_> {
    /// Returns whether the clip may show anything.
    pub(super) fn add_clip(
        &mut self,
        clip: PlacedNode,
        is_inverted: bool,
        stencil: Option<Visit>,
        members: Visit,
        scope: &mut BuildScope,
    ) -> bool {
        let start = self.list.mark(BatchBreak::Clip);
        let (mask, extent) = if let Some(stencil) = stencil {
            (Some(ClipMask::Stencil), self.add_stencil(clip, stencil, scope.clip).grown(Vec2::ONE))
        } else {
            let box_to_world = clip.node_to_world * Affine2::from_scale(self.tree.size(clip.id));
            box_mask(self.world_to_pixel * box_to_world, is_inverted)
        };
        let area = extent.intersection(scope.clip).rounded_out();
        if area.is_empty() {
            self.list.drop_since(start);
            return is_inverted && self.add_all(members, scope);
        }

        let members_start = self.list.mark(BatchBreak::Clip);
        let offscreen = scope.offscreen.as_ref().map(|it| OffscreenPass { contents: GroupContents::NOTHING, ..*it });
        let mut inner = BuildScope { clip: if is_inverted { scope.clip } else { area }, offscreen };
        self.add_all(members, &mut inner);
        if let Some(OffscreenPass { contents, .. }) = inner.offscreen {
            scope.include(GroupContents { bounds: contents.bounds.intersection(inner.clip), ..contents });
        }
        self.list.end_clip(start, members_start, ClipRegion { area, mask, is_inverted });
        true
    }

    /// Returns the pixels that the stencil may cover.
    fn add_stencil(&mut self, clip: PlacedNode, stencil: Visit, pixels: Bounds) -> Bounds {
        let opacity = self.tree.opacity_inherited_by_stencil(clip.id);
        let offscreen =
            Some(OffscreenPass { owner: None, opacity, soft_threshold: None, contents: GroupContents::NOTHING });
        let mut scope = BuildScope { clip: pixels, offscreen };
        // A camera that sees a member but not the stencil's layer must still clip that member.
        let visibility = std::mem::replace(&mut self.visibility, Layers::ALL);
        self.add_all(stencil, &mut scope);
        self.visibility = visibility;
        scope.offscreen.map_or(Bounds::EMPTY, |offscreen| offscreen.contents.bounds)
    }
}

/// The mask for the unit square under `box_to_pixel`, if it needs one, and the pixels that it may cover.
fn box_mask(box_to_pixel: Affine2, is_inverted: bool) -> (Option<ClipMask>, Bounds) {
    let extent = Bounds::of_size(Vec2::ONE).transformed(box_to_pixel);
    let pixel_to_box = box_to_pixel.inverse();
    let (x_axis, y_axis) = (box_to_pixel.x_axis.abs(), box_to_pixel.y_axis.abs());
    if !pixel_to_box.is_finite() {
        (None, Bounds::EMPTY)
    } else if !is_inverted && x_axis.min_element().max(y_axis.min_element()) < AXIS_TOLERANCE {
        // The pixels whose centres are inside the box.
        (None, Bounds { min: (extent.min - 0.5).ceil(), max: (extent.max - 0.5).ceil() })
    } else {
        (Some(ClipMask::Box { pixel_to_box }), extent.grown(Vec2::ONE))
    }
}
