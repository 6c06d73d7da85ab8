//! The definition of a `"type"` of node in a scene file.
//!
//! To add a type, define a [`NodeType`] in the feature's `scene_keys.rs`, and add a row to `NODE_TYPES` in
//! `scene_file/nodes.rs`. `features/particles/scene_keys.rs` is a short example.

use super::{JsonField, SceneResources};
use crate::{Blend, Ctx, Filter, Node, Result};

/// The values of a `filter` key.
pub(crate) const FILTERS: &[(&str, Filter)] = &[("linear", Filter::Linear), ("nearest", Filter::Nearest)];
/// The values of a `blend` key.
pub(crate) const BLENDS: &[(&str, Blend)] =
    &[("normal", Blend::Normal), ("add", Blend::Add), ("multiply", Blend::Multiply), ("screen", Blend::Screen)];

/// How to make one type of node from its JSON object.
#[derive(Clone, Copy)]
pub(crate) struct NodeType {
    /// The keys that `make` reads. Listing a common key, such as `size`, stops the loader from applying it.
    pub own_keys: &'static [&'static str],
    /// Creates the node. The loader then gives it its parent, and applies the common keys, actions and children.
    pub make: fn(&mut Ctx, &mut SceneResources, &JsonField<'_>) -> Result<Node>,
}
