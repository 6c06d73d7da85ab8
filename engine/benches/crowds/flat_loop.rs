//! A unit of time that follows the machine's speed but not the engine's, so that releases can be compared.

use husk2d::glam::Vec4;
use std::hint::black_box;
use std::time::{Duration, Instant};

const POINTS: usize = 100_000;
const QUADS: usize = 10_000;

/// Moves 100,000 points in a flat array, and writes a quad for each.
pub struct FlatLoop {
    points: Vec<Vec4>,
    quads: Vec<[Vec4; 4]>,
}

impl FlatLoop {
    pub fn new() -> Self {
        Self { points: vec![Vec4::ZERO; POINTS], quads: vec![[Vec4::ZERO; 4]; QUADS] }
    }

    pub fn time(&mut self) -> Duration {
        let start = Instant::now();
        for points in self.points.chunks_mut(QUADS) {
            for (point, quad) in points.iter_mut().zip(&mut self.quads) {
                *point += Vec4::X;
                *quad = [*point, *point + Vec4::X, *point + Vec4::ONE, *point + Vec4::Y];
            }
            black_box(&mut self.quads);
        }
        start.elapsed()
    }
}
