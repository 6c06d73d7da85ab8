//! What nine-slices and progress bars share: a sprite frame that is drawn in pieces.

use crate::base::{Bounds, Screen};
use crate::{Blend, Filter, PartStyle, SpriteFrame};
use glam::{Affine2, Vec2};

pub(crate) struct FrameArt {
    pub frame: SpriteFrame,
    pub filter: Filter,
    pub blend: Blend,
}

/// A frame's upright, untrimmed picture, in texels from its lower left.
pub(crate) struct Upright {
    pub size: Vec2,
    /// The part that trimming kept. Sampling outside it would read the sheet's other frames.
    pub kept: Bounds,
    pub to_uv: Affine2,
}

impl FrameArt {
    pub fn new(frame: SpriteFrame) -> Self {
        Self { frame, filter: Filter::Linear, blend: Blend::Normal }
    }

    pub fn part_style(&self) -> PartStyle<'_> {
        PartStyle::textured(self.frame.texture()).with_filter(self.filter)
    }

    pub fn upright(&self, screen: &Screen) -> Upright {
        let cut = self.frame.region(screen);
        let [lower_left, lower_right, _, upper_left] = self.frame.corner_uvs();
        let kept = cut.trimmed_rect();
        let across = (lower_right - lower_left) / kept.size.x;
        let up = (upper_left - lower_left) / kept.size.y;
        let to_uv = Affine2::from_cols(across, up, lower_left) * Affine2::from_translation(-kept.origin);
        Upright { size: cut.size, kept: Bounds { min: kept.origin, max: kept.max() }, to_uv }
    }
}

/// The methods of a handle whose drawing has a [`FrameArt`] in its field `art`.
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

pub(super) use frame_art_methods;
