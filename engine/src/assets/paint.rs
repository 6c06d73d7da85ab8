//! How a texture is read, and how it is laid on the target.

use crate::shader::BlendFactor;

/// How a sprite's texture is read between texel centres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Smooth.
    #[default]
    #[doc(alias = "setAntiAliasTexParameters")]
    Linear,
    /// Square texels, for pixel art.
    #[doc(alias = "setAliasTexParameters")]
    Nearest,
}

/// How a sprite's colour combines with what is under it. The target's alpha is true coverage in every mode.
///
/// Every mode but `Normal` needs something opaque under it, in the same target. Over transparency there is nothing to
/// lighten or darken, and the black in a glow stays black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "BlendFunc")]
pub enum Blend {
    /// Covers it.
    #[default]
    Normal,
    /// Adds light to it.
    Add,
    /// Darkens it.
    Multiply,
    /// Lightens it, without burning out.
    Screen,
    /// Multiplies the node's premultiplied colour by the first factor and the target's by the second, and adds them.
    Factors(BlendFactor, BlendFactor),
}
