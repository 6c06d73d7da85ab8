//! Distances in whole steps, for pixel art. Two sweeps give them exactly.

use super::mask::{Mask, Square};
use glam::UVec2;

/// More steps than any field has cells along two sides.
const UNREACHED: i32 = 1 << 20;

/// The steps to the nearest cell on the edge's other side, less a half. `size` includes the padding.
pub(super) fn distances(mask: &Mask, diagonals: bool, size: UVec2, padding: u32) -> Vec<f32> {
    let mut steps = vec![UNREACHED; size.element_product() as usize];
    mask.for_each_square(|Square { first, inside, .. }| {
        for (index, corner) in Square::CORNERS.into_iter().enumerate() {
            let (cell, differs) = (first + corner + padding - 1, |by: usize| inside[index] != inside[(index + by) % 4]);
            let known = &mut steps[(cell.y * size.x + cell.x) as usize];
            *known = (*known).min(if diagonals | differs(1) | differs(3) { 1 } else { 2 });
        }
    });
    // Reversing the cells turns the grid half round, for the second sweep and back.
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
