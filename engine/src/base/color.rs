//! The colour type, which has straight alpha, and its conversions.

use super::excerpt;
use crate::{Error, Result};
use glam::Vec4;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// A colour with straight (not premultiplied) alpha, each channel from 0 to 1.
///
/// ```
/// # use husk2d::Color;
/// assert_eq!("#ffcc00".parse::<Color>()?, Color::hex(0xffcc00));
/// # Ok::<(), husk2d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[doc(alias = "Color3B", alias = "Color4B", alias = "Color4F")]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha: 0 is transparent and 1 is opaque.
    pub a: f32,
}

impl Color {
    /// `#00000000`
    pub const TRANSPARENT: Self = Self::new(0.0, 0.0, 0.0, 0.0);
    /// `#000000`
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#ffffff`
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff0000`
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`
    pub const YELLOW: Self = Self::hex(0xffff00);
    /// `#00ffff`
    pub const CYAN: Self = Self::hex(0x00ffff);
    /// `#ff00ff`
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    /// `#ff7f00`
    pub const ORANGE: Self = Self::hex(0xff7f00);
    /// `#808080`
    pub const GRAY: Self = Self::hex(0x808080);

    /// From channels between 0 and 1.
    pub const fn new(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// From red, green, blue and alpha between 0 and 255.
    #[doc(alias = "rgb", alias = "rgba")]
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0)
    }

    /// An opaque colour from `0xrrggbb`.
    ///
    /// # Panics
    /// If there are more than six digits. [`with_alpha`](Self::with_alpha) sets an alpha.
    #[track_caller]
    pub const fn hex(rgb: u32) -> Self {
        assert!(rgb <= 0xff_ffff, "`Color::hex` takes 0xrrggbb; add an alpha with `with_alpha`");
        Self::from_bytes((rgb << 8 | 0xff).to_be_bytes())
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// Interpolates from this colour, at a `fraction` of 0, to `to` at 1. Each channel is clamped between 0 and 1.
    #[must_use]
    pub fn lerp(self, to: Self, fraction: f32) -> Self {
        let mix = |from: f32, to: f32| if fraction == 1.0 { to } else { from + (to - from) * fraction }.clamp(0.0, 1.0);
        Self::new(mix(self.r, to.r), mix(self.g, to.g), mix(self.b, to.b), mix(self.a, to.a))
    }

    /// Red, green, blue and alpha between 0 and 255.
    pub fn to_bytes(self) -> [u8; 4] {
        to_bytes(Vec4::new(self.r, self.g, self.b, self.a))
    }

    /// Each channel is first clamped between 0 and 1, with NaN as 0.
    #[inline]
    pub(crate) fn premultiplied(self) -> Vec4 {
        let channels = clamped(Vec4::new(self.r, self.g, self.b, self.a));
        channels.with_w(1.0) * channels.w
    }
}

/// Each channel is first clamped between 0 and 1, with NaN as 0.
#[inline(always)]
pub(crate) fn to_bytes(color: Vec4) -> [u8; 4] {
    // This runs for every quad, and `as u8` does not vectorise. Adding 2¹⁵ leaves the whole part in the second byte. It
    // rounds to the nearest 256th, so half of one is taken off first.
    let levels = clamped(color) * 255.0 + (0.5 - 1.0 / 512.0) + 32_768.0;
    levels.to_array().map(|level| (level.to_bits() >> 8) as u8)
}

#[inline(always)]
fn clamped(channels: Vec4) -> Vec4 {
    Vec4::select(channels.cmpgt(Vec4::ZERO), channels, Vec4::ZERO).min(Vec4::ONE)
}

impl FromStr for Color {
    type Err = Error;

    /// Reads `#rrggbb` or `#rrggbbaa`.
    fn from_str(text: &str) -> Result<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(rgb))) => Ok(Self::hex(rgb)),
            Some((8, Ok(rgba))) => Ok(Self::from_bytes(rgba.to_be_bytes())),
            _ => Err(Error::invalid(format!("`{}` is not a colour; write #rrggbb or #rrggbbaa", excerpt(text)))),
        }
    }
}
