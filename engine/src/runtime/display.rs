//! The screen: its size, the window that shows it, and reading its pixels.

use crate::render::Gpu;
use crate::{Ctx, Image, PixelRect, Rect, Result};
use glam::{UVec2, Vec2};
use std::any::Any;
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

    /// The part of the [visible rectangle](Self::visible_rect) that a phone's notch, round corners and home bar leave
    /// clear. Keep buttons and text within it. When it changes, the game gets [`Resized`](crate::Event::Resized).
    #[doc(alias = "getSafeAreaRect", alias = "SafeArea")]
    pub fn safe_area(&self) -> Rect {
        self.fit.safe(self.safe_margins)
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
    ///
    /// A browser allows it only just after a tap, a click or a key, so the request may wait for the next of those.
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
    /// The address of a GL function, or null, as it always is in a browser. Pass this method to a loader such as glow's.
    ///
    /// The functions may be called in overlay callbacks, and while the scene's state and callbacks are dropped.
    pub fn gl_function(&self, name: &CStr) -> *const c_void {
        self.0.gl_function(name)
    }

    /// In a browser, the context: a `web_sys::WebGl2RenderingContext`, to get with `downcast`. `None` elsewhere.
    ///
    /// After [`GraphicsReset`](crate::Event::GraphicsReset), the overlay must make its GL objects again.
    pub fn webgl_context(&self) -> Option<Box<dyn Any>> {
        cfg_select! {
            target_arch = "wasm32" => Some(Box::new(self.0.webgl_context()?)),
            _ => None,
        }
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
