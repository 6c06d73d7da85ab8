//! Computes signed distance fields: how far each cell of a grid is from the edge of a frame's silhouette.

#[cfg(test)]
mod tests;

use crate::assets::FrameRegion;
use crate::{Image, PixelRect};
use glam::{FloatExt, UVec2, Vec2, Vec4};
use std::slice::ChunksExact;

/// The distance everywhere if the silhouette is empty. It exceeds any outline's width, and fits in a half float.
const FAR: f32 = 30_000.0;

/// The alpha at which a silhouette starts. It lies halfway between two byte values, so no texel is exactly on the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Threshold {
    least_inside: u8,
}

impl Threshold {
    /// A transparent texel is outside even if `alpha` is 0.
    pub fn new(alpha: f32) -> Self {
        // The tolerance keeps 0.2, which is exactly 51 / 255, from rounding up to 52.
        Self { least_inside: (alpha * 255.0 - 1e-3).ceil().max(1.0) as u8 }
    }

    /// The threshold on a scale of 0 to 255.
    pub fn level(self) -> f32 {
        f32::from(self.least_inside) - 0.5
    }
}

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
}

impl Silhouette {
    /// In texels, including the border.
    pub fn size(self) -> UVec2 {
        self.border.before + self.frame.size + self.border.after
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
    pub fn of(region: &FrameRegion) -> Self {
        let picture = region.picture_in_texels();
        let texels = |trimmed: Vec2| trimmed.round().as_uvec2().min(UVec2::ONE);
        Self { before: texels(-picture.min), after: texels(picture.max - region.stored.size) }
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

    /// Whether this grid is at least as fine as `other`, and extends at least as far.
    pub fn covers(self, other: Self) -> bool {
        self.density >= other.density && self.padding * other.density >= other.padding * self.density
    }
}

/// The distance from each cell's centre to the edge, in texels, negative inside. The top row is first.
/// It takes time linear in the number of cells.
pub(crate) fn signed_distances(image: &Image, silhouette: Silhouette, grid: FieldGrid) -> Vec<f32> {
    let mask = AlphaMask::new(image, silhouette, grid.density);
    let size = grid.size(silhouette.size());
    let mut distances = match silhouette.metric {
        DistanceMetric::Smooth => euclidean_distances(&mask, false, size, grid.padding),
        DistanceMetric::Blocky => euclidean_distances(&mask, true, size, grid.padding),
        DistanceMetric::Taxicab => step_distances(&mask, false, size, grid.padding),
        DistanceMetric::Chessboard => step_distances(&mask, true, size, grid.padding),
    };
    distances.iter_mut().for_each(|distance| *distance = (*distance / grid.density as f32).min(FAR));
    // The mask has one cell of padding itself.
    let inset = grid.padding as usize - 1;
    for (row, heights) in distances.chunks_exact_mut(size.x as usize).skip(inset).zip(mask.rows()) {
        for (distance, height) in row[inset..].iter_mut().zip(heights) {
            *distance *= if is_inside(*height) { -1.0 } else { 1.0 };
        }
    }
    distances
}

/// The height of each cell: the alpha at its centre, as the sprite's filter reads it, minus the threshold. So the edge
/// is at height 0. The cells are surrounded by one cell of padding, whose height is NaN.
struct AlphaMask {
    heights: Vec<f32>,
    width: usize,
}

impl AlphaMask {
    fn new(image: &Image, silhouette: Silhouette, density: u32) -> Self {
        let size = silhouette.size() * density;
        let width = size.x as usize + 2;
        let is_filtered = silhouette.metric == DistanceMetric::Smooth && density > 1;
        let taps = |cells: u32| (0..cells).map(move |cell| FilterTap::new(cell, density, cells / density, is_filtered));
        let columns: Vec<FilterTap> = taps(size.x).collect();
        let alphas = alphas(image, silhouette);
        let texels_wide = silhouette.size().x as usize;

        let mut heights = vec![f32::NAN; width * (size.y as usize + 2)];
        for (cells, tap) in heights.chunks_exact_mut(width).skip(1).zip(taps(size.y)) {
            let [upper, lower] = tap.texels.map(|y| &alphas[y * texels_wide..][..texels_wide]);
            for (cell, column) in cells[1..].iter_mut().zip(&columns) {
                let alpha = match is_filtered {
                    true => column.read(upper).lerp(column.read(lower), tap.fraction),
                    false => f32::from(upper[column.texels[0]]),
                };
                *cell = alpha - silhouette.threshold.level();
            }
        }
        Self { heights, width }
    }

    /// Top row first, including the padding.
    fn rows(&self) -> ChunksExact<'_, f32> {
        self.heights.chunks_exact(self.width)
    }

    /// Visits each 2×2 block of cells that the edge runs through.
    fn for_each_square(&self, mut visit: impl FnMut(Square)) {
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

/// A 2×2 block of cells. Its arrays go clockwise from the top left.
#[derive(Clone, Copy)]
struct Square {
    /// The top left cell, counted from the top left of the mask's padding.
    first: UVec2,
    heights: [f32; 4],
    inside: [bool; 4],
}

fn is_inside(height: f32) -> bool {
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

/// The alpha of each texel of the frame and its border, top row first.
fn alphas(image: &Image, silhouette @ Silhouette { frame, border, .. }: Silhouette) -> Vec<u8> {
    let mut alphas = vec![0; silhouette.size().element_product() as usize];
    let rows = alphas.chunks_exact_mut(silhouette.size().x as usize).skip(border.before.y as usize);
    let texels = image.bytes().as_chunks::<4>().0;
    for (alphas, row) in rows.zip(image.rows_of(frame)) {
        alphas[border.before.x as usize..].iter_mut().zip(&texels[row]).for_each(|(alpha, texel)| *alpha = texel[3]);
    }
    alphas
}

/// A piece of the edge. Its ends are relative to the centre of the top left cell of its [`Square`].
type ContourSegment = [Vec2; 2];

/// Finds the edge within one square, by marching squares. With `blocky` the edge follows the sides of the cells. It
/// always does so beside the mask's padding, where the sprite's quad cuts the art off.
fn trace_edge(Square { heights, inside, .. }: Square, blocky: bool, emit: impl FnOnce(&[ContourSegment])) {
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

/// A vector's components until a point is found: larger than any real ones, but small enough to square.
const NOWHERE: f32 = 1e9;
/// Each segment is measured from the 4×4 cells around its square. With fewer, a short segment at a tip could be lost.
const BLOCK_OFFSETS: [f32; 4] = [-1.0, 0.0, 1.0, 2.0];

/// Each cell's vector to the nearest edge point found so far. x and y are stored apart, so that the sweeps vectorise.
struct EdgeVectors {
    xs: Vec<f32>,
    ys: Vec<f32>,
    width: usize,
}

/// The cells beside the edge find their nearest points on it exactly. Four sweeps then pass those points on to the
/// other cells. `size` includes the padding, which must be at least 2.
fn euclidean_distances(mask: &AlphaMask, blocky: bool, size: UVec2, padding: u32) -> Vec<f32> {
    let nowhere = vec![NOWHERE; size.element_product() as usize];
    let mut vectors = EdgeVectors { xs: nowhere.clone(), ys: nowhere, width: size.x as usize };
    mask.for_each_square(|square| {
        let corner = square.first + padding - 2;
        trace_edge(square, blocky, |edge| vectors.measure((corner.y * size.x + corner.x) as usize, edge));
    });
    vectors.sweep_down_and_up();
    // The sweeps to the left and right run on the transposed grid, where they too go a row at a time.
    let EdgeVectors { xs, ys, width } = vectors;
    let mut flipped = EdgeVectors { xs: transposed(&ys, width), ys: transposed(&xs, width), width: size.y as usize };
    drop((xs, ys));
    flipped.sweep_down_and_up();
    let lengths: Vec<f32> = flipped.xs.iter().zip(&flipped.ys).map(|(x, y)| (x * x + y * y).sqrt()).collect();
    transposed(&lengths, flipped.width)
}

impl EdgeVectors {
    /// Updates the 4×4 cells that start at the index `corner`, wherever `edge` is nearer. A row is one SIMD vector.
    fn measure(&mut self, corner: usize, edge: &[ContourSegment]) {
        let starts: [usize; 4] = std::array::from_fn(|row| corner + row * self.width);
        let load = |part: &[f32]| std::array::from_fn(|row| Vec4::from_slice(&part[starts[row]..]));
        let (mut xs, mut ys): ([Vec4; 4], [Vec4; 4]) = (load(&self.xs), load(&self.ys));
        for &[start, end] in edge {
            let span = end - start;
            let projector = -span / span.length_squared().max(1e-12);
            let start_x = start.x - Vec4::from(BLOCK_OFFSETS);
            for row in 0..4 {
                let start_y = start.y - BLOCK_OFFSETS[row];
                let fraction = (start_x * projector.x + start_y * projector.y).clamp(Vec4::ZERO, Vec4::ONE);
                let (x, y) = (start_x + fraction * span.x, start_y + fraction * span.y);
                let is_nearer = (x * x + y * y).cmplt(xs[row] * xs[row] + ys[row] * ys[row]);
                xs[row] = Vec4::select(is_nearer, x, xs[row]);
                ys[row] = Vec4::select(is_nearer, y, ys[row]);
            }
        }
        for row in 0..4 {
            xs[row].write_to_slice(&mut self.xs[starts[row]..]);
            ys[row].write_to_slice(&mut self.ys[starts[row]..]);
        }
    }

    fn sweep_down_and_up(&mut self) {
        let rows = self.xs.chunks_exact_mut(self.width).zip(self.ys.chunks_exact_mut(self.width));
        let mut rows: Vec<SweepRow<'_>> = rows.map(|(xs, ys)| SweepRow { xs, ys }).collect();
        for step in [-1.0, 1.0] {
            rows.iter_mut().reduce(|finished, row| {
                row.take_from(finished, step);
                row
            });
            rows.reverse();
        }
    }
}

struct SweepRow<'a> {
    xs: &'a mut [f32],
    ys: &'a mut [f32],
}

impl SweepRow<'_> {
    /// Each cell tries the edge points of its three neighbours in `other`, which is `step` rows away.
    fn take_from(&mut self, other: &Self, step: f32) {
        for (own_start, other_start) in [(0, 0), (0, 1), (1, 0)] {
            let own = self.xs[own_start..].iter_mut().zip(&mut self.ys[own_start..]);
            let candidates = other.xs[other_start..].iter().zip(&other.ys[other_start..]);
            for ((best_x, best_y), (x, y)) in own.zip(candidates) {
                let (x, y) = (x + (other_start as f32 - own_start as f32), y + step);
                let is_nearer = x * x + y * y < *best_x * *best_x + *best_y * *best_y;
                *best_x = std::hint::select_unpredictable(is_nearer, x, *best_x);
                *best_y = std::hint::select_unpredictable(is_nearer, y, *best_y);
            }
        }
    }
}

fn transposed(values: &[f32], width: usize) -> Vec<f32> {
    let mut flipped = Vec::with_capacity(values.len());
    (0..width).for_each(|x| flipped.extend(values.chunks_exact(width).map(|row| row[x])));
    flipped
}

/// More steps than any field has cells along two sides.
const UNREACHED: i32 = 1 << 20;

/// For pixel art: the number of steps to the nearest cell on the other side of the edge, minus a half. Two sweeps
/// count them exactly. `size` includes the padding.
fn step_distances(mask: &AlphaMask, diagonals: bool, size: UVec2, padding: u32) -> Vec<f32> {
    let mut steps = vec![UNREACHED; size.element_product() as usize];
    mask.for_each_square(|Square { first, inside, .. }| {
        for (index, corner) in [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].into_iter().enumerate() {
            let cell = first + corner + padding - 1;
            let differs = |offset: usize| inside[index] != inside[(index + offset) % 4];
            let known = &mut steps[(cell.y * size.x + cell.x) as usize];
            *known = (*known).min(if diagonals | differs(1) | differs(3) { 1 } else { 2 });
        }
    });
    // Reversing the cells rotates the grid by 180°: once for the second sweep, and once to restore it.
    for _ in 0..2 {
        let mut above: &[i32] = &[];
        for row in steps.chunks_exact_mut(size.x as usize) {
            take_steps(row, above);
            if let ([_, above_right @ ..], true) = (above, diagonals) {
                take_steps(row, above_right);
                take_steps(&mut row[1..], above);
            }
            (1..row.len()).for_each(|x| row[x] = row[x].min(row[x - 1] + 1));
            above = row;
        }
        steps.reverse();
    }
    steps.into_iter().map(|steps| steps as f32 - 0.5).collect()
}

fn take_steps(row: &mut [i32], neighbours: &[i32]) {
    row.iter_mut().zip(neighbours).for_each(|(steps, neighbour)| *steps = (*steps).min(neighbour + 1));
}
