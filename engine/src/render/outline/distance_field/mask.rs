//! Samples a frame's alpha on a field's grid, and traces the edge through those samples.

use super::{DistanceMetric, Silhouette};
use crate::render::outline::allowance::Allowance;
use glam::{FloatExt, UVec2, Vec2};
use std::slice::ChunksExact;

/// In the units of an [`Allowance`]: a cell read from one texel or from four, and a square that the edge runs through.
const SAMPLE_WORK: usize = 2;
const FILTERED_SAMPLE_WORK: usize = 5;
const SQUARE_WORK: usize = 90;

/// The height of each cell: the alpha at its centre, as the sprite's filter reads it, minus the threshold. So the edge
/// is at height 0. The cells are surrounded by one cell of padding, whose height is NaN.
pub(super) struct AlphaMask {
    heights: Vec<f32>,
    width: usize,
}

impl AlphaMask {
    pub async fn new(alphas: &[u8], silhouette: Silhouette, density: u32, work: &Allowance) -> Self {
        let size = silhouette.size() * density;
        let width = size.x as usize + 2;
        let is_filtered = silhouette.metric == DistanceMetric::Smooth && density > 1;
        let taps = |cells: u32| (0..cells).map(move |cell| FilterTap::new(cell, density, cells / density, is_filtered));
        let columns: Vec<FilterTap> = taps(size.x).collect();
        let texels_wide = silhouette.size().x as usize;
        let level = silhouette.threshold.level();

        let mut heights = Vec::with_capacity(width * (size.y as usize + 2));
        heights.resize(width, f32::NAN);
        for tap in taps(size.y) {
            work.spend(width * if is_filtered { FILTERED_SAMPLE_WORK } else { SAMPLE_WORK }).await;
            let [upper, lower] = tap.texels.map(|y| &alphas[y * texels_wide..][..texels_wide]);
            let alpha = |column: &FilterTap| match is_filtered {
                true => column.read(upper).lerp(column.read(lower), tap.fraction),
                false => f32::from(upper[column.texels[0]]),
            };
            heights.push(f32::NAN);
            heights.extend(columns.iter().map(|column| alpha(column) - level));
            heights.push(f32::NAN);
        }
        heights.resize(heights.len() + width, f32::NAN);
        Self { heights, width }
    }

    /// Top row first, including the padding.
    pub fn rows(&self) -> ChunksExact<'_, f32> {
        self.heights.chunks_exact(self.width)
    }

    /// Visits each 2×2 block of cells that the edge runs through.
    pub async fn for_each_square(&self, work: &Allowance, mut visit: impl FnMut(Square)) {
        for (y, (upper, lower)) in (0..).zip(self.rows().zip(self.rows().skip(1))) {
            let crossed = visit_squares(y, upper, lower, &mut visit);
            work.spend(self.width * SAMPLE_WORK + crossed * SQUARE_WORK).await;
        }
    }
}

/// Returns how many squares it visited.
fn visit_squares(y: u32, upper: &[f32], lower: &[f32], mut visit: impl FnMut(Square)) -> usize {
    let mut count = 0;
    for (x, (&[a, b], &[d, c])) in (0..).zip(upper.array_windows().zip(lower.array_windows())) {
        let inside = [is_inside(a), is_inside(b), is_inside(c), is_inside(d)];
        if inside != [inside[0]; 4] {
            visit(Square { first: UVec2::new(x, y), heights: [a, b, c, d], inside });
            count += 1;
        }
    }
    count
}

/// A 2×2 block of cells. Its arrays go clockwise from the top left.
#[derive(Clone, Copy)]
pub(super) struct Square {
    /// The top left cell, counted from the top left of the mask's padding.
    pub first: UVec2,
    heights: [f32; 4],
    pub inside: [bool; 4],
}

pub(super) fn is_inside(height: f32) -> bool {
    height >= 0.0
}

/// The two texels that a cell lies between, along one axis.
struct FilterTap {
    texels: [usize; 2],
    fraction: f32,
}

impl FilterTap {
    fn new(cell: u32, density: u32, texels: u32, is_filtered: bool) -> Self {
        let position = if is_filtered { (cell as f32 + 0.5) / density as f32 - 0.5 } else { (cell / density) as f32 };
        let first = position as usize;
        Self { texels: [first, (first + 1).min(texels as usize - 1)], fraction: position.max(0.0).fract() }
    }

    fn read(&self, row: &[u8]) -> f32 {
        f32::from(row[self.texels[0]]).lerp(f32::from(row[self.texels[1]]), self.fraction)
    }
}

/// A piece of the edge. Its ends are relative to the centre of the top left cell of its [`Square`].
pub(super) type ContourSegment = [Vec2; 2];

/// Finds the edge within one square, by marching squares. With `blocky` the edge follows the sides of the cells. It
/// always does so beside the mask's padding, where the sprite's quad cuts the art off.
pub(super) fn trace_edge(Square { heights, inside, .. }: Square, blocky: bool, emit: impl FnOnce(&[ContourSegment])) {
    let is_crossed = |side: usize| inside[side] != inside[(side + 1) % 4];
    let crossing = |side: usize| {
        let (start, end) = (heights[side], heights[(side + 1) % 4]);
        if blocky || !is_crossed(side) || (start + end).is_nan() { 0.5 } else { start / (start - end) }
    };
    let top = Vec2::new(crossing(0), 0.0);
    let right = Vec2::new(1.0, crossing(1));
    let bottom = Vec2::new(1.0 - crossing(2), 1.0);
    let left = Vec2::new(0.0, 1.0 - crossing(3));

    let sum: f32 = heights.iter().sum();
    let is_blocky = blocky || sum.is_nan();
    let (from, to) = match [is_crossed(0), is_crossed(1), is_crossed(2)] {
        [true, true, true] => {
            // A saddle: the two corners that are on the same side as the middle are joined.
            let segments = match is_blocky {
                true => [[top, bottom], [left, right]],
                false if (sum >= 0.0) == inside[0] => [[top, right], [bottom, left]],
                false => [[top, left], [bottom, right]],
            };
            return emit(&segments);
        }
        [true, false, true] => return emit(&[[top, bottom]]),
        [false, true, false] => return emit(&[[left, right]]),
        [has_top, has_right, _] => (if has_top { top } else { bottom }, if has_right { right } else { left }),
    };
    if is_blocky {
        let elbow = Vec2::new(from.x, to.y);
        emit(&[[from, elbow], [elbow, to]]);
    } else {
        emit(&[[from, to]]);
    }
}
