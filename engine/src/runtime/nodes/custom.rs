//! The handle of a node that shows a [`Drawing`] of the game's own.

use crate::tree::NodeData;
use crate::{Ctx, Drawing, Node};
use glam::Vec2;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

/// A [`Node`] that shows a [`Drawing`] of type `D`. Like every handle it is `Copy`, and derefs to `Node`.
///
/// To give your kind a name and methods of its own, wrap this in a struct and use [`node_handle!`](crate::node_handle).
pub struct CustomNode<D>(Node, PhantomData<fn() -> D>);

impl<D: Drawing> CustomNode<D> {
    /// A node that shows `drawing`, with no size and its anchor at (0, 0).
    ///
    /// While it has no size, the pointer hits what it draws. Once it is given one, the pointer hits that box.
    pub fn new(cx: &mut Ctx, drawing: D) -> Self {
        Self(Node(cx.tree.add(NodeData::drawing(drawing, Vec2::ZERO, Vec2::ZERO))), PhantomData)
    }

    /// Its drawing.
    #[track_caller]
    pub fn get(self, cx: &Ctx) -> &D {
        cx.tree.drawing(self.id()).expect("this handle is another engine's")
    }

    /// Its drawing, to change. The next frame shows the change.
    #[track_caller]
    pub fn get_mut(self, cx: &mut Ctx) -> &mut D {
        cx.tree.drawing_mut(self.id()).expect("this handle is another engine's")
    }

    /// As [`Node::add_to`], but it keeps its type.
    #[track_caller]
    pub fn add_to(self, cx: &mut Ctx, parent: impl Into<Node>) -> Self {
        Self(self.0.add_to(cx, parent), PhantomData)
    }
}

impl Node {
    /// This node as a [`CustomNode`], if it shows a `D`.
    #[track_caller]
    pub fn as_custom<D: Drawing>(self, cx: &Ctx) -> Option<CustomNode<D>> {
        cx.tree.drawing::<D>(self.0).map(|_| CustomNode(self, PhantomData))
    }
}

impl<D> Deref for CustomNode<D> {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl<D> From<CustomNode<D>> for Node {
    fn from(handle: CustomNode<D>) -> Self {
        handle.0
    }
}

// Deriving these would require them of `D` too.
impl<D> Copy for CustomNode<D> {}

impl<D> Clone for CustomNode<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Eq for CustomNode<D> {}

impl<D, Other: Copy + Into<Node>> PartialEq<Other> for CustomNode<D> {
    fn eq(&self, other: &Other) -> bool {
        self.0 == (*other).into()
    }
}

impl<D> PartialEq<CustomNode<D>> for Node {
    fn eq(&self, handle: &CustomNode<D>) -> bool {
        *self == handle.0
    }
}

impl<D> Hash for CustomNode<D> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<D> fmt::Debug for CustomNode<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CustomNode").field(&self.0).finish()
    }
}
