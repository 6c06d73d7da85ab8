//! On Linux and the BSDs: an EGL device, which needs no display.

use crate::platform::native::{core_3_3, lost_context, no_gl};
use crate::render::gl::{Device, GlContext};
use crate::{Error, Result};
use glutin::api::egl;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::display::GetGlDisplay;
use glutin::error::ErrorKind;
use glutin::prelude::*;
use std::ffi::{CStr, c_void};
use std::rc::Rc;

/// Makes a context on the first EGL device that can. Mesa lists its CPU rasteriser last.
pub(crate) fn offscreen_device() -> Result<Rc<Device>> {
    let mut cause = "EGL lists no device".to_owned();
    for device in egl::device::Device::query_devices().map_err(|cause| no_gl(format!("EGL: {cause}")))? {
        match context_on(&device) {
            Ok(context) => return Device::new(EglOffscreen(context)),
            // GLX and EGL cannot both have a context current on one thread.
            Err(error) if error.error_kind() == ErrorKind::BadAccess => {
                let message = "a window is using OpenGL on this thread; make the `Headless` on another one";
                return Err(Error::new(crate::ErrorKind::Graphics, message));
            }
            Err(error) => cause = format!("EGL: {error}"),
        }
    }
    Err(no_gl(cause))
}

fn context_on(device: &egl::device::Device) -> glutin::error::Result<egl::context::PossiblyCurrentContext> {
    let template = ConfigTemplateBuilder::new()
        .with_api(Api::OPENGL)
        .with_surface_type(ConfigSurfaceTypes::empty())
        .with_depth_size(0)
        .with_stencil_size(0);
    // SAFETY: these calls are unsafe for the native handles that they can take, and they are given none.
    unsafe {
        let display = egl::display::Display::with_device(device, None)?;
        let config = display.find_configs(template.build())?.next().ok_or(ErrorKind::BadConfig)?;
        display.create_context(&config, &core_3_3().build(None))?.make_current_surfaceless()
    }
}

struct EglOffscreen(egl::context::PossiblyCurrentContext);

impl GlContext for EglOffscreen {
    fn make_current(&self) -> Result {
        if self.0.is_current() { Ok(()) } else { self.0.make_current_surfaceless().map_err(lost_context) }
    }

    fn function(&self, name: &CStr) -> *const c_void {
        self.0.display().get_proc_address(name)
    }
}

impl Drop for EglOffscreen {
    /// EGL frees a context only once no thread has it current.
    fn drop(&mut self) {
        if self.0.is_current() {
            let _ = self.0.make_not_current_in_place();
        }
    }
}
