//! The handles through which a game edits its scene.

mod appearance;
mod camera;
mod clipping;
mod custom;
mod fills;
mod hierarchy;
mod kinds;
mod listeners;
mod outline;
mod schedule;
mod sprite;
mod transform;

pub use camera::Camera;
pub use clipping::ClippingNode;
pub use custom::CustomNode;
pub use fills::{LayerColor, LayerGradient};
pub use sprite::Sprite;

pub(crate) use kinds::{drawing_kind, node_kind};

use crate::Ctx;
use crate::tree::{Content, NodeData, NodeId};

/// A handle to a node in the scene's tree. It is `Copy`, and its methods take `cx` first.
///
/// A plain node draws nothing: it groups and moves its children. [`Sprite`], [`Camera`] and every other kind of node
/// deref to it. Every new node starts under [`Ctx::root`].
///
/// ```
/// # use husk2d::{Config, Headless, Node, glam::Vec2};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// let arm = Node::new(cx);
/// let hand = Node::new(cx).add_to(cx, arm);
/// hand.set_position(cx, [10.0, 0.0]);
/// arm.set_rotation(cx, 90.0);
/// assert!(hand.world_position(cx).abs_diff_eq(Vec2::new(0.0, -10.0), 1e-4));
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
///
/// A handle means nothing to an engine other than the one that made it, and there it may name some other node.
///
/// # Panics
/// The handle of a [removed](Self::remove) node works until the frame's updates end. After that, every method but
/// [`exists`](Self::exists) and `remove` panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(pub(crate) NodeId);

impl Node {
    /// An empty node, with no size and its anchor at (0, 0).
    pub fn new(cx: &mut Ctx) -> Self {
        Self(cx.tree.add(NodeData::default()))
    }

    /// An empty node of the screen's size, like cocos2d-x's `Layer`. It follows resizes until it is given a size.
    ///
    /// Its position is its lower left, but it rotates and scales about its centre.
    #[doc(alias = "Layer")]
    pub fn screen_sized(cx: &mut Ctx) -> Self {
        Self(cx.tree.add(NodeData::screen_sized(Content::Nothing)))
    }

    /// Whether the handle still works.
    #[doc(alias = "isValid")]
    pub fn exists(self, cx: &Ctx) -> bool {
        cx.tree.contains(self.0)
    }

    pub(crate) fn id(self) -> NodeId {
        self.0
    }
}

impl Ctx {
    /// The top of the tree: a screen-sized node.
    ///
    /// Cameras are under it too, so moving it changes nothing on the screen. To scroll or shake, move a camera.
    #[doc(alias = "getRunningScene")]
    pub fn root(&self) -> Node {
        Node(self.tree.root())
    }
}
