//! Nodes that show a texture.

use super::kinds::content_kind;
use crate::tree::{NodeData, SpriteData};
use crate::{Blend, Ctx, Filter, Node, SpriteFrame};

/// A [`Node`] that shows a texture, or a part of one.
///
/// Sprites that follow each other in the draw order share a draw call while their texture, filter, blend and material
/// values are equal. Without a material, images of up to 512×512 are packed into shared pages, which count as one texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite(Node);

content_kind!(Sprite, as_sprite, Sprite, SpriteData);

impl Sprite {
    /// A sprite of its frame's size, anchored at its centre.
    ///
    /// `frame` is a [`Texture`](crate::Texture), a [`RenderTexture`](crate::RenderTexture) or a [`SpriteFrame`].
    pub fn new(cx: &mut Ctx, frame: impl Into<SpriteFrame>) -> Self {
        Self(Node(cx.tree.add(NodeData::sprite(frame.into()))))
    }

    /// What it shows.
    #[track_caller]
    pub fn frame(self, cx: &Ctx) -> SpriteFrame {
        self.content(cx).frame.clone()
    }

    /// Shows something else, and takes on its size, and its [anchor](SpriteFrame::anchor) if it has one, as in
    /// cocos2d-x. To keep a sprite larger or smaller than its frames, scale it.
    #[track_caller]
    #[doc(alias = "setSpriteFrame", alias = "setTexture")]
    pub fn set_frame(self, cx: &mut Ctx, frame: impl Into<SpriteFrame>) {
        let frame = frame.into();
        let placement = &mut cx.tree.edit(self.0.0).placement;
        placement.size = frame.natural_size();
        placement.anchor = frame.anchor().unwrap_or(placement.anchor);
        self.content_mut(cx).frame = frame;
    }

    /// Like [`set_frame`](Self::set_frame), but a stretched sprite stays stretched by the same factor.
    pub(crate) fn show_animation_frame(self, cx: &mut Ctx, frame: &SpriteFrame) {
        let shown = &self.content(cx).frame;
        if shown != frame {
            let size = self.size(cx);
            let old_size = shown.natural_size();
            self.set_frame(cx, frame);
            if let Some(old_size) = old_size.filter(|old_size| *old_size != size) {
                self.set_size(cx, size * (self.size(cx) / old_size));
            }
        }
    }

    /// Whether the picture is mirrored left to right.
    #[track_caller]
    pub fn is_flipped_x(self, cx: &Ctx) -> bool {
        self.content(cx).flip_x
    }

    /// Mirrors the picture left to right. The anchor and the children stay as they are.
    #[track_caller]
    #[doc(alias = "setFlippedX")]
    pub fn set_flipped_x(self, cx: &mut Ctx, flip: bool) {
        self.content_mut(cx).flip_x = flip;
    }

    /// Whether the picture is mirrored top to bottom.
    #[track_caller]
    pub fn is_flipped_y(self, cx: &Ctx) -> bool {
        self.content(cx).flip_y
    }

    /// Mirrors the picture top to bottom. The anchor and the children stay as they are.
    #[track_caller]
    #[doc(alias = "setFlippedY")]
    pub fn set_flipped_y(self, cx: &mut Ctx, flip: bool) {
        self.content_mut(cx).flip_y = flip;
    }

    /// How its texture is read.
    #[track_caller]
    pub fn filter(self, cx: &Ctx) -> Filter {
        self.content(cx).filter
    }

    /// Sets the filter for this sprite alone. Others that share the texture keep theirs.
    #[track_caller]
    pub fn set_filter(self, cx: &mut Ctx, filter: Filter) {
        self.content_mut(cx).filter = filter;
    }

    /// How it combines with what is under it.
    #[track_caller]
    pub fn blend(self, cx: &Ctx) -> Blend {
        self.content(cx).blend
    }

    /// Sets the [`blend`](Self::blend).
    #[track_caller]
    #[doc(alias = "setBlendFunc")]
    pub fn set_blend(self, cx: &mut Ctx, blend: Blend) {
        self.content_mut(cx).blend = blend;
    }
}
