//! On Linux and the BSDs: an EGL device, which needs no display.

use crate::platform::native::context_kind::best_context;
use crate::platform::native::{lost_context, no_gl};
use crate::render::gl::{Device, GlContext};
use crate::{Error, Result};
use glutin::api::egl::{self, context::PossiblyCurrentContext};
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
            Err(error) if error.downcast_ref().map(glutin::error::Error::error_kind) == Some(ErrorKind::BadAccess) => {
                let message = "a window is using OpenGL on this thread; make the `Headless` on another one";
                return Err(Error::new(crate::ErrorKind::Graphics, message));
            }
            Err(error) => cause = format!("EGL: {error}"),
        }
    }
    Err(no_gl(cause))
}

fn context_on(device: &egl::device::Device) -> Result<PossiblyCurrentContext, Box<dyn std::error::Error>> {
    let template = ConfigTemplateBuilder::new()
        .with_surface_type(ConfigSurfaceTypes::empty())
        .with_depth_size(0)
        .with_stencil_size(0);
    // SAFETY: these calls are unsafe for the native handles that they can take, and they are given none.
    unsafe {
        let display = egl::display::Display::with_device(device, None)?;
        let mut configs = [Api::OPENGL, Api::GLES3].into_iter().filter_map(|api| {
            let template = template.clone().with_api(api).build();
            display.find_configs(template).ok()?.max_by_key(|config| config.api().contains(Api::GLES3))
        });
        let config = configs.next().ok_or("it has no configuration for OpenGL")?;
        best_context(|attributes| display.create_context(&config, &attributes.build(None))?.make_current_surfaceless())
    }
}

struct EglOffscreen(PossiblyCurrentContext);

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
