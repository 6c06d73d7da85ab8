//! Panels and buttons of any size from one small picture.

mod drawing;

pub use drawing::Insets;

use super::frame_art::{FrameArt, frame_art_methods};
use crate::runtime::nodes::drawing_kind;
use crate::tree::NodeData;
use crate::{Blend, Ctx, Filter, Node, SpriteFrame};
use drawing::NineSliceData;

/// A [`Node`] that stretches a frame to its [size](Node::set_size), but not the frame's corners.
///
/// The borders stretch along their length, and the middle both ways. At a size too small for the corners, they all
/// shrink alike and keep their shape.
///
/// ```
/// # use husk2d::{Color, Config, Headless, Image, Insets, NineSlice, Texture};
/// # Headless::new(Config::new("", 8, 8), |cx| {
/// # let frame = Texture::from_image(cx, Image::from_fn(64, 64, |_, _| Color::WHITE)?)?;
/// let panel = NineSlice::new(cx, frame, Insets::all(24.0));
/// panel.set_size(cx, [300.0, 120.0]);
/// # Ok(()) })?;
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Scale9Sprite", alias = "NinePatch", alias = "SLICED")]
pub struct NineSlice(Node);

drawing_kind!(NineSlice, as_nine_slice, NineSliceData);

impl NineSlice {
    /// A panel of its frame's size, anchored at its centre.
    pub fn new(cx: &mut Ctx, frame: impl Into<SpriteFrame>, insets: Insets) -> Self {
        let art = FrameArt::new(frame.into());
        let size = art.frame.region(cx.tree.screen()).size;
        Self(Node(cx.tree.add(NodeData::drawing(NineSliceData { art, insets }, size, [0.5, 0.5].into()))))
    }

    /// The borders that do not stretch, in texels of the upright frame before any trimming.
    #[track_caller]
    pub fn insets(self, cx: &Ctx) -> Insets {
        self.content(cx).insets
    }

    /// Sets the [`insets`](Self::insets). A negative one counts as 0, and two that overlap are narrowed until they meet.
    #[track_caller]
    #[doc(alias = "setCapInsets")]
    pub fn set_insets(self, cx: &mut Ctx, insets: Insets) {
        self.content_mut(cx).insets = insets;
    }

    frame_art_methods!();
}
