//! Adds a clipping node's stencil and descendants to the draw list.

use super::DrawListBuilder;
use super::scope::{BuildScope, OffscreenPass};
use crate::base::Bounds;
use crate::render::draw_list::{ClipMask, ClipRegion};
use crate::render::outline::GroupContents;
use crate::tree::{Content, DrawItem, NodeId};
use crate::{BatchBreak, Layers};
use glam::{Affine2, Vec2};

/// A box counts as axis-aligned if no side strays from its axis by this many pixels.
const AXIS_TOLERANCE: f32 = 0.01;

impl DrawListBuilder<'_> {
    pub(super) fn add_clip(&mut self, id: NodeId, stencil: &[DrawItem], members: &[DrawItem], scope: &mut BuildScope) {
        let node = self.tree.get(id);
        let world = self.tree.world(id);
        let is_inverted = match &node.content {
            _ if !world.shown => return,
            Content::Clip(clip) if clip.is_clipping => clip.is_inverted,
            _ => return self.add_items(members, scope),
        };
        let start = self.list.mark(BatchBreak::Clip);
        let (mask, extent) = if self.tree.stencil(id).is_some() {
            (Some(ClipMask::Stencil), self.add_stencil(id, stencil, scope.clip).grown(Vec2::ONE))
        } else {
            let size = node.placement.size(self.tree.screen().size);
            box_mask(self.world_to_pixel * world.transform * Affine2::from_scale(size), is_inverted)
        };
        let area = extent.intersection(scope.clip).rounded_out();
        if area.is_empty() {
            self.list.drop_since(start);
            return self.add_items(if is_inverted { members } else { &[] }, scope);
        }

        let members_start = self.list.mark(BatchBreak::Clip);
        let offscreen = scope.offscreen.as_ref().map(|it| OffscreenPass { contents: GroupContents::NOTHING, ..*it });
        let mut inner = BuildScope { clip: if is_inverted { scope.clip } else { area }, offscreen };
        self.add_items(members, &mut inner);
        if let Some(OffscreenPass { contents, .. }) = inner.offscreen {
            scope.include(GroupContents { bounds: contents.bounds.intersection(inner.clip), ..contents });
        }
        self.list.end_clip(start, members_start, ClipRegion { area, mask, is_inverted });
    }

    /// Returns the pixels that the stencil may cover.
    fn add_stencil(&mut self, id: NodeId, stencil: &[DrawItem], clip: Bounds) -> Bounds {
        let opacity = self.tree.opacity_inherited_by_stencil(id);
        let offscreen = Some(OffscreenPass { owner: None, opacity, contents: GroupContents::NOTHING });
        let mut scope = BuildScope { clip, offscreen };
        // A camera that sees a member but not the stencil's layer must still clip that member.
        let visibility = std::mem::replace(&mut self.visibility, Layers::ALL);
        self.add_items(stencil, &mut scope);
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
