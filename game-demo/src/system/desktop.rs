//! The desktop's clipboard, files and OpenGL.

use husk2d::{Canvas, Error, Image, Result};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Where the system has no clipboard, copying and pasting do nothing.
///
/// It is kept open, because on X11 copied text lasts only as long as that.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        let _ = self.open().map(|clipboard| clipboard.set_text(text));
    }

    pub fn paste(&mut self) -> Option<String> {
        self.open()?.get_text().ok()
    }

    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }
}

/// Whether a finger is likely to be the pointer, before any input has shown it.
pub fn expects_touch() -> bool {
    false
}

pub fn has_fullscreen() -> bool {
    true
}

/// Saves `STEM.png` in `folder`, or `STEM-2.png` and so on if that name is taken. Returns the file's path.
pub fn save_picture(picture: &Image, folder: &Path, stem: &str) -> Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.png"));
    // Creating the file claims its name, even against another program.
    for copy in 2_u64.. {
        match File::create_new(&path) {
            Ok(_) => break,
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => path = folder.join(format!("{stem}-{copy}.png")),
            Err(cause) => return Err(Error::other(format!("{}: cannot write there: {cause}", path.display()))),
        }
    }
    picture.save_png(&path).inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(std::path::absolute(&path).unwrap_or(path))
}

/// Only a browser's context can be lost.
pub fn is_context_lost(_: &Canvas<'_>) -> bool {
    false
}

/// The result may be used only in overlay callbacks, and while the scene's state is dropped.
#[allow(unsafe_code)]
pub fn load_gl(canvas: &Canvas<'_>) -> Result<glow::Context> {
    // SAFETY: the canvas's context is current here, and at each time when the result may be used.
    Ok(unsafe { glow::Context::from_loader_function_cstr(|name| canvas.gl_function(name)) })
}
