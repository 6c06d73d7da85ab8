//! A quick test that rules out the nodes that are nowhere near a point, before the exact hit test.
//!
//! It works in each node's parent's space, so it needs no world transform of the node's own, and no sine.

use crate::base::Bounds;
use crate::tree::drawing::VIEW_MARGIN;
use crate::tree::{Content, NodeData, NodeId, SeenPoint, Tree};
use crate::{HitArea, Rect};
use glam::Vec2;

pub(super) struct Vicinity<'a> {
    tree: &'a Tree,
    point: SeenPoint,
    /// Listeners that follow each other are mostly siblings.
    last_parent: Option<PointInParent>,
}

#[derive(Clone, Copy)]
struct PointInParent {
    parent: NodeId,
    is_shown: bool,
    point: Vec2,
    /// Allows for anti-aliasing, and for rounding.
    margin: Vec2,
}

impl<'a> Vicinity<'a> {
    pub fn new(tree: &'a Tree, point: SeenPoint) -> Self {
        Self { tree, point, last_parent: None }
    }

    /// `false` only if the node cannot be hit.
    #[inline]
    pub fn includes(&mut self, id: NodeId, area: HitArea) -> bool {
        let tree = self.tree;
        if tree.is_hit_by_art(id, area) {
            tree.drawn_members(id).any(|member| self.includes_alone(member, area))
        } else {
            self.includes_alone(id, area)
        }
    }

    #[inline]
    fn includes_alone(&mut self, id: NodeId, area: HitArea) -> bool {
        let tree = self.tree;
        let Some(parent) = tree.parent(id) else { return true };
        let PointInParent { is_shown, point, margin, .. } = match self.last_parent {
            Some(last) if last.parent == parent => last,
            _ => *self.last_parent.insert(self.point_in(parent)),
        };
        let node = tree.get(id);
        let (placement, size) = (&node.placement, tree.size(id));
        let Some(bounds) = hit_bounds(node, size, area).filter(|_| placement.skew == Vec2::ZERO) else {
            return is_shown;
        };
        let pivot = placement.anchor * size;
        // However the node is rotated, no corner is further than this from its pivot.
        let reach = ((bounds.min - pivot).abs().max((bounds.max - pivot).abs()) * placement.scale.abs()).element_sum();
        let pivot_in_parent = tree.position(id) + if placement.ignores_anchor { pivot } else { Vec2::ZERO };
        is_shown && !(point - pivot_in_parent).abs().cmpgt(margin + reach).any()
    }

    #[inline(never)]
    fn point_in(&self, parent: NodeId) -> PointInParent {
        let world = self.tree.world(parent);
        let world_to_parent = world.transform.inverse();
        let pixel_to_parent = world_to_parent.matrix2 * self.point.world_to_pixel.matrix2.inverse();
        PointInParent {
            parent,
            is_shown: world.shown,
            point: world_to_parent.transform_point2(self.point.world),
            margin: pixel_to_parent.abs() * VIEW_MARGIN,
        }
    }
}

/// Two opposite corners of a box around what can be hit, in the node's space. `None` if that is not known.
#[inline]
fn hit_bounds(node: &NodeData, size: Vec2, area: HitArea) -> Option<Bounds> {
    let corners = |rect: Rect| Bounds { min: rect.origin, max: rect.max() };
    match (area, &node.content) {
        (HitArea::Rect(rect), _) => Some(corners(rect)),
        (HitArea::Circle(circle), _) => {
            Some(Bounds { min: circle.center - circle.radius, max: circle.center + circle.radius })
        }
        (_, Content::Drawing(drawing)) if area == HitArea::Pixels || size == Vec2::ZERO => {
            drawing.bounds(size).map(corners)
        }
        _ => Some(Bounds::of_size(size)),
    }
}
