//! What every kind of handle has, written once.

/// Lets `$handle` stand for the [`Node`] that it wraps.
macro_rules! node_handle {
    ($handle:ident) => {
        impl std::ops::Deref for $handle {
            type Target = Node;

            #[inline]
            fn deref(&self) -> &Node {
                &self.0
            }
        }

        impl From<$handle> for Node {
            fn from(handle: $handle) -> Self {
                handle.0
            }
        }

        impl PartialEq<$handle> for Node {
            fn eq(&self, handle: &$handle) -> bool {
                *self == handle.0
            }
        }

        impl PartialEq<Node> for $handle {
            fn eq(&self, node: &Node) -> bool {
                self.0 == *node
            }
        }

        impl $handle {
            /// As [`Node::add_to`], but it keeps its type.
            #[track_caller]
            pub fn add_to(self, cx: &mut Ctx, parent: impl Into<Node>) -> Self {
                Self(self.0.add_to(cx, parent))
            }
        }
    };
}

/// Makes `$handle` a kind of [`Node`], which `$cast` finds among the nodes whose content matches.
macro_rules! node_kind {
    ($handle:ident, $cast:ident, $content:pat $(if $guard:expr)?) => {
        $crate::nodes::node_handle!($handle);

        impl Node {
            #[doc = concat!("This node as a [`", stringify!($handle), "`], if it is one.")]
            #[track_caller]
            pub fn $cast(self, cx: &Ctx) -> Option<$handle> {
                matches!(&cx.tree.get(self.0).content, $content $(if $guard)?).then_some($handle(self))
            }
        }
    };
}

/// A [`node_kind`] whose content is `$variant`, holding the `$data` that its `data` and `data_mut` give.
macro_rules! content_kind {
    ($handle:ident, $cast:ident, $variant:ident, $data:ty) => {
        $crate::nodes::node_kind!($handle, $cast, $crate::scene::Content::$variant(_));

        impl $handle {
            #[track_caller]
            fn data(self, cx: &Ctx) -> &$data {
                let content = &cx.tree.get(self.0.0).content;
                let $crate::scene::Content::$variant(data) = content else { panic!("this handle is another engine's") };
                data
            }

            #[track_caller]
            fn data_mut(self, cx: &mut Ctx) -> &mut $data {
                let content = &mut cx.tree.edit_own(self.0.0).content;
                let $crate::scene::Content::$variant(data) = content else { panic!("this handle is another engine's") };
                data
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

/// A kind of [`Node`] that keeps `$data` beside its content, which its `data` and `data_mut` give.
#[cfg(feature = "labels")]
macro_rules! extended_kind {
    ($handle:ident, $cast:ident, $data:ty) => {
        $crate::nodes::node_handle!($handle);

        impl Node {
            #[doc = concat!("This node as a [`", stringify!($handle), "`], if it is one.")]
            pub fn $cast(self, cx: &Ctx) -> Option<$handle> {
                cx.tree.extras.get(self.0).is_some_and(|extra| extra.is::<$data>()).then_some($handle(self))
            }
        }

        impl $handle {
            #[track_caller]
            fn data(self, cx: &Ctx) -> &$data {
                cx.tree.get(self.id());
                let data = cx.tree.extras.get(self.id()).and_then(|extra| extra.downcast_ref());
                data.expect("this handle is another engine's")
            }

            #[track_caller]
            fn data_mut(self, cx: &mut Ctx) -> &mut $data {
                cx.tree.get(self.id());
                let data = cx.tree.extras.get_mut(self.id()).and_then(|extra| extra.downcast_mut());
                data.expect("this handle is another engine's")
            }
        }
    };
}

/// The methods of a [`drawing_kind`] whose data has a `FrameArt` as its `art`.
macro_rules! frame_art_methods {
    () => {
        /// What it shows.
        #[track_caller]
        pub fn frame(self, cx: &Ctx) -> SpriteFrame {
            self.data(cx).art.frame.clone()
        }

        /// Shows something else, at the size that it has now.
        #[track_caller]
        #[doc(alias = "setSpriteFrame", alias = "loadTexture")]
        pub fn set_frame(self, cx: &mut Ctx, frame: impl Into<SpriteFrame>) {
            self.data_mut(cx).art.frame = frame.into();
        }

        /// How its texture is read.
        #[track_caller]
        pub fn filter(self, cx: &Ctx) -> Filter {
            self.data(cx).art.filter
        }

        /// Sets the [`filter`](Self::filter).
        #[track_caller]
        pub fn set_filter(self, cx: &mut Ctx, filter: Filter) {
            self.data_mut(cx).art.filter = filter;
        }

        /// How it combines with what is under it.
        #[track_caller]
        pub fn blend(self, cx: &Ctx) -> Blend {
            self.data(cx).art.blend
        }

        /// Sets the [`blend`](Self::blend).
        #[track_caller]
        #[doc(alias = "setBlendFunc")]
        pub fn set_blend(self, cx: &mut Ctx, blend: Blend) {
            self.data_mut(cx).art.blend = blend;
        }
    };
}

#[cfg(feature = "labels")]
pub(super) use extended_kind;
pub(super) use {content_kind, drawing_kind, frame_art_methods, node_handle, node_kind};
