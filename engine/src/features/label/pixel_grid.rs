//! How a label's glyphs meet one camera's pixels.
//!
//! It depends on nothing but the transform, so a picture is the same however the label came to be where it is.

use super::text::Request;
use crate::base::geometry::Stretch;
use glam::{Affine2, Vec2};

/// Raster sizes keep this many binary digits after the first, which makes 32 sizes between one size and its double.
const UPRIGHT_DIGITS: u32 = 5;
/// Turned text is resampled anyway, so fewer sizes do.
const TURNED_DIGITS: u32 = 2;
/// Turned text is rasterised this much too large, which makes up for the blur of resampling.
const OVERSAMPLING: f32 = 1.5;
/// Up to this many pixels to the em, the nearest raster size is within half a pixel, and is shown as it is.
const LARGEST_UNSTRETCHED: f32 = 64.5;
/// Smaller and larger text is stretched from these sizes, in pixels to the em.
const RASTER_SIZES: (f32, f32) = (2.0, 512.0);
/// A centred label is often exactly between two pixels. This keeps rounding errors from choosing the side.
const TIE_BREAK: f32 = 1.0 / 64.0;

pub(crate) struct Grid {
    /// The size of a vector glyph's texel, in the node's units.
    pub texel: f32,
    raster_size: f32,
    /// `None` unless the node's axes lie along the pixels', at one scale.
    snap: Option<Snap>,
}

struct Snap {
    pixels_per_unit: f32,
    /// The text's top left.
    corner: Vec2,
    /// The corner of a pixel that is nearest to it. Both are in the node's space.
    snapped_corner: Vec2,
}

impl Grid {
    /// `None` if the text has no size.
    pub fn new(node_to_pixel: Affine2, corner: Vec2, font_size: f32) -> Option<Self> {
        let Stretch { least, most } = Stretch::of(node_to_pixel.matrix2);
        let shown_size = Some(font_size * most).filter(|size| size.is_normal())?;
        let slack = most * 1e-4;
        if most - least > slack || node_to_pixel.matrix2.x_axis.abs().min_element() > slack {
            // A squashed axis would skip texels, which shows as jagged edges.
            let oversampling = (2.0 * least / most).clamp(OVERSAMPLING / 2.0, OVERSAMPLING);
            let raster_size = raster_size(shown_size * oversampling, TURNED_DIGITS);
            return Some(Self { texel: font_size / raster_size, raster_size, snap: None });
        }
        let pixel = node_to_pixel.transform_point2(corner);
        let snapped_corner = corner + node_to_pixel.matrix2.inverse() * (nearest(pixel) - pixel);
        let raster_size = raster_size(shown_size, UPRIGHT_DIGITS);
        let is_unstretched = (RASTER_SIZES.0..=LARGEST_UNSTRETCHED).contains(&shown_size);
        let texel = if is_unstretched { most.recip() } else { font_size / raster_size };
        Some(Self { texel, raster_size, snap: Some(Snap { pixels_per_unit: most, corner, snapped_corner }) })
    }

    /// Where the glyph's raster has its origin, and which raster that is.
    pub fn place_vector(&self, glyph: u16, origin: Vec2) -> (Vec2, Request) {
        let request = Request { glyph, size: self.raster_size, quarters: 0 };
        let Some(snap) = &self.snap else { return (origin, request) };
        // Small letters look unevenly spaced on whole pixels, so each is rasterised at several places within one.
        let places = match self.raster_size {
            ..20.0 => 4.0,
            20.0..48.0 => 2.0,
            _ => 1.0,
        };
        let steps = Vec2::new(places, 1.0);
        let pixels = nearest(snap.pixels_to(origin) * steps) / steps;
        let quarters = ((pixels.x - pixels.x.floor()) * 4.0) as u8;
        (snap.point_at(pixels.floor()), Request { quarters, ..request })
    }

    /// Moves a bitmap glyph onto the pixels if its texels, of this size in units, can then meet them exactly.
    pub fn place_bitmap(&self, top_left: Vec2, texel: f32) -> Vec2 {
        let fits = |snap: &&Snap| {
            let pixels = texel * snap.pixels_per_unit;
            pixels > 0.5 && (pixels - pixels.round()).abs() < 1e-3
        };
        self.snap.as_ref().filter(fits).map_or(top_left, |snap| snap.point_at(nearest(snap.pixels_to(top_left))))
    }
}

impl Snap {
    fn pixels_to(&self, point: Vec2) -> Vec2 {
        (point - self.corner) * self.pixels_per_unit
    }

    fn point_at(&self, pixels: Vec2) -> Vec2 {
        self.snapped_corner + pixels / self.pixels_per_unit
    }
}

fn nearest(point: Vec2) -> Vec2 {
    (point + (0.5 + TIE_BREAK)).floor()
}

fn raster_size(wanted: f32, digits: u32) -> f32 {
    let step = 1 << (f32::MANTISSA_DIGITS - 1 - digits);
    f32::from_bits((wanted.clamp(RASTER_SIZES.0, RASTER_SIZES.1).to_bits() + step / 2) / step * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_animation_meets_few_sizes_and_each_is_close() {
        let mut sizes = Vec::new();
        for scale in (0..=1000).map(|step| 1.0 + step as f32 / 5000.0) {
            let grid = Grid::new(Affine2::from_scale(Vec2::splat(scale)), Vec2::ZERO, 24.0).unwrap();
            assert!((grid.raster_size - 24.0 * scale).abs() <= 0.2501);
            sizes.push(grid.raster_size);
        }
        sizes.dedup();
        assert_eq!(sizes.len(), 11);
    }

    #[test]
    fn every_whole_size_up_to_64_is_exact() {
        assert!((2..=64).all(|size| raster_size(size as f32, UPRIGHT_DIGITS) == size as f32));
    }
}
