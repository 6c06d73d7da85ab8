//! An outline's style as the numbers that `band.glsl` takes.

use crate::base::ScaleRange;
use crate::render::gl::UniformInput;
use crate::{Outline, OutlinePlacement};
use glam::{Mat2, Vec2, Vec3, Vec4};

/// How far the band laps past the edge, before its own anti-aliasing. A filtered edge is soft for about so far.
pub(super) const LAP_TEXELS: f32 = 1.25;

/// Lengths are pairs: outward from the edge, and inward.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub color: Vec4,
    pub tint: Vec4,
    pub reach: Vec2,
    pub fade: Vec2,
    pub mixing: BandMix,
    /// 1 on a side where it ends at the edge, and so must lap over the art's soft fringe to leave no seam.
    pub laps: Vec2,
}

/// How the band and the art combine.
#[derive(Clone, Copy)]
pub(super) struct BandMix {
    /// How much of the band shows where there is no art, and where the art is opaque.
    on_clear: f32,
    on_opaque: f32,
    hides_art: bool,
}

impl BandMix {
    const UNDER: Self = Self { on_clear: 1.0, on_opaque: 0.0, hides_art: false };
    const OVER: Self = Self { on_clear: 1.0, on_opaque: 1.0, hides_art: true };
    const WITHIN: Self = Self { on_clear: 0.0, on_opaque: 1.0, hides_art: true };

    pub fn weights(self) -> Vec3 {
        Vec3::new(self.on_clear, self.on_opaque, f32::from(self.hides_art))
    }
}

impl Band {
    /// `width` is in the units of the distance, each of which spans up to `pixels`.
    pub fn round(outline: &Outline, width: f32, pixels: f32) -> Self {
        let band = Self::new(outline, width, width / 2.0);
        // Anti-aliasing would leave half a pixel of fringe at a width of 0.
        Self { color: band.color * (width * pixels * 2.0).min(1.0), ..band }
    }

    /// In whole cells.
    pub fn pixel_art(outline: &Outline, unit_to_cell: Mat2) -> Self {
        let width = outline.width() * ScaleRange::of(unit_to_cell).mean();
        let cells = if width > 0.0 { width.round().max(1.0) } else { 0.0 };
        let band = Self::new(outline, cells, (cells / 2.0).ceil());
        Self { reach: band.reach + band.laps * cells.min(1.0), laps: Vec2::ZERO, ..band }
    }

    fn new(outline: &Outline, width: f32, outer_half: f32) -> Self {
        let (reach, laps, mixing) = match (outline.placement(), outline.is_knockout()) {
            (OutlinePlacement::Outer, false) => (Vec2::X * width, Vec2::Y, BandMix::UNDER),
            (OutlinePlacement::Outer, true) => (Vec2::X * width, Vec2::ZERO, BandMix::OVER),
            (OutlinePlacement::Inner, _) => (Vec2::Y * width, Vec2::X, BandMix::WITHIN),
            (OutlinePlacement::Center, _) => (Vec2::new(outer_half, width - outer_half), Vec2::ZERO, BandMix::OVER),
        };
        let tint = if outline.is_knockout() { Vec4::ZERO } else { Vec4::ONE };
        Self { color: outline.color().premultiplied(), tint, reach, fade: reach * outline.softness(), mixing, laps }
    }

    /// Fades the band and the art as one picture.
    pub fn faded(self, opacity: f32) -> Self {
        let BandMix { on_clear, on_opaque, hides_art } = self.mixing;
        let mixing = BandMix { on_clear: on_clear * opacity, on_opaque: on_opaque * opacity, hides_art };
        Self { tint: self.tint * opacity, mixing, ..self }
    }

    pub fn without_art(self) -> Self {
        let on_opaque = self.mixing.on_opaque.max(self.mixing.on_clear);
        Self { tint: Vec4::ZERO, mixing: BandMix { on_opaque, ..self.mixing }, ..self }
    }

    /// How far outside the edge it can paint where there is no art.
    pub fn spill(&self) -> f32 {
        if self.mixing.on_clear > 0.0 { self.reach.x } else { 0.0 }
    }

    pub fn inputs(&self) -> [(&'static str, UniformInput); 5] {
        [
            ("u_band.color", UniformInput::Vec4(self.color)),
            ("u_band.tint", UniformInput::Vec4(self.tint)),
            ("u_band.reach", UniformInput::Vec2(self.reach)),
            ("u_band.fade", UniformInput::Vec2(self.fade)),
            ("u_band.mixing", UniformInput::Vec3(self.mixing.weights())),
        ]
    }
}
