//! What differs between systems: windows, GL contexts, raw input and the sound device.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod native;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native as current;
#[cfg(target_arch = "wasm32")]
pub(crate) use web as current;
