//! The handles through which a game edits its scene.

mod camera;
mod family;
mod fills;
mod label;
mod look;
mod outline;
mod particles;
mod recipes;
mod sheet;
mod space;
mod sprite;
mod tile_map;
mod widgets;

pub use camera::Camera;
pub use fills::{LayerColor, LayerGradient};
pub use recipes::CameraOutline;
pub use sprite::Sprite;
pub use {label::*, particles::*, sheet::*, tile_map::*, widgets::*};

use crate::ctx::Ctx;
use crate::scene::{Content, NodeData, NodeId};

/// A handle to a node in the scene's tree. It is `Copy`, and its methods take `cx` first.
///
/// A plain node draws nothing: it groups and moves its children. [`Sprite`], [`LayerColor`], [`LayerGradient`] and
/// [`Camera`] deref to it. Every new node starts under [`Ctx::root`].
///
/// ```
/// # use husk2d::{Config, Headless, Node, glam::Vec2};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// let (arm, hand) = (Node::new(cx), Node::new(cx));
/// arm.add_child(cx, hand);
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
pub struct Node(NodeId);

impl Node {
    /// An empty node, with no size and its anchor at (0, 0).
    pub fn new(cx: &mut Ctx) -> Self {
        Self(cx.tree.add(NodeData::empty()))
    }

    /// An empty node of the screen's size, like cocos2d-x's `Layer`. It follows resizes until it is given a size.
    ///
    /// Its position is its lower left, but it turns and scales about its centre.
    #[doc(alias = "Layer")]
    pub fn screen_sized(cx: &mut Ctx) -> Self {
        Self(cx.tree.add(NodeData::screen_sized(Content::Nothing)))
    }

    /// Whether the handle still works.
    #[doc(alias = "isValid")]
    pub fn exists(self, cx: &Ctx) -> bool {
        cx.tree.contains(self.0)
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

/// Makes `$handle` a kind of [`Node`], which `$cast` finds among the nodes whose content matches.
macro_rules! node_kind {
    ($handle:ident, $cast:ident, $content:pat $(if $guard:expr)?) => {
        impl std::ops::Deref for $handle {
            type Target = Node;

            fn deref(&self) -> &Node {
                &self.0
            }
        }

        impl From<$handle> for Node {
            fn from(handle: $handle) -> Self {
                handle.0
            }
        }

        impl Node {
            #[doc = concat!("This node as a [`", stringify!($handle), "`], if it is one.")]
            #[track_caller]
            pub fn $cast(self, cx: &Ctx) -> Option<$handle> {
                matches!(&cx.tree.get(self.0).content, $content $(if $guard)?).then_some($handle(self))
            }
        }
    };
}

/// A [`node_kind`] whose content is the drawing `$data`, which its `data` and `data_mut` give.
macro_rules! drawing_kind {
    ($handle:ident, $cast:ident, $data:ty) => {
        $crate::nodes::node_kind!(
            $handle,
            $cast,
            $crate::scene::Content::Drawing(drawing) if (&**drawing as &dyn std::any::Any).is::<$data>()
        );

        impl $handle {
            #[track_caller]
            fn data(self, cx: &Ctx) -> &$data {
                let Some(data) = cx.tree.drawing(self.0.0) else { panic!("this handle is another engine's") };
                data
            }

            #[track_caller]
            fn data_mut(self, cx: &mut Ctx) -> &mut $data {
                let Some(data) = cx.tree.drawing_mut(self.0.0) else { panic!("this handle is another engine's") };
                data
            }
        }
    };
}

use {drawing_kind, node_kind};
