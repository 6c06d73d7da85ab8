//! Straight distances to an edge. Cells beside it find their nearest segment, and two sweeps hand those on.

use super::contour::Segment;
use glam::{UVec2, Vec2};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Nearest {
    segment: u32,
    distance_squared: f32,
}

struct Sweeper<'a> {
    edge: &'a [Segment],
    cells: Vec<Nearest>,
    width: usize,
    padding: f32,
}

/// `size` includes the padding, which must be at least 2.
pub(super) fn distances(edge: &[Segment], size: UVec2, padding: u32) -> Vec<f32> {
    let (width, height) = (size.x as usize, size.y as usize);
    let cells = vec![Nearest { segment: NONE, distance_squared: f32::INFINITY }; width * height];
    let mut sweeper = Sweeper { edge, cells, width, padding: padding as f32 };
    for (index, segment) in (0..).zip(edge) {
        // More than its own square, or a short segment at a tip could be no cell's nearest, and so be lost.
        let corner = (segment.middle() + padding as f32).as_uvec2();
        for y in corner.y - 1..corner.y + 3 {
            (corner.x - 1..corner.x + 3).for_each(|x| sweeper.offer(x as usize, y as usize, index));
        }
    }
    (1..height).for_each(|y| sweeper.sweep_row(y, y - 1));
    (0..height - 1).rev().for_each(|y| sweeper.sweep_row(y, y + 1));
    sweeper.cells.into_iter().map(|cell| cell.distance_squared.sqrt()).collect()
}

impl Sweeper<'_> {
    fn sweep_row(&mut self, y: usize, finished: usize) {
        for x in 0..self.width {
            let (left, right) = (x.saturating_sub(1), (x + 1).min(self.width - 1));
            let offers = [self.at(x, finished), self.at(left, finished), self.at(right, finished), self.at(left, y)];
            offers.into_iter().for_each(|segment| self.offer(x, y, segment));
        }
        (1..self.width).rev().for_each(|x| self.offer(x - 1, y, self.at(x, y)));
    }

    fn at(&self, x: usize, y: usize) -> u32 {
        self.cells[y * self.width + x].segment
    }

    #[inline(always)]
    fn offer(&mut self, x: usize, y: usize, segment: u32) {
        let cell = &mut self.cells[y * self.width + x];
        if let Some(offered) = self.edge.get(segment as usize).filter(|_| segment != cell.segment) {
            let distance_squared = offered.distance_squared(Vec2::new(x as u16 as f32, y as u16 as f32) - self.padding);
            if distance_squared < cell.distance_squared {
                *cell = Nearest { segment, distance_squared };
            }
        }
    }
}
