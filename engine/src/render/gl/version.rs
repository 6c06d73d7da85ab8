//! Finds out whether a new context is recent enough to draw with.

use glow::HasContext;
use std::ffi::{CStr, c_void};

/// A driver may hand back an old context, whatever was asked for. Without a driver, Windows gives OpenGL 1.1.
///
/// # Safety
/// A context must be current, and `function` must look up its functions.
pub(crate) unsafe fn check_current(function: impl FnMut(&CStr) -> *const c_void) -> Result<(), String> {
    // SAFETY: the caller promises it.
    let api = unsafe { glow::Context::from_loader_function_cstr(function) };
    let &glow::Version { major, minor, is_embedded, .. } = api.version();
    let (name, least) = if is_embedded { ("OpenGL ES", (3, 0)) } else { ("OpenGL", (3, 3)) };
    if (major, minor) < least { Err(format!("the driver has only {name} {major}.{minor}")) } else { Ok(()) }
}
