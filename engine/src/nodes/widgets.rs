//! Nine-slice sprites, progress bars, shapes and clipping nodes.

mod nine_slice;
mod progress_bar;

pub use crate::scene::widgets::{Insets, ProgressStyle};
pub use nine_slice::NineSlice;
pub use progress_bar::ProgressBar;
