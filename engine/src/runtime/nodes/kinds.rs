//! Macros that write the methods and traits that every kind of node handle needs.

/// Makes a wrapper of a [`CustomNode`](crate::CustomNode) or a [`Node`](crate::Node) behave as the built-in handles do.
///
/// The handle then derefs to `Node`, converts into one, compares with one, and has an `add_to` that keeps its type.
///
/// ```
/// # struct RopeDrawing;
/// # impl husk2d::Drawing for RopeDrawing { fn draw(&self, _: &husk2d::DrawContext, _: &mut husk2d::MeshSink) {} }
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
/// pub struct Rope(husk2d::CustomNode<RopeDrawing>);
///
/// husk2d::node_handle!(Rope);
/// ```
#[macro_export]
macro_rules! node_handle {
    ($handle:ident) => {
        impl ::std::ops::Deref for $handle {
            type Target = $crate::Node;

            #[inline]
            fn deref(&self) -> &$crate::Node {
                &self.0
            }
        }

        impl From<$handle> for $crate::Node {
            fn from(handle: $handle) -> Self {
                *handle
            }
        }

        impl PartialEq<$handle> for $crate::Node {
            fn eq(&self, handle: &$handle) -> bool {
                *self == **handle
            }
        }

        impl PartialEq<$crate::Node> for $handle {
            fn eq(&self, node: &$crate::Node) -> bool {
                **self == *node
            }
        }

        impl $handle {
            /// Makes it a child of `parent`, and returns it with its own type.
            #[track_caller]
            pub fn add_to(self, cx: &mut $crate::Ctx, parent: impl Into<$crate::Node>) -> Self {
                Self(self.0.add_to(cx, parent))
            }
        }
    };
}

/// Implements `node_handle!`, and adds the method `Node::$cast`, which succeeds if the content matches `$content`.
macro_rules! node_kind {
    ($handle:ident, $cast:ident, $content:pat $(if $guard:expr)?) => {
        $crate::node_handle!($handle);

        impl Node {
            #[doc = concat!("This node as a [`", stringify!($handle), "`], if it is one.")]
            #[track_caller]
            pub fn $cast(self, cx: &Ctx) -> Option<$handle> {
                matches!(&cx.tree.get(self.0).content, $content $(if $guard)?).then_some($handle(self))
            }
        }
    };
}

/// A [`node_kind`] for `Content::$variant`. The handle gets `content` and `content_mut`, which return its `$data`.
macro_rules! content_kind {
    ($handle:ident, $cast:ident, $variant:ident, $data:ty) => {
        $crate::runtime::nodes::node_kind!($handle, $cast, $crate::tree::Content::$variant(_));

        impl $handle {
            #[track_caller]
            fn content(self, cx: &Ctx) -> &$data {
                let content = &cx.tree.get(self.id()).content;
                let $crate::tree::Content::$variant(data) = content else { panic!("this handle is another engine's") };
                data
            }

            #[track_caller]
            fn content_mut(self, cx: &mut Ctx) -> &mut $data {
                let content = &mut cx.tree.edit_own(self.id()).content;
                let $crate::tree::Content::$variant(data) = content else { panic!("this handle is another engine's") };
                data
            }
        }
    };
}

/// A [`node_kind`] for the drawing `$data`. The handle gets `content` and `content_mut`, which return that drawing.
macro_rules! drawing_kind {
    ($handle:ident, $cast:ident, $data:ty) => {
        $crate::runtime::nodes::node_kind!(
            $handle,
            $cast,
            $crate::tree::Content::Drawing(drawing) if (&**drawing as &dyn std::any::Any).is::<$data>()
        );

        impl $handle {
            #[track_caller]
            fn content(self, cx: &Ctx) -> &$data {
                let Some(data) = cx.tree.drawing(self.id()) else { panic!("this handle is another engine's") };
                data
            }

            #[track_caller]
            fn content_mut(self, cx: &mut Ctx) -> &mut $data {
                let Some(data) = cx.tree.drawing_mut(self.id()) else { panic!("this handle is another engine's") };
                data
            }
        }
    };
}

pub(crate) use {content_kind, drawing_kind, node_kind};
