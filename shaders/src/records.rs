//! What the engine and its shaders agree on about records: values that differ from quad to quad within one draw call.

/// Declares the sampler `husk_records`, and the functions that read it.
pub const GLSL: &str = include_str!("../exact/records.glsl");
/// The width of the data texture, as `records.glsl` assumes it.
pub const ROW_TEXELS: u32 = 1024;
/// The location of the `float` attribute that holds the index of a quad's record, or -1 if it has none.
pub const ATTRIBUTE_LOCATION: u32 = crate::ATTRIBUTES.len() as u32;
