//! Lets a field measure distance under an uneven scale, so that a squashed sprite's outline stays round.

use glam::{Mat2, Vec2};

/// How far a rounded stretch may move an outline's boundary.
const TOLERANCE_PIXELS: f32 = 0.25;
/// A stretch is stored in multiples of one over this. An outline that needs finer steps would need too many fields.
const STEPS: f32 = 128.0;
/// A ratio of nearly 6 to 1. Beyond it a field's cells are too long for the sweeps to find the nearest edge.
const GREATEST_AMOUNT: f32 = 0.7;

/// The shape of a linear map, without its size, rotation or reflection, none of which change the nearest edge point.
///
/// It is the map's Beltrami coefficient (x, y), which stands for the matrix `[[1 + x, y], [y, 1 - x]]`. That matrix
/// takes texels to **field units**. The default is no stretch, so that a field unit is a texel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stretch([i8; 2]);

impl Stretch {
    /// The roundest stretch that stands in for `texel_to_unit`, up to `width` units from the edge, and how many units a
    /// field unit spans. Preferring round values lets a sprite that keeps squashing use few fields.
    #[inline]
    pub fn fit(texel_to_unit: Mat2, width: f32, pixels_per_texel: f32) -> Option<(Self, f32)> {
        let (x_axis, y_axis) = (texel_to_unit.x_axis, texel_to_unit.y_axis);
        let (x_squared, y_squared) = (x_axis.length_squared(), y_axis.length_squared());
        let sum = x_squared + y_squared + 2.0 * x_axis.perp_dot(y_axis).abs();
        let exact = Vec2::new(x_squared - y_squared, 2.0 * x_axis.dot(y_axis)) / sum;
        let (amount, scale) = (exact.length(), sum.sqrt() / 2.0);
        let tolerance = TOLERANCE_PIXELS * (1.0 - amount * amount) * scale / (width * pixels_per_texel);
        if amount <= tolerance {
            return Some((Self::default(), scale));
        }
        let rounded = [2.0, 4.0, 8.0, 16.0, 32.0, 64.0, STEPS].into_iter().map(|steps| (exact * steps).round() / steps);
        let near = rounded.filter(|it| it.length() <= GREATEST_AMOUNT).find(|it| it.distance(exact) <= tolerance)?;
        Some((Self(near.to_array().map(|part| (part * STEPS) as i8)), scale))
    }

    pub fn is_none(self) -> bool {
        self == Self::default()
    }

    /// A texel spans from 1 minus this to 1 plus this, in field units.
    pub fn amount(self) -> f32 {
        self.coefficient().length()
    }

    pub fn texel_to_field(self) -> Mat2 {
        let Vec2 { x, y } = self.coefficient();
        Mat2::from_cols_array(&[1.0 + x, y, y, 1.0 - x])
    }

    fn coefficient(self) -> Vec2 {
        Vec2::from(self.0.map(f32::from)) / STEPS
    }
}
