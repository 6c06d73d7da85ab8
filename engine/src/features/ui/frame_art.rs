//! A frame that is drawn in pieces.

use crate::assets::{Blend, Filter, SpriteFrame};
use crate::base::geometry::{Bounds, Screen};
use crate::tree::PartStyle;
use glam::{Affine2, Vec2};

pub(crate) struct FrameArt {
    pub frame: SpriteFrame,
    pub filter: Filter,
    pub blend: Blend,
}

/// A frame's upright, untrimmed picture, in texels from its lower left.
pub(crate) struct Upright {
    pub size: Vec2,
    /// What trimming kept. Outside it lie the atlas's other frames.
    pub kept: Bounds,
    pub to_uv: Affine2,
}

impl FrameArt {
    pub fn new(frame: SpriteFrame) -> Self {
        Self { frame, filter: Filter::Linear, blend: Blend::Normal }
    }

    pub(crate) fn part_style(&self) -> PartStyle<'_> {
        PartStyle::textured(self.frame.texture()).with_filter(self.filter)
    }

    pub(crate) fn upright(&self, screen: &Screen) -> Upright {
        let (cut, [lower_left, lower_right, _, upper_left]) = (self.frame.cut(screen), self.frame.corner_uvs());
        let kept = cut.kept();
        let (across, up) = ((lower_right - lower_left) / kept.size.x, (upper_left - lower_left) / kept.size.y);
        let to_uv = Affine2::from_cols(across, up, lower_left) * Affine2::from_translation(-kept.origin);
        Upright { size: cut.size, kept: Bounds { min: kept.origin, max: kept.max() }, to_uv }
    }
}
