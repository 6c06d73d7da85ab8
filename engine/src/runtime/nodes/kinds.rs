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
        $crate::runtime::nodes::node_handle!($handle);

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

/// A [`node_kind`] whose content is the drawing `$data`, which its `data` and `data_mut` give.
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

/// A kind of [`Node`] that keeps `$data` beside its content, which its `data` and `data_mut` give.
#[cfg(feature = "labels")]
macro_rules! extended_kind {
    ($handle:ident, $cast:ident, $data:ty) => {
        $crate::runtime::nodes::node_handle!($handle);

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

/// The methods of a [`drawing_kind`] whose data has a `FrameArt` as its `art`.
macro_rules! frame_art_methods {
    () => {
        /// What it shows.
        #[track_caller]
        pub fn frame(self, cx: &Ctx) -> SpriteFrame {
            self.content(cx).art.frame.clone()
        }

        /// Shows something else, at the size that it has now.
        #[track_caller]
        #[doc(alias = "setSpriteFrame", alias = "loadTexture")]
        pub fn set_frame(self, cx: &mut Ctx, frame: impl Into<SpriteFrame>) {
            self.content_mut(cx).art.frame = frame.into();
        }

        /// How its texture is read.
        #[track_caller]
        pub fn filter(self, cx: &Ctx) -> Filter {
            self.content(cx).art.filter
        }

        /// Sets the [`filter`](Self::filter).
        #[track_caller]
        pub fn set_filter(self, cx: &mut Ctx, filter: Filter) {
            self.content_mut(cx).art.filter = filter;
        }

        /// How it combines with what is under it.
        #[track_caller]
        pub fn blend(self, cx: &Ctx) -> Blend {
            self.content(cx).art.blend
        }

        /// Sets the [`blend`](Self::blend).
        #[track_caller]
        #[doc(alias = "setBlendFunc")]
        pub fn set_blend(self, cx: &mut Ctx, blend: Blend) {
            self.content_mut(cx).art.blend = blend;
        }
    };
}

#[cfg(feature = "labels")]
pub(crate) use extended_kind;
pub(crate) use {content_kind, drawing_kind, frame_art_methods, node_handle, node_kind};
