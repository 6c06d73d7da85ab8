//! What a clipping node holds, and which points it lets through.

use super::node::Content;
use super::storage::{NodeId, Tree};
use crate::Rect;
use crate::base::limits::CLIP_DEPTH;
use glam::Vec2;
use smallvec::{SmallVec, smallvec};

pub(crate) struct ClipData {
    /// Read it through [`Tree::stencil`], because it may have been moved or freed since.
    pub stencil: Option<NodeId>,
    pub is_inverted: bool,
    pub is_clipping: bool,
}

impl Tree {
    #[track_caller]
    pub fn stencil(&self, id: NodeId) -> Option<NodeId> {
        let Content::Clip(clip) = &self.get(id).content else { return None };
        clip.stencil.filter(|stencil| self.contains(*stencil) && self.parent(*stencil) == Some(id))
    }

    /// The opacity that a stencil inherits from its clipping node. The clipped nodes inherit it too, so it is divided
    /// out of the stencil, or they would be faded twice.
    pub fn opacity_inherited_by_stencil(&self, id: NodeId) -> f32 {
        if self.get(id).cascades_opacity { self.world(id).opacity } else { 1.0 }
    }

    /// Whether this node lets its descendants show at least half at a world point. Only a clipping node can say no.
    pub fn lets_through(&self, id: NodeId, point: Vec2) -> bool {
        self.lets_through_at_depth(id, point, 0)
    }

    fn lets_through_at_depth(&self, id: NodeId, point: Vec2, depth: usize) -> bool {
        let Content::Clip(clip) = &self.get(id).content else { return true };
        if !clip.is_clipping || depth == CLIP_DEPTH {
            return true;
        }
        let Some(stencil) = self.stencil(id) else { return self.box_contains(id, point) != clip.is_inverted };
        let inherited_opacity = self.opacity_inherited_by_stencil(id);
        let mut transparency = 1.0;
        let mut waiting: SmallVec<[NodeId; 16]> = smallvec![stencil];
        while let Some(part) = waiting.pop() {
            if self.get(part).visible && self.lets_through_at_depth(part, point, depth + 1) {
                transparency *= 1.0
                    - self.art_alpha(part, point, self.get(part).color.premultiplied().w)
                        * (self.world(part).opacity / inherited_opacity).min(1.0);
                waiting.extend(self.children(part).filter(|child| Some(*child) != self.stencil(part)));
            }
        }
        (transparency <= 0.5) != clip.is_inverted
    }

    fn box_contains(&self, id: NodeId, point: Vec2) -> bool {
        let size = self.get(id).placement.size(self.screen().size);
        Rect::UNIT.contains(self.world(id).transform.inverse().transform_point2(point) / size)
    }
}
