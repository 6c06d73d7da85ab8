//! The scene as plain data: the node tree, cameras and visibility layers.

mod camera;
mod layers;
mod node;
mod order;
mod outline;
mod placement;
mod tree;

pub use layers::{Layer, Layers};
pub use node::{Blend, Filter};
pub use outline::{Outline, OutlinePlacement, OutlineUnits, PixelArt};

pub(crate) use camera::{CameraData, View};
pub(crate) use layers::LayerNames;
pub(crate) use node::{Content, Gradient, NodeData, SpriteData};
pub(crate) use order::{DrawOrder, Turn};
pub(crate) use tree::{NodeId, Tree};
