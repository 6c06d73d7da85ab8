//! Catches GL errors, and tells the engine's own from those that a game's overlay caused.
//!
//! `glGetError` makes a threaded driver, or a browser, wait for all earlier calls. So a release build asks once a frame.
//! A debug build is **strict**: it asks before and after every [`run`](Device::run), and so can say what went wrong.

use super::{Device, Gl, GlContext, failure};
use crate::Result;
use crate::base::warn;
use glow::HasContext;
use std::cell::Cell;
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

/// An optimised game in a browser checks one frame in this many.
const WEB_CHECK_PERIOD: u32 = 256;

/// What a device remembers about errors between checks.
#[derive(Default)]
pub(super) struct ErrorState {
    log: Option<DebugLog>,
    is_strict: Cell<bool>,
    /// The error from an invalid call of the engine's, kept until a [`run`](Device::run) returns it.
    unreported: Cell<Option<String>>,
    is_frame_checked: Cell<bool>,
    frames: Cell<u32>,
    /// An overlay may have run after the last frame's check, so an invalid call need not be the engine's.
    may_be_an_overlays: Cell<bool>,
    is_overlay_in_frame: Cell<bool>,
    has_warned_of_overlay: Cell<bool>,
}

impl ErrorState {
    pub fn new(log: Option<DebugLog>) -> Self {
        Self { log, is_strict: Cell::new(cfg!(debug_assertions)), ..Self::default() }
    }

    pub fn take_unreported(&self) -> Option<String> {
        self.unreported.take()
    }

    /// A strict device needs no note, because it clears an overlay's errors before each run.
    pub fn note_overlay(&self) {
        self.is_overlay_in_frame.set(!self.is_strict.get());
    }

    fn warn_of_overlay(&self, what: &str) {
        if !self.has_warned_of_overlay.replace(true) {
            warn(format_args!("after an overlay's own GL calls, the graphics driver reports {what}"));
        }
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
        let state = &self.device.errors;
        state.is_frame_checked.set(true);
        let may_be_an_overlays = state.may_be_an_overlays.take() || state.is_overlay_in_frame.get();
        match self.take_error() {
            None => Ok(()),
            Some(GlError::InvalidCall(what)) if may_be_an_overlays => {
                state.warn_of_overlay(&what);
                Ok(())
            }
            Some(GlError::OutOfMemory) => Err(failure(format!("cannot {doing}: the graphics driver is out of memory"))),
            Some(GlError::InvalidCall(what)) => {
                let message = format!("cannot {doing}: the graphics driver reports {what}");
                state.unreported.set(state.unreported.take().or(Some(message.clone())));
                Err(failure(message))
            }
        }
    }

    /// A [`check`](Self::check) that a release build leaves to the end of the frame.
    pub(super) fn check_if_strict(self, doing: impl Display) -> Result {
        if self.device.errors.is_strict.get() { self.check(doing) } else { Ok(()) }
    }

    /// The frame's one check. If the frame has had one already, any later error waits for the next frame's.
    pub fn check_frame(self) -> Result {
        let state = &self.device.errors;
        // In a browser, each check waits for another process to finish the frame.
        let is_sparing = cfg!(target_arch = "wasm32") && !state.is_strict.get();
        if is_sparing && !state.frames.replace(state.frames.get().wrapping_add(1)).is_multiple_of(WEB_CHECK_PERIOD) {
            return Ok(());
        }
        let is_checked = state.is_frame_checked.get();
        let result = if is_checked { Ok(()) } else { self.check("draw the frame") };
        state.is_frame_checked.set(false);
        state.may_be_an_overlays.set(state.is_overlay_in_frame.take() && is_checked);
        result
    }

    /// Clears the errors that arose between the engine's runs, and warns of the first.
    pub(super) fn dismiss_overlay_errors(self) {
        if self.device.errors.is_strict.get()
            && let Some(GlError::InvalidCall(what)) = self.take_error()
        {
            self.device.errors.warn_of_overlay(&what);
        }
    }

    /// Empties the debug log, if there is one, and returns its first message.
    pub(super) fn drain_log(self) -> Option<String> {
        self.device.errors.log.as_ref()?.take_first(self)
    }

    fn take_error(self) -> Option<GlError> {
        // A driver may hold one flag for each kind of error, and a lost context may report errors forever.
        const KINDS: usize = 8;
        // SAFETY: the context is current.
        let codes = (0..KINDS).map(|_| unsafe { self.api.get_error() });
        let first = codes.take_while(|code| *code != glow::NO_ERROR).reduce(|first, _| first);
        match (first, self.drain_log()) {
            (None, None) => None,
            _ if self.device.is_lost() => None,
            (Some(glow::OUT_OF_MEMORY), _) => Some(GlError::OutOfMemory),
            (_, Some(message)) => Some(GlError::InvalidCall(format!("\"{message}\""))),
            (Some(code), None) => Some(GlError::InvalidCall(format!("error {code:#06x}"))),
        }
    }
}

impl Drop for Device {
    /// No later run can return the error, so it is reported here.
    fn drop(&mut self) {
        if let Some(message) = self.errors.take_unreported() {
            assert!(!cfg!(debug_assertions) || std::thread::panicking(), "{message}");
            warn(message);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Screen;
    use crate::platform::native::offscreen_device;
    use crate::render::gl::Owned;
    use crate::runtime::Engine;
    use crate::{Color, Config, ErrorKind, Image, Outline, Sprite, Texture};
    use glam::UVec2;
    use std::num::NonZeroU32;
    use std::rc::Rc;

    fn device(is_strict: bool) -> Rc<Device> {
        let device = offscreen_device().unwrap();
        device.errors.is_strict.set(is_strict);
        device
    }

    fn call_wrongly(gl: Gl<'_>) {
        // SAFETY: the context is current, and GL refuses a negative size.
        unsafe { gl.api.viewport(0, 0, -1, -1) }
    }

    fn unknown_program(gl: Gl<'_>) -> Result<Owned<glow::Program>> {
        gl.own(Ok(glow::NativeProgram(NonZeroU32::MAX)), HasContext::delete_program)
    }

    #[test]
    fn a_wrong_call_fails_its_run_even_if_a_check_within_was_ignored() {
        let device = device(true);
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
    fn with_one_check_a_frame_a_wrong_call_fails_it_unless_an_overlay_ran() {
        let device = device(false);
        let frame = |calls: fn(Gl<'_>) -> Result| {
            device.run("test", calls).unwrap();
            device.run("test", |gl| gl.check_frame())
        };
        let wrong_overlay_that_reads_first = |gl: Gl<'_>| {
            gl.unbind_for_overlay();
            gl.check("read").map(|()| call_wrongly(gl))
        };
        frame(wrong_overlay_that_reads_first).unwrap();
        frame(|_| Ok(())).unwrap();
        let wrong_engine = |gl: Gl<'_>| {
            call_wrongly(gl);
            Ok(())
        };
        assert!(frame(wrong_engine).unwrap_err().to_string().contains("cannot draw the frame"));
        frame(|_| Ok(())).unwrap();
    }

    thread_local! {
        static GET_ERROR_CALLS: Cell<usize> = const { Cell::new(0) };
    }

    /// Another device's context, with a `glGetError` that only counts its calls.
    struct Counting(Rc<Device>);

    impl GlContext for Counting {
        fn make_current(&self) -> Result {
            self.0.make_current()
        }

        fn function(&self, name: &CStr) -> *const c_void {
            extern "system" fn count() -> u32 {
                GET_ERROR_CALLS.set(GET_ERROR_CALLS.get() + 1);
                glow::NO_ERROR
            }
            if name == c"glGetError" { count as *const c_void } else { self.0.function(name) }
        }
    }

    #[test]
    fn a_busy_frame_of_a_release_build_asks_for_errors_once() {
        let device = Device::new(Counting(device(false))).unwrap();
        device.errors.is_strict.set(false);
        let pixels = UVec2::splat(64);
        let screen = Screen { size: pixels.as_vec2(), pixels, pixel_ratio: 1.0 };
        let mut engine = Engine::new(&Config::new("", 64, 64), &device, screen, Default::default(), |cx| {
            cx.set_stats_overlay(true);
            cx.on_overlay(|_: &mut (), _, _| {});
            // Every frame makes and frees a texture that is too wide for the atlas, and floods an outline.
            cx.on_update(|_: &mut (), cx| -> Result {
                let texture = Texture::from_image(cx, Image::from_fn(600, 4, |_, _| Color::RED)?)?;
                let sprite = Sprite::new(cx, &texture);
                sprite.set_outline(cx, Outline::new(2.0, Color::WHITE).with_group(true));
                sprite.on_update(cx, move |_: &mut (), cx| sprite.remove(cx));
                Ok(())
            });
            Ok(())
        })
        .unwrap();
        let calls = (1..=6).map(|frame| {
            engine.update(frame.into()).and_then(|()| engine.draw()).unwrap();
            GET_ERROR_CALLS.take()
        });
        assert_eq!(Vec::from_iter(calls), [1; 6]);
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
        let device = device(true);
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
