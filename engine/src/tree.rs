//! The scene as plain data: nodes, transforms, draw order, cameras, hit tests and the drawing trait.
//!
//! Nothing here calls the game or GL. `storage` holds the nodes, and `node` says what one node is.

mod camera;
mod clip;
mod column;
mod drawing;
mod layers;
mod mesh_sink;
mod node;
mod order;
mod outline;
mod pick;
mod placement;
mod probe;
mod storage;

pub use drawing::{AdvanceContext, DrawContext, Drawing};
pub use layers::{Layer, Layers};
pub use mesh_sink::{MeshSink, PartStyle, Quad, Vertex};
pub use outline::{Outline, OutlinePlacement, OutlineUnits, PixelArt};
pub use pick::HitArea;

pub(crate) use camera::{CameraData, View};
pub(crate) use clip::ClipData;
pub(crate) use column::Column;
pub(crate) use layers::LayerNames;
pub(crate) use mesh_sink::QuadConsumer;
#[cfg(feature = "tile-maps")]
pub(crate) use node::DrawingRole;
pub(crate) use node::{Content, Gradient, NodeData, SpriteData};
pub(crate) use order::{DrawItem, DrawOrder};
pub(crate) use pick::{Depth, Hit, HitRule, Hits};
pub(crate) use storage::{NodeId, Roots, Tree, WorldState};
