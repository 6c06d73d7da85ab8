//! The sine and cosine of a node's rotation.

use glam::Vec2;

/// Adding this rounds an `f64` to a whole number, which is left in the low bits.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
/// Below this many degrees, quarter turns can be counted in that way.
const LARGEST_QUICK: f64 = 1e15;
const RIGHT_ANGLES: [[f32; 2]; 4] = [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 0.0]];

/// Right angles give exactly 0 and ±1. It takes a fraction of the time of `%` and `sin_cos`, and has no branch that
/// depends on the angle, which a crowd of turning sprites would mispredict.
#[inline(always)]
pub(crate) fn sin_cos_degrees(mut degrees: f64) -> [f32; 2] {
    if degrees.abs() > LARGEST_QUICK {
        std::hint::cold_path();
        degrees %= 360.0;
    }
    let quarters = degrees * (1.0 / 90.0) + ROUNDER;
    let radians = (degrees - (quarters - ROUNDER) * 90.0).to_radians() as f32;
    // Taylor's series for both at once. Within an eighth of a turn, the next terms are below an `f32`'s precision.
    let square = radians * radians;
    let higher = Vec2::new(1.0 / 120.0, 1.0 / 24.0) - Vec2::new(1.0 / 5040.0, 1.0 / 720.0) * square
        + Vec2::new(1.0 / 362_880.0, 1.0 / 40_320.0) * (square * square);
    let series = 1.0 - Vec2::new(1.0 / 6.0, 0.5) * square + higher * (square * square);
    let [sine, cosine] = [series.x * radians, series.y];
    let [quarter_sine, quarter_cosine] = RIGHT_ANGLES[quarters.to_bits() as usize % 4];
    [sine * quarter_cosine + cosine * quarter_sine, cosine * quarter_cosine - sine * quarter_sine]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_library_at_any_size() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..20_000 {
            let degrees = (random.f64() - 0.5) * 10_f64.powi(random.i32(-3..20));
            let expected = (degrees % 360.0).to_radians().sin_cos();
            let [sine, cosine] = sin_cos_degrees(degrees).map(f64::from);
            assert!((sine - expected.0).abs() < 2e-7 && (cosine - expected.1).abs() < 2e-7, "{degrees}");
        }
    }

    #[test]
    fn right_angles_are_exact_and_what_is_not_finite_stays_so() {
        let right = [-90.0, 0.0, 90.0, 180.0, 3600.0 + 270.0].map(sin_cos_degrees);
        assert_eq!(right, [[-1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [-1.0, 0.0]]);
        assert!([f64::NAN, f64::INFINITY].map(sin_cos_degrees).as_flattened().iter().all(|part| part.is_nan()));
    }
}
