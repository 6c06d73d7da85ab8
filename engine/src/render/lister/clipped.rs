//! Lists the descendants of a clipping node.

use super::DrawListBuilder;
use super::scope::{Picture, Scope};
use crate::base::error::Result;
use crate::base::geometry::Bounds;
use crate::render::draw_list::{Clip, Cutout};
use crate::render::outline::Contents;
use crate::runtime::BatchBreak;
use crate::tree::{Content, DrawItem, Layers, NodeId};
use glam::{Affine2, Vec2};

/// A box whose sides lean by less than this, in pixels from end to end, is upright.
const UPRIGHT: f32 = 0.01;

impl DrawListBuilder<'_> {
    pub(super) fn list_clipped(
        &mut self,
        id: NodeId,
        stencil: &[DrawItem],
        members: &[DrawItem],
        scope: &mut Scope,
    ) -> Result {
        let (node, world) = (self.tree.get(id), self.tree.world(id));
        let is_inverted = match &node.content {
            _ if !world.shown => return Ok(()),
            Content::Clip(clip) if clip.is_clipping => clip.is_inverted,
            _ => return self.list_turns(members, scope),
        };
        let start = self.list.mark(BatchBreak::Clip);
        let (cutout, extent) = if self.tree.stencil(id).is_some() {
            (Some(Cutout::Stencil), self.list_stencil(id, stencil, scope.clip)?.grown(Vec2::ONE))
        } else {
            let size = node.placement.size(self.tree.screen().size);
            box_cutout(self.world_to_pixel * world.transform * Affine2::from_scale(size), is_inverted)
        };
        let area = extent.intersection(scope.clip).rounded_out();
        if area.is_empty() {
            self.list.drop_since(start);
            return if is_inverted { self.list_turns(members, scope) } else { Ok(()) };
        }

        let members_start = self.list.mark(BatchBreak::Clip);
        let picture = scope.picture.as_ref().map(|picture| Picture { contents: Contents::NOTHING, ..*picture });
        let mut inner = Scope { clip: if is_inverted { scope.clip } else { area }, picture };
        self.list_turns(members, &mut inner)?;
        if let Some(Picture { contents, .. }) = inner.picture {
            scope.include(Contents { bounds: contents.bounds.intersection(inner.clip), ..contents });
        }
        self.list.end_clip(start, members_start, Clip { area, cutout, is_inverted });
        Ok(())
    }

    /// Gives the pixels that it may cover.
    fn list_stencil(&mut self, id: NodeId, stencil: &[DrawItem], clip: Bounds) -> Result<Bounds> {
        let picture =
            Picture { owner: None, opacity: self.tree.opacity_lent_to_stencil(id), contents: Contents::NOTHING };
        let mut scope = Scope { clip, picture: Some(picture) };
        // A camera that sees a member but not the stencil's layer must still clip that member.
        let visibility = std::mem::replace(&mut self.visibility, Layers::ALL);
        self.list_turns(stencil, &mut scope)?;
        self.visibility = visibility;
        Ok(scope.picture.map_or(Bounds::EMPTY, |picture| picture.contents.bounds))
    }
}

/// The box is the unit square under `box_to_pixel`. Also gives the pixels that it may cover.
fn box_cutout(box_to_pixel: Affine2, is_inverted: bool) -> (Option<Cutout>, Bounds) {
    let (extent, pixel_to_box) = (Bounds::of_size(Vec2::ONE).under(box_to_pixel), box_to_pixel.inverse());
    let (x_axis, y_axis) = (box_to_pixel.x_axis.abs(), box_to_pixel.y_axis.abs());
    if !pixel_to_box.is_finite() {
        (None, Bounds::EMPTY)
    } else if !is_inverted && x_axis.min_element().max(y_axis.min_element()) < UPRIGHT {
        // The pixels whose centres it holds.
        (None, Bounds { min: (extent.min - 0.5).ceil(), max: (extent.max - 0.5).ceil() })
    } else {
        (Some(Cutout::Box { pixel_to_box }), extent.grown(Vec2::ONE))
    }
}
