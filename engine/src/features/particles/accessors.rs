//! An [`Emitter`]'s `with_` methods and getters.

use super::emitter::Varied;
use crate::limits::PARTICLES;
use crate::{Blend, Color, Emitter, EmitterMode, Filter, PositionType, SpriteFrame, Vec2};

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
