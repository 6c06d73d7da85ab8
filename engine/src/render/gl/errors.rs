//! Catches GL errors, and tells the engine's own from those that a game's overlay caused.

use super::{Device, Gl, GlContext, failure};
use crate::Result;
use crate::base::warn;
use glow::HasContext;
use std::ffi::{CStr, c_void};
use std::fmt::Display;
use std::ptr::null_mut;

/// `glGetDebugMessageLog`. glow wraps it too, but keeps the text of the messages private.
type GetLog = unsafe extern "system" fn(u32, i32, *mut u32, *mut u32, *mut u32, *mut u32, *mut i32, *mut u8) -> u32;

/// The driver's message for each error, from `KHR_debug`. The log is polled, because glow would remove a callback from
/// whichever context is current when glow's own is dropped.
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

    /// Empties the log, and returns its first message, because later ones tend to follow from the first.
    fn take_first(&self, gl: Gl<'_>) -> Option<String> {
        // SAFETY: the context is current and has the extension. GL writes at most `length` bytes, and skips null lists.
        let text = unsafe {
            let messages = (0..gl.api.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES)).map(|_| {
                let length = gl.api.get_parameter_i32(glow::DEBUG_NEXT_LOGGED_MESSAGE_LENGTH).max(1);
                let mut text = vec![0; length as usize];
                self.0(1, length, null_mut(), null_mut(), null_mut(), null_mut(), null_mut(), text.as_mut_ptr());
                text
            });
            messages.reduce(|first, _| first)?
        };
        Some(CStr::from_bytes_until_nul(&text).ok()?.to_string_lossy().trim_end().to_owned())
    }
}

enum GlError {
    OutOfMemory,
    InvalidCall(String),
}

impl Gl<'_> {
    /// Fails if there was a GL error since the last check. `doing` completes "cannot …" in the message.
    ///
    /// A caller may recover from a lack of memory. An invalid call always fails the whole [`run`](Device::run) too.
    pub(super) fn check(self, doing: impl Display) -> Result {
        match self.take_error() {
            None => Ok(()),
            Some(GlError::OutOfMemory) => Err(failure(format!("cannot {doing}: the graphics driver is out of memory"))),
            Some(GlError::InvalidCall(what)) => {
                let message = format!("cannot {doing}: the graphics driver reports {what}");
                let unreported = &self.device.unreported_error;
                unreported.set(unreported.take().or(Some(message.clone())));
                Err(failure(message))
            }
        }
    }

    /// Clears the errors that arose between the engine's runs, and warns of the first.
    pub(super) fn dismiss_overlay_errors(self) {
        if let Some(GlError::InvalidCall(what)) = self.take_error()
            && !self.device.has_warned_of_overlay.replace(true)
        {
            warn(format_args!("after an overlay's own GL calls, the graphics driver reports {what}"));
        }
    }

    /// Empties the debug log, if there is one, and returns its first message.
    pub(super) fn drain_log(self) -> Option<String> {
        self.device.log.as_ref()?.take_first(self)
    }

    fn take_error(self) -> Option<GlError> {
        // A driver may hold one flag for each kind of error, and a lost context may report errors forever.
        const KINDS: usize = 8;
        // SAFETY: the context is current.
        let codes = (0..KINDS).map(|_| unsafe { self.api.get_error() });
        let first = codes.take_while(|code| *code != glow::NO_ERROR).reduce(|first, _| first);
        match (first, self.drain_log()) {
            (None, None) => None,
            (Some(glow::OUT_OF_MEMORY), _) => Some(GlError::OutOfMemory),
            (_, Some(message)) => Some(GlError::InvalidCall(format!("\"{message}\""))),
            (Some(code), None) => Some(GlError::InvalidCall(format!("error {code:#06x}"))),
        }
    }
}

impl Drop for Device {
    /// No later run can return the error, so it is reported here.
    fn drop(&mut self) {
        if let Some(message) = self.unreported_error.take() {
            assert!(!cfg!(debug_assertions) || std::thread::panicking(), "{message}");
            warn(message);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;
    use crate::platform::native::offscreen_device;
    use crate::render::gl::Owned;
    use std::num::NonZeroU32;

    fn call_wrongly(gl: Gl<'_>) {
        // SAFETY: the context is current, and GL refuses a negative size.
        unsafe { gl.api.viewport(0, 0, -1, -1) }
    }

    fn unknown_program(gl: Gl<'_>) -> Result<Owned<glow::Program>> {
        gl.own(Ok(glow::NativeProgram(NonZeroU32::MAX)), HasContext::delete_program)
    }

    #[test]
    fn a_wrong_call_fails_its_run_even_if_a_check_within_was_ignored() {
        let device = offscreen_device().unwrap();
        for is_checked_within in [false, true] {
            let result = device.run("test", |gl| {
                call_wrongly(gl);
                gl.reset();
                assert!(!is_checked_within || gl.check("test").is_err());
                Ok(())
            });
            let error = result.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Graphics);
            let words = if cfg!(debug_assertions) { "glViewport" } else { "0x0501" };
            assert!(error.to_string().contains(words), "{error}");
            device.run("test", |_| Ok(())).unwrap();
        }
    }

    #[test]
    #[cfg(debug_assertions)]
    fn the_debug_output_fails_a_run_that_left_no_error_code() {
        let result = offscreen_device().unwrap().run("test", |gl| {
            call_wrongly(gl);
            // SAFETY: the context is current.
            assert_eq!(unsafe { gl.api.get_error() }, glow::INVALID_VALUE);
            Ok(())
        });
        assert!(result.unwrap_err().to_string().contains("glViewport"));
    }

    #[test]
    fn a_wrong_call_in_a_drop_fails_the_next_run() {
        let device = offscreen_device().unwrap();
        drop(device.run("test", unknown_program).unwrap());
        assert!(device.run("test", |_| Ok(())).unwrap_err().to_string().contains("cannot free"));
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic = "glDeleteProgram"]
    fn a_wrong_call_in_the_last_drop_panics() {
        let device = offscreen_device().unwrap();
        drop(device.run("test", unknown_program).unwrap());
    }
}
