//! The browser's clipboard, downloads and WebGL.

use husk2d::{Canvas, Error, Image, Result};
use std::path::{Path, PathBuf};
use web_sys::{CustomEvent, CustomEventInit, WebGl2RenderingContext, window};

/// A page cannot read the system's clipboard unasked, so pasting gives only what was copied here.
#[derive(Default)]
pub struct Clipboard(Option<String>);

impl Clipboard {
    /// `site/site.js` does the copying, since it must show the text if the browser refuses.
    pub fn copy(&mut self, text: String) {
        let details = CustomEventInit::new();
        details.set_detail(&text.as_str().into());
        if let Some((window, event)) = window().zip(CustomEvent::new_with_event_init_dict("demo-copy", &details).ok()) {
            let _ = window.dispatch_event(&event);
        }
        self.0 = Some(text);
    }

    pub fn paste(&mut self) -> Option<String> {
        self.0.clone()
    }
}

/// The end of the page's address, such as `#lab`.
pub fn fragment() -> String {
    window().and_then(|window| window.location().hash().ok()).unwrap_or_default()
}

/// Whether a finger is likely to be the pointer, before any input has shown it.
pub fn expects_touch() -> bool {
    window().and_then(|window| window.match_media("(pointer: coarse)").ok()?).is_some_and(|query| query.matches())
}

/// An iPhone has no full screen, and nor has a frame that was not allowed it.
pub fn has_fullscreen() -> bool {
    window().and_then(|window| window.document()).is_some_and(|document| document.fullscreen_enabled())
}

/// Downloads `STEM.png`, and returns that name. The browser chooses the folder, and keeps any older file.
pub fn save_picture(picture: &Image, _folder: &Path, stem: &str) -> Result<PathBuf> {
    let name = PathBuf::from(format!("{stem}.png"));
    picture.save_png(&name).map(|()| name)
}

pub fn is_context_lost(canvas: &Canvas<'_>) -> bool {
    webgl(canvas).is_some_and(|gl| gl.is_context_lost())
}

pub fn load_gl(canvas: &Canvas<'_>) -> Result<glow::Context> {
    webgl(canvas).map(glow::Context::from_webgl2_context).ok_or_else(|| Error::other("the canvas has no WebGL 2"))
}

fn webgl(canvas: &Canvas<'_>) -> Option<WebGl2RenderingContext> {
    Some(*canvas.webgl_context()?.downcast().ok()?)
}
