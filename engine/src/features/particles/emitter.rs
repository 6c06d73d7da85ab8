//! [`Emitter`]: the settings of a particle effect, and their defaults.

use super::texture::soft_dot;
use crate::{Blend, Color, Filter, SpriteFrame, Vec2};

/// The settings of a [`Particles`](crate::Particles) node: everything that a Cocos particle `.plist` holds.
///
/// It is cheap to clone, and clones share the texture. Where a setting has a variance, each particle gets the value
/// plus the variance times a random number from -1 to 1. Lengths are in the node's units, and times in seconds.
///
/// ```
/// # use husk2d::{Blend, Color, Emitter};
/// let sparks = Emitter::new()
///     .with_lifespan(0.6, 0.2)
///     .with_angle(90.0, 30.0)
///     .with_speed(240.0, 60.0)
///     .with_gravity([0.0, -500.0])
///     .with_start_color(Color::YELLOW, Color::TRANSPARENT)
///     .with_blend(Blend::Add);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[doc(alias = "ParticleAsset")]
pub struct Emitter {
    pub(super) frame: SpriteFrame,
    pub(super) filter: Filter,
    pub(super) blend: Blend,
    pub(super) max_particles: usize,
    pub(super) emission_rate: Option<f32>,
    pub(super) duration: Option<f32>,
    pub(super) lifespan: Varied,
    pub(super) source_position: Vec2,
    pub(super) position_variance: Vec2,
    pub(super) position_type: PositionType,
    pub(super) angle: Varied,
    pub(super) start_size: Varied,
    pub(super) end_size: Option<Varied>,
    pub(super) start_spin: Varied,
    pub(super) end_spin: Varied,
    pub(super) start_color: Varied<Color>,
    pub(super) end_color: Varied<Color>,
    pub(super) mode: EmitterMode,
    pub(super) is_flipped_y: bool,
    pub(super) gravity: Vec2,
    pub(super) speed: Varied,
    pub(super) radial_acceleration: Varied,
    pub(super) tangential_acceleration: Varied,
    pub(super) rotation_is_direction: bool,
    pub(super) start_radius: Varied,
    pub(super) end_radius: Option<Varied>,
    pub(super) rotate_per_second: Varied,
}

/// How an [`Emitter`]'s particles move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EmitterMode {
    /// Particles are launched at a speed, and pulled by gravity and by the radial and tangential accelerations.
    #[default]
    Gravity,
    /// Particles orbit the node, while moving from the start radius to the end radius.
    Radius,
}

/// What live particles do when their node moves. In every case they rotate and scale with the node, as in Cocos.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionType {
    /// They stay in the world, so that a moving node leaves a trail.
    #[default]
    Free,
    /// They stay in place within the node's parent, and move when the parent moves.
    Relative,
    /// They move with the node.
    Grouped,
}

/// A setting that each particle samples at random, within `value` ± `variance`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Varied<T = f32> {
    pub value: T,
    pub variance: T,
}

impl<T> Varied<T> {
    pub fn new(value: T, variance: T) -> Self {
        Self { value, variance }
    }
}

impl Emitter {
    /// A small fountain of soft white dots that never ends. Each `with_` method documents its default.
    ///
    /// Each call creates a new texture for the dot, so clone one emitter when you need many.
    pub fn new() -> Self {
        Self {
            frame: soft_dot().into(),
            filter: Filter::Linear,
            blend: Blend::Normal,
            max_particles: 150,
            emission_rate: None,
            duration: None,
            lifespan: Varied::new(1.0, 0.0),
            source_position: Vec2::ZERO,
            position_variance: Vec2::ZERO,
            position_type: PositionType::Free,
            angle: Varied::new(90.0, 20.0),
            start_size: Varied::new(16.0, 0.0),
            end_size: None,
            start_spin: Varied::default(),
            end_spin: Varied::default(),
            start_color: Varied::new(Color::WHITE, Color::TRANSPARENT),
            end_color: Varied::new(Color::WHITE.with_alpha(0.0), Color::TRANSPARENT),
            mode: EmitterMode::Gravity,
            is_flipped_y: false,
            gravity: Vec2::ZERO,
            speed: Varied::new(100.0, 0.0),
            radial_acceleration: Varied::default(),
            tangential_acceleration: Varied::default(),
            rotation_is_direction: false,
            start_radius: Varied::new(100.0, 0.0),
            end_radius: None,
            rotate_per_second: Varied::default(),
        }
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self::new()
    }
}
