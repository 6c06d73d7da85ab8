//! The trait by which a kind of node draws itself.

use crate::base::{Bounds, Screen};
use crate::{Blend, MeshSink, Rect};
use glam::{Affine2, Vec2};
use std::any::Any;
use std::ops::ControlFlow;

/// The content of a kind of node: something that gives triangles in the node's own space.
///
/// Labels, particles, shapes, tile layers and meshes are all drawings. Implement it for a type of your own, and put
/// that in a [`CustomNode`](crate::CustomNode). The engine applies the node's transform, colour, opacity, material,
/// clipping and outline, batches the triangles with their neighbours, and reads them for hit tests.
///
/// Only [`draw`](Self::draw) is required. Any method that is added later will have a default.
///
/// ```
/// use husk2d::{Color, CustomNode, DrawContext, Drawing, MeshSink, PartStyle, Vertex};
///
/// struct Spike {
///     height: f32,
/// }
///
/// impl Drawing for Spike {
///     fn draw(&self, _: &DrawContext<'_>, sink: &mut MeshSink<'_>) {
///         let corners = [[-8.0, 0.0], [8.0, 0.0], [0.0, self.height]].map(Vertex::new);
///         sink.triangles(PartStyle::untextured(), &corners, &[[0, 1, 2]]);
///     }
/// }
///
/// # husk2d::Headless::new(husk2d::Config::new("", 8, 8), |cx| {
/// let spike = CustomNode::new(cx, Spike { height: 20.0 });
/// spike.set_color(cx, Color::RED);
/// spike.get_mut(cx).height = 30.0;
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
#[doc(alias = "CustomCommand", alias = "TrianglesCommand", alias = "UIRenderer", alias = "Assembler")]
pub trait Drawing: Any {
    /// Gives its triangles to `sink`, back to front.
    ///
    /// It is called once for each camera that sees the node, and again for outlines and hit tests. So it must not
    /// assume one call a frame: change things in [`advance`](Self::advance).
    fn draw(&self, context: &DrawContext<'_>, sink: &mut MeshSink<'_>);

    /// A box around all that it draws, in the node's space. `size` is the node's [size](crate::Node::size).
    ///
    /// While the box is out of view, [`draw`](Self::draw) is not called. With `None`, the default, it always is, and
    /// the triangles that are out of view are dropped one by one.
    fn bounds(&self, _size: Vec2) -> Option<Rect> {
        None
    }

    /// The blend of the parts that [name none](crate::PartStyle::with_blend).
    fn blend(&self) -> Blend {
        Blend::Normal
    }

    /// The size of one texel in the node's units, if the art's edge comes from a texture's alpha.
    ///
    /// Magnifying a texture blurs that edge. An outline uses this size to find the edge within the blur.
    fn texel_size(&self) -> Option<Vec2> {
        None
    }

    /// Called when the node is [given a finite size](crate::Node::set_size), by the game or by an action. It returns the size
    /// that the node takes. A label wraps its text again here.
    fn resize(&mut self, size: Vec2) -> Vec2 {
        size
    }

    /// Whether it needs [`advance`](Self::advance). It is asked once, when the node is made.
    fn is_animated(&self) -> bool {
        false
    }

    /// Called once a frame if it [is animated](Self::is_animated), unless the node is paused. Every update has run by
    /// then, so the node stands where it will be drawn. `Break` removes the node.
    fn advance(&mut self, _context: &AdvanceContext) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// How one camera sees a node, for [`Drawing::draw`].
#[derive(Debug)]
pub struct DrawContext<'a> {
    pub(crate) size: Vec2,
    pub(crate) node_to_world: Affine2,
    pub(crate) node_to_pixel: Affine2,
    pub(crate) visible: Bounds,
    pub(crate) screen: &'a Screen,
    pub(crate) is_opaque: bool,
}

impl DrawContext<'_> {
    /// The node's [size](crate::Node::size).
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// From the node's space to the world's. Its inverse places what is kept in world space, such as a trail.
    pub fn node_to_world(&self) -> Affine2 {
        self.node_to_world
    }

    /// From the node's space to the viewport's pixels, counted from its lower left. It always has an inverse.
    /// Use it to choose a level of detail, or to keep a line one pixel wide.
    pub fn node_to_pixel(&self) -> Affine2 {
        self.node_to_pixel
    }

    /// A box in the node's space, outside which nothing shows. A large drawing can skip what lies outside it.
    pub fn visible_rect(&self) -> Rect {
        if self.visible.is_empty() { Rect::of_size(Vec2::ZERO) } else { self.visible.rect() }
    }

    /// Whether opaque triangles hide what is under them: the node is not faded, and has no material or blend mode.
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// Whether all of `drawing` is known to lie outside the visible box.
    pub(crate) fn culls(&self, drawing: &dyn Drawing) -> bool {
        drawing.bounds(self.size).is_some_and(|bounds| !Bounds::around(bounds.corners()).touches(self.visible))
    }
}

/// One frame's time and the node's place, for [`Drawing::advance`].
#[derive(Debug)]
pub struct AdvanceContext {
    pub(crate) dt: f32,
    pub(crate) node_to_parent: Affine2,
    pub(crate) node_to_world: Affine2,
}

impl AdvanceContext {
    /// The seconds that this frame covers: [`Ctx::dt`](crate::Ctx::dt).
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// From the node's space to its parent's.
    pub fn node_to_parent(&self) -> Affine2 {
        self.node_to_parent
    }

    /// From the node's space to the world's.
    pub fn node_to_world(&self) -> Affine2 {
        self.node_to_world
    }
}
