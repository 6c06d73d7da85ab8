//! The scene as plain data: the node tree, cameras and visibility layers.

mod camera;
mod column;
mod drawing;
#[cfg(feature = "labels")]
pub(crate) mod label;
mod layers;
mod node;
mod order;
mod outline;
pub(crate) mod particles;
mod pick;
mod placement;
mod probe;
#[cfg(feature = "tile-maps")]
pub(crate) mod tile_layer;
mod tree;
pub(crate) mod widgets;

pub use layers::{Layer, Layers};
pub use outline::{Outline, OutlinePlacement, OutlineUnits, PixelArt};

pub(crate) use camera::{CameraData, View};
pub(crate) use column::Column;
pub(crate) use drawing::{Drawing, Ink, Patch, Pen, Sight};
pub(crate) use layers::LayerNames;
pub(crate) use node::{Content, Gradient, NodeData, SpriteData};
pub(crate) use order::{DrawOrder, Turn};
pub use pick::HitArea;
pub(crate) use pick::{Depth, Hit, HitRule, Hits};
pub(crate) use tree::{NodeId, Roots, Tree, World};
