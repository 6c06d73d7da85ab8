//! What a node type needs to read its keys from a scene file.

mod field;
mod json;
mod node_type;
mod resources;

pub(crate) use field::Field;
pub(crate) use json::{Document, Json};
pub(crate) use node_type::{BLENDS, FILTERS, NodeType};
pub(crate) use resources::Resources;
