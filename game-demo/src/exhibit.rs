//! Some art shown in one outline mode: what the lab and the sheet are both made of.

mod backdrop;
mod distance;
mod look;
mod magnifier;
mod mode;
mod pane;
mod piece;
mod subject;
mod truth;
mod verdict;

pub use backdrop::{Backdrop, Background};
pub use look::{ExactStyle, Look};
pub use magnifier::Magnifier;
pub use mode::Mode;
pub use pane::Pane;
pub use subject::{Gallery, Subject};
pub use verdict::{Verdict, write_legend};

/// The outline's colour until another is chosen. It stands out from all the art and all the backgrounds.
pub const INK: husk2d::Color = husk2d::Color::hex(0x3dffc8);
