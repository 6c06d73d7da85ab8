//! Converts distances to the half floats that their pages hold. A driver would do it too, but several times slower.

/// The least and the greatest magnitudes of a normal half float.
const LEAST: f32 = 1.0 / 16_384.0;
const GREATEST: f32 = 65_504.0;
/// An `f32` has this many more bits of mantissa, and this much more bias in its exponent.
const EXTRA_BITS: u32 = 13;
const EXTRA_BIAS: u32 = 127 - 15;

/// The bits of the nearest normal half float. It has no branch, so a loop of it vectorises.
#[inline]
pub(super) fn to_half_float(value: f32) -> u16 {
    let magnitude = value.abs().clamp(LEAST, GREATEST).to_bits();
    let rounded = (magnitude - (EXTRA_BIAS << 23) + (1 << (EXTRA_BITS - 1))) >> EXTRA_BITS;
    (rounded | (value.to_bits() >> 16) & 0x8000) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_goes_to_the_nearest_normal_half_float() {
        let values = [1.0, -2.0, 1.0 / 3.0, 1.0004, 1.0005, 1.9999, 65_504.0, -1e9, 0.0];
        assert_eq!(values.map(to_half_float), [0x3c00, 0xc000, 0x3555, 0x3c00, 0x3c01, 0x4000, 0x7bff, 0xfbff, 0x0400]);
    }
}
