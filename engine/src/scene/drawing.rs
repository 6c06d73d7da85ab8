//! Content that is many quads: text, tiles, particles and shapes.

use crate::asset::{Blend, Filter, Texture};
use crate::geometry::{Bounds, Screen};
use glam::{Affine2, Vec2, Vec4};
use std::any::Any;
use std::ops::ControlFlow;

/// It gives patches in the node's space. The renderer adds the node's colour, opacity, material and outline.
pub(crate) trait Drawing: Any {
    /// It may be called several times in a frame, for each camera and for outlines.
    fn draw(&self, sight: &Sight<'_>, pen: &mut dyn Pen);

    fn blend(&self) -> Blend {
        Blend::Normal
    }

    /// The size of a texel in the node's units, where a magnified one makes the art's edge soft.
    fn texel(&self) -> Option<Vec2> {
        None
    }

    /// Whether it only holds data for its children, which do the drawing.
    fn is_container(&self) -> bool {
        false
    }

    /// Whether it draws for the nearest container above it, and so takes on that one's colour and material.
    fn is_part(&self) -> bool {
        false
    }

    /// Whether it is ever to be [advanced](Self::advance). It is asked once, when the node is made.
    fn is_animated(&self) -> bool {
        false
    }

    /// Called after each frame's updates, unless the node is paused. Breaking removes the node.
    fn advance(&mut self, _dt: f32, _node_to_parent: Affine2, _node_to_world: Affine2) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// How one camera sees a node.
pub(crate) struct Sight<'a> {
    /// The node's content size.
    pub size: Vec2,
    pub node_to_world: Affine2,
    /// To the viewport's pixels, from its lower left. It can be inverted.
    pub node_to_pixel: Affine2,
    /// The part of the node's space that can bear on the picture.
    pub visible: Bounds,
    pub screen: &'a Screen,
    /// Whether opaque patches hide what is under them: the node is not faded, and has no material or blend mode.
    #[cfg_attr(not(feature = "tile-maps"), allow(dead_code))]
    pub is_opaque: bool,
}

pub(crate) trait Pen {
    /// Patches that follow each other with the same ink share a draw call.
    fn patch(&mut self, ink: Ink<'_>, patch: &Patch);
}

#[derive(Clone, Copy)]
pub(crate) struct Ink<'a> {
    /// `None` is white.
    pub texture: Option<&'a Texture>,
    pub filter: Filter,
}

/// The triangles 0, 1, 2 and 0, 2, 3. For one triangle, repeat the third corner.
pub(crate) struct Patch {
    pub corners: [Vec2; 4],
    /// An image's top row is at v = 0.
    pub uvs: [Vec2; 4],
    /// Premultiplied.
    pub colors: [Vec4; 4],
}
