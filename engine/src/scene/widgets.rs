//! What nine-slice sprites, progress bars, shapes and clipping nodes hold.

mod art;
mod nine_slice;
mod polygon;
mod progress;

pub use nine_slice::Insets;
pub use progress::ProgressStyle;

pub(crate) use art::FrameArt;
pub(crate) use nine_slice::NineSliceData;
pub(crate) use progress::ProgressData;
