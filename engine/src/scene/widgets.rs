//! What nine-slice sprites, progress bars, shapes and clipping nodes hold.

mod art;
mod clip;
mod nine_slice;
mod polygon;
mod progress;
mod shape;

pub use nine_slice::Insets;
pub use progress::ProgressStyle;
pub use shape::{Figure, LineCap, LineJoin, Stroke};

pub(crate) use art::FrameArt;
pub(crate) use clip::ClipData;
pub(crate) use nine_slice::NineSliceData;
pub(crate) use progress::ProgressData;
pub(crate) use shape::{Paint, ShapeData};
