//! GL's errors: catching each one, and telling the engine's from an overlay's.

use super::debug_log::DebugLog;
use super::{Gl, failure};
use crate::Result;
use crate::base::warn;
use glow::HasContext;
use std::cell::Cell;
use std::fmt::Display;

pub(super) struct Faults {
    log: Option<DebugLog>,
    /// A wrong call of the engine's, kept until it is sure to reach the game.
    unreported: Cell<Option<String>>,
    has_warned: Cell<bool>,
}

enum Fault {
    OutOfMemory,
    WrongCall(String),
}

impl Faults {
    pub fn new(log: Option<DebugLog>) -> Self {
        Self { log, unreported: Cell::new(None), has_warned: Cell::new(false) }
    }

    pub fn report(&self) -> Result {
        self.unreported.take().map_or(Ok(()), |message| Err(failure(message)))
    }

    fn keep(&self, message: String) {
        self.unreported.set(self.unreported.take().or(Some(message)));
    }
}

impl Drop for Faults {
    /// No frame is left to fail.
    fn drop(&mut self) {
        if let Some(message) = self.unreported.take() {
            assert!(!cfg!(debug_assertions) || std::thread::panicking(), "{message}");
            warn(message);
        }
    }
}

impl Gl<'_> {
    /// Fails if a call did since the last check. `doing` completes "cannot …".
    ///
    /// A caller may get round a lack of memory. A wrong call fails the whole [`run`](super::Device::run) even so.
    pub(super) fn check(self, doing: impl Display) -> Result {
        match self.take_fault() {
            None => Ok(()),
            Some(Fault::OutOfMemory) => Err(failure(format!("cannot {doing}: the graphics driver is out of memory"))),
            Some(Fault::WrongCall(what)) => {
                let message = format!("cannot {doing}: the graphics driver reports {what}");
                self.device.faults.keep(message.clone());
                Err(failure(message))
            }
        }
    }

    /// Those that came while the engine made no call.
    pub(super) fn dismiss_foreign_faults(self) {
        if let Some(Fault::WrongCall(what)) = self.take_fault()
            && !self.device.faults.has_warned.replace(true)
        {
            warn(format_args!("after an overlay's own GL calls, the graphics driver reports {what}"));
        }
    }

    /// Drivers also log why a shader is refused, which its own error tells better.
    pub(super) fn dismiss_shader_messages(self) {
        self.take_first_message();
    }

    fn take_fault(self) -> Option<Fault> {
        // A driver may hold one flag of each kind, and a lost context may never run out.
        const KINDS: usize = 8;
        // SAFETY: the context is current.
        let codes = (0..KINDS).map(|_| unsafe { self.api.get_error() });
        let first = codes.take_while(|code| *code != glow::NO_ERROR).reduce(|first, _| first);
        match (first, self.take_first_message()) {
            (None, None) => None,
            (Some(glow::OUT_OF_MEMORY), _) => Some(Fault::OutOfMemory),
            (_, Some(message)) => Some(Fault::WrongCall(format!("\"{message}\""))),
            (Some(code), None) => Some(Fault::WrongCall(format!("error {code:#06x}"))),
        }
    }

    fn take_first_message(self) -> Option<String> {
        self.device.faults.log.as_ref()?.take_first(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::ErrorKind;
    use crate::platform::native::offscreen_device;
    use crate::render::gl::Owned;
    use std::num::NonZeroU32;

    fn call_wrongly(gl: Gl<'_>) {
        // SAFETY: the context is current, and GL refuses a negative size.
        unsafe { gl.api.viewport(0, 0, -1, -1) }
    }

    fn unknown_program(gl: Gl<'_>) -> Result<Owned<glow::Program>> {
        gl.own(Ok(glow::NativeProgram(NonZeroU32::MAX)))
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
