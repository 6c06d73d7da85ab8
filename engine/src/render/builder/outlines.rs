//! Adds a node with outlines of its own to the draw list. [`crate::render::outline`] explains the two methods.

use super::{BuildScope, BuilderResources, DrawListBuilder, NodeStyle, PlacedNode};
use crate::OutlineLayer;
use crate::render::outline::{FieldLayers, FieldSprite, GroupContents};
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

        if let Content::Drawing(drawing) = &node.content
            && self.add_outlined_drawing(placed, &**drawing, outlines, style, scope).is_some()
        {
            return;
        }
        let mut layers = FieldLayers::new();
        if let Some(sprite) = FieldSprite::new(node, self.tree.screen(), placed.node_to_world, self.world_to_pixel)
            && let Some(bounds) = sprite.plan(outlines, self.view.pixel_ratio(), &mut layers)
        {
            if bounds.intersection(scope.clip).is_empty() {
                return;
            }
            let BuilderResources { atlas, fields, .. } = &mut *self.resources;
            let tint = color.premultiplied() * (style.opacity * alpha);
            if sprite.add_to(self.list, &layers, atlas, fields, tint, style.blend).is_some() {
                if scope.offscreen.is_some() {
                    scope.include(GroupContents { bounds, ..self.contents_of(placed, style.blend) });
                }
                return;
            }
        }

        self.add_flooded_alone(placed, outlines, style, scope);
    }
}
