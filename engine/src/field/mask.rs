//! A frame's alpha at the centre of each cell, as the sprite's filter gives it.

use super::{Metric, Silhouette};
use crate::asset::Image;
use crate::geometry::{Bounds, PixelRect};
use glam::{FloatExt, IVec2, UVec2, Vec2};

pub(super) struct Mask {
    pub size: IVec2,
    /// The alpha less the threshold, so that the edge is at 0.
    heights: Vec<f32>,
}

impl Mask {
    pub fn new(image: &Image, Silhouette { frame, threshold, metric }: Silhouette, density: u32) -> Self {
        let alpha = |texel: UVec2| f32::from(alpha_at(image, frame.origin + texel.min(frame.size - 1)));
        let filtered = |cell: UVec2| {
            let point = ((cell.as_vec2() + 0.5) / density as f32 - 0.5).max(Vec2::ZERO);
            let (corner, share) = (point.as_uvec2(), point.fract());
            let along = |start: UVec2| alpha(start).lerp(alpha(start + UVec2::X), share.x);
            along(corner).lerp(along(corner + UVec2::Y), share.y)
        };
        let (size, is_filtered) = (frame.size * density, metric == Metric::Smooth && density > 1);
        let height = |cell| if is_filtered { filtered(cell) } else { alpha(cell / density) } - threshold.level();
        Self { size: size.as_ivec2(), heights: cells(size).map(height).collect() }
    }

    /// `None` outside the frame.
    pub fn height(&self, x: i32, y: i32) -> Option<f32> {
        let is_within = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        is_within.then(|| self.heights[(y * self.size.x + x) as usize])
    }

    pub fn is_inside(&self, x: i32, y: i32) -> bool {
        self.height(x, y).is_some_and(|height| height >= 0.0)
    }
}

pub(super) fn art_bounds(image: &Image, frame: PixelRect) -> Bounds {
    let art = cells(frame.size).filter(|texel| alpha_at(image, frame.origin + *texel) > 0);
    art.map(|texel| Bounds { min: texel.as_vec2(), max: texel.as_vec2() + 1.0 }).fold(Bounds::EMPTY, Bounds::union)
}

fn cells(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

fn alpha_at(image: &Image, texel: UVec2) -> u8 {
    image.bytes()[(texel.y as usize * image.size().x as usize + texel.x as usize) * 4 + 3]
}
