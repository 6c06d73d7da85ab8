//! The screen's size, the window that shows it, and screenshots.

use crate::base::{DesignResolution, Screen, ScreenFit};
use crate::{Ctx, Image, Rect, Result, limits};
use glam::{UVec2, Vec2};

pub(crate) struct Display {
    pub fit: ScreenFit,
    pub design: Option<DesignResolution>,
    pub is_fullscreen: bool,
}

/// # The screen
impl Ctx {
    /// The screen's size in units. It is the window's size, unless there is a
    /// [design resolution](crate::Config::with_design_resolution).
    #[doc(alias = "getWinSize")]
    pub fn screen_size(&self) -> Vec2 {
        self.tree.screen().size
    }

    /// The part of the screen that the window shows, in units. It is the whole screen, unless the
    /// [policy](crate::ResolutionPolicy::NoBorder) cuts sides off.
    #[doc(alias = "getVisibleSize", alias = "getVisibleOrigin")]
    pub fn visible_rect(&self) -> Rect {
        self.display.fit.visible()
    }

    /// The screen's size in pixels.
    pub fn screen_pixels(&self) -> UVec2 {
        self.tree.screen().pixels
    }

    /// The pixels in one unit: 2 on a typical dense display. If the axes are stretched unequally, it is the greater.
    #[doc(alias = "devicePixelRatio")]
    pub fn pixel_ratio(&self) -> f32 {
        self.tree.screen().pixel_ratio
    }

    /// Whether the window fills its display, or is about to.
    pub fn is_fullscreen(&self) -> bool {
        self.display.is_fullscreen
    }

    /// Makes the window fill its display, with no border and no change of video mode, or restores it.
    #[doc(alias = "setFullscreen", alias = "setWindowed")]
    pub fn set_fullscreen(&mut self, on: bool) {
        self.display.is_fullscreen = on;
    }

    /// The last frame that was drawn, at the window's size in pixels, with its overlays and any black bars.
    ///
    /// It is transparent before the first frame, and wherever no camera drew. [`Headless`](crate::Headless) draws only
    /// when asked to. In an [overlay](Self::on_overlay) it is the current frame so far. The call waits for the driver
    /// to finish drawing; a game that never calls it pays nothing.
    ///
    /// # Errors
    /// If the driver fails.
    #[doc(alias = "captureScreen", alias = "capture")]
    pub fn screenshot(&self) -> Result<Image> {
        self.gpu.read_window()
    }

    pub(crate) fn set_window(&mut self, window: Screen) -> Result {
        limits::check_size("screen", window.pixels, self.longest_texture_side())?;
        let fit = ScreenFit::new(window, self.display.design);
        limits::check_size("screen", fit.screen.pixels, self.longest_texture_side())?;
        self.display.fit = fit;
        self.tree.set_screen(fit.screen);
        Ok(())
    }
}
