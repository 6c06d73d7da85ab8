//! The screen: its size, the window that shows it, and reading its pixels.

use crate::render::Gpu;
use crate::{Ctx, Image, PixelRect, Rect, Result};
use glam::{UVec2, Vec2};
use std::ffi::{CStr, c_void};
use std::fmt;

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
        self.fit.visible()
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
        self.is_fullscreen
    }

    /// Makes the window fill its display, with no border and no change of video mode, or restores it.
    #[doc(alias = "setFullscreen", alias = "setWindowed")]
    pub fn set_fullscreen(&mut self, on: bool) {
        self.is_fullscreen = on;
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
}

/// The frame that the cameras drew, for an [overlay](crate::Ctx::on_overlay) to read and to draw on with its own GL.
///
/// An OpenGL 3.3 core context is current, or an OpenGL ES 3.0 one where the driver has no 3.3: `GL_VERSION` tells which.
/// The screen's framebuffer is bound, with premultiplied alpha. The overlay may change bindings, the viewport, blending
/// and the scissor test. It must restore any other state that it changes.
pub struct Canvas<'a>(pub(crate) &'a Gpu);

impl Canvas<'_> {
    /// The address of a GL function, or null. Pass this method to a loader such as glow's.
    ///
    /// The functions may be called in overlay callbacks, and while the scene's state and callbacks are dropped.
    pub fn gl_function(&self, name: &CStr) -> *const c_void {
        self.0.gl_function(name)
    }

    /// Reads the part of `region` that is on the screen. It waits for the driver to finish drawing.
    ///
    /// # Errors
    /// If no part of `region` is on the screen, or the driver fails.
    pub fn read(&self, region: PixelRect) -> Result<Image> {
        self.0.read_screen(region)
    }
}

impl fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas").finish_non_exhaustive()
    }
}
