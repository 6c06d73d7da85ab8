//! Adds a node with outlines of its own to the draw list. [`crate::render::outline`] explains the two methods.

use super::{BuildScope, DrawListBuilder, NodeStyle, PlacedNode};
use crate::OutlineLayer;
use crate::render::draw_list::BatchState;
use crate::render::outline::{FieldSprite, GroupContents, OutlineVertex};
use crate::tree::Content;

impl DrawListBuilder<'_> {
    /// Outlines one node: with a cached distance field if it can have one, and otherwise as a group of one.
    pub(super) fn add_outlined(
        &mut self,
        placed: PlacedNode,
        outlines: &[OutlineLayer],
        style: NodeStyle,
        scope: &mut BuildScope,
    ) {
        let node = self.tree.get(placed.id);
        let (color, alpha) = style.split_alpha(node);
        if placed.opacity * alpha == 0.0 {
            return;
        }

        let plan = FieldSprite::new(
            self.tree,
            placed.id,
            placed.node_to_world,
            outlines[0].outline(),
            self.world_to_pixel,
            self.view.pixel_ratio(),
        );
        if let (Some(plan), Content::Sprite(sprite)) = (plan, &node.content) {
            let bounds = plan.pixel_bounds();
            if bounds.intersection(scope.clip).is_empty() {
                return;
            }
            let fields = &mut self.resources.fields;
            if let Some((mut quad, field_page)) = plan.quad(fields, color.premultiplied(), style.opacity * alpha) {
                let location = self.resources.atlas.locate(sprite.frame.texture(), sprite.filter);
                OutlineVertex::locate(&mut quad, &location);
                let state = BatchState { source: location.source, filter: sprite.filter, blend: style.blend };
                self.list.add_outlined(quad, state, Some(field_page));
                if scope.offscreen.is_some() {
                    scope.include(GroupContents { bounds, ..self.contents_of(placed, style.blend) });
                }
                return;
            }
        }

        self.add_flooded_alone(placed, outlines, style, scope);
    }
}
