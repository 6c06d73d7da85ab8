//! A context with no window to be seen.

#[cfg_attr(target_os = "macos", path = "offscreen/cgl.rs")]
#[cfg_attr(windows, path = "offscreen/wgl.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "offscreen/egl.rs")]
mod system;

pub(crate) use system::offscreen_device;
