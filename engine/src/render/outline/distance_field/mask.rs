//! A frame's alpha at the centre of each cell, as the sprite's filter gives it.

use super::{Metric, Silhouette};
use crate::{Image, PixelRect};
use glam::{FloatExt, UVec2};
use std::slice::ChunksExact;

/// The alpha less the threshold, so that the edge is at 0, with a border of one cell that is NaN.
pub(super) struct Mask {
    heights: Vec<f32>,
    width: usize,
}

impl Mask {
    pub fn new(image: &Image, silhouette: Silhouette, density: u32) -> Self {
        let (Silhouette { threshold, metric, .. }, size) = (silhouette, silhouette.size() * density);
        let (width, is_filtered) = (size.x as usize + 2, metric == Metric::Smooth && density > 1);
        let taps = |cells: u32| (0..cells).map(move |cell| Tap::new(cell, density, cells / density, is_filtered));
        let columns: Vec<Tap> = taps(size.x).collect();

        let mut heights = vec![f32::NAN; width * (size.y as usize + 2)];
        let (alphas, texels_wide) = (alphas(image, silhouette), silhouette.size().x as usize);
        for (cells, tap) in heights.chunks_exact_mut(width).skip(1).zip(taps(size.y)) {
            let [upper, lower] = tap.texels.map(|y| &alphas[y * texels_wide..][..texels_wide]);
            for (cell, column) in cells[1..].iter_mut().zip(&columns) {
                let alpha = match is_filtered {
                    true => column.read(upper).lerp(column.read(lower), tap.share),
                    false => f32::from(upper[column.texels[0]]),
                };
                *cell = alpha - threshold.level();
            }
        }
        Self { heights, width }
    }

    /// From the top, the border's too.
    pub fn rows(&self) -> ChunksExact<'_, f32> {
        self.heights.chunks_exact(self.width)
    }

    /// Each square of four neighbouring cells that the edge runs through.
    pub fn for_each_square(&self, mut visit: impl FnMut(Square)) {
        for (y, (upper, lower)) in (0..).zip(self.rows().zip(self.rows().skip(1))) {
            for (x, (&[a, b], &[d, c])) in (0..).zip(upper.array_windows().zip(lower.array_windows())) {
                let inside = [is_inside(a), is_inside(b), is_inside(c), is_inside(d)];
                if inside != [inside[0]; 4] {
                    visit(Square { first: UVec2::new(x, y), heights: [a, b, c, d], inside });
                }
            }
        }
    }
}

/// Its corners go round from the top left: [`Square::CORNERS`].
#[derive(Clone, Copy)]
pub(super) struct Square {
    /// The top left cell, counted from the border's.
    pub first: UVec2,
    pub heights: [f32; 4],
    pub inside: [bool; 4],
}

impl Square {
    pub const CORNERS: [UVec2; 4] = [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y];
}

pub(super) fn is_inside(height: f32) -> bool {
    height >= 0.0
}

/// The two texels that a cell lies between, along one axis.
struct Tap {
    texels: [usize; 2],
    share: f32,
}

impl Tap {
    fn new(cell: u32, density: u32, texels: u32, is_filtered: bool) -> Self {
        let place = if is_filtered { (cell as f32 + 0.5) / density as f32 - 0.5 } else { (cell / density) as f32 };
        let first = place as usize;
        Self { texels: [first, (first + 1).min(texels as usize - 1)], share: place.max(0.0).fract() }
    }

    fn read(&self, row: &[u8]) -> f32 {
        f32::from(row[self.texels[0]]).lerp(f32::from(row[self.texels[1]]), self.share)
    }
}

/// Those of the frame and its rim, top row first.
fn alphas(image: &Image, silhouette @ Silhouette { frame, rim, .. }: Silhouette) -> Vec<u8> {
    let mut alphas = vec![0; silhouette.size().element_product() as usize];
    let rows = alphas.chunks_exact_mut(silhouette.size().x as usize).skip(rim.before.y as usize);
    for (alphas, y) in rows.zip(0..frame.size.y as usize) {
        for (alpha, texel) in alphas[rim.before.x as usize..].iter_mut().zip(row(image, frame, y)) {
            *alpha = texel[3];
        }
    }
    alphas
}

fn row(image: &Image, frame: PixelRect, y: usize) -> &[[u8; 4]] {
    let start = (frame.origin.y as usize + y) * image.size().x as usize + frame.origin.x as usize;
    &image.bytes().as_chunks().0[start..][..frame.size.x as usize]
}
