//! Signed distance fields: how far each cell of a grid is from the edge of a frame's silhouette.

mod contour;
mod euclid;
mod mask;
mod steps;
#[cfg(test)]
mod tests;

use crate::assets::FrameRegion;
use crate::base::Bounds;
use crate::{Image, PixelRect};
use glam::{UVec2, Vec2};
use mask::Mask;

/// The distance where there is no silhouette. It is past any width, and a half float holds it.
const FAR: f32 = 30_000.0;

/// The alpha at which a silhouette starts, halfway between two bytes so that none is ever on the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Threshold {
    least_inside: u8,
}

impl Threshold {
    /// A clear texel is outside even at 0.
    pub fn new(alpha: f32) -> Self {
        // The slack keeps 0.2, which is 51 bytes, from rounding up to 52.
        Self { least_inside: (alpha * 255.0 - 1e-3).ceil().max(1.0) as u8 }
    }

    /// Out of 255.
    pub fn level(self) -> f32 {
        f32::from(self.least_inside) - 0.5
    }
}

/// What a silhouette's edge is, and how the way to it is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Metric {
    /// Straight, to where the linearly filtered alpha crosses the threshold.
    Smooth,
    /// Straight, to the sides and corners of square texels.
    Blocky,
    /// In a chess king's moves.
    Chessboard,
    /// In steps along rows and columns.
    Taxicab,
}

/// One reading of one part of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Silhouette {
    /// From the image's top left. What lies outside is empty.
    pub frame: PixelRect,
    pub rim: Rim,
    pub threshold: Threshold,
    pub metric: Metric,
}

impl Silhouette {
    /// In texels, with the rim.
    pub fn size(self) -> UVec2 {
        self.rim.before + self.frame.size + self.rim.after
    }
}

/// A clear texel beyond each side of a frame that trimming cut. The art fades into it, where other sides end sharply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rim {
    /// At the left and the top.
    pub before: UVec2,
    pub after: UVec2,
}

impl Rim {
    pub fn of(cut: &FrameRegion) -> Self {
        let (picture, texels) = (cut.picture_in_texels(), |room: Vec2| room.round().as_uvec2().min(UVec2::ONE));
        Self { before: texels(-picture.min), after: texels(picture.max - cut.stored.size) }
    }
}

/// The cells that a field has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FieldGrid {
    /// Along one texel.
    pub density: u32,
    /// Beyond each side of the frame and its rim.
    pub padding: u32,
}

impl FieldGrid {
    pub fn size(self, frame: UVec2) -> UVec2 {
        frame.saturating_mul(UVec2::splat(self.density)).saturating_add(UVec2::splat(self.padding.saturating_mul(2)))
    }

    /// Whether it is as fine as `other`, and reaches as far.
    pub fn serves_for(self, other: Self) -> bool {
        self.density >= other.density && self.padding * other.density >= other.padding * self.density
    }
}

/// The texels of `frame` that are not clear, counted from its top left.
pub(crate) fn art_bounds(image: &Image, frame: PixelRect) -> Bounds {
    let Bounds { min, max } = image.visible_bounds(frame);
    Bounds { min: min - frame.origin.as_vec2(), max: max - frame.origin.as_vec2() }
}

/// The distance from each cell's centre to the edge, in texels, negative inside. The top row is first.
/// It takes time linear in the number of cells.
pub(crate) fn signed_distances(image: &Image, silhouette: Silhouette, grid: FieldGrid) -> Vec<f32> {
    let (mask, size) = (Mask::new(image, silhouette, grid.density), grid.size(silhouette.size()));
    let mut distances = match silhouette.metric {
        Metric::Smooth => euclid::distances(&mask, false, size, grid.padding),
        Metric::Blocky => euclid::distances(&mask, true, size, grid.padding),
        Metric::Taxicab => steps::distances(&mask, false, size, grid.padding),
        Metric::Chessboard => steps::distances(&mask, true, size, grid.padding),
    };
    distances.iter_mut().for_each(|distance| *distance = (*distance / grid.density as f32).min(FAR));
    let border = grid.padding as usize - 1;
    for (row, heights) in distances.chunks_exact_mut(size.x as usize).skip(border).zip(mask.rows()) {
        for (distance, height) in row[border..].iter_mut().zip(heights) {
            *distance *= if mask::is_inside(*height) { -1.0 } else { 1.0 };
        }
    }
    distances
}
