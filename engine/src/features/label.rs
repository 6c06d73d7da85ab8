//! Text: fonts, layout and the `Label` node.

mod drawing;
mod handle;
mod loading;
mod pixel_grid;
mod scene_keys;
mod text;

pub use drawing::{Align, VerticalAlign};
pub use handle::Label;
pub use text::Font;

pub(crate) use scene_keys::NODE_TYPE;
