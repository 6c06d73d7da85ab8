//! How a game starts.

use crate::error::{Error, Result};
use crate::geometry::Screen;
use crate::saves::SaveOptions;
use glam::UVec2;

/// The window, or the headless picture, that a game starts with.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) title: String,
    pub(crate) size: UVec2,
    pub(crate) min_size: UVec2,
    pub(crate) resizable: bool,
    pub(crate) saves: SaveOptions,
    pixel_ratio: f32,
}

impl Config {
    /// A resizable window of this size, in units: it has more pixels on a dense display.
    pub fn new(title: impl Into<String>, width: u32, height: u32) -> Self {
        let size = UVec2::new(width, height);
        Self {
            title: title.into(),
            size,
            min_size: UVec2::ONE,
            resizable: true,
            saves: SaveOptions::default(),
            pixel_ratio: 1.0,
        }
    }

    /// Whether the player may resize the window.
    #[must_use]
    pub fn with_resizable(self, resizable: bool) -> Self {
        Self { resizable, ..self }
    }

    /// The least size that the player may give the window, in units.
    #[must_use]
    pub fn with_min_size(self, width: u32, height: u32) -> Self {
        Self { min_size: UVec2::new(width, height).max(UVec2::ONE), ..self }
    }

    /// The pixels in one unit of a [`Headless`](crate::Headless) picture. A window takes its display's instead.
    #[must_use]
    pub fn with_pixel_ratio(self, pixel_ratio: f32) -> Self {
        Self { pixel_ratio, ..self }
    }

    pub(crate) fn headless_screen(&self) -> Result<Screen> {
        let (size, pixel_ratio) = (self.size.as_vec2(), self.pixel_ratio);
        if !(pixel_ratio > 0.0 && pixel_ratio.is_finite()) {
            return Err(Error::invalid(format!("the pixel ratio is {pixel_ratio}; it must be above 0")));
        }
        Ok(Screen { size, pixels: (size * pixel_ratio).round().as_uvec2(), pixel_ratio })
    }
}
