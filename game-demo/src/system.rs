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
