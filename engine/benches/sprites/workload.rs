//! The scenes and the motion that every contender draws. It names no crate, so that `../rivals` can share it.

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
    /// The furthest that a sprite's lower left goes.
    pub fn room(&self) -> [f32; 2] {
        SCREEN.map(|side| (side - self.side) as f32)
    }

    pub fn movers(&self) -> Vec<Mover> {
        let mut state = 0x9e37_79b9_u32;
        let mut share = move || {
            state ^= state << 13;
            state ^= state >> 17;
            state ^= state << 5;
            (state >> 8) as f32 / (1 << 24) as f32
        };
        // Odd 64ths of a pixel, moved by even ones, never put an edge on a pixel's centre, where rounding would decide.
        let even = |value: f32| (value * 32.0).floor() / 32.0;
        let mover = |_| Mover {
            position: self.room().map(|room| even(room * share()) + 1.0 / 64.0),
            velocity: [(); 2].map(|()| even(0.5 + share() * 2.0).copysign(share() - 0.5)),
        };
        (0..self.sprites).map(mover).collect()
    }

    /// Straight RGBA, top row first. It is translucent, and has no empty margin to skip.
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
    /// One frame's move, bouncing within `room`.
    #[inline]
    pub fn advance(&mut self, room: [f32; 2]) {
        let ([x, y], [across, up]) = (self.position, self.velocity);
        let (x, y) = (x + across, y + up);
        // One test for both ends: the bits of positive floats sort as they do, and those of negative ones come last.
        if x.to_bits() > room[0].to_bits() {
            cold_path();
            self.velocity[0] = -across;
        } else if y.to_bits() > room[1].to_bits() {
            cold_path();
            self.velocity[1] = -up;
        } else {
            self.position = [x, y];
        }
    }
}
