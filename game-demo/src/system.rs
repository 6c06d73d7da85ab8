//! What the demo needs from the desktop or the browser, beyond what the engine offers.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;

/// A browser has no paths to type, no editor to reload from, and no window to close.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// The error's text. In a browser a dropped file's folder is made up, and is left out.
pub fn describe(error: &husk2d::Error) -> String {
    match error.file().and_then(|file| file.parent()).filter(|folder| IN_BROWSER && folder.has_root()) {
        Some(folder) => error.to_string().replace(&format!("{}/", folder.display()), ""),
        None => error.to_string(),
    }
}
