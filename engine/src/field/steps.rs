//! Distances in whole steps, for pixel art. Two sweeps give them exactly.

use super::mask::Mask;
use glam::{IVec2, UVec2};

/// The neighbours that a sweep from the top left has passed. The last two are diagonal.
const PASSED: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE, IVec2::new(1, -1)];

/// The steps to the nearest cell on the edge's other side, less a half. `size` includes the padding.
pub(super) fn distances(mask: &Mask, size: UVec2, padding: u32, diagonals: bool) -> Vec<f32> {
    let (size, padding) = (size.as_ivec2(), padding as i32);
    let is_inside = |cell: IVec2| mask.is_inside(cell.x - padding, cell.y - padding);
    let index = |cell: IVec2| (cell.y * size.x + cell.x) as usize;
    let mut distances = vec![f32::INFINITY; size.element_product() as usize];
    let mut visit = |cell: IVec2, direction: i32| {
        let neighbours = PASSED[..if diagonals { 4 } else { 2 }].iter().map(|step| cell + *step * direction);
        let known = neighbours.filter(|other| other.cmpge(IVec2::ZERO).all() && other.cmplt(size).all());
        let by_way_of = |other| if is_inside(other) == is_inside(cell) { distances[index(other)] + 1.0 } else { 0.5 };
        distances[index(cell)] = known.map(by_way_of).fold(distances[index(cell)], f32::min);
    };
    let cells = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    cells.clone().for_each(|cell| visit(cell, 1));
    cells.rev().for_each(|cell| visit(cell, -1));
    distances
}
