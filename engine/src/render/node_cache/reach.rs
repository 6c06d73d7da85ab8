//! Boxes for culling. Each is one SIMD vector, so that testing a node takes an addition and a comparison.

use crate::base::{Bounds, ScaleRange};
use crate::tree::{Content, NodeId, Tree};
use crate::{OutlineLayer, OutlineUnits, Rect};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

/// The signs of a box's four numbers. With its upper ends negated, a box grows when any number falls.
const SIGNS: Vec4 = Vec4::new(1.0, 1.0, -1.0, -1.0);

/// A box around all that a node and its descendants draw, in its parent's space and relative to its position.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::render) struct Reach(Vec4);

/// What a camera sees of one node's space.
#[derive(Clone, Copy)]
pub(in crate::render) struct ViewBox(Vec4);

impl ViewBox {
    pub const ALL: Self = Self(Vec4::INFINITY);

    pub fn new(seen: Bounds) -> Self {
        Self(Vec4::from((seen.max, -seen.min)))
    }

    /// The same view, in a space whose origin is at `origin` in this one.
    #[inline(always)]
    pub fn seen_from(self, origin: Vec2) -> Self {
        Self(self.0 - signed(origin))
    }

    /// It is false if `position` is not finite.
    #[inline(always)]
    pub fn shows(self, reach: Reach, position: Vec2) -> bool {
        self.overlaps(reach.moved(position))
    }

    /// For a reach that has been [moved](Reach::moved) to its node's position.
    #[inline(always)]
    pub fn overlaps(self, reach: Reach) -> bool {
        reach.0.cmplt(self.0).all()
    }
}

impl Reach {
    pub const NOWHERE: Self = Self(Vec4::INFINITY);
    pub const EVERYWHERE: Self = Self(Vec4::NEG_INFINITY);

    /// It is nowhere if the rectangle is not finite, because such a node is not drawn.
    pub fn around(rect: Rect) -> Self {
        Self::of_parallelogram(rect.origin, Vec4::new(rect.size.x, 0.0, 0.0, rect.size.y))
    }

    /// `sides` holds two vectors.
    #[inline(always)]
    pub fn of_parallelogram(corner: Vec2, sides: Vec4) -> Self {
        let [across, down] = [sides.xyxy(), sides.zwzw()].map(|side| (side * SIGNS).min(Vec4::ZERO));
        let ends = signed(corner) + across + down;
        if ends.is_finite() { Self(ends) } else { Self::NOWHERE }
    }

    /// What a node draws itself, in its own space.
    pub fn of_art(tree: &Tree, id: NodeId) -> Self {
        let node = tree.get(id);
        let art = match &node.content {
            // A material can gain a vertex shader or a matrix with no edit of the node.
            _ if tree.material_of(id).is_some() => Self::EVERYWHERE,
            Content::Drawing(drawing) => {
                let bounds = drawing.has_fixed_bounds().then(|| drawing.bounds(tree.size(id))).flatten();
                bounds.filter(|bounds| bounds.max().is_finite()).map_or(Self::EVERYWHERE, Self::around)
            }
            _ => Self::around(node.quad_rect(tree.screen())),
        };
        if node.outlines().is_empty() {
            return art;
        }
        art.outlined(node.outlines(), node.texel_to_node(tree.screen()).unwrap_or_default().matrix2)
    }

    /// Makes room for outlines. It allows for pixel art, whose width is rounded to texels and follows their shape.
    pub fn outlined(self, outlines: &[OutlineLayer], texel_to_node: Mat2) -> Self {
        let texel = ScaleRange::of(texel_to_node);
        let margin = |layer: &OutlineLayer| match layer.outline().units() {
            OutlineUnits::Local if texel.least > 0.0 => {
                let length = layer.outline().width() + layer.outline().offset().length();
                (length / texel.least + 2.0) * texel.most
            }
            _ => f32::INFINITY,
        };
        let margin = outlines.iter().map(margin).fold(0.0, f32::max);
        if margin.is_finite() { Self(self.0 - margin) } else { Self::EVERYWHERE }
    }

    #[inline(always)]
    pub fn moved(self, by: Vec2) -> Self {
        Self(self.0 + signed(by))
    }

    /// An `other` that was moved by a position that is not finite is left out, as it is when it is drawn.
    pub fn union(self, other: Self) -> Self {
        if other.0.xy().cmple(-other.0.zw()).all() { Self(self.0.min(other.0)) } else { self }
    }

    pub fn transformed(self, transform: Affine2) -> Self {
        if !self.0.is_finite() {
            return if self == Self::NOWHERE { self } else { Self::EVERYWHERE };
        }
        // Each end is transformed by itself, so that a far one does not round a near one away.
        let along = |axis: Vec2, min: f32, max: f32| (signed(axis) * min).min(signed(axis) * max);
        let (min, max) = (self.0.xy(), -self.0.zw());
        let ends = along(transform.x_axis, min.x, max.x) + along(transform.y_axis, min.y, max.y);
        let reach = Self(ends).moved(transform.translation);
        if reach.0.is_finite() { reach } else { Self::EVERYWHERE }
    }
}

#[inline(always)]
fn signed(point: Vec2) -> Vec4 {
    Vec4::from((point, point)) * SIGNS
}
