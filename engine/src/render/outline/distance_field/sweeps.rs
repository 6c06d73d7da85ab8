//! Finds each cell's distance to the edge: the cells beside it measure, and sweeps pass what they found on to the rest.

use super::mask::{AlphaMask, ContourSegment, Square, trace_edge};
use super::{DistanceMetric, FieldGrid, STRIP_LINES, Silhouette};
use crate::render::outline::allowance::Allowance;
use glam::{Mat2, UVec2, Vec2, Vec4};
use std::ops::Range;

/// A vector's components until a point is found: larger than any real ones, but small enough to square.
const NOWHERE: f32 = 1e9;
/// Each segment is measured from the 4×4 cells around its square. With fewer, a short segment at a tip could be lost.
const BLOCK_OFFSETS: [f32; 4] = [-1.0, 0.0, 1.0, 2.0];
/// More steps than any field has cells along two sides.
const UNREACHED: i32 = 1 << 20;
/// What a cell costs in each pass, in the units of an [`Allowance`].
const FILL_WORK: usize = 1;
const SWEEP_WORK: usize = 1;
const TRANSPOSE_WORK: usize = 3;
const STEP_WORK: usize = 2;

/// Distances in cells, with no sign yet.
pub(super) enum UnsignedField {
    /// Column by column.
    Euclidean { lengths: Vec<f32>, height: usize },
    /// Row by row: the number of steps to the nearest cell on the other side of the edge.
    PixelArt { steps: Vec<i32>, width: usize },
}

impl UnsignedField {
    /// The grid's padding must be at least 2.
    pub async fn new(mask: &AlphaMask, silhouette: Silhouette, grid: FieldGrid, work: &Allowance) -> Self {
        let size = grid.size(silhouette.size());
        if let DistanceMetric::Taxicab | DistanceMetric::Chessboard = silhouette.metric {
            let diagonals = silhouette.metric == DistanceMetric::Chessboard;
            let steps = count_steps(mask, diagonals, size, grid.padding, work).await;
            return Self::PixelArt { steps, width: size.x as usize };
        }

        let (xs, ys) = (filled(NOWHERE, size, work).await, filled(NOWHERE, size, work).await);
        let mut vectors = EdgeVectors { xs, ys, width: size.x as usize, axes: silhouette.stretch.texel_to_field() };
        let is_blocky = silhouette.metric == DistanceMetric::Blocky;
        let measure = |square: Square| {
            let corner = square.first + grid.padding - 2;
            trace_edge(square, is_blocky, |edge| vectors.measure((corner.y * size.x + corner.x) as usize, edge));
        };
        mask.for_each_square(work, measure).await;
        vectors.sweep_down_and_up(work).await;
        // The sweeps to the left and right run on the transposed grid, where they too go a row at a time.
        let EdgeVectors { xs, ys, width, axes } = vectors;
        let (xs, ys) = (transposed(xs, width, work).await, transposed(ys, width, work).await);
        let height = size.y as usize;
        let mut flipped = EdgeVectors { xs, ys, width: height, axes: Mat2::from_cols(axes.y_axis, axes.x_axis) };
        flipped.sweep_down_and_up(work).await;
        for (xs, ys) in flipped.xs.chunks_exact_mut(height).zip(flipped.ys.chunks_exact(height)) {
            work.spend(height * SWEEP_WORK).await;
            xs.iter_mut().zip(ys).for_each(|(x, y)| *x = (*x * *x + y * y).sqrt());
        }
        Self::Euclidean { lengths: flipped.xs, height }
    }

    pub fn read(&self, rows: Range<usize>, distances: &mut [f32]) {
        match self {
            Self::Euclidean { lengths, height } => copy_columns(lengths, *height, rows, distances),
            Self::PixelArt { steps, width } => {
                distances
                    .iter_mut()
                    .zip(&steps[rows.start * width..])
                    .for_each(|(to, steps)| *to = *steps as f32 - 0.5);
            }
        }
    }
}

/// Each cell's vector to the nearest edge point found so far. x and y are stored apart, so that the sweeps vectorise.
struct EdgeVectors {
    xs: Vec<f32>,
    ys: Vec<f32>,
    width: usize,
    /// The vectors to the next cell in a row, and to the next row. Under a stretch they differ in length.
    axes: Mat2,
}

impl EdgeVectors {
    /// Updates the 4×4 cells that start at the index `corner`, wherever `edge` is nearer. A row is one SIMD vector.
    fn measure(&mut self, corner: usize, edge: &[ContourSegment]) {
        let starts: [usize; 4] = std::array::from_fn(|row| corner + row * self.width);
        let load = |part: &[f32]| std::array::from_fn(|row| Vec4::from_slice(&part[starts[row]..]));
        let (mut xs, mut ys): ([Vec4; 4], [Vec4; 4]) = (load(&self.xs), load(&self.ys));
        let (along, down) = (self.axes.x_axis, self.axes.y_axis);
        let (cell_xs, cell_ys) = (Vec4::from(BLOCK_OFFSETS) * along.x, Vec4::from(BLOCK_OFFSETS) * along.y);
        for &[start, end] in edge {
            let (start, span) = (self.axes * start, self.axes * (end - start));
            let projector = -span / span.length_squared().max(1e-12);
            for row in 0..4 {
                let start = start - down * BLOCK_OFFSETS[row];
                let (start_x, start_y) = (start.x - cell_xs, start.y - cell_ys);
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

    async fn sweep_down_and_up(&mut self, work: &Allowance) {
        let rows = self.xs.chunks_exact_mut(self.width).zip(self.ys.chunks_exact_mut(self.width));
        let mut rows: Vec<SweepRow<'_>> = rows.map(|(xs, ys)| SweepRow { xs, ys }).collect();
        for to_finished in [-self.axes.y_axis, self.axes.y_axis] {
            for next in 1..rows.len() {
                work.spend(self.width * SWEEP_WORK).await;
                let (finished, rest) = rows.split_at_mut(next);
                rest[0].take_from(&finished[next - 1], to_finished, self.axes.x_axis);
            }
            rows.reverse();
        }
    }
}

struct SweepRow<'a> {
    xs: &'a mut [f32],
    ys: &'a mut [f32],
}

impl SweepRow<'_> {
    /// Each cell tries the edge points of its three neighbours in `other`. `along` leads to the next cell in a row.
    fn take_from(&mut self, other: &Self, to_other: Vec2, along: Vec2) {
        for (own_start, other_start) in [(0, 0), (0, 1), (1, 0)] {
            let step = to_other + along * (other_start as f32 - own_start as f32);
            let own = self.xs[own_start..].iter_mut().zip(&mut self.ys[own_start..]);
            let candidates = other.xs[other_start..].iter().zip(&other.ys[other_start..]);
            for ((best_x, best_y), (x, y)) in own.zip(candidates) {
                let (x, y) = (x + step.x, y + step.y);
                let is_nearer = x * x + y * y < *best_x * *best_x + *best_y * *best_y;
                *best_x = std::hint::select_unpredictable(is_nearer, x, *best_x);
                *best_y = std::hint::select_unpredictable(is_nearer, y, *best_y);
            }
        }
    }
}

/// Even filling a large grid takes longer than a frame allows, because its memory is new.
async fn filled<T: Copy>(value: T, size: UVec2, work: &Allowance) -> Vec<T> {
    let mut cells = Vec::with_capacity(size.element_product() as usize);
    for _ in 0..size.y {
        work.spend(size.x as usize * FILL_WORK).await;
        cells.resize(cells.len() + size.x as usize, value);
    }
    cells
}

async fn transposed(values: Vec<f32>, width: usize, work: &Allowance) -> Vec<f32> {
    let height = values.len() / width;
    let mut flipped = Vec::with_capacity(values.len());
    for left in (0..width).step_by(STRIP_LINES) {
        let columns = left..width.min(left + STRIP_LINES);
        work.spend(columns.len() * height * TRANSPOSE_WORK).await;
        flipped.resize(columns.end * height, 0.0);
        copy_columns(&values, width, columns, &mut flipped[left * height..]);
    }
    flipped
}

/// Copies `columns` of a grid to the rows of `rows`.
fn copy_columns(values: &[f32], width: usize, columns: Range<usize>, rows: &mut [f32]) {
    let height = values.len() / width;
    for (y, row) in values.chunks_exact(width).enumerate() {
        for (index, value) in row[columns.clone()].iter().enumerate() {
            rows[index * height + y] = *value;
        }
    }
}

/// Two sweeps count the steps exactly. `size` includes the padding.
async fn count_steps(mask: &AlphaMask, diagonals: bool, size: UVec2, padding: u32, work: &Allowance) -> Vec<i32> {
    let mut steps = filled(UNREACHED, size, work).await;
    let seed = |Square { first, inside, .. }| {
        for (index, corner) in [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].into_iter().enumerate() {
            let cell = first + corner + padding - 1;
            let differs = |offset: usize| inside[index] != inside[(index + offset) % 4];
            let known = &mut steps[(cell.y * size.x + cell.x) as usize];
            *known = (*known).min(if diagonals | differs(1) | differs(3) { 1 } else { 2 });
        }
    };
    mask.for_each_square(work, seed).await;
    // Each sweep mirrors the rows, and the second goes from the bottom, so it runs on the grid rotated by 180°.
    let mut rows: Vec<&mut [i32]> = steps.chunks_exact_mut(size.x as usize).collect();
    for _ in 0..2 {
        let mut above: &[i32] = &[];
        for row in &mut rows {
            work.spend(row.len() * STEP_WORK).await;
            row.reverse();
            take_steps(row, above);
            if let ([_, above_right @ ..], true) = (above, diagonals) {
                take_steps(row, above_right);
                take_steps(&mut row[1..], above);
            }
            (1..row.len()).for_each(|x| row[x] = row[x].min(row[x - 1] + 1));
            above = row;
        }
        rows.reverse();
    }
    steps
}

fn take_steps(row: &mut [i32], neighbours: &[i32]) {
    row.iter_mut().zip(neighbours).for_each(|(steps, neighbour)| *steps = (*steps).min(neighbour + 1));
}
