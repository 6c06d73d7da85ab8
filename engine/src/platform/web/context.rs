//! WebGL 2 contexts: on the game's canvas, or on one that is not shown.

use super::document;
use crate::render::gl::{Device, GlContext};
use crate::{Error, ErrorKind, Result};
use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};

/// One life of a canvas's context. When a browser restores a lost one, the same object starts another life.
pub(super) struct WebGlLife {
    gl: WebGl2RenderingContext,
    has_ended: Cell<bool>,
}

impl WebGlLife {
    pub fn begin(canvas: &HtmlCanvasElement) -> Result<Rc<Self>> {
        let attributes = WebGlContextAttributes::new();
        // Each frame is blitted to the canvas, and a blit cannot write to a multisampled target.
        attributes.set_antialias(false);
        attributes.set_depth(false);
        let gl = canvas.get_context_with_context_options("webgl2", &attributes).ok().flatten();
        let gl = gl.map(JsCast::unchecked_into::<WebGl2RenderingContext>).filter(|gl| !gl.is_context_lost());
        let advice = "this browser offers no WebGL 2. Update it, or turn on its graphics acceleration.";
        let gl = gl.ok_or_else(|| Error::new(ErrorKind::Graphics, advice))?;
        Ok(Rc::new(Self { gl, has_ended: Cell::new(false) }))
    }

    pub fn end(&self) {
        self.has_ended.set(true);
    }

    /// Whether this life has ended, and another can begin.
    pub fn is_restored(&self) -> bool {
        self.has_ended.get() && !self.gl.is_context_lost()
    }
}

impl GlContext for Rc<WebGlLife> {
    fn make_current(&self) -> Result {
        Ok(())
    }

    fn function(&self, _: &CStr) -> *const c_void {
        std::ptr::null()
    }

    fn is_lost(&self) -> bool {
        self.has_ended.get() || self.gl.is_context_lost()
    }

    fn webgl(&self) -> WebGl2RenderingContext {
        self.gl.clone()
    }
}

/// A browser allows about 16 contexts, and then takes the oldest away, which may be the game's. So one that is no
/// longer used is given up at once, rather than at the next garbage collection.
struct OffscreenLife(Rc<WebGlLife>);

impl GlContext for OffscreenLife {
    fn make_current(&self) -> Result {
        self.0.make_current()
    }

    fn function(&self, name: &CStr) -> *const c_void {
        self.0.function(name)
    }

    fn webgl(&self) -> WebGl2RenderingContext {
        self.0.webgl()
    }
}

impl Drop for OffscreenLife {
    fn drop(&mut self) {
        if let Ok(Some(extension)) = self.0.gl.get_extension("WEBGL_lose_context") {
            extension.unchecked_into::<web_sys::WebglLoseContext>().lose_context();
        }
    }
}

pub(crate) fn offscreen_device() -> Result<Rc<Device>> {
    let canvas =
        document().create_element("canvas").map_err(|_| Error::new(ErrorKind::Graphics, "there is no canvas"))?;
    Device::new(OffscreenLife(WebGlLife::begin(canvas.unchecked_ref())?))
}
