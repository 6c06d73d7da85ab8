//! The settings of a particle effect.

mod embedded;
mod file;
mod options;

pub(crate) use embedded::{decode_embedded, is_gray_png};
pub(crate) use file::FileTexture;

use crate::assets::{Blend, Filter, Image, SpriteFrame, Texture};
use glam::{Vec2, Vec4};

/// What a [`Particles`](crate::Particles) node emits: all that a Cocos particle `.plist` says.
///
/// It is cheap to clone, and clones share the texture. Where a setting has a variance, each particle gets the value
/// plus a random share of the variance, from -1 to 1. Lengths are in the node's units, and times in seconds.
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
    pub(crate) frame: SpriteFrame,
    pub(crate) filter: Filter,
    pub(crate) blend: Blend,
    pub(crate) max_particles: usize,
    pub(crate) emission_rate: Option<f32>,
    pub(crate) duration: Option<f32>,
    pub(crate) lifespan: Spread,
    pub(crate) source_position: Vec2,
    pub(crate) position_variance: Vec2,
    pub(crate) position_type: PositionType,
    pub(crate) angle: Spread,
    pub(crate) start_size: Spread,
    pub(crate) end_size: Option<Spread>,
    pub(crate) start_spin: Spread,
    pub(crate) end_spin: Spread,
    pub(crate) start_color: Spread<Vec4>,
    pub(crate) end_color: Spread<Vec4>,
    pub(crate) mode: EmitterMode,
    pub(crate) is_flipped_y: bool,
    pub(crate) gravity: Vec2,
    pub(crate) speed: Spread,
    pub(crate) radial_acceleration: Spread,
    pub(crate) tangential_acceleration: Spread,
    pub(crate) rotation_is_direction: bool,
    pub(crate) start_radius: Spread,
    pub(crate) end_radius: Option<Spread>,
    pub(crate) rotate_per_second: Spread,
}

/// How an [`Emitter`]'s particles move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EmitterMode {
    /// They are thrown at a speed, and pulled by gravity and the radial and tangential accelerations.
    #[default]
    Gravity,
    /// They circle the node, from the start radius to the end radius.
    Radius,
}

/// What living particles do when their node moves. They turn and scale with it in any case, as in Cocos.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionType {
    /// They stay in the world, so that a moving node leaves a trail.
    #[default]
    Free,
    /// They stay in the node's parent, and move with that.
    Relative,
    /// They move with the node.
    Grouped,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spread<T = f32> {
    pub value: T,
    pub variance: T,
}

impl<T> Spread<T> {
    pub fn new(value: T, variance: T) -> Self {
        Self { value, variance }
    }
}

impl Emitter {
    /// A small fountain of soft white dots that never ends. Each `with_` method gives its own default.
    ///
    /// Each call paints a new dot, so for many nodes clone one emitter.
    pub fn new() -> Self {
        Self::showing(soft_dot().into())
    }

    fn showing(frame: SpriteFrame) -> Self {
        Self {
            frame,
            filter: Filter::Linear,
            blend: Blend::Normal,
            max_particles: 150,
            emission_rate: None,
            duration: None,
            lifespan: Spread::new(1.0, 0.0),
            source_position: Vec2::ZERO,
            position_variance: Vec2::ZERO,
            position_type: PositionType::Free,
            angle: Spread::new(90.0, 20.0),
            start_size: Spread::new(16.0, 0.0),
            end_size: None,
            start_spin: Spread::default(),
            end_spin: Spread::default(),
            start_color: Spread::new(Vec4::ONE, Vec4::ZERO),
            end_color: Spread::new(Vec4::ONE.with_w(0.0), Vec4::ZERO),
            mode: EmitterMode::Gravity,
            is_flipped_y: false,
            gravity: Vec2::ZERO,
            speed: Spread::new(100.0, 0.0),
            radial_acceleration: Spread::default(),
            tangential_acceleration: Spread::default(),
            rotation_is_direction: false,
            start_radius: Spread::new(100.0, 0.0),
            end_radius: None,
            rotate_per_second: Spread::default(),
        }
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self::new()
    }
}

fn soft_dot() -> Texture {
    const SIDE: u32 = 64;
    let mut image = Image::blank([SIDE, SIDE].into());
    for (index, texel) in (0..).zip(image.pixels_mut()) {
        let from_centre = (Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * (2.0 / SIDE as f32) - 1.0;
        *texel = [255, 255, 255, ((1.0 - from_centre.length_squared()).max(0.0).powi(2) * 255.0).round() as u8];
    }
    Texture::of_image(image)
}
