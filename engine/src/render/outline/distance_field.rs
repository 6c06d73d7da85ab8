//! Computes signed distance fields: how far each cell of a grid is from the edge of a frame's silhouette.

mod mask;
mod sweeps;
#[cfg(test)]
mod tests;

use super::allowance::Allowance;
use super::stretch::Stretch;
use crate::assets::FrameRegion;
use crate::base::Bounds;
use crate::tree::Threshold;
use crate::{Image, PixelRect};
use glam::{UVec2, Vec2};
use mask::{AlphaMask, is_inside};
use sweeps::UnsignedField;

/// The distance everywhere if the silhouette is empty. It exceeds any outline's width, and fits in a half float.
const FAR: f32 = 30_000.0;
/// A field is transposed and handed over in strips of this many lines, which is one cache line of floats.
const STRIP_LINES: usize = 16;
/// The edge of ordinary art is this opaque within this many texels.
const OPAQUE_ALPHA: f32 = 247.0;
const OPAQUE_DEPTH: f32 = 1.5;
/// What each cell costs, in the units of an [`Allowance`]: to finish and upload, and in all.
const OUTPUT_WORK: usize = 6;
pub(super) const WORK_PER_CELL: usize = 20;

/// Where a silhouette's edge lies, and how the distance to it is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DistanceMetric {
    /// Euclidean, to where the linearly filtered alpha crosses the threshold.
    Smooth,
    /// Euclidean, to the sides and corners of square texels.
    Blocky,
    /// In a chess king's moves.
    Chessboard,
    /// In steps along rows and columns.
    Taxicab,
}

/// The part of an image that a field is built from, and how its edge is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Silhouette {
    /// In texels from the image's top left. Everything outside it counts as transparent.
    pub frame: PixelRect,
    pub border: TrimBorder,
    pub threshold: Threshold,
    pub metric: DistanceMetric,
    /// Only the Euclidean metrics can have one.
    pub stretch: Stretch,
}

impl Silhouette {
    /// In texels, including the border.
    pub fn size(self) -> UVec2 {
        self.border.before + self.frame.size + self.border.after
    }

    /// The same silhouette without its transparent margins. `art` counts from the frame's top left.
    pub fn trimmed_to(self, art: Bounds) -> Self {
        let Bounds { min, max } = if art.is_empty() { Bounds::of_size(Vec2::ONE) } else { art };
        let (min, max) = (min.as_uvec2(), max.as_uvec2());
        let before = (self.border.before + min).min(UVec2::ONE);
        let after = (self.border.after + self.frame.size - max).min(UVec2::ONE);
        let frame = PixelRect { origin: self.frame.origin + min, size: max - min };
        Self { frame, border: TrimBorder { before, after }, ..self }
    }
}

/// One transparent texel on each side of a frame that a sheet's packer trimmed. On those sides the filtered art fades
/// out across the border. On the other sides it ends sharply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TrimBorder {
    /// The left and top sides. Each is 0 or 1.
    pub before: UVec2,
    pub after: UVec2,
}

impl TrimBorder {
    #[inline]
    pub fn of(region: &FrameRegion) -> Self {
        let kept = region.trimmed_rect();
        let sides = |trimmed: Vec2| trimmed.to_array().map(|texels| u32::from(texels >= 0.5));
        let ([left, bottom], [right, top]) = (sides(kept.origin), sides(region.size - kept.max()));
        match region.rotated {
            true => Self { before: UVec2::new(bottom, left), after: UVec2::new(top, right) },
            false => Self { before: UVec2::new(left, top), after: UVec2::new(right, bottom) },
        }
    }
}

/// The resolution and the extent of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FieldGrid {
    /// Cells along one side of a texel.
    pub density: u32,
    /// Cells beyond each side of the frame and its border.
    pub padding: u32,
}

impl FieldGrid {
    pub fn size(self, frame: UVec2) -> UVec2 {
        frame.saturating_mul(UVec2::splat(self.density)).saturating_add(UVec2::splat(self.padding.saturating_mul(2)))
    }
}

/// The alpha of each texel of the frame and its border, top row first.
pub(super) async fn alphas(image: &Image, silhouette: Silhouette, work: &Allowance) -> Vec<u8> {
    let Silhouette { frame, border, .. } = silhouette;
    let mut alphas = vec![0; silhouette.size().element_product() as usize];
    let rows = alphas.chunks_exact_mut(silhouette.size().x as usize).skip(border.before.y as usize);
    let texels = image.bytes().as_chunks::<4>().0;
    for (alphas, row) in rows.zip(image.rows_of(frame)) {
        work.spend(row.len()).await;
        alphas[border.before.x as usize..].iter_mut().zip(&texels[row]).for_each(|(alpha, texel)| *alpha = texel[3]);
    }
    alphas
}

/// Computes the distance from each cell's centre to the edge, in [field units](Stretch), negative inside. It takes time
/// linear in the number of cells. `emit` gets the rows from the top, an even number at a time until the last.
///
/// Returns whether the art is translucent anywhere well inside its edge.
pub(super) async fn signed_distances(
    alphas: &[u8],
    silhouette: Silhouette,
    grid: FieldGrid,
    work: &Allowance,
    mut emit: impl FnMut(&[f32]),
) -> bool {
    let mask = AlphaMask::new(alphas, silhouette, grid.density, work).await;
    let unsigned = UnsignedField::new(&mask, silhouette, grid, work).await;
    let [width, height] = grid.size(silhouette.size()).to_array().map(|cells| cells as usize);
    let deep = OPAQUE_DEPTH * (1.0 + silhouette.stretch.amount());
    let opaque = OPAQUE_ALPHA - silhouette.threshold.level();
    // The mask has one cell of padding itself.
    let inset = grid.padding as usize - 1;

    let mut is_translucent = false;
    let mut strip = vec![0.0; STRIP_LINES * width];
    for top in (0..height).step_by(STRIP_LINES) {
        let rows = top..height.min(top + STRIP_LINES);
        let strip = &mut strip[..rows.len() * width];
        work.spend(strip.len() * OUTPUT_WORK).await;
        unsigned.read(rows.clone(), strip);
        strip.iter_mut().for_each(|distance| *distance = (*distance / grid.density as f32).min(FAR));
        for (y, row) in rows.zip(strip.chunks_exact_mut(width)) {
            let heights = y.checked_sub(inset).and_then(|y| mask.rows().nth(y)).unwrap_or_default();
            for (distance, height) in row[inset..].iter_mut().zip(heights) {
                is_translucent |= is_inside(*height) & (*height < opaque) & (*distance > deep);
                *distance *= if is_inside(*height) { -1.0 } else { 1.0 };
            }
        }
        emit(strip);
    }
    is_translucent
}
