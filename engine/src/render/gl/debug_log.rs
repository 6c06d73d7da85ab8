//! The driver's own words about each error, from `KHR_debug`.
//!
//! The log is polled, because glow would take a callback off whichever context is current when it drops.

use super::{Gl, GlContext};
use glow::HasContext;
use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

/// glow has it too, but keeps the messages private.
type GetLog = unsafe extern "system" fn(u32, i32, *mut u32, *mut u32, *mut u32, *mut u32, *mut i32, *mut u8) -> u32;

pub(super) struct DebugLog(GetLog);

impl DebugLog {
    /// `None` in a release build, and where the driver lacks the extension, as Apple's does.
    ///
    /// # Safety
    /// `context` must be current, and `api` loaded from it.
    pub unsafe fn start(api: &glow::Context, context: &impl GlContext) -> Option<Self> {
        if !cfg!(debug_assertions) || !api.supports_debug() {
            return None;
        }
        // SAFETY: the context is current and has the extension, which gives the function this type. Null is `None`.
        unsafe {
            let get = std::mem::transmute::<*const c_void, Option<GetLog>>(context.function(c"glGetDebugMessageLog"))?;
            api.enable(glow::DEBUG_OUTPUT);
            api.enable(glow::DEBUG_OUTPUT_SYNCHRONOUS);
            api.debug_message_control(glow::DONT_CARE, glow::DONT_CARE, glow::DONT_CARE, &[], false);
            api.debug_message_control(glow::DONT_CARE, glow::DEBUG_TYPE_ERROR, glow::DONT_CARE, &[], true);
            Some(Self(get))
        }
    }

    /// Empties the log, and gives its first message: later ones tend to follow from that.
    pub fn take_first(&self, gl: Gl<'_>) -> Option<String> {
        // SAFETY: the context is current and has the extension.
        let count = unsafe { gl.api.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES) };
        (0..count).filter_map(|_| self.take_next(gl)).reduce(|first, _| first)
    }

    fn take_next(&self, gl: Gl<'_>) -> Option<String> {
        // SAFETY: the context is current, GL writes at most `length` bytes, and it skips the lists that are null.
        let text = unsafe {
            let length = gl.api.get_parameter_i32(glow::DEBUG_NEXT_LOGGED_MESSAGE_LENGTH).max(1);
            let mut text = vec![0; length as usize];
            self.0(1, length, null_mut(), null_mut(), null_mut(), null_mut(), null_mut(), text.as_mut_ptr());
            text
        };
        Some(CStr::from_bytes_until_nul(&text).ok()?.to_string_lossy().trim_end().to_owned())
    }
}
