//! Shows art in one outline mode, and measures that mode's errors. The lab and the comparison sheet both use this.

mod appearance;
mod backdrop;
mod distance;
mod error_map;
mod magnifier;
mod mode;
mod pane;
mod piece;
mod reference;
mod subject;

pub use appearance::{Appearance, ExactStyle};
pub use backdrop::{Backdrop, Background};
pub use error_map::{ErrorMap, write_legend};
pub use magnifier::Magnifier;
pub use mode::Mode;
pub use pane::Pane;
pub use subject::{Gallery, Subject};

/// This colour stands out from all the art and all the backgrounds.
pub const DEFAULT_OUTLINE_COLOR: husk2d::Color = husk2d::Color::hex(0x3dffc8);
