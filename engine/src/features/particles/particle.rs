//! One particle's birth and motion, by cocos2d-x's formulas.

use super::emitter::Varied;
use crate::{Color, Emitter, EmitterMode};
use fastrand::Rng;
use glam::{Vec2, Vec4};

pub(super) struct Particle {
    /// Where the node was when the particle was born, in simulation space.
    pub origin: Vec2,
    /// The offset from `origin`, along the node's axes.
    pub position: Vec2,
    pub seconds_left: f32,
    /// Straight alpha.
    pub color: Linear<Vec4>,
    pub size: Linear,
    /// In degrees clockwise.
    pub rotation: Linear,
    motion: ParticleMotion,
}

/// A value that changes at a constant rate.
pub(super) struct Linear<T = f32> {
    pub value: T,
    per_second: T,
}

enum ParticleMotion {
    Gravity { velocity: Vec2, radial: f32, tangential: f32 },
    Radius { angle: Linear, radius: Linear },
}

impl Particle {
    /// Returns `None` if the random lifespan is not positive. Reordering the samples would change what a seed shows.
    pub fn new(emitter: &Emitter, origin: Vec2, rng: &mut Rng) -> Option<Self> {
        let life = Some(emitter.lifespan.sample(rng)).filter(|life| *life > 0.0)?;
        let over_life =
            |value: f32, end: Option<f32>| Linear { value, per_second: (end.unwrap_or(value) - value) / life };
        let mut position = emitter.position_variance * Vec2::new(random_signed(rng), random_signed(rng));
        let start_color = emitter.start_color.sample(rng);
        let color = Linear { value: start_color, per_second: (emitter.end_color.sample(rng) - start_color) / life };
        let start_size = emitter.start_size.sample(rng).max(0.0);
        let size = over_life(start_size, emitter.end_size.map(|end| end.sample(rng).max(0.0)));
        let mut rotation = over_life(emitter.start_spin.sample(rng), Some(emitter.end_spin.sample(rng)));
        let angle = emitter.angle.sample(rng).to_radians();
        let motion = match emitter.mode {
            EmitterMode::Gravity => {
                let velocity = Vec2::from_angle(angle) * emitter.speed.sample(rng);
                if emitter.rotation_is_direction {
                    rotation.value = -velocity.to_angle().to_degrees();
                }
                let radial = emitter.radial_acceleration.sample(rng);
                ParticleMotion::Gravity { velocity, radial, tangential: emitter.tangential_acceleration.sample(rng) }
            }
            EmitterMode::Radius => {
                let radius = emitter.start_radius.sample(rng);
                position = orbit_position(emitter, angle, radius);
                ParticleMotion::Radius {
                    angle: Linear { value: angle, per_second: emitter.rotate_per_second.sample(rng).to_radians() },
                    radius: over_life(radius, emitter.end_radius.map(|end| end.sample(rng))),
                }
            }
        };
        Some(Self { origin, position, seconds_left: life, color, size, rotation, motion })
    }

    pub fn step(&mut self, emitter: &Emitter, dt: f32) {
        match &mut self.motion {
            ParticleMotion::Gravity { velocity, radial, tangential } => {
                let outward = self.position.normalize_or_zero();
                *velocity += (outward * *radial + outward.perp() * *tangential + emitter.gravity) * dt;
                self.position += *velocity * if emitter.is_flipped_y { -dt } else { dt };
            }
            ParticleMotion::Radius { angle, radius } => {
                angle.value += angle.per_second * dt;
                radius.value += radius.per_second * dt;
                self.position = orbit_position(emitter, angle.value, radius.value);
            }
        }
        self.seconds_left -= dt;
        self.color.value += self.color.per_second * dt;
        self.size.value += self.size.per_second * dt;
        self.rotation.value += self.rotation.per_second * dt;
    }
}

fn orbit_position(emitter: &Emitter, radians: f32, radius: f32) -> Vec2 {
    Vec2::from_angle(radians) * Vec2::new(-radius, if emitter.is_flipped_y { radius } else { -radius })
}

impl Varied {
    fn sample(self, rng: &mut Rng) -> f32 {
        self.value + self.variance * random_signed(rng)
    }
}

impl Varied<Color> {
    fn sample(self, rng: &mut Rng) -> Vec4 {
        let [value, variance] = [self.value, self.variance].map(|Color { r, g, b, a }| Vec4::new(r, g, b, a));
        (value + variance * Vec4::from_array(std::array::from_fn(|_| random_signed(rng)))).clamp(Vec4::ZERO, Vec4::ONE)
    }
}

/// A uniform random number from -1 to 1.
fn random_signed(rng: &mut Rng) -> f32 {
    rng.f32() * 2.0 - 1.0
}
