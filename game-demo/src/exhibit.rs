//! Some art shown in one outline mode: what the lab and the sheet are both made of.

mod backdrop;
mod magnifier;
mod mode;
mod pane;
mod subject;

pub use backdrop::{Backdrop, Background};
pub use magnifier::Magnifier;
pub use mode::Mode;
pub use pane::{Look, Pane};
pub use subject::{Gallery, Subject};

/// The outline's colour until another is chosen. It stands out from all the art and all the backgrounds.
pub const INK: husk2d::Color = husk2d::Color::hex(0x3dffc8);
