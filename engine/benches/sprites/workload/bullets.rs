//! Bullets that fly straight for two seconds, while new ones take their place.

use super::art::Art;
use super::{Painter, Random, max_position};
use std::collections::VecDeque;

pub const LIFE_FRAMES: usize = 120;
const SIDE: u32 = 8;

pub fn art() -> Art {
    Art::oval([SIDE; 2], 2)
}

/// A bullet's lower left, at the start and the end of its life. Both are on the screen, so nothing can be culled.
pub struct Shot {
    pub from: [f32; 2],
    pub to: [f32; 2],
}

/// Fires at the rate that keeps `count` bullets alive.
pub struct Gun {
    count: usize,
    random: Random,
    frame: usize,
}

impl Gun {
    pub fn new(count: usize) -> Self {
        Self { count, random: Random::default(), frame: 0 }
    }

    /// The next frame's shots.
    pub fn fire(&mut self) -> impl Iterator<Item = Shot> {
        let [before, after] = [self.frame, self.frame + 1].map(|frames| frames * self.count / LIFE_FRAMES);
        self.frame += 1;
        (before..after).map(|_| {
            let [from, to] = [(); 2].map(|()| self.random.point(max_position(SIDE)));
            Shot { from, to }
        })
    }
}

pub struct Bullets {
    gun: Gun,
    /// The oldest first.
    flying: VecDeque<Bullet>,
}

struct Bullet {
    start: [f32; 2],
    velocity: [f32; 2],
    /// In frames.
    age: f32,
}

impl Bullets {
    pub fn new(count: usize) -> Self {
        Self { gun: Gun::new(count), flying: VecDeque::new() }
    }

    pub fn frame(&mut self, painter: &mut impl Painter) {
        while self.flying.pop_front_if(|bullet| bullet.age >= LIFE_FRAMES as f32).is_some() {}
        self.flying.extend(self.gun.fire().map(|Shot { from, to }| Bullet {
            start: from,
            velocity: [0, 1].map(|axis| (to[axis] - from[axis]) / LIFE_FRAMES as f32),
            age: 0.0,
        }));
        // Over the two slices, because the deque's `for_each` leaves a call for each bullet.
        for bullets in <[_; 2]>::from(self.flying.as_mut_slices()) {
            for Bullet { start: [x, y], velocity: [across, up], age } in bullets {
                painter.draw(0, [*x + *across * *age, *y + *up * *age]);
                *age += 1.0;
            }
        }
    }
}
