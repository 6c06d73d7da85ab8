//! An emitter's getters and `with_` methods.

use super::{Emitter, EmitterMode, PositionType, Spread};
use crate::assets::{Blend, Filter, SpriteFrame};
use crate::base::color::Color;
use crate::base::limits::PARTICLES;
use glam::{Vec2, Vec4};

/// A setting that is one value.
macro_rules! plain {
    ($(#[$about:meta])* $with:ident($given:ty) -> $name:ident: $kept:ty) => {
        $(#[$about])*
        pub fn $with(self, $name: $given) -> Self {
            Self { $name: $name.into(), ..self }
        }

        #[doc = concat!("What [`", stringify!($with), "`](Self::", stringify!($with), ") sets.")]
        pub fn $name(&self) -> $kept {
            self.$name
        }
    };
}

/// A setting that is a value and a variance. `$keep` makes the field of them, and `$read` gives them back.
macro_rules! varied {
    ($(#[$about:meta])* $with:ident -> $name:ident, $variance:ident) => {
        varied!($(#[$about])* $with(f32, f32) -> $name: f32, $variance, Spread::new, |it: Spread| it);
    };
    ($(#[$about:meta])* $with:ident -> $name:ident?, $variance:ident) => {
        varied!($(#[$about])* $with(impl Into<Option<f32>>, f32) -> $name: Option<f32>, $variance, optional, unpacked);
    };
    ($(#[$about:meta])* $with:ident($given:ty, $amount:ty) -> $name:ident: $value:ty, $variance:ident,
        $keep:expr, $read:expr) => {
        $(#[$about])*
        pub fn $with(self, $name: $given, variance: $amount) -> Self {
            Self { $name: $keep($name, variance), ..self }
        }

        #[doc = concat!("The value that [`", stringify!($with), "`](Self::", stringify!($with), ") sets.")]
        pub fn $name(&self) -> $value {
            $read(self.$name).value
        }

        #[doc = concat!("The variance that [`", stringify!($with), "`](Self::", stringify!($with), ") sets.")]
        pub fn $variance(&self) -> $amount {
            $read(self.$name).variance
        }
    };
}

/// # Emission
impl Emitter {
    /// The most particles that are alive at once: 150 at first. More than 100,000 counts as that.
    #[doc(alias = "setTotalParticles")]
    pub fn with_max_particles(self, count: usize) -> Self {
        Self { max_particles: count.min(PARTICLES), ..self }
    }

    /// What [`with_max_particles`](Self::with_max_particles) sets.
    pub fn max_particles(&self) -> usize {
        self.max_particles
    }

    /// Particles a second. `None`, the default, is the most particles divided by the lifespan, as in a Cocos file.
    pub fn with_emission_rate(self, per_second: impl Into<Option<f32>>) -> Self {
        Self { emission_rate: per_second.into(), ..self }
    }

    /// Particles a second, whether set or worked out. A lifespan of 0 makes it infinite: each free place is filled.
    pub fn emission_rate(&self) -> f32 {
        let lifespan = if self.lifespan.value > 0.0 { self.lifespan.value } else { 0.0 };
        self.emission_rate.unwrap_or(self.max_particles as f32 / lifespan).max(0.0)
    }

    plain! {
        /// How long it emits for after each start. `None`, the default, is for ever.
        with_duration(impl Into<Option<f32>>) -> duration: Option<f32>
    }
    varied! {
        /// How long a particle lives: 1 at first.
        #[doc(alias = "setLife")]
        with_lifespan -> lifespan, lifespan_variance
    }
    plain! {
        /// The position that a new node is given: (0, 0) at first.
        with_source_position(impl Into<Vec2>) -> source_position: Vec2
    }
    plain! {
        /// How far from the node a particle may start along each axis, in gravity mode: (0, 0) at first.
        #[doc(alias = "setPosVar")]
        with_position_variance(impl Into<Vec2>) -> position_variance: Vec2
    }
    plain! {
        /// What particles do when the node moves. They are free at first.
        with_position_type(PositionType) -> position_type: PositionType
    }
}

/// # Looks
impl Emitter {
    /// What each particle shows, stretched to a square: a texture, or a frame of a sheet.
    #[doc(alias = "setDisplayFrame")]
    pub fn with_frame(self, frame: impl Into<SpriteFrame>) -> Self {
        Self { frame: frame.into(), ..self }
    }

    /// What [`with_frame`](Self::with_frame) sets.
    pub fn frame(&self) -> &SpriteFrame {
        &self.frame
    }

    plain! {
        /// How the texture is read: linearly at first.
        with_filter(Filter) -> filter: Filter
    }
    plain! {
        /// How particles combine with what is under them: normally at first.
        ///
        /// [`Blend::Factors`] acts as that blend function does on Cocos's particles: the texture is premultiplied,
        /// but a particle's colour is not.
        #[doc(alias = "setBlendFunc", alias = "setBlendAdditive")]
        with_blend(Blend) -> blend: Blend
    }
    varied! {
        /// A particle's width at birth: 16 at first.
        with_start_size -> start_size, start_size_variance
    }
    varied! {
        /// Its width at death. With `None`, the default, it keeps its start size.
        with_end_size -> end_size?, end_size_variance
    }
    varied! {
        /// Its rotation at birth, in degrees clockwise: 0 at first.
        with_start_spin -> start_spin, start_spin_variance
    }
    varied! {
        /// Its rotation at death: 0 at first.
        with_end_spin -> end_spin, end_spin_variance
    }
    varied! {
        /// Its colour at birth: white at first. Each part varies by itself, and [`Color::TRANSPARENT`] is no variance.
        with_start_color(Color, Color) -> start_color: Color, start_color_variance, vectors, colors
    }
    varied! {
        /// Its colour at death: clear white at first.
        with_end_color(Color, Color) -> end_color: Color, end_color_variance, vectors, colors
    }
}

/// # Motion
impl Emitter {
    plain! {
        /// Which of the two sets of settings below applies: gravity's at first.
        #[doc(alias = "setEmitterMode")]
        with_mode(EmitterMode) -> mode: EmitterMode
    }
    varied! {
        /// The way that a particle is thrown, in degrees counter-clockwise from the right: 90 ± 20 at first.
        ///
        /// In radius mode it starts on the opposite side of the node, as in Cocos.
        with_angle -> angle, angle_variance
    }
    plain! {
        /// A file's `yCoordFlipped` of -1. It mirrors radius mode in y, and reverses all motion in gravity mode.
        with_flipped_y(bool) -> is_flipped_y: bool
    }
    plain! {
        /// In gravity mode, the acceleration of every particle: none at first.
        with_gravity(impl Into<Vec2>) -> gravity: Vec2
    }
    varied! {
        /// In gravity mode, a particle's speed at birth: 100 at first.
        with_speed -> speed, speed_variance
    }
    varied! {
        /// In gravity mode, its acceleration away from where it was emitted: 0 at first.
        #[doc(alias = "setRadialAccel")]
        with_radial_acceleration -> radial_acceleration, radial_acceleration_variance
    }
    varied! {
        /// In gravity mode, its acceleration counter-clockwise around that place: 0 at first.
        #[doc(alias = "setTangentialAccel")]
        with_tangential_acceleration -> tangential_acceleration, tangential_acceleration_variance
    }
    plain! {
        /// In gravity mode, whether a particle starts with its right side facing the way that it is thrown.
        #[doc(alias = "setRotationIsDir")]
        with_rotation_is_direction(bool) -> rotation_is_direction: bool
    }
    varied! {
        /// In radius mode, its distance from the node at birth: 100 at first.
        #[doc(alias = "maxRadius")]
        with_start_radius -> start_radius, start_radius_variance
    }
    varied! {
        /// In radius mode, its distance at death. With `None`, the default, it keeps its start radius.
        #[doc(alias = "minRadius")]
        with_end_radius -> end_radius?, end_radius_variance
    }
    varied! {
        /// In radius mode, the degrees a second by which it goes round, counter-clockwise: 0 at first.
        with_rotate_per_second -> rotate_per_second, rotate_per_second_variance
    }
}

struct Unpacked {
    value: Option<f32>,
    variance: f32,
}

fn optional(value: impl Into<Option<f32>>, variance: f32) -> Option<Spread> {
    value.into().map(|value| Spread { value, variance })
}

fn unpacked(spread: Option<Spread>) -> Unpacked {
    Unpacked { value: spread.map(|it| it.value), variance: spread.unwrap_or_default().variance }
}

fn vectors(value: Color, variance: Color) -> Spread<Vec4> {
    let vector = |Color { r, g, b, a }| Vec4::new(r, g, b, a);
    Spread::new(vector(value), vector(variance))
}

fn colors(Spread { value, variance }: Spread<Vec4>) -> Spread<Color> {
    let color = |it: Vec4| Color::new(it.x, it.y, it.z, it.w);
    Spread::new(color(value), color(variance))
}
