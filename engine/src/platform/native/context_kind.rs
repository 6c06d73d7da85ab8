//! Chooses between OpenGL 3.3 and OpenGL ES 3.0.

use crate::render::gl::version;
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use std::error::Error;

/// Returns the first context that the engine can draw with, or else why OpenGL 3.3 failed. `open` must make a context
/// with the attributes that it is given, and leave it current.
pub(super) fn best_context<Context: GetGlDisplay>(
    mut open: impl FnMut(ContextAttributesBuilder) -> glutin::error::Result<Context>,
) -> Result<Context, Box<dyn Error>> {
    let mut attempt = |attributes: ContextAttributesBuilder| -> Result<_, Box<dyn Error>> {
        // WGL may fail with the code 0, whose message says that all went well.
        let context = open(attributes.with_debug(cfg!(debug_assertions))).map_err(|cause| {
            if cause.raw_code() == Some(0) { "the driver refuses both".to_owned() } else { cause.to_string() }
        })?;
        let display = context.display();
        // SAFETY: `open` left the context current, and this is its display.
        unsafe { version::check_current(|name| display.get_proc_address(name)) }?;
        Ok(context)
    };
    let asking_for = |api| ContextAttributesBuilder::new().with_context_api(api);
    attempt(asking_for(ContextApi::OpenGl(Some(Version::new(3, 3)))).with_profile(GlProfile::Core))
        .or_else(|cause| attempt(asking_for(ContextApi::Gles(Some(Version::new(3, 0))))).or(Err(cause)))
}
