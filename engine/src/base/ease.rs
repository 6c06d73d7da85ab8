//! Easing curves, which map time to progress.

use std::f32::consts::{FRAC_PI_2, TAU};

const BACK_OVERSHOOT: f32 = 1.70158;
const ELASTIC_PERIOD: f32 = 0.3;

/// An easing curve, as in cocos2d-x. `In` starts gently, `Out` ends gently, and `InOut` does both.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the doc of each `In` variant covers its `Out` and `InOut` too")]
#[doc(alias = "ActionEase", alias = "easing")]
pub enum Ease {
    /// A constant speed.
    #[default]
    Linear,
    /// A quarter of a sine wave: the gentlest.
    SineIn,
    SineOut,
    SineInOut,
    /// The second power.
    QuadraticIn,
    QuadraticOut,
    QuadraticInOut,
    /// The third power.
    CubicIn,
    CubicOut,
    CubicInOut,
    /// The fourth power.
    QuarticIn,
    QuarticOut,
    QuarticInOut,
    /// The fifth power.
    QuinticIn,
    QuinticOut,
    QuinticInOut,
    /// Doubles ten times.
    ExponentialIn,
    ExponentialOut,
    ExponentialInOut,
    /// A quarter of a circle.
    CircleIn,
    CircleOut,
    CircleInOut,
    /// Overshoots by a tenth.
    BackIn,
    BackOut,
    BackInOut,
    /// Swings like a spring.
    ElasticIn,
    ElasticOut,
    ElasticInOut,
    /// Elastic, with the period of one swing as a fraction of the duration. The default is 0.3.
    ElasticInWithPeriod(f32),
    ElasticOutWithPeriod(f32),
    ElasticInOutWithPeriod(f32),
    /// Bounces like a ball.
    BounceIn,
    BounceOut,
    BounceInOut,
    /// The time raised to this power. As in Cocos, `RateOut` takes the root, so it is not the mirror of `RateIn`.
    #[doc(alias = "EaseIn")]
    RateIn(f32),
    #[doc(alias = "EaseOut")]
    RateOut(f32),
    #[doc(alias = "EaseInOut")]
    RateInOut(f32),
    /// A curve of your own, which is called only with times between 0 and 1.
    Custom(fn(f32) -> f32),
}

impl Ease {
    /// Returns the progress at a time from 0 to 1: exactly 0 at the start and 1 at the end. Between, it may overshoot.
    pub fn apply(self, time: f32) -> f32 {
        if time >= 1.0 {
            return 1.0;
        } else if time.is_nan() || time <= 0.0 {
            return 0.0;
        }
        // Each curve below is an `In`. These two derive its `Out` and its `InOut`.
        let out = |curve: &dyn Fn(f32) -> f32| 1.0 - curve(1.0 - time);
        let in_out = |curve: &dyn Fn(f32) -> f32| {
            if time < 0.5 { curve(time * 2.0) / 2.0 } else { 1.0 - curve(2.0 - time * 2.0) / 2.0 }
        };
        let power = |rate: f32| move |t: f32| t.powf(rate);
        let sine = |t: f32| 1.0 - (t * FRAC_PI_2).cos();
        let circle = |t: f32| 1.0 - (1.0 - t * t).sqrt();
        let exponential = |t: f32| (10.0 * (t - 1.0)).exp2();
        let elastic = |period: f32| move |t: f32| exponential(t) * ((t - 1.0) * TAU / period).cos();
        let back = |overshoot: f32| move |t: f32| t * t * ((overshoot + 1.0) * t - overshoot);
        let progress = match self {
            Self::Linear => time,
            Self::SineIn => sine(time),
            Self::SineOut => out(&sine),
            Self::SineInOut => in_out(&sine),
            Self::QuadraticIn => time.powi(2),
            Self::QuadraticOut => out(&power(2.0)),
            Self::QuadraticInOut => in_out(&power(2.0)),
            Self::CubicIn => time.powi(3),
            Self::CubicOut => out(&power(3.0)),
            Self::CubicInOut => in_out(&power(3.0)),
            Self::QuarticIn => time.powi(4),
            Self::QuarticOut => out(&power(4.0)),
            Self::QuarticInOut => in_out(&power(4.0)),
            Self::QuinticIn => time.powi(5),
            Self::QuinticOut => out(&power(5.0)),
            Self::QuinticInOut => in_out(&power(5.0)),
            // Cocos subtracts this from `ExponentialIn` alone, so that the curve starts from about 0.
            Self::ExponentialIn => exponential(time) - 0.001,
            Self::ExponentialOut => out(&exponential),
            Self::ExponentialInOut => in_out(&exponential),
            Self::CircleIn => circle(time),
            Self::CircleOut => out(&circle),
            Self::CircleInOut => in_out(&circle),
            Self::BackIn => back(BACK_OVERSHOOT)(time),
            Self::BackOut => out(&back(BACK_OVERSHOOT)),
            Self::BackInOut => in_out(&back(BACK_OVERSHOOT * 1.525)),
            Self::ElasticIn => elastic(ELASTIC_PERIOD)(time),
            Self::ElasticOut => out(&elastic(ELASTIC_PERIOD)),
            Self::ElasticInOut => in_out(&elastic(ELASTIC_PERIOD)),
            Self::ElasticInWithPeriod(period) => elastic(period)(time),
            Self::ElasticOutWithPeriod(period) => out(&elastic(period)),
            Self::ElasticInOutWithPeriod(period) => in_out(&elastic(period)),
            Self::BounceIn => bounce(time),
            Self::BounceOut => out(&bounce),
            Self::BounceInOut => in_out(&bounce),
            Self::RateIn(rate) => time.powf(rate),
            Self::RateOut(rate) => time.powf(rate.recip()),
            Self::RateInOut(rate) => in_out(&power(rate)),
            Self::Custom(curve) => curve(time),
        };
        if progress.is_finite() { progress } else { time }
    }
}

/// Four parabolic arcs, each twice as wide as the one before. The last is cut off at its peak, where time is 1.
fn bounce(time: f32) -> f32 {
    let remaining = (1.0 - time) * 2.75;
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    arcs.into_iter()
        .map(|(middle, radius): (f32, f32)| radius * radius - (remaining - middle).powi(2))
        .fold(0.0, f32::max)
}
