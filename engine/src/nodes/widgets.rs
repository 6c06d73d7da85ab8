//! Nine-slice sprites, progress bars, shapes and clipping nodes.

mod clipping;
mod nine_slice;
mod progress_bar;
mod shape;

pub use crate::scene::widgets::{Figure, Insets, LineCap, LineJoin, ProgressStyle, Stroke};
pub use clipping::ClippingNode;
pub use nine_slice::NineSlice;
pub use progress_bar::ProgressBar;
pub use shape::Shape;
