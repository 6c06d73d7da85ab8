//! Straight distances to an edge. Cells beside it find their nearest point of it, and four sweeps hand those on.

use super::contour::{self, ContourSegment};
use super::mask::Mask;
use glam::{UVec2, Vec4};

/// Far enough to lose to any real point, and near enough to be squared.
const NOWHERE: f32 = 1e9;
/// The cells that measure to a segment, from its square's first. With fewer, a short one at a tip could be lost.
const AROUND: [f32; 4] = [-1.0, 0.0, 1.0, 2.0];

/// Each cell's way to the nearest point known. The parts are kept apart so that the sweeps vectorise.
struct Ways {
    across: Vec<f32>,
    down: Vec<f32>,
    width: usize,
}

/// `size` includes the padding, which must be at least 2.
pub(super) fn distances(mask: &Mask, blocky: bool, size: UVec2, padding: u32) -> Vec<f32> {
    let nowhere = vec![NOWHERE; size.element_product() as usize];
    let mut ways = Ways { across: nowhere.clone(), down: nowhere, width: size.x as usize };
    mask.for_each_square(|square| {
        let corner = square.first + padding - 2;
        contour::trace(square, blocky, |edge| ways.measure((corner.y * size.x + corner.x) as usize, edge));
    });
    ways.sweep_down_and_up();
    let mut turned = ways.transposed();
    turned.sweep_down_and_up();
    let lengths: Vec<f32> = turned.across.iter().zip(&turned.down).map(|(x, y)| (x * x + y * y).sqrt()).collect();
    transposed(&lengths, turned.width)
}

impl Ways {
    /// Offers one square's edge to the block of cells that starts at `corner`, a row of four at a time.
    fn measure(&mut self, corner: usize, edge: &[ContourSegment]) {
        let starts: [usize; 4] = std::array::from_fn(|row| corner + row * self.width);
        let load = |part: &[f32]| std::array::from_fn(|row| Vec4::from_slice(&part[starts[row]..]));
        let (mut across, mut down): ([Vec4; 4], [Vec4; 4]) = (load(&self.across), load(&self.down));
        for &[start, end] in edge {
            let span = end - start;
            let projector = -span / span.length_squared().max(1e-12);
            let start_x = start.x - Vec4::from(AROUND);
            for row in 0..4 {
                let start_y = start.y - AROUND[row];
                let share = (start_x * projector.x + start_y * projector.y).clamp(Vec4::ZERO, Vec4::ONE);
                let (x, y) = (start_x + share * span.x, start_y + share * span.y);
                let is_nearer = (x * x + y * y).cmplt(across[row] * across[row] + down[row] * down[row]);
                (across[row], down[row]) =
                    (Vec4::select(is_nearer, x, across[row]), Vec4::select(is_nearer, y, down[row]));
            }
        }
        for row in 0..4 {
            across[row].write_to_slice(&mut self.across[starts[row]..]);
            down[row].write_to_slice(&mut self.down[starts[row]..]);
        }
    }

    fn sweep_down_and_up(&mut self) {
        let rows = self.across.chunks_exact_mut(self.width).zip(self.down.chunks_exact_mut(self.width));
        let mut rows: Vec<SweepRow<'_>> = rows.map(|(across, down)| SweepRow { across, down }).collect();
        for step in [-1.0, 1.0] {
            rows.iter_mut().reduce(|finished, row| {
                row.take_from(finished, step);
                row
            });
            rows.reverse();
        }
    }

    fn transposed(self) -> Self {
        let Self { across, down, width } = self;
        Self { across: transposed(&down, width), down: transposed(&across, width), width: across.len() / width }
    }
}

struct SweepRow<'a> {
    across: &'a mut [f32],
    down: &'a mut [f32],
}

impl SweepRow<'_> {
    /// Offers each cell the points of the three nearest in `other`, which is `step` rows away.
    fn take_from(&mut self, other: &Self, step: f32) {
        for (own_start, other_start) in [(0, 0), (0, 1), (1, 0)] {
            let own = self.across[own_start..].iter_mut().zip(&mut self.down[own_start..]);
            let offers = other.across[other_start..].iter().zip(&other.down[other_start..]);
            for ((across, down), (x, y)) in own.zip(offers) {
                let (x, y) = (x + (other_start as f32 - own_start as f32), y + step);
                let is_nearer = x * x + y * y < *across * *across + *down * *down;
                *across = std::hint::select_unpredictable(is_nearer, x, *across);
                *down = std::hint::select_unpredictable(is_nearer, y, *down);
            }
        }
    }
}

fn transposed(values: &[f32], width: usize) -> Vec<f32> {
    let mut turned = Vec::with_capacity(values.len());
    (0..width).for_each(|x| turned.extend(values.chunks_exact(width).map(|row| row[x])));
    turned
}
