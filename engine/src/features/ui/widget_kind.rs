//! The handle of a widget that is an ordinary node with typed data attached.

/// Implements `node_handle!`, `Node::$cast`, and `content` and `content_mut`, which return the attached `$data`.
macro_rules! widget_kind {
    ($handle:ident, $cast:ident, $data:ty) => {
        $crate::node_handle!($handle);

        impl Node {
            #[doc = concat!("This node as a [`", stringify!($handle), "`], if it is one.")]
            pub fn $cast(self, cx: &Ctx) -> Option<$handle> {
                cx.tree.data.get::<$data>(self.id()).map(|_| $handle(self))
            }
        }

        impl $handle {
            #[track_caller]
            fn content(self, cx: &Ctx) -> &$data {
                self.0.data(cx).expect("this handle is another engine's")
            }

            #[track_caller]
            fn content_mut(self, cx: &mut Ctx) -> &mut $data {
                self.0.data_mut(cx).expect("this handle is another engine's")
            }
        }
    };
}

pub(super) use widget_kind;
