//! Sprites that only move, and bounce off the screen's edges.

use super::{Painter, Random, max_position};
use std::hint::cold_path;

pub struct Movers {
    pub all: Vec<Mover>,
    pub max_position: [f32; 2],
    textures: usize,
}

impl Movers {
    pub fn new(count: usize, side: u32, textures: usize) -> Self {
        let max_position = max_position(side);
        let mut random = Random::default();
        Self { all: (0..count).map(|_| Mover::new(&mut random, max_position)).collect(), max_position, textures }
    }

    pub fn frame(&mut self, painter: &mut impl Painter) {
        for (mover, art) in self.all.iter_mut().zip((0..self.textures).cycle()) {
            mover.advance(self.max_position);
            painter.draw(art, mover.position);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Mover {
    /// The sprite's lower left.
    pub position: [f32; 2],
    velocity: [f32; 2],
}

impl Mover {
    pub fn new(random: &mut Random, max_position: [f32; 2]) -> Self {
        // Positions are odd 64ths of a pixel and velocities are even 64ths, so an edge never lands on a pixel's centre,
        // where rounding would decide the coverage.
        let even = |value: f32| (value * 32.0).floor() / 32.0;
        Self {
            position: random.point(max_position).map(|it| even(it) + 1.0 / 64.0),
            velocity: [(); 2].map(|()| even(0.5 + random.fraction() * 2.0).copysign(random.fraction() - 0.5)),
        }
    }

    /// Moves by one frame, bouncing between zero and `max_position`.
    #[inline]
    pub fn advance(&mut self, max_position: [f32; 2]) {
        let ([x, y], [across, up]) = (self.position, self.velocity);
        let (x, y) = (x + across, y + up);
        // One comparison tests both bounds: as integers, positive floats keep their order, and negative floats are
        // greater than every positive float.
        if x.to_bits() > max_position[0].to_bits() {
            cold_path();
            self.velocity[0] = -across;
        } else if y.to_bits() > max_position[1].to_bits() {
            cold_path();
            self.velocity[1] = -up;
        } else {
            self.position = [x, y];
        }
    }
}
