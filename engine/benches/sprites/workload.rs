//! The scenes and the motion that every contender draws. This file uses only `std`, so that `../rivals` can include it.

use std::hint::cold_path;

pub const SCREEN: [u32; 2] = [1280, 720];

pub const WORKLOADS: [Workload; 3] = [
    Workload { name: "fill", sprites: 10_000, side: 32, textures: 1 },
    Workload { name: "swarm", sprites: 100_000, side: 2, textures: 1 },
    Workload { name: "textures", sprites: 10_000, side: 8, textures: 64 },
];

/// Sprite `n` shows texture `n % textures`, through the linear filter, over opaque black.
#[derive(Clone, Copy)]
pub struct Workload {
    pub name: &'static str,
    pub sprites: usize,
    pub side: u32,
    pub textures: usize,
}

#[derive(Clone, Copy)]
pub struct Mover {
    /// The sprite's lower left, with y up.
    pub position: [f32; 2],
    velocity: [f32; 2],
}

impl Workload {
    /// The greatest position of a sprite's lower left that keeps the sprite on the screen.
    pub fn max_position(&self) -> [f32; 2] {
        SCREEN.map(|side| (side - self.side) as f32)
    }

    pub fn movers(&self) -> Vec<Mover> {
        let mut state = 0x9e37_79b9_u32;
        let mut random = move || {
            state ^= state << 13;
            state ^= state >> 17;
            state ^= state << 5;
            (state >> 8) as f32 / (1 << 24) as f32
        };
        // Positions are odd 64ths of a pixel and velocities are even 64ths, so an edge never lands on a pixel's centre,
        // where rounding would decide the coverage.
        let even = |value: f32| (value * 32.0).floor() / 32.0;
        let mover = |_| Mover {
            position: self.max_position().map(|max_position| even(max_position * random()) + 1.0 / 64.0),
            velocity: [(); 2].map(|()| even(0.5 + random() * 2.0).copysign(random() - 0.5)),
        };
        (0..self.sprites).map(mover).collect()
    }

    /// A texture's pixels as straight-alpha RGBA, top row first. The art is translucent, with no empty margin to skip.
    pub fn art(&self, texture: usize) -> Vec<u8> {
        let ramp = |texel: u32| (texel * 255 / (self.side - 1)) as u8;
        let texel = |index: u32| {
            let (x, y) = (ramp(index % self.side), ramp(index / self.side));
            [x, (texture * 67 + 90) as u8, y, 255 - x / 4 - y / 4]
        };
        (0..self.side * self.side).flat_map(texel).collect()
    }
}

impl Mover {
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
