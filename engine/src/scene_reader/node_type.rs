//! The entry by which a kind of node can be a `"type"` in a scene file.

use super::{Field, Resources};
use crate::{Blend, Ctx, Filter, Node, Result};

/// The values of a `filter` key.
pub(crate) const FILTERS: &[(&str, Filter)] = &[("linear", Filter::Linear), ("nearest", Filter::Nearest)];
/// The values of a `blend` key.
pub(crate) const BLENDS: &[(&str, Blend)] =
    &[("normal", Blend::Normal), ("add", Blend::Add), ("multiply", Blend::Multiply), ("screen", Blend::Screen)];

/// One value of a node's `"type"` key. `scene_file/nodes.rs` lists them all.
#[derive(Clone, Copy)]
pub(crate) struct NodeType {
    /// The keys that `make` reads. A key that every node has is left to `make` if it is listed here.
    pub own_keys: &'static [&'static str],
    pub make: fn(&mut Ctx, &mut Resources, &Field<'_>) -> Result<Node>,
}
