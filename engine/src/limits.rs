//! The sizes past which input is refused, with an error that names the limit.

use crate::error::{Error, ErrorKind, Result};
use glam::UVec2;

/// The longest side of a texture, render texture or screen, in pixels. The driver's own limit may be lower.
pub const TEXTURE_SIDE: u32 = 16_384;
/// The most visibility layers, counting [`Layer::DEFAULT`](crate::Layer::DEFAULT).
pub const LAYERS: usize = 32;
/// The largest image file, in bytes.
pub const IMAGE_FILE_BYTES: usize = 1 << 30;
/// The largest scene file, in bytes.
pub const SCENE_FILE_BYTES: usize = 64 << 20;
/// How deep nodes may nest in a scene file. Trees built in code have no limit.
pub const SCENE_FILE_DEPTH: usize = 32;
/// The most nodes and cameras in a scene file.
pub const SCENE_FILE_NODES: usize = 2_000_000;
/// The largest shader file, in bytes.
pub const SHADER_BYTES: usize = 1 << 20;
/// The largest shader once its macros are expanded, in bytes.
pub const EXPANDED_SHADER_BYTES: usize = 4 << 20;
/// The widest [`Outline`](crate::Outline), in its own units.
pub const OUTLINE_WIDTH: f32 = 512.0;
/// How deep outlined groups may nest. Deeper ones are drawn with no outline, after a warning.
pub const OUTLINED_GROUP_DEPTH: usize = 32;
/// The most that one [`Headless::advance_to`](crate::Headless::advance_to) moves the clock, in seconds.
pub const ADVANCE_SECONDS: f64 = 86_400.0;

/// Checks the size in pixels of `what` against [`TEXTURE_SIDE`] and the driver's limit.
pub(crate) fn check_size(what: &str, size: UVec2, driver_limit: u32) -> Result {
    let limit = driver_limit.min(TEXTURE_SIDE);
    let described = || format!("the {what}'s size is {}×{} px", size.x, size.y);
    if size.min_element() == 0 {
        Err(Error::invalid(format!("{}; each side must be at least 1", described())))
    } else if size.max_element() > limit {
        let whose = if limit < TEXTURE_SIDE { "this driver's" } else { "the" };
        Err(Error::new(ErrorKind::Limit, format!("{}; {whose} limit is {limit} px a side", described())))
    } else {
        Ok(())
    }
}

pub(crate) fn too_many_bytes(what: &str, limit: usize) -> Error {
    Error::new(ErrorKind::Limit, format!("{what} is larger than the limit of {} MiB", limit >> 20))
}
