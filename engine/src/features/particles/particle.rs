//! One particle's birth and motion, by cocos2d-x's formulas.

use super::emitter::{Emitter, EmitterMode, Spread};
use fastrand::Rng;
use glam::{Vec2, Vec4};

pub(crate) struct Particle {
    /// Where the node was at its birth, in the space that the position type keeps it in.
    pub origin: Vec2,
    /// From there, along the node's axes.
    pub position: Vec2,
    pub seconds_left: f32,
    /// Straight.
    pub color: Changing<Vec4>,
    pub size: Changing,
    /// Degrees clockwise.
    pub rotation: Changing,
    motion: Motion,
}

pub(crate) struct Changing<T = f32> {
    pub now: T,
    per_second: T,
}

enum Motion {
    Thrown { velocity: Vec2, radial: f32, tangential: f32 },
    Circling { radians: Changing, radius: Changing },
}

impl Spread {
    fn pick(self, random: &mut Rng) -> f32 {
        self.value + self.variance * either_way(random)
    }
}

impl Spread<Vec4> {
    fn pick(self, random: &mut Rng) -> Vec4 {
        let shares = Vec4::from_array(std::array::from_fn(|_| either_way(random)));
        (self.value + self.variance * shares).clamp(Vec4::ZERO, Vec4::ONE)
    }
}

fn either_way(random: &mut Rng) -> f32 {
    random.f32() * 2.0 - 1.0
}

impl Particle {
    /// `None` if it is given no time to live.
    pub fn new(emitter: &Emitter, origin: Vec2, random: &mut Rng) -> Option<Self> {
        let life = Some(emitter.lifespan.pick(random)).filter(|life| *life > 0.0)?;
        let over_life = |now: f32, end: Option<f32>| Changing { now, per_second: (end.unwrap_or(now) - now) / life };
        let mut position = emitter.position_variance * Vec2::new(either_way(random), either_way(random));
        let (color, end_color) = (emitter.start_color.pick(random), emitter.end_color.pick(random));
        let size = emitter.start_size.pick(random).max(0.0);
        let size = over_life(size, emitter.end_size.map(|end| end.pick(random).max(0.0)));
        let mut rotation = over_life(emitter.start_spin.pick(random), Some(emitter.end_spin.pick(random)));
        let radians = emitter.angle.pick(random).to_radians();
        let motion = match emitter.mode {
            EmitterMode::Gravity => {
                let velocity = Vec2::from_angle(radians) * emitter.speed.pick(random);
                if emitter.rotation_is_direction {
                    rotation.now = -velocity.to_angle().to_degrees();
                }
                let radial = emitter.radial_acceleration.pick(random);
                Motion::Thrown { velocity, radial, tangential: emitter.tangential_acceleration.pick(random) }
            }
            EmitterMode::Radius => {
                let radius = emitter.start_radius.pick(random);
                position = on_circle(emitter, radians, radius);
                Motion::Circling {
                    radians: Changing { now: radians, per_second: emitter.rotate_per_second.pick(random).to_radians() },
                    radius: over_life(radius, emitter.end_radius.map(|end| end.pick(random))),
                }
            }
        };
        let color = Changing { now: color, per_second: (end_color - color) / life };
        Some(Self { origin, position, seconds_left: life, color, size, rotation, motion })
    }

    pub fn age(&mut self, emitter: &Emitter, dt: f32) {
        match &mut self.motion {
            Motion::Thrown { velocity, radial, tangential } => {
                let outward = self.position.normalize_or_zero();
                *velocity += (outward * *radial + outward.perp() * *tangential + emitter.gravity) * dt;
                self.position += *velocity * if emitter.is_flipped_y { -dt } else { dt };
            }
            Motion::Circling { radians, radius } => {
                radians.now += radians.per_second * dt;
                radius.now += radius.per_second * dt;
                self.position = on_circle(emitter, radians.now, radius.now);
            }
        }
        self.seconds_left -= dt;
        self.color.now += self.color.per_second * dt;
        self.size.now += self.size.per_second * dt;
        self.rotation.now += self.rotation.per_second * dt;
    }
}

fn on_circle(emitter: &Emitter, radians: f32, radius: f32) -> Vec2 {
    Vec2::from_angle(radians) * Vec2::new(-radius, if emitter.is_flipped_y { radius } else { -radius })
}
