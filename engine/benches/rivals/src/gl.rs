//! Direct calls on whichever GL context is current, because Tetra does not expose its own.

use std::ffi::{CStr, c_char, c_uint};

const RENDERER: c_uint = 0x1f01;

// SAFETY: these are GL's signatures. They take no pointer, and libglvnd ignores them while no context is current.
#[link(name = "GL")]
unsafe extern "C" {
    #[link_name = "glFinish"]
    pub safe fn finish();
    #[link_name = "glGetString"]
    safe fn get_string(name: c_uint) -> *const c_char;
}

/// The GL renderer's name. Panics if no context is current, since `finish` would then have waited for nothing.
pub fn renderer() -> String {
    let name = get_string(RENDERER);
    assert!(!name.is_null(), "libGL sees no current context");
    // SAFETY: GL returns a C string that lives as long as the context.
    unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned()
}
