//! [`Emitter`]: the settings of a particle effect, with their defaults, `with_` methods and getters.

use crate::limits::PARTICLES;
use crate::{Blend, Color, Filter, Image, SpriteFrame, Texture, Vec2};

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

/// What live particles do when their node moves, turns, flips or scales.
///
/// In every case a particle is born with the node's rotation and scale, which apply to its size and its whole path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PositionType {
    /// They stay in the world, so that a moving node leaves a trail.
    #[default]
    Free,
    /// They stay in place within the node's parent, and move, turn and scale with the parent.
    Relative,
    /// They move, turn and scale with the node.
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

pub(super) fn soft_dot() -> Texture {
    const SIDE: u32 = 64;
    let dot = Image::from_fn(SIDE, SIDE, |x, y| {
        let from_center = (Vec2::new(x as f32, y as f32) + 0.5) * (2.0 / SIDE as f32) - 1.0;
        Color::WHITE.with_alpha((1.0 - from_center.length_squared()).max(0.0).powi(2))
    });
    Texture::of_image(dot.expect("the size is within the limits"))
}

/// Defines the `with_` method and the getter of each setting that is a single value.
macro_rules! plain {
    ($($(#[$doc:meta])* $with:ident($argument:ty) -> $name:ident: $type:ty;)*) => {$(
        $(#[$doc])*
        pub fn $with(self, $name: $argument) -> Self {
            Self { $name: $name.into(), ..self }
        }

        #[doc = concat!("The value set by [`", stringify!($with), "`](Self::", stringify!($with), ").")]
        pub fn $name(&self) -> $type {
            self.$name
        }
    )*};
}

/// Defines the `with_` method and the two getters of each setting that is a value and a variance.
macro_rules! varied {
    ($($(#[$doc:meta])* $with:ident($type:ty) -> $name:ident, $variance:ident;)*) => {$(
        $(#[$doc])*
        pub fn $with(self, $name: $type, variance: $type) -> Self {
            Self { $name: Varied::new($name, variance), ..self }
        }

        #[doc = concat!("The value set by [`", stringify!($with), "`](Self::", stringify!($with), ").")]
        pub fn $name(&self) -> $type {
            self.$name.value
        }

        #[doc = concat!("The variance set by [`", stringify!($with), "`](Self::", stringify!($with), ").")]
        pub fn $variance(&self) -> $type {
            self.$name.variance
        }
    )*};
}

/// # Emission
impl Emitter {
    /// The most particles that can be alive at once, clamped to 100,000. Default: 150.
    #[doc(alias = "setTotalParticles")]
    pub fn with_max_particles(self, count: usize) -> Self {
        Self { max_particles: count.min(PARTICLES), ..self }
    }

    /// The value set by [`with_max_particles`](Self::with_max_particles).
    pub fn max_particles(&self) -> usize {
        self.max_particles
    }

    /// Particles per second. With `None`, the default, it is the maximum count divided by the lifespan, as in Cocos.
    pub fn with_emission_rate(self, per_second: impl Into<Option<f32>>) -> Self {
        Self { emission_rate: per_second.into(), ..self }
    }

    /// Particles per second, whether set or derived. Derived from a lifespan of 0, it is infinite.
    pub fn emission_rate(&self) -> f32 {
        let lifespan = if self.lifespan.value > 0.0 { self.lifespan.value } else { 0.0 };
        self.emission_rate.unwrap_or(self.max_particles as f32 / lifespan).max(0.0)
    }

    varied! {
        /// How long a particle lives. Default: 1.
        #[doc(alias = "setLife")]
        with_lifespan(f32) -> lifespan, lifespan_variance;
    }
    plain! {
        /// How long a node emits after each start. With `None`, the default, it never stops.
        with_duration(impl Into<Option<f32>>) -> duration: Option<f32>;
        /// The position that a new node is given. Default: (0, 0).
        with_source_position(impl Into<Vec2>) -> source_position: Vec2;
        /// In gravity mode, how far from the node a particle may start along each axis. Default: (0, 0).
        #[doc(alias = "setPosVar")]
        with_position_variance(impl Into<Vec2>) -> position_variance: Vec2;
        /// What live particles do when the node moves. Default: [`PositionType::Free`].
        with_position_type(PositionType) -> position_type: PositionType;
    }
}

/// # Appearance
impl Emitter {
    /// The texture or sheet frame that each particle shows, stretched to a square.
    #[doc(alias = "setDisplayFrame")]
    pub fn with_frame(self, frame: impl Into<SpriteFrame>) -> Self {
        Self { frame: frame.into(), ..self }
    }

    /// The value set by [`with_frame`](Self::with_frame).
    pub fn frame(&self) -> &SpriteFrame {
        &self.frame
    }

    plain! {
        /// The texture filter. Default: [`Filter::Linear`].
        with_filter(Filter) -> filter: Filter;
        /// How particles are blended with what is behind them. Default: [`Blend::Normal`].
        ///
        /// With [`Blend::Factors`], the texture is premultiplied but a particle's colour is not, as in Cocos.
        #[doc(alias = "setBlendFunc", alias = "setBlendAdditive")]
        with_blend(Blend) -> blend: Blend;
    }
    varied! {
        /// A particle's colour at birth. Default: white. For no variance in any channel, pass [`Color::TRANSPARENT`].
        with_start_color(Color) -> start_color, start_color_variance;
        /// A particle's colour at death. Default: transparent white.
        with_end_color(Color) -> end_color, end_color_variance;
        /// A particle's rotation at birth, in degrees clockwise. Default: 0.
        with_start_spin(f32) -> start_spin, start_spin_variance;
        /// A particle's rotation at death. Default: 0.
        with_end_spin(f32) -> end_spin, end_spin_variance;
        /// A particle's width at birth. Default: 16.
        with_start_size(f32) -> start_size, start_size_variance;
    }

    /// A particle's width at death. With `None`, the default, it keeps its start size.
    pub fn with_end_size(self, end_size: impl Into<Option<f32>>, variance: f32) -> Self {
        Self { end_size: end_size.into().map(|size| Varied::new(size, variance)), ..self }
    }

    /// The value set by [`with_end_size`](Self::with_end_size).
    pub fn end_size(&self) -> Option<f32> {
        self.end_size.map(|size| size.value)
    }

    /// The variance set by [`with_end_size`](Self::with_end_size).
    pub fn end_size_variance(&self) -> f32 {
        self.end_size.map_or(0.0, |size| size.variance)
    }
}

/// # Motion
impl Emitter {
    plain! {
        /// Whether the settings of gravity mode or of radius mode apply. Default: [`EmitterMode::Gravity`].
        #[doc(alias = "setEmitterMode")]
        with_mode(EmitterMode) -> mode: EmitterMode;
        /// Mirrors radius mode in y, and reverses all motion in gravity mode, as a file's `yCoordFlipped` of -1 does.
        with_flipped_y(bool) -> is_flipped_y: bool;
        /// In gravity mode, whether a particle starts rotated so that its x axis points along its velocity.
        #[doc(alias = "setRotationIsDir")]
        with_rotation_is_direction(bool) -> rotation_is_direction: bool;
        /// In gravity mode, the acceleration of every particle. Default: (0, 0).
        with_gravity(impl Into<Vec2>) -> gravity: Vec2;
    }
    varied! {
        /// The direction in which a particle is launched, in degrees counter-clockwise from +x. Default: 90 ± 20.
        ///
        /// In radius mode, a particle starts on the side of the node opposite this direction, as in Cocos.
        with_angle(f32) -> angle, angle_variance;
        /// In gravity mode, a particle's speed at birth. Default: 100.
        with_speed(f32) -> speed, speed_variance;
        /// In gravity mode, a particle's acceleration away from where it was emitted. Default: 0.
        #[doc(alias = "setRadialAccel")]
        with_radial_acceleration(f32) -> radial_acceleration, radial_acceleration_variance;
        /// In gravity mode, a particle's acceleration counter-clockwise around where it was emitted. Default: 0.
        #[doc(alias = "setTangentialAccel")]
        with_tangential_acceleration(f32) -> tangential_acceleration, tangential_acceleration_variance;
        /// In radius mode, how fast a particle orbits the node, in degrees per second counter-clockwise. Default: 0.
        with_rotate_per_second(f32) -> rotate_per_second, rotate_per_second_variance;
        /// In radius mode, a particle's distance from the node at birth. Default: 100.
        #[doc(alias = "maxRadius")]
        with_start_radius(f32) -> start_radius, start_radius_variance;
    }

    /// In radius mode, a particle's distance from the node at death. With `None`, the default, it does not change.
    #[doc(alias = "minRadius")]
    pub fn with_end_radius(self, end_radius: impl Into<Option<f32>>, variance: f32) -> Self {
        Self { end_radius: end_radius.into().map(|radius| Varied::new(radius, variance)), ..self }
    }

    /// The value set by [`with_end_radius`](Self::with_end_radius).
    pub fn end_radius(&self) -> Option<f32> {
        self.end_radius.map(|radius| radius.value)
    }

    /// The variance set by [`with_end_radius`](Self::with_end_radius).
    pub fn end_radius_variance(&self) -> f32 {
        self.end_radius.map_or(0.0, |radius| radius.variance)
    }
}
