//! On macOS: a bare CGL context. glutin's context would wait for the main thread, and tests do not run on it.

use crate::Result;
use crate::platform::native::{lost_context, no_gl};
use crate::render::gl::{Device, GlContext, version};
use cgl::{CGLContextObj, CGLError, CGLPixelFormatAttribute};
use libloading::Library;
use std::ffi::{CStr, c_void};
use std::ptr;
use std::rc::Rc;

const FRAMEWORK: &str = "/System/Library/Frameworks/OpenGL.framework/OpenGL";
/// `kCGLOGLPVersion_3_2_Core`, which gives the newest core profile that the driver has.
const CORE_PROFILE: CGLPixelFormatAttribute = 0x3200;

pub(crate) fn offscreen_device() -> Result<Rc<Device>> {
    // SAFETY: `cgl` links this framework, so it is loaded already, and no initialiser runs.
    let framework = unsafe { Library::new(FRAMEWORK) }.map_err(no_gl)?;
    let attributes = [cgl::kCGLPFAOpenGLProfile, CORE_PROFILE, cgl::kCGLPFAAllowOfflineRenderers, 0];
    let (mut format, mut count, mut context) = (ptr::null_mut(), 0, ptr::null_mut());
    // SAFETY: the list ends in 0, and the results go to locals.
    succeeded(unsafe { cgl::CGLChoosePixelFormat(attributes.as_ptr(), &mut format, &mut count) }).map_err(no_gl)?;
    if format.is_null() {
        return Err(no_gl("CGL offers no core profile"));
    }
    // SAFETY: the format is CGL's own, and is released once. The context keeps a reference of its own.
    let created = unsafe {
        let created = cgl::CGLCreateContext(format, ptr::null_mut(), &mut context);
        cgl::CGLReleasePixelFormat(format);
        created
    };
    succeeded(created).map_err(no_gl)?;
    let offscreen = CglOffscreen { context, framework };
    offscreen.make_current()?;
    // SAFETY: the context is current, and the functions are its own.
    unsafe { version::check_current(|name| offscreen.function(name)) }.map_err(no_gl)?;
    Device::new(offscreen)
}

fn succeeded(code: CGLError) -> Result<(), String> {
    if code == cgl::kCGLNoError { Ok(()) } else { Err(format!("CGL error {code}")) }
}

struct CglOffscreen {
    context: CGLContextObj,
    framework: Library,
}

impl CglOffscreen {
    fn is_current(&self) -> bool {
        // SAFETY: it takes nothing, and only reads this thread's state.
        self.context == unsafe { cgl::CGLGetCurrentContext() }
    }
}

impl GlContext for CglOffscreen {
    fn make_current(&self) -> Result {
        if self.is_current() {
            return Ok(());
        }
        // SAFETY: the context lives until the drop, and its raw pointer keeps `self` on one thread.
        succeeded(unsafe { cgl::CGLSetCurrentContext(self.context) }).map_err(lost_context)
    }

    fn function(&self, name: &CStr) -> *const c_void {
        // SAFETY: the symbol is taken only as an address.
        unsafe { self.framework.get::<*const c_void>(name.to_bytes_with_nul()) }.map_or(ptr::null(), |address| *address)
    }
}

impl Drop for CglOffscreen {
    fn drop(&mut self) {
        // SAFETY: this is the context's one owner, and it is current on no thread when it is destroyed.
        unsafe {
            if self.is_current() {
                cgl::CGLSetCurrentContext(ptr::null_mut());
            }
            cgl::CGLDestroyContext(self.context);
        }
    }
}
