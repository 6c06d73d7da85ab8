//! Tools for reading a scene file's JSON: typed values, shared resources, and the entry that defines a node type.
//!
//! This is separate from `scene_file` so that features can use it, while `scene_file` uses the features.

mod field;
mod json;
mod node_type;
mod resources;

pub(crate) use field::JsonField;
pub(crate) use json::{Json, JsonDocument};
pub(crate) use node_type::{BLENDS, FILTERS, NodeType};
pub(crate) use resources::SceneResources;
