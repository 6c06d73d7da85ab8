//! An overlay's access to the finished frame.

use crate::render::Gpu;
use crate::{Image, PixelRect, Result};
use std::ffi::{CStr, c_void};
use std::fmt;

/// The frame that the cameras drew, for an [overlay](crate::Ctx::on_overlay) to read and to draw on with its own GL.
///
/// An OpenGL 3.3 core context is current, and the screen's framebuffer is bound, with premultiplied alpha. The overlay
/// may change bindings, the viewport, blending and the scissor test. It must restore any other state that it changes.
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
